//! The tutorial's lessons end when they have been done, and not before.

use bevy::prelude::*;
use underhush::{
    protocol::{Act, Banked, Listener, Mood, Player, Sound, Stone},
    sim::{Lesson, Teach, Tutorial},
};

use crate::solo::{Solo, heard};

fn pupil() -> Solo {
    let mut solo = Solo::idle(());
    solo.go(Teach);
    solo.land();
    solo
}

fn standing(solo: &mut Solo) -> Tutorial {
    solo.all::<Tutorial>()[0]
}

/// Walks to and fro for this long, so that it needs little room.
fn pace(solo: &mut Solo, seconds: u32, crouch: bool) {
    solo.intent.steer.crouch = crouch;
    for second in 0..seconds {
        solo.intent.steer.direction = if second % 2 == 0 {
            Vec2::X
        } else {
            Vec2::NEG_X
        };
        solo.play(1.0);
    }
    solo.intent.steer.direction = Vec2::ZERO;
}

#[test]
fn each_lesson_is_taught_by_doing_it() {
    let mut solo = pupil();
    let cave = solo.layout();
    assert_eq!((solo.count::<Stone>(), solo.count::<Listener>()), (1, 0));
    solo.play(5.0);
    assert_eq!(standing(&mut solo).lesson, Lesson::Lamp);
    solo.act(Act::SwitchLamp, 0.1);
    assert_eq!(standing(&mut solo).lesson, Lesson::Walk);

    solo.place::<Player>(cave.lift + cave.lift_facing * 3.5);
    pace(&mut solo, 4, false);
    assert_eq!(standing(&mut solo).lesson, Lesson::Call);
    solo.act(Act::Call, 2.5);
    assert_eq!(standing(&mut solo).lesson, Lesson::Listen);
    solo.place::<Player>(cave.pockets[0].stand);
    solo.play(0.1);
    assert_eq!(standing(&mut solo).lesson, Lesson::Dig);
    solo.take_stone(0);
    assert_eq!(standing(&mut solo).lesson, Lesson::Creep);

    solo.place::<Player>(cave.halls[0].floor);
    pace(&mut solo, 2, true);
    assert!(standing(&mut solo).progress > 0.1);
    pace(&mut solo, 2, false);
    let slipped = standing(&mut solo);
    assert!(slipped.was_heard && slipped.progress < 0.1, "{slipped:?}");
    pace(&mut solo, 12, true);
    assert_eq!(
        standing(&mut solo).lesson,
        Lesson::Freeze,
        "creeping is still moving"
    );

    let noises = solo.play(5.0);
    assert!(heard(&noises, Sound::ListenerPing) > 0);
    assert_eq!(heard(&noises, Sound::ListenerVoice(Mood::Withdrawing)), 1);
    assert_eq!(standing(&mut solo).lesson, Lesson::Carry);

    solo.place::<Player>(cave.lift + Vec3::Y * 0.1);
    solo.until("it is banked", 3, |solo| solo.count::<Banked>() == 1);
    assert_eq!(standing(&mut solo).lesson, Lesson::Leave);
}

#[test]
fn someone_who_runs_ahead_is_not_sent_back() {
    let mut solo = pupil();
    solo.take_stone(0);
    assert_eq!(standing(&mut solo).lesson, Lesson::Creep);
}
