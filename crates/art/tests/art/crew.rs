//! A miner's body, at rest and doing all that a player can.

use std::sync::LazyLock;

use glam::Vec3;
use underhush_art::crew::{self, Animator, Cue, Figure, Joint};

use crate::{
    animation::{DT, HALL, START},
    figure::skinned,
    shells::{assert_sound, bounds},
};

pub static MINER: LazyLock<Figure> = LazyLock::new(crew::figure);

/// Three seconds of going straight ahead, with each frame's joints and planted feet.
fn film(speed: f32, cue: impl Fn(f32) -> Cue) -> Vec<(Vec<Joint>, Vec<(usize, Vec3)>)> {
    let cue = |frame: u16| {
        let seconds = f32::from(frame) * DT;
        Cue {
            feet: START + Vec3::NEG_Z * speed * seconds,
            ..cue(seconds)
        }
    };
    let mut animator = Animator::new(&cue(0));
    (0..180)
        .map(|frame| {
            let joints = animator.advance(&cue(frame), &HALL, DT).to_vec();
            (joints, animator.planted().collect())
        })
        .collect()
}

/// The lowest and highest of the skin, above the floor.
pub fn extent(figure: &Figure, joints: &[Joint]) -> (f32, f32) {
    let heights = skinned(figure, joints)
        .into_iter()
        .map(|point| point.y - START.y);
    heights.fold((f32::MAX, f32::MIN), |(low, high), y| {
        (low.min(y), high.max(y))
    })
}

/// From `before` to `now`, no joint of a miner moves `farthest`, and no bone changes its length.
pub fn assert_jointed(what: &str, before: &[Joint], now: &[Joint], farthest: f32) {
    let spine = (0..4).map(|joint| [joint, joint + 1]);
    let limbs = [10, 22].into_iter().flat_map(|collar| {
        let chains = (collar..collar + 6).chain(collar + 7..collar + 11);
        chains
            .map(|joint| [joint, joint + 1])
            .chain([[2, collar], [0, collar + 7]])
    });
    for [a, b] in spine.chain(limbs) {
        let length = |joints: &[Joint]| joints[a].translation.distance(joints[b].translation);
        let error = (length(now) - length(&MINER.rest)).abs();
        assert!(error < 1e-3, "{what}: bone {a} to {b} is off by {error}");
    }
    for (joint, (from, to)) in before.iter().zip(now).enumerate() {
        let leap = from.translation.distance(to.translation);
        assert!(
            leap < farthest && to.rotation.is_normalized(),
            "{what}: {joint} leaps {leap}"
        );
    }
}

#[test]
fn a_miner_is_sound_of_a_persons_height_and_dyed_by_seat() {
    assert_sound("a miner", &MINER.model);
    let (low, high) = bounds(&MINER.model);
    assert!(
        low.y.abs() < 0.01 && (1.75..1.9).contains(&high.y),
        "{low} {high}"
    );
    assert!(
        MINER
            .weights
            .iter()
            .all(|weights| (weights.iter().sum::<f32>() - 1.0).abs() < 1e-4)
    );
    let paints: Vec<_> = (0..crew::SEATS)
        .map(|seat| crew::dyed(&MINER, seat).model.colors)
        .collect();
    assert!((1..crew::SEATS).all(|seat| !paints[..seat].contains(&paints[seat])));
}

#[test]
fn planted_feet_stay_put_and_the_body_stays_above_the_floor_at_every_pace() {
    for (speed, eye_height) in [(0.0, 1.65), (1.5, 0.95), (3.2, 1.65), (5.5, 1.65)] {
        let frames = film(speed, |_| Cue {
            eye_height,
            ..Cue::default()
        });
        let mut held = 0;
        for pair in frames[30..].windows(2) {
            for (foot, hold) in pair[1].1.iter().filter(|plant| pair[0].1.contains(plant)) {
                let slip = pair[1].0[*foot]
                    .translation
                    .distance(pair[0].0[*foot].translation);
                assert!(
                    slip < 0.01 && (hold.y - START.y).abs() < 0.03,
                    "{slip} at {speed} m/s"
                );
                held += 1;
            }
        }
        assert!(
            held > 30,
            "at {speed} m/s its feet were down for {held} frames"
        );
        for (joints, _) in frames[30..].iter().step_by(7) {
            let (low, high) = extent(&MINER, joints);
            assert!(
                low > -0.06 && (high - eye_height).abs() < 0.35,
                "{low} to {high} at {speed} m/s"
            );
        }
    }
}

#[test]
fn the_dead_lie_down_and_the_revived_get_up() {
    let height = |dead: fn(f32) -> bool| {
        let frames = film(0.0, |seconds| Cue {
            dead: dead(seconds),
            ..Cue::default()
        });
        extent(&MINER, &frames[179].0).1
    };
    assert!(height(|seconds| seconds > 0.2) < 0.8);
    assert!(height(|seconds| seconds < 0.8) > 1.6);
}

#[test]
fn a_cue_that_makes_no_sense_leaves_every_joint_finite() {
    let frames = film(3.2, |seconds| Cue {
        yaw: 1e30 * seconds,
        pitch: f32::NAN,
        eye_height: -2.0,
        swing: Some(seconds),
        speaking: f32::INFINITY,
        ..Cue::default()
    });
    let mut joints = frames.iter().flat_map(|(joints, _)| joints);
    assert!(joints.all(|joint| joint.translation.is_finite() && joint.rotation.is_finite()));
}
