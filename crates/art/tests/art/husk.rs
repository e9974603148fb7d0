//! A husk's body, and its life from slumped to dead.

use std::sync::LazyLock;

use glam::Vec3;
use underhush_art::{
    husk::{self, Animator, Cue, Figure, State},
    listener::Mood,
};

use crate::{
    animation::{CAVE, DT, HALL, START, hollowed, journey},
    crew::{assert_jointed, extent},
    shells::assert_sound,
};

static HUSK: LazyLock<Figure> = LazyLock::new(husk::figure);
const RIGHT_WRIST: usize = 14;

fn cue(state: State) -> Cue {
    Cue {
        feet: START,
        velocity: Vec3::ZERO,
        facing: Vec3::NEG_Z,
        state,
    }
}

#[test]
fn a_husk_is_sound_and_within_its_budget() {
    assert_sound("a husk", &HUSK.model);
    assert!(HUSK.model.triangles() <= 35_000);
    assert_eq!(HUSK.weights.len(), HUSK.model.positions.len());
    assert!(
        HUSK.weights
            .iter()
            .all(|weights| (weights.iter().sum::<f32>() - 1.0).abs() < 1e-4)
    );
}

#[test]
fn any_state_can_follow_any_other_and_rests_on_the_floor() {
    use State::*;
    let states = [
        (Slumped, 0.7..1.1),
        (Shambling, 1.6..1.9),
        (WindUp { progress: 1.0 }, 1.9..2.4),
        (Striking, 1.2..1.7),
        (Staggered, 1.6..1.9),
        (Dead, 0.2..0.6),
    ];
    for (to, height) in &states {
        let farthest = if matches!(to, Striking | Staggered) {
            0.35
        } else {
            0.25
        };
        for (from, _) in &states {
            let mut animator = Animator::new(&cue(*from), &HALL);
            let mut before = animator.advance(&cue(*from), &HALL, DT).to_vec();
            for frame in 0..130 {
                let now = animator.advance(&cue(*to), &HALL, DT).to_vec();
                assert_jointed(
                    &format!("{from:?} to {to:?}, frame {frame}"),
                    &before,
                    &now,
                    farthest,
                );
                before = now;
            }
            let (low, high) = extent(&HUSK, &before);
            assert!(
                (-0.1..0.03).contains(&low) && height.contains(&high),
                "{to:?}: {low} to {high}"
            );
        }
    }
}

#[test]
fn its_feet_stay_planted_up_a_slope() {
    let (slope, velocity) = (
        hollowed(|p| 0.97 * (p.y + 0.25 * p.z)),
        Vec3::new(0.0, 0.3, -1.2),
    );
    let mut cue = Cue {
        velocity,
        ..cue(State::Shambling)
    };
    let mut animator = Animator::new(&cue, &slope);
    let mut held = 0;
    for frame in 0..300 {
        cue.feet += velocity * DT;
        let joints = animator.advance(&cue, &slope, DT).to_vec();
        for (toes, hold) in animator.planted() {
            let gap = joints[toes].translation.distance(hold);
            assert!(
                gap < 0.015 && (slope.sample(hold) - 0.5).abs() < 0.02,
                "frame {frame}: {gap}"
            );
            held += 1;
        }
    }
    assert!(held > 250, "{held}");
}

#[test]
fn it_shambles_through_a_generated_cave() {
    let cues = journey(Mood::Searching, 1.2).into_iter().map(|walker| Cue {
        feet: walker.feet,
        velocity: walker.velocity,
        facing: walker.facing,
        state: State::Shambling,
    });
    let cues: Vec<_> = cues.collect();
    let mut animator = Animator::new(&cues[0], &CAVE.field);
    let mut before = animator.advance(&cues[0], &CAVE.field, DT).to_vec();
    for (frame, cue) in cues.iter().enumerate() {
        let now = animator.advance(cue, &CAVE.field, DT).to_vec();
        assert_jointed(&format!("frame {frame}"), &before, &now, 0.3);
        assert!(!CAVE.field.is_rock(animator.head()), "frame {frame}");
        before = now;
    }
}

#[test]
fn a_blow_comes_from_overhead_and_lands_ahead_on_time() {
    let raised = cue(State::WindUp { progress: 1.0 });
    let mut animator = Animator::new(&raised, &HALL);
    let mut fist =
        |cue: Cue, dt| animator.advance(&cue, &HALL, dt)[RIGHT_WRIST].translation - START;
    assert!(fist(raised, DT).y > 1.7);
    let landed = fist(cue(State::Striking), State::STRIKE_SECONDS);
    assert!(landed.y < 1.1 && landed.z < -0.7, "{landed}");
}
