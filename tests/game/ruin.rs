//! The ruin's doors, relics, husks and lift.

use bevy::prelude::*;
use underhush::{
    protocol::{
        Act, Banked, Cage, Carrying, Descent, Difficulty, Door, Husk, Listener, Loot, Outcome,
        Player, Relic, Roost, Sound,
    },
    sim::Rouse,
};
use underhush_art::lift::LEVER;
use underhush_cave::{Edit, generate::Recipe, ruins::Ruin};

use crate::solo::{Solo, heard};

fn descend(seed: &str, difficulty: Difficulty) -> (Solo, Ruin) {
    let recipe = Recipe::new(seed, 1);
    let solo = Solo::new(Descent { recipe, difficulty });
    let breach = solo.layout().ruin.expect("the game's caves have one");
    (solo, breach.ruin)
}

fn poses<C: Component>(solo: &mut Solo) -> Vec<Transform> {
    let world = solo.app.world_mut();
    let mut things = world.query_filtered::<&Transform, With<C>>();
    things.iter(world).copied().collect()
}

/// The sill of one of the vault's doors, and the level unit vector into that room.
pub fn vault_door(Ruin { plan, furnishing }: &Ruin) -> (Vec3, Vec3) {
    let doors = furnishing
        .doors
        .iter()
        .map(|door| (door.at, door.opens.step().as_vec3()));
    let mut ways = doors.flat_map(|(sill, way)| [(sill, way), (sill, -way)]);
    ways.find(|&(sill, way)| plan.space_at(sill + way + Vec3::Y) == Some(plan.vault))
        .expect("the vault keeps its doors")
}

fn open_doors(solo: &mut Solo) -> usize {
    solo.all::<Door>().iter().filter(|door| door.open).count()
}

fn walk(solo: &mut Solo, way: Vec3, seconds: f64) -> Vec3 {
    solo.intent.steer.direction = way.xz();
    solo.play(seconds);
    solo.intent.steer.direction = Vec2::ZERO;
    solo.body::<Player>().feet
}

#[test]
fn a_door_stops_a_body_and_costs_a_sound_about_ten_decibels_until_it_is_opened() {
    let (mut solo, ruin) = descend("door", Difficulty::Peaceful);
    let (sill, inward) = vault_door(&ruin);
    let [outside, inside] = [-1.5, 1.5].map(|metres| sill + inward * metres);
    let level_db = |solo: &Solo| {
        let sound = solo
            .terrain()
            .acoustics
            .hear(inside + Vec3::Y, outside + Vec3::Y, 100.0);
        20.0 * sound.unwrap().gains[1].log10()
    };
    solo.place::<Player>(outside);
    solo.look_at(sill + Vec3::Y * 1.5);
    assert!((walk(&mut solo, inward, 1.5) - sill).dot(inward) < 0.0);
    let shut = level_db(&solo);

    assert_eq!(heard(&solo.act(Act::Use, 0.6), Sound::DoorOpen), 1);
    let cost = level_db(&solo) - shut;
    assert!((8.0..12.0).contains(&cost), "{cost} dB");
    assert!((walk(&mut solo, inward, 0.6) - sill).dot(inward) > 0.8);

    solo.look_at(sill + Vec3::Y * 1.5);
    assert_eq!(heard(&solo.act(Act::Use, 0.6), Sound::DoorShut), 1);
    assert_eq!((open_doors(&mut solo), level_db(&solo)), (0, shut));
}

#[test]
fn a_second_push_does_not_undo_a_swing_that_has_just_begun() {
    let (mut solo, ruin) = descend("door", Difficulty::Peaceful);
    let (sill, inward) = vault_door(&ruin);
    solo.place::<Player>(sill - inward * 1.5);
    solo.look_at(sill + Vec3::Y * 1.5);
    solo.act(Act::Use, 0.1);
    solo.act(Act::Use, 0.1);
    assert_eq!(open_doors(&mut solo), 1);
}

#[test]
fn a_door_falls_with_its_jamb() {
    let (mut solo, ruin) = descend("door", Difficulty::Peaceful);
    let (sill, inward) = vault_door(&ruin);
    solo.edit(Edit::hollow(
        sill + Vec3::Y * 1.2 + inward.cross(Vec3::Y) * 1.2,
        0.8,
    ));
    solo.play(0.1);
    assert_eq!(solo.count::<Door>(), ruin.furnishing.doors.len() - 1);
    assert_eq!(solo.terrain().doors.len(), solo.count::<Door>());
}

#[test]
fn the_listener_breaks_a_door_to_get_at_a_call() {
    let (mut solo, ruin) = descend("forced", Difficulty::Normal);
    solo.clear::<Husk>();
    solo.clear::<Roost>();
    let (sill, inward) = vault_door(&ruin);
    let doors = solo.count::<Door>();
    solo.place::<Player>(sill + inward * 2.0);
    solo.place::<Listener>(sill - inward * 1.5);
    solo.app.world_mut().trigger(Rouse);
    let (seconds, noises) = solo.until("it is through", 20, |solo| {
        solo.app.world_mut().write_message(Act::Call);
        (solo.body::<Listener>().feet - sill).dot(inward) > 0.2
    });
    assert!(seconds > 3.0, "its warning, and then the door, hold it up");
    assert_eq!(heard(&noises, Sound::DoorBurst), 1);
    assert_eq!(solo.count::<Door>(), doors - 1, "it cannot be shut again");
}

#[test]
fn husks_haunt_the_ruin() {
    let (mut solo, ruin) = descend("husks", Difficulty::Normal);
    let is_inside = |husk: &&Transform| ruin.plan.space_at(husk.translation + Vec3::Y).is_some();
    assert!(poses::<Husk>(&mut solo).iter().filter(is_inside).count() >= 2);
}

#[test]
fn every_relic_can_be_reached_and_pocketed() {
    let (mut solo, ruin) = descend("relics", Difficulty::Peaceful);
    assert!(ruin.furnishing.relics.len() >= 3);
    for (taken, relic) in (1..).zip(&ruin.furnishing.relics) {
        let way = solo
            .terrain()
            .navigation
            .route(ruin.furnishing.floors[ruin.plan.entrance], relic.at);
        solo.place::<Player>(way.unwrap().end());
        solo.look_at(relic.at + Vec3::Y * 0.15);
        solo.act(Act::Use, 0.1);
        assert_eq!(solo.all::<Loot>(), [Loot(taken)], "{relic:?}");
    }
    assert_eq!(solo.count::<Relic>(), 0);
}

#[test]
fn a_stone_is_banked_in_either_cage_and_the_vault_is_a_way_out() {
    let (mut solo, ruin) = descend("vault", Difficulty::Peaceful);
    let shafts: Vec<_> = solo.layout().lifts().collect();
    let (sill, inward) = vault_door(&ruin);

    solo.take_stone(0);
    solo.place::<Player>(shafts[0].floor + Vec3::Y * Cage::DECK);
    solo.play(0.2);
    solo.take_stone(4);
    solo.place::<Player>(sill - inward * 1.5);
    solo.look_at(sill + Vec3::Y * 1.5);
    solo.act(Act::Use, 0.2);
    assert_eq!(
        (open_doors(&mut solo), solo.count::<Carrying>()),
        (1, 1),
        "full hands open a door"
    );

    solo.place::<Player>(shafts[1].floor + Vec3::Y * Cage::DECK);
    solo.play(0.2);
    assert_eq!(solo.count::<Banked>(), 2);
    let feet = solo.body::<Player>().feet;
    let cage = poses::<Cage>(&mut solo)
        .into_iter()
        .find(|cage| Cage::holds(cage, feet));
    solo.look_at(cage.unwrap() * LEVER);
    solo.act(Act::Use, 62.0);
    assert_eq!(solo.all::<Outcome>(), [Outcome::Escaped]);
    assert!(
        solo.body::<Player>()
            .feet
            .distance(shafts[1].floor.with_y(shafts[1].top))
            < 0.5
    );
}
