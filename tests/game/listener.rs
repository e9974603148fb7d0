//! The Listener goes by what it hears, and by nothing else.

use bevy::prelude::*;
use underhush::protocol::{Act, Dead, Difficulty, Health, Listener, Mood, Player, Sound, Tally};

use crate::solo::{Solo, small};

/// The first stone has been taken and put down, and the Listener stands `metres` of passage away.
fn awake(seed: &str, difficulty: Difficulty, metres: f32) -> Solo {
    let mut solo = Solo::new(small(seed, difficulty));
    solo.take_stone(0);
    solo.act(Act::Use, 2.0);
    let layout = solo.layout();
    let here = layout.halls[1].floor;
    let terrain = solo.terrain();
    let miss = |place: &Vec3| {
        let way = terrain.acoustics.air_path(*place + Vec3::Y, here + Vec3::Y);
        way.map_or(u32::MAX, |length| ((length - metres).abs() * 100.0) as u32)
    };
    let there = terrain
        .navigation
        .places_near(here, metres)
        .into_iter()
        .step_by(7)
        .min_by_key(miss)
        .unwrap();
    solo.place::<Player>(here);
    solo.place::<Listener>(there);
    solo
}

fn call_until_caught(solo: &mut Solo) -> Vec<Sound> {
    let before = solo.all::<Tally>()[0].catches;
    let mut sounds = Vec::new();
    for _ in 0..150 {
        sounds.extend(solo.act(Act::Call, 1.0).iter().map(|noise| noise.sound));
        if solo.all::<Tally>()[0].catches > before {
            return sounds;
        }
    }
    panic!("someone who calls without end is caught");
}

#[test]
fn there_is_none_in_a_peaceful_cave() {
    assert_eq!(
        Solo::new(small("peace", Difficulty::Peaceful)).count::<Listener>(),
        0
    );
}

#[test]
fn it_sleeps_until_the_first_stone_is_taken() {
    let mut solo = Solo::new(small("sleep", Difficulty::Normal));
    for _ in 0..5 {
        solo.act(Act::Call, 2.0);
    }
    assert_eq!(solo.all::<Listener>()[0].mood, Mood::Dormant);
    solo.take_stone(0);
    assert_ne!(solo.all::<Listener>()[0].mood, Mood::Dormant);
}

#[test]
fn it_attends_to_a_call_and_not_to_someone_silent() {
    let mut solo = awake("silence", Difficulty::Normal, 12.0);
    solo.play(1.0);
    assert_eq!(solo.all::<Listener>()[0].attention, None);
    solo.act(Act::Call, 0.2);
    assert!(solo.all::<Listener>()[0].attention.is_some());
}

#[test]
fn it_hears_a_sprint_farther_than_a_walk() {
    for sprint in [false, true] {
        let mut solo = awake("steps", Difficulty::Normal, 17.0);
        let mut heard = false;
        for turn in 0..12 {
            solo.intent.steer.direction = Vec2::from_angle(turn as f32);
            solo.intent.steer.sprint = sprint;
            solo.play(0.12);
            heard |= solo.all::<Listener>()[0].attention.is_some();
        }
        assert_eq!(heard, sprint);
    }
}

#[test]
fn it_warns_before_it_strikes_and_the_second_catch_kills() {
    let mut solo = awake("caught", Difficulty::Normal, 30.0);
    let sounds = call_until_caught(&mut solo);
    let first = |wanted| sounds.iter().position(|sound| *sound == wanted).unwrap();
    assert!(first(Sound::ListenerShriek) < first(Sound::ListenerStrike));
    assert!((0.01..1.0).contains(&solo.all::<Health>()[0].0));
    assert_eq!(solo.all::<Listener>()[0].mood, Mood::Withdrawing);

    call_until_caught(&mut solo);
    assert_eq!(solo.all::<Dead>(), [Dead::Caught]);
}

#[test]
fn a_merciless_catch_kills_at_once() {
    let mut solo = awake("merciless", Difficulty::Merciless, 20.0);
    call_until_caught(&mut solo);
    assert_eq!(solo.all::<Dead>(), [Dead::Caught]);
}
