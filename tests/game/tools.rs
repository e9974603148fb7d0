//! Each tool does what it says, and runs out.

use bevy::prelude::*;
use underhush::{
    protocol::{Difficulty, Health, Hung, Kit, Listener, Mark, Pack, Player, Sound, Thrown, Tool},
    sim::{Tuning, geophone_ear},
};
use underhush_cave::{Edit, generate::Pocket};

use crate::solo::{Solo, heard, small};

/// They face the wall of a sealed pocket.
fn packing(tools: [Tool; 2], difficulty: Difficulty) -> (Solo, Pocket) {
    let mut solo = Solo::with(small("tools", difficulty), move |app: &mut App| {
        app.insert_resource(Pack(tools));
    });
    solo.clear::<Listener>();
    let pocket = solo.layout().pockets[0];
    solo.place::<Player>(pocket.stand);
    solo.play(0.5);
    solo.look_at(pocket.centre);
    (solo, pocket)
}

#[test]
fn bolts_are_scarce_and_a_tool_that_was_left_behind_does_nothing() {
    let (mut solo, _) = packing([Tool::Gun, Tool::Rope], Difficulty::Peaceful);
    let before = solo.field().hash();
    solo.wield(Tool::Charge, 8.0);
    assert_eq!((solo.count::<Thrown>(), solo.field().hash()), (0, before));

    let noises: Vec<_> = (0..6).flat_map(|_| solo.wield(Tool::Gun, 2.2)).collect();
    assert_eq!(
        (heard(&noises, Sound::Gun), heard(&noises, Sound::GunEmpty)),
        (4, 2)
    );
    assert_eq!(solo.all::<Mark>(), [Mark::Bolt; 4]);
    assert_eq!(solo.all::<Kit>()[0].uses(Tool::Gun), 0);
}

#[test]
fn a_charge_ticks_and_then_takes_rock_and_hurts_whoever_is_near() {
    let (mut solo, _) = packing([Tool::Charge, Tool::Gun], Difficulty::Normal);
    let before = solo.field().hash();
    assert!(heard(&solo.wield(Tool::Charge, 5.5), Sound::Tick) >= 5);
    assert_eq!(solo.field().hash(), before);

    let blast = solo
        .play(1.0)
        .into_iter()
        .find(|noise| noise.sound == Sound::Blast)
        .unwrap();
    assert!(
        !solo.field().is_rock(blast.at - Vec3::Y),
        "there is a crater"
    );
    assert!(solo.all::<Health>()[0].0 < 0.5);
}

#[test]
fn a_pebble_sounds_where_it_lands_and_a_flare_burns_for_a_minute() {
    let (mut solo, _) = packing([Tool::Gun, Tool::Decoy], Difficulty::Peaceful);
    let hall = solo.layout().halls[1].floor;
    solo.place::<Player>(hall);
    let far = solo.floor_near(hall, 9.0);
    solo.look_at(far + Vec3::Y * 1.6);
    let clatters: Vec<_> = solo
        .wield(Tool::Pebble, 9.0)
        .into_iter()
        .filter(|noise| matches!(noise.sound, Sound::Pebble(_)))
        .collect();
    assert!(
        matches!(clatters[..], [one] if one.at.distance(hall) > 4.0),
        "{clatters:?}"
    );

    solo.wield(Tool::Flare, 58.0);
    assert_eq!(solo.all::<Thrown>(), [Thrown::Flare]);
    solo.play(3.0);
    assert_eq!(solo.all::<Thrown>(), []);
}

#[test]
fn chalk_goes_with_its_rock() {
    let (mut solo, _) = packing([Tool::Gun, Tool::Decoy], Difficulty::Peaceful);
    solo.wield(Tool::Chalk, 1.0);
    solo.edit(Edit::hollow(vec3(4.0, 4.0, 4.0), 1.0));
    solo.play(0.1);
    assert_eq!(solo.all::<Mark>(), [Mark::Chalk]);
    solo.wield(Tool::Pick, 1.0);
    assert_eq!(solo.all::<Mark>(), []);
}

#[test]
fn a_geophone_listens_from_the_hollow_behind_a_wall() {
    let (mut solo, pocket) = packing([Tool::Geophone, Tool::Gun], Difficulty::Peaceful);
    let eye =
        Transform::from_translation(solo.body::<Player>().eye()).looking_at(pocket.centre, Vec3::Y);
    let ear = geophone_ear(&eye, solo.terrain(), &Tuning::default()).unwrap();
    assert!(ear.distance(pocket.centre) < Pocket::RADIUS + 0.1);
}

#[test]
fn a_rope_gets_a_player_up_a_shaft_and_down_it_unhurt() {
    let (mut solo, _) = packing([Tool::Rope, Tool::Gun], Difficulty::Normal);
    let shaft = |height: f32| vec3(5.0, height, 5.0);
    for height in 8..30u8 {
        solo.edit(Edit::hollow(shaft(f32::from(height) / 2.0), 1.4));
    }
    solo.place::<Player>(shaft(2.8));
    solo.play(1.0);
    solo.look_at(shaft(20.0) + Vec3::X * 0.2);
    solo.wield(Tool::Rope, 0.2);
    assert_eq!(solo.count::<Hung>(), 1);

    solo.intent.steer.jump = true;
    solo.play(8.0);
    assert!(solo.body::<Player>().feet.y > 13.0);
    solo.intent.steer.jump = false;
    solo.play(6.0);
    assert!(solo.body::<Player>().feet.y < 3.5);
    assert_eq!(solo.all::<Health>()[0].0, 1.0);
}
