//! The Listener goes by what it hears, and by nothing else.

use bevy::prelude::*;
use underhush::{
    protocol::{Act, Deed, Difficulty, Husk, Listener, Mood, Player, Roost, Sound, Tally, Tool},
    sim::Rouse,
};

use crate::solo::{Solo, heard, small};

/// The first stone has been taken and put down, and the Listener stands `metres` of passage away.
pub fn awake(seed: &str, difficulty: Difficulty, metres: f32) -> Solo {
    let mut solo = Solo::new(small(seed, difficulty));
    solo.clear::<Husk>();
    solo.clear::<Roost>();
    solo.take_stone(0);
    solo.act(Act::Use, 2.0);
    solo.app.world_mut().trigger(Rouse);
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

#[test]
fn there_are_no_creatures_in_a_peaceful_cave() {
    let mut solo = Solo::new(small("peace", Difficulty::Peaceful));
    assert_eq!(
        [
            solo.count::<Listener>(),
            solo.count::<Husk>(),
            solo.count::<Roost>()
        ],
        [0; 3]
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

fn mood(solo: &mut Solo) -> Mood {
    solo.all::<Listener>()[0].mood
}

#[test]
fn it_is_first_seen_harmlessly_however_loud_the_crew() {
    let mut solo = Solo::new(small("sighting", Difficulty::Normal));
    solo.take_stone(0);
    let hall = solo.layout().halls[1].floor;
    let there = solo.floor_near(hall, 10.0);
    solo.place::<Player>(hall);
    solo.place::<Listener>(there);
    solo.look_at(there + Vec3::Y);
    solo.until("it leaves", 10, |solo| {
        solo.app.world_mut().write_message(Act::Call);
        mood(solo) == Mood::Withdrawing
    });
    assert_eq!(solo.all::<Tally>()[0].hunts, 0);
}

#[test]
fn its_click_finds_someone_who_creeps_and_not_someone_who_freezes() {
    for creeps in [false, true] {
        let mut solo = awake("click", Difficulty::Normal, 12.0);
        solo.take_stone(4);
        solo.act(Act::Use, 0.1);
        let lift = solo.layout().lift;
        solo.place::<Player>(lift + Vec3::Y * 0.1);
        solo.intent.steer.crouch = true;
        solo.until("it clicks", 60, |solo| {
            solo.all::<Listener>()[0].deed == Deed::Clicking && mood(solo) != Mood::Hunting
        });

        let feet = solo.body::<Listener>().feet;
        let there = solo.floor_near(feet, 6.0);
        solo.place::<Player>(there);
        solo.intent.steer.direction = (feet - there).xz().normalize() * f32::from(creeps);
        solo.play(1.0);
        assert_eq!(mood(&mut solo) == Mood::Hunting, creeps);
    }
}

#[test]
fn a_bolt_staggers_it_and_drives_it_off() {
    let mut solo = awake("bolt", Difficulty::Normal, 12.0);
    let hall = solo.layout().halls[1].floor;
    let there = solo.floor_near(hall, 7.0);
    solo.place::<Listener>(there);
    solo.intent.aim = true;
    solo.look_at(there + Vec3::Y);
    let noises = solo.wield(Tool::Gun, 0.5);
    assert_eq!(
        (
            heard(&noises, Sound::Gun),
            heard(&noises, Sound::ListenerRecoil)
        ),
        (1, 1)
    );
    assert_eq!(solo.all::<Listener>()[0].deed, Deed::Staggered);
    solo.play(4.0);
    assert_eq!(mood(&mut solo), Mood::Withdrawing);
}

#[test]
fn a_decoy_leads_it_away() {
    let mut solo = awake("decoy", Difficulty::Normal, 20.0);
    let hall = solo.layout().halls[1].floor;
    solo.look_at(hall + Vec3::X * 0.5);
    solo.wield(Tool::Decoy, 0.1);
    let lift = solo.layout().lift;
    solo.place::<Player>(lift + Vec3::Y * 0.1);
    solo.until("it comes to the decoy", 24, |solo| {
        solo.body::<Listener>().feet.distance(hall) < 5.0
    });
}
