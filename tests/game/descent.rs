//! The rules of a descent: digging, stones, the lift and the endings.

use bevy::prelude::*;
use underhush::{
    protocol::{
        Act, Banked, Cage, Carrying, Clay, Difficulty, Health, Helpless, Lift, LiftPhase, Outcome,
        Player, Sound, Tally,
    },
    sim::{self, Descend},
};
use underhush_art::lift::LEVER;
use underhush_cave::{Edit, generate::Pocket};

use crate::solo::{Solo, small};

fn pull_lever(solo: &mut Solo) {
    let lift = solo.layout().lift;
    solo.place::<Player>(lift + Vec3::Y * Cage::DECK);
    solo.play(0.2);
    let world = solo.app.world_mut();
    let cage = *world
        .query_filtered::<&Transform, With<Cage>>()
        .single(world)
        .unwrap();
    solo.look_at(cage * LEVER);
    solo.act(Act::Use, 0.1);
    assert_eq!(solo.all::<Lift>()[0].phase, LiftPhase::Winding);
}

fn bank(solo: &mut Solo, pocket: usize) {
    solo.take_stone(pocket);

    let lift = solo.layout().lift;
    solo.place::<Player>(lift + Vec3::Y * Cage::DECK);
    solo.play(0.2);
}

#[test]
fn a_full_set_riding_up_is_an_escape() {
    let mut solo = Solo::new(small("set", Difficulty::Peaceful));
    bank(&mut solo, 0);
    bank(&mut solo, 4);
    assert_eq!(solo.count::<Banked>(), 2);
    pull_lever(&mut solo);
    solo.play(54.0);
    assert_eq!(
        solo.all::<Outcome>(),
        [],
        "the winch takes 45 s, and boarding 10 s"
    );
    solo.play(10.0);
    assert_eq!(solo.all::<Outcome>(), [Outcome::Escaped]);
}

#[test]
fn fewer_stones_are_a_retreat_and_an_empty_cage_stays() {
    let mut solo = Solo::new(small("retreat", Difficulty::Peaceful));
    bank(&mut solo, 0);
    pull_lever(&mut solo);
    let outside = solo.layout().pockets[0].stand;
    solo.place::<Player>(outside);
    solo.play(64.0);
    assert_eq!(solo.all::<Outcome>(), [], "nobody is stranded");

    pull_lever(&mut solo);
    solo.play(64.0);
    assert_eq!(solo.all::<Outcome>(), [Outcome::Retreated]);
}

#[test]
fn a_sealed_stone_cannot_be_taken_through_its_wall() {
    let mut solo = Solo::new(small("sealed", Difficulty::Peaceful));
    let pocket = solo.layout().pockets[0];
    solo.place::<Player>(pocket.stand);
    solo.intent.steer.direction = (pocket.centre - pocket.stand).xz().normalize();
    solo.play(1.0);
    solo.look_at(pocket.centre);
    solo.act(Act::Use, 0.1);
    assert_eq!(solo.count::<Carrying>(), 0);
}

fn facing_a_sealed_stone() -> (Solo, Pocket) {
    let mut solo = Solo::new(small("pick", Difficulty::Peaceful));
    let pocket = solo.layout().pockets[1];
    solo.place::<Player>(pocket.stand);
    solo.play(0.5);
    solo.look_at(pocket.centre);
    (solo, pocket)
}

#[test]
fn a_knock_is_made_at_any_moment_of_a_stroke() {
    let (mut solo, _) = facing_a_sealed_stone();
    for seconds in [0.05, 0.2, 0.35, 0.5] {
        solo.intent.dig = true;
        solo.play(seconds);
        let noises = solo.act(Act::Knock, 1.0);
        let knocks = noises.iter().filter(|noise| noise.sound == Sound::Knock);
        assert_eq!(knocks.count(), 1, "asked for after {seconds} s");
        solo.intent.dig = false;
        solo.play(1.0);
    }
}

#[test]
fn the_pick_digs_where_it_is_aimed_and_its_clay_goes_back() {
    let (mut solo, pocket) = facing_a_sealed_stone();
    let eye = solo.body::<Player>().eye();
    let wall = |solo: &Solo| {
        solo.field()
            .raycast(eye, (pocket.centre - eye).normalize(), 9.0)
            .unwrap()
            .distance
    };
    let untouched = wall(&solo);

    solo.act(Act::Knock, 1.0);
    solo.act(Act::PlaceClay, 0.1);
    assert_eq!(
        wall(&solo),
        untouched,
        "a knock breaks nothing, and clay must be dug first"
    );

    solo.intent.dig = true;
    let noises = solo.play(1.1);
    solo.intent.dig = false;
    solo.play(0.3);
    let dug = wall(&solo);
    assert!(
        dug > untouched + 0.2,
        "two strokes took the wall from {untouched} m to {dug} m"
    );
    assert_eq!(
        noises
            .iter()
            .filter(|noise| matches!(noise.sound, Sound::Pick(_)))
            .count(),
        2
    );
    assert_eq!(solo.all::<Tally>()[0].digs, 2);

    solo.act(Act::PlaceClay, 0.1);
    assert!(wall(&solo) < dug - 0.2, "clay is terrain again");
    solo.change(|clay: &mut Clay| assert_eq!(**clay, 0.0));
}

#[test]
fn a_long_fall_puts_a_player_down_unless_the_descent_is_peaceful() {
    for (difficulty, down) in [
        (Difficulty::Normal, &[Helpless::Down][..]),
        (Difficulty::Peaceful, &[]),
    ] {
        let mut solo = Solo::new(small("fall", difficulty));
        for height in 4..36 {
            solo.edit(Edit::hollow(vec3(3.0, height as f32, 3.0), 1.6));
        }
        solo.play(0.1);
        solo.place::<Player>(vec3(3.0, 33.0, 3.0));
        solo.play(4.0);
        assert_eq!(solo.all::<Helpless>(), down);
        assert_eq!(solo.all::<Health>()[0].0 == 1.0, down.is_empty());
    }
}

#[test]
fn descending_again_leaves_nothing_of_the_last_cave() {
    let mut solo = Solo::new(small("again", Difficulty::Normal));
    let fresh = (solo.field().hash(), solo.count::<Transform>());
    solo.take_stone(0);
    solo.act(Act::Throw, 0.5);
    assert_ne!(solo.field().hash(), fresh.0);

    solo.app
        .world_mut()
        .trigger(Descend::alone(small("again", Difficulty::Normal)));
    sim::await_cave(&mut solo.app);
    solo.play(0.2);
    assert_eq!((solo.field().hash(), solo.count::<Transform>()), fresh);
}
