//! The echo map, and getting unstuck.

use bevy::prelude::*;
use underhush::{
    protocol::{Act, Difficulty, Player, Seat, Sounded},
    sim::Unstick,
};
use underhush_cave::Edit;

use crate::solo::{Solo, small};

fn in_a_hall() -> Solo {
    let mut solo = Solo::new(small("wayfaring", Difficulty::Peaceful));
    solo.place::<Player>(solo.layout().halls[1].floor);
    solo.play(0.3);
    solo
}

#[test]
fn only_calls_and_knocks_go_on_the_map_and_one_spot_is_kept_once() {
    let mut solo = in_a_hall();
    solo.act(Act::SwitchLamp, 0.5);
    assert_eq!(solo.count::<Sounded>(), 0);
    for _ in 0..3 {
        solo.act(Act::Call, 2.0);
    }
    let eye = solo.body::<Player>().eye();
    let sounded = solo.all::<Sounded>();
    assert!(matches!(sounded[..], [one] if one.is_call && one.at.distance(eye) < 1.0));

    solo.place::<Player>(solo.layout().halls[2].floor);
    solo.act(Act::Call, 2.0);
    assert_eq!(solo.count::<Sounded>(), 2);
}

/// How far it moves them.
fn unstick(solo: &mut Solo) -> f32 {
    let before = solo.body::<Player>().feet;
    solo.app.world_mut().trigger(Unstick(Seat::default()));
    solo.play(0.3);
    assert!(!solo.body::<Player>().is_buried(solo.field()));
    solo.body::<Player>().feet.distance(before)
}

#[test]
fn getting_unstuck_is_a_short_step_and_then_a_long_wait() {
    let mut solo = in_a_hall();
    assert!((1.0..4.5).contains(&unstick(&mut solo)));
    assert!(unstick(&mut solo) < 0.1);
    solo.play(Unstick::REST.into());
    assert!(unstick(&mut solo) > 1.0);
}

#[test]
fn getting_unstuck_is_no_way_through_a_wall() {
    let mut solo = in_a_hall();
    let cell = solo.body::<Player>().feet - Vec3::Y * 2.2;
    solo.edit(Edit::hollow(cell, 1.1));
    solo.place::<Player>(cell - Vec3::Y * 0.95);
    solo.play(0.5);
    assert!(solo.field().is_enclosed(cell, 20.0));
    assert!(unstick(&mut solo) < 0.1);
}
