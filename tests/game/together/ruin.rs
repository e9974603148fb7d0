//! A ruin's doors are the same for everyone.

use bevy::prelude::*;
use underhush::{
    protocol::{Act, Descent, Difficulty, Door, Gaze, Intent},
    sim::Terrain,
};
use underhush_cave::generate::Recipe;

use super::party::{Party, all};
use crate::ruin::vault_door;

#[test]
fn a_guest_opens_a_door_for_all_and_walks_through_it_uncorrected() {
    let mut party = Party::new();
    let descent = Descent {
        recipe: Recipe::new("shared door", 1),
        difficulty: Difficulty::Peaceful,
    };
    party.descend_into(descent, 1);
    party.join("Opener");
    party.land();
    let (sill, inward) = vault_door(&party.cave().ruin.as_ref().unwrap().ruin);
    party.place(0, sill - inward * 1.5);
    party.play(1.0);

    let mut intent = Intent {
        gaze: Gaze::along(inward),
        ..default()
    };
    intent.steer.direction = inward.xz();
    (party.guests[0].intent, party.guests[0].worst_correction) = (Some(intent), 0.0);
    party.play(1.5);
    assert!((party.feet(0) - sill).dot(inward) < 0.0);
    assert!(
        party.guests[0].worst_correction < 0.01,
        "it foresees being stopped"
    );
    party.guests[0].intent = Some(Intent {
        steer: default(),
        ..intent
    });
    party.guests[0].send(Act::Use);
    party.play(1.0);
    party.guests[0].intent = Some(intent);
    party.play(0.8);
    assert!((party.feet(0) - sill).dot(inward) > 0.8);
    assert!(party.guests[0].worst_correction < 0.01);

    party.join("Latecomer");
    party.await_boarding();
    party.play(0.5);
    let shut = party.host.world().resource::<Terrain>().doors.clone();
    for guest in &mut party.guests {
        let doors = all::<Door, ()>(&mut guest.app);
        assert_eq!(doors.iter().filter(|door| door.open).count(), 1);
        let own = &guest.app.world().resource::<Terrain>().doors;
        assert!(own.len() == shut.len() && own.iter().all(|door| shut.contains(door)));
    }
}
