//! The Listener climbing, burrowing, clicking, staggered, striking and dragging.

use glam::{Vec3, vec3};
use underhush_art::listener::{Action, Animator, Cue, Mood};
use underhush_cave::{Edit, Field};

use crate::animation::{
    DT, Frame, HALL, START, assert_lifelike, film, hollowed, passage, straight,
};

const JAW: usize = 6;
const WRISTS: [usize; 2] = [11, 40];
const CLIMBING: Action = Action::Climbing { wall: Vec3::NEG_Z };

/// Four seconds of `action`, which begins after the first frame.
fn acting(field: &Field, action: Action, from: Vec3, velocity: Vec3) -> Vec<Frame> {
    let mut cues = straight(Mood::Hunting, 0.0, DT);
    for (i, cue) in cues.iter_mut().enumerate() {
        *cue = Cue {
            feet: START + from + velocity * DT * i as f32,
            velocity,
            action: if i > 0 { action } else { Action::None },
            attention: None,
            ..*cue
        };
    }
    let frames = film(field, &cues, DT);
    assert_lifelike(&format!("{action:?}"), field, &frames);
    frames
}

fn wrists(frame: &Frame) -> [Vec3; 2] {
    WRISTS.map(|wrist| frame.joints[wrist].translation)
}

#[test]
fn any_action_can_follow_any_other() {
    use Action::*;
    let all = [
        None, CLIMBING, Burrowing, Clicking, Staggered, Striking, Dragging,
    ];
    let order = all.iter().flat_map(|&a| all.map(|b| [a, b])).flatten();
    let still = straight(Mood::Searching, 0.0, DT)[0];
    let cues: Vec<_> = order
        .flat_map(|action| [Cue { action, ..still }; 37])
        .collect();
    for field in [&*HALL, &passage(1.8, 1.9)] {
        assert_lifelike("changing", field, &film(field, &cues, DT));
    }
}

#[test]
fn it_clings_to_a_shaft_or_a_pillar_going_up_or_down() {
    let from_axis = |p: Vec3, z: f32| p.x.hypot(p.z - z);
    let shaft = hollowed(|p| 1.3 - from_axis(p, 0.7));
    let pillar = hollowed(|p| from_axis(p, -1.1) - 0.6);
    for field in [&shaft, &pillar] {
        for (height, rate) in [(0.0, 1.8), (7.5, -1.8), (4.0, 0.0)] {
            let frames = &acting(field, CLIMBING, Vec3::Y * height, Vec3::Y * rate)[60..];
            let holds: usize = frames.iter().map(|frame| frame.planted.len()).sum();
            let least = if rate == 0.0 { 3.9 } else { 2.0 };
            let mean = holds as f32 / frames.len() as f32;
            assert!(mean > least, "{mean} limbs hold on at {rate} m/s");
            assert!(!frames.iter().any(|frame| field.is_rock(frame.head)));
        }
    }
}

#[test]
fn it_claws_the_face_of_a_burrow_with_each_hand_in_turn() {
    let burrow = hollowed(|p| (0.9 - p.x.hypot(p.y - 0.9)).min(p.z + 1.0));
    let frames = &acting(&burrow, Action::Burrowing, Vec3::ZERO, Vec3::ZERO)[60..];
    let leads = frames
        .iter()
        .map(wrists)
        .map(|[right, left]| right.y - left.y);
    assert!(leads.clone().any(|lead| lead > 0.3) && leads.clone().any(|lead| lead < -0.3));
    assert!(frames.iter().any(|frame| frame.grasp.z < START.z - 0.8));
    assert!(!frames.iter().flat_map(wrists).any(|p| burrow.is_rock(p)));
}

#[test]
fn it_follows_its_burrow_as_the_rock_gives_way() {
    let mut field = hollowed(|p| p.y.min(p.z + 1.0));
    let mut cue = Cue {
        action: Action::Burrowing,
        ..straight(Mood::Hunting, 0.7, DT)[0]
    };
    let mut animator = Animator::new(&cue, &field);
    let mut before = animator.advance(&cue, &field, DT).to_vec();
    for frame in 0..420 {
        if frame % 30 == 0 {
            field.apply(&Edit::hollow(cue.feet + vec3(0.0, 0.85, -0.5), 0.9));
        }
        cue.feet += cue.velocity * DT;
        let now = animator.advance(&cue, &field, DT).to_vec();
        let leaps = before
            .iter()
            .zip(&now)
            .map(|(a, b)| a.translation.distance(b.translation));
        assert!(leaps.fold(0.0, f32::max) < 0.5, "frame {frame}");
        assert!(!field.is_rock(animator.head()), "frame {frame}");
        assert!(
            frame < 30 || animator.planted().count() > 0,
            "frame {frame}"
        );
        before = now;
    }
}

#[test]
fn its_jaw_snaps_on_every_beat_of_its_clicking() {
    let frames = acting(&HALL, Action::Clicking, Vec3::ZERO, Vec3::ZERO);
    // The jaw's turn about the skull's own x axis, which is greatest when it is shut.
    let shut = |seconds: f32| {
        let joints = &frames[(seconds / DT).round() as usize].joints;
        (joints[JAW - 1].rotation.inverse() * joints[JAW].rotation)
            .to_scaled_axis()
            .x
    };
    for beat in (2..12).map(|beat| beat as f32 * Action::CLICK_SECONDS) {
        assert!(shut(beat + 0.07) - shut(beat - 0.01) > 0.3, "at {beat} s");
    }
}

#[test]
fn staggered_it_holds_its_head() {
    let frames = acting(&HALL, Action::Staggered, Vec3::ZERO, Vec3::ZERO);
    for frame in &frames[45..] {
        assert!(frame.grasp.distance(frame.head) < 0.3);
    }
}

#[test]
fn a_strike_closes_both_hands_on_someone_two_metres_ahead() {
    let frames = acting(&HALL, Action::Striking, Vec3::ZERO, Vec3::ZERO);
    for wrist in wrists(&frames[(Action::STRIKE_SECONDS / DT) as usize + 2]) {
        let miss = wrist - START - vec3(0.0, 1.3, -2.0);
        assert!(miss.length() < 0.6, "{miss}");
    }
}

#[test]
fn it_drags_with_a_hand_low_behind_it() {
    let velocity = Vec3::NEG_Z * 2.0;
    let frames = acting(&HALL, Action::Dragging, Vec3::ZERO, velocity);
    for (i, frame) in frames.iter().enumerate().skip(60) {
        let hand = frame.grasp - START - velocity * DT * i as f32;
        assert!(hand.z > 0.5 && (0.3..0.9).contains(&hand.y), "{hand}");
    }
}
