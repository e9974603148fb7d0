//! A crew gathers at the camp, and each of them keeps the campaign.

use bevy::prelude::*;
use tempfile::TempDir;
use underhush::{
    protocol::*,
    save::{self, Saves},
    sim::{self, Diggings, Encamp, Reshape, Surface, Terrain},
};
use underhush_cave::Edit;

use super::party::{Party, count, one};
use crate::{camp::spot, solo::Solo};

fn gathered() -> Party {
    let mut party = Party::new();
    party.host.world_mut().trigger(Encamp("moot".into()));
    sim::await_cave(&mut party.host);
    party
}

/// It gives the middle of the hole.
fn dig(party: &mut Party, right: f32, back: f32) -> Vec3 {
    let world = party.host.world_mut();
    let hole = spot(&world.resource::<Surface>().land, right, back) - Vec3::Y * 0.5;
    world.write_message(Reshape(Edit::hollow(hole, 1.5)));
    party.play(0.5);
    hole
}

fn diggings(app: &App) -> &underhush_land::Store {
    app.world().resource::<Diggings>()
}

fn campaign(app: &mut App) -> Mut<'_, Campaign> {
    app.world_mut().resource_mut()
}

#[test]
fn a_guest_has_what_was_dug_before_and_since_near_and_far() {
    let mut party = gathered();
    let before = dig(&mut party, 0.0, -8.0);
    party.join("Late");
    party.await_boarding();
    dig(&mut party, 3000.0, 0.0);

    let land = party.host.world().resource::<Surface>().land.clone();
    party.place(0, spot(&land, 3.0, -4.0));
    party.play(1.0);
    let digs = |party: &mut Party| one::<Tally>(&mut party.host).digs;
    party.guests[0].intent = Some(Intent {
        gaze: Gaze::along(vec3(0.3, -1.0, 0.0)),
        dig: true,
        ..default()
    });
    party.until("the guest has dug", |party| digs(party) >= 3);
    party.guests[0].intent = Some(default());
    party.play(2.0);

    let guest = &party.guests[0];
    assert!(guest.parting.is_none());
    assert!(
        !guest
            .app
            .world()
            .resource::<Terrain>()
            .field
            .is_rock(before)
    );
    assert!(diggings(&party.host).chunks().len() >= 2);
    assert_eq!(diggings(&guest.app), diggings(&party.host));
}

#[test]
fn a_crew_shops_goes_down_when_ready_and_comes_back() {
    let mut party = gathered();
    campaign(&mut party.host).ore = 20;
    party.join("Buyer");
    party.await_boarding();
    party.guests[0].send(Request::Buy(Tool::Rope));
    party.until("the guest is told", |party| {
        campaign(&mut party.guests[0].app).tools == [Tool::Rope]
    });
    assert_eq!(campaign(&mut party.host).ore, 5);

    party.guests[0].send(Request::Ready(true));
    party.until("they are in a cave", |party| {
        count::<Stone>(&mut party.guests[0].app) > 0
    });
    party.land();
    let kit = one::<Kit>(&mut party.guests[0].app);
    assert!(kit.uses(Tool::Rope) > 0 && kit.uses(Tool::Gun) == 0);

    let world = party.host.world_mut();
    let mut lift = world.query::<&mut Lift>().single_mut(world).unwrap();
    (lift.phase, lift.left) = (LiftPhase::Boarding, 0.0);
    party.until("they are up", |party| {
        count::<Outcome>(&mut party.guests[0].app) == 1
    });
    party.guests[0].send(Request::Ready(true));
    party.until("they are at the camp", |party| {
        let guest = &mut party.guests[0];
        guest.app.world().contains_resource::<Surface>() && guest.body().is_some()
    });
    party.play(2.0);
    assert_eq!(count::<Camp>(&mut party.host), 1, "nobody is ready yet");
}

#[test]
fn a_guest_keeps_one_copy_and_loses_none_that_it_has_played_on() {
    let data = TempDir::new().unwrap();
    let saves = Saves::within(data.path());
    let mut party = gathered();
    let hole = dig(&mut party, 0.0, -8.0);
    let mut visit = |depth| {
        campaign(&mut party.host).depth = depth;
        let saves = saves.clone();
        let keeping = move |app: &mut App| _ = app.insert_resource(saves.clone());
        party.join_with("Keeper", None, (save::plugin, keeping));
        party.await_boarding();
        party.play(0.2);
        party.guests[0].leave();
        party.play(1.0);
        party.guests.clear();
    };
    let depths = || {
        let all = saves.newest(9).into_iter();
        all.map(|entry| entry.summary.unwrap().campaign.depth)
            .collect::<Vec<_>>()
    };
    visit(2);
    visit(3);
    assert_eq!(depths(), [3]);

    let mut own = Solo::idle(save::plugin);
    own.app.insert_resource(saves.clone());
    save::open(own.app.world_mut(), &saves.newest(1)[0].name).unwrap();
    own.go(Encamp("unused".into()));
    own.play(0.1);
    assert!(!own.field().is_rock(hole));
    campaign(&mut own.app).depth = 5;
    save::close(own.app.world_mut()).unwrap();

    visit(4);
    assert_eq!(depths(), [4, 5]);
}
