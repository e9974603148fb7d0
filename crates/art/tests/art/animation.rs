//! The Listener in motion: over a level floor, through a crawl, and along a generated cave.

use std::sync::LazyLock;

use glam::{Vec3, uvec3, vec3};
use underhush_art::listener::{Action, Animator, Cue, Joint, Mood};
use underhush_cave::{
    CELL, Edit, Field, Grid, Material,
    generate::{self, Cave, Progress, Recipe},
    navigation::{Navigation, Pilot},
    walk::{self, Body, Pace},
};

use crate::figure::{FIGURE, skinned};

pub const DT: f32 = 1.0 / 60.0;
pub const START: Vec3 = vec3(8.0, 2.0, 44.0);
/// Each mood, and the speed at which the game moves it.
const GAITS: [(Mood, f32); 5] = [
    (Mood::Dormant, 0.0),
    (Mood::Listening, 0.0),
    (Mood::Searching, 2.4),
    (Mood::Hunting, 6.0),
    (Mood::Withdrawing, 2.4),
];

/// A square passage along z, whose floor is level with [`START`].
pub fn passage(width: f32, height: f32) -> Field {
    hollowed(|p| p.y.min(height - p.y).min(width / 2.0 - p.x.abs()))
}

/// A cave from the distance to the rock at each offset from [`START`].
pub fn hollowed(free: impl Fn(Vec3) -> f32 + Sync) -> Field {
    let density = Grid::from_fn(uvec3(32, 28, 100), |cell| {
        (0.5 - 0.5 * free(cell.as_vec3() * CELL - START)).clamp(0.0, 1.0)
    });
    Field::from_grid(&density, |_| Material::Limestone)
}

pub static HALL: LazyLock<Field> = LazyLock::new(|| passage(12.0, 6.0));

/// Four seconds of going straight from [`START`].
pub fn straight(mood: Mood, speed: f32, dt: f32) -> Vec<Cue> {
    let velocity = Vec3::NEG_Z * speed;
    let cue = |frame: usize| Cue {
        feet: START + velocity * dt * frame as f32,
        velocity,
        facing: Vec3::NEG_Z,
        attention: Some(vec3(3.0, 3.5, 2.0)),
        mood,
        action: Action::None,
    };
    (0..=(4.0 / dt).round() as usize).map(cue).collect()
}

pub struct Frame {
    pub joints: Vec<Joint>,
    pub planted: Vec<(usize, Vec3)>,
    pub head: Vec3,
    pub grasp: Vec3,
}

pub fn film(field: &Field, cues: &[Cue], dt: f32) -> Vec<Frame> {
    let mut animator = Animator::new(&cues[0], field);
    let frame = |cue| Frame {
        joints: animator.advance(cue, field, dt).to_vec(),
        planted: animator.planted().collect(),
        head: animator.head(),
        grasp: animator.grasp(),
    };
    cues.iter().map(frame).collect()
}

/// Pairs of joints that a bone joins: the spine, and each limb from the trunk to the fingers.
fn bones() -> Vec<[usize; 2]> {
    let mut bones: Vec<_> = (0..5).map(|joint| [joint, joint + 1]).collect();
    for collar in [7, 36] {
        let (wrist, hip) = (collar + 4, collar + 5);
        bones.extend([[2, collar], [0, hip]]);
        bones.extend(
            (collar..wrist)
                .chain(hip..hip + 3)
                .map(|joint| [joint, joint + 1]),
        );
        for knuckle in (0..5).map(|finger| hip + 4 + 3 * finger) {
            bones.extend([
                [wrist, knuckle],
                [knuckle, knuckle + 1],
                [knuckle + 1, knuckle + 2],
            ]);
        }
    }
    bones
}

/// No joint leaps, bones keep their lengths, and what is planted is on the rock and does not move.
pub fn assert_lifelike(what: &str, field: &Field, frames: &[Frame]) {
    let bones = bones();
    for (i, [before, now]) in frames.array_windows().enumerate() {
        assert!(
            now.joints
                .iter()
                .all(|joint| joint.rotation.is_normalized()),
            "{what}, frame {i}"
        );
        for (joint, (from, to)) in before.joints.iter().zip(&now.joints).enumerate() {
            let leap = from.translation.distance(to.translation);
            assert!(leap < 0.5, "{what}, frame {i}: {joint} leaps {leap}");
        }
        for &[a, b] in &bones {
            let length = |joints: &[Joint]| joints[a].translation.distance(joints[b].translation);
            let error = (length(&now.joints) - length(&FIGURE.rest)).abs();
            assert!(
                error < 1e-3,
                "{what}, frame {i}: bone {a} to {b} is off by {error}"
            );
        }
        for &(joint, pad) in &now.planted {
            assert!(
                (field.sample(pad) - 0.5).abs() < 0.03,
                "{what}, frame {i}: {joint} floats"
            );
            if before.planted.iter().any(|planted| planted.0 == joint) {
                let slip = now.joints[joint]
                    .translation
                    .distance(before.joints[joint].translation);
                assert!(slip < 1e-3, "{what}, frame {i}: {joint} slides {slip}");
            }
        }
    }
}

#[test]
fn every_gait_keeps_its_bones_and_its_footing() {
    for field in [&*HALL, &passage(2.6, 3.0), &passage(1.8, 1.4)] {
        for (mood, speed) in GAITS {
            let frames = film(field, &straight(mood, speed, DT), DT);
            assert_lifelike(&format!("{mood:?}"), field, &frames);
            let held = frames
                .iter()
                .filter(|frame| !frame.planted.is_empty())
                .count();
            assert!(
                held * 10 > frames.len() * 7,
                "{mood:?} is borne up in {held} frames"
            );
            assert!(
                !frames.iter().any(|frame| field.is_rock(frame.head)),
                "{mood:?}"
            );
        }
    }
}

#[test]
fn the_skin_touches_the_floor_under_each_planted_limb_and_sinks_nowhere() {
    for (mood, speed) in GAITS {
        for frame in film(&HALL, &straight(mood, speed, DT), DT)
            .iter()
            .step_by(7)
        {
            let skin = skinned(&FIGURE, &frame.joints);
            let lowest = |near: Vec3, within: f32| {
                let around = skin.iter().filter(|p| p.distance(near) < within);
                around.map(|p| p.y - START.y).fold(f32::MAX, f32::min)
            };
            let sunk = -lowest(START, f32::MAX);
            assert!(sunk < 0.05, "{mood:?} sinks {sunk}");
            for &(joint, pad) in &frame.planted {
                assert!(
                    lowest(pad, 0.5) < 0.02,
                    "{mood:?}: {joint} is {} up",
                    lowest(pad, 0.5)
                );
            }
        }
    }
}

#[test]
fn the_skin_never_tears() {
    let rest = skinned(&FIGURE, &FIGURE.rest);
    let triangles = FIGURE.model.indices.as_chunks().0.iter();
    let edges = triangles.flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let edges: Vec<_> = edges
        .map(|edge| edge.map(|i| i as usize))
        .filter(|[a, b]| a < b)
        .collect();

    for (field, (mood, speed)) in [&*HALL, &passage(2.6, 3.0)]
        .into_iter()
        .flat_map(|field| GAITS.map(|gait| (field, gait)))
    {
        for frame in film(field, &straight(mood, speed, DT), DT)
            .iter()
            .step_by(19)
        {
            let skin = skinned(&FIGURE, &frame.joints);
            let gain = |&[a, b]: &[usize; 2]| {
                (
                    skin[a].distance(skin[b]) - rest[a].distance(rest[b]),
                    rest[a],
                )
            };
            let worst = edges.iter().map(gain).max_by(|a, b| a.0.total_cmp(&b.0));
            let (gain, at) = worst.unwrap();
            assert!(gain < 0.06, "{mood:?}: an edge at {at} gains {gain}");
        }
    }
}

pub static CAVE: LazyLock<Cave> = LazyLock::new(|| {
    let recipe = Recipe {
        size: uvec3(160, 64, 160),
        ..Recipe::new("sinew", 1)
    };
    generate::cave(&recipe, &Progress::default()).unwrap()
});

/// The first 25 seconds of the way from the lair of [`CAVE`] to its lift.
pub fn journey(mood: Mood, speed: f32) -> Vec<Cue> {
    let (field, layout) = (&CAVE.field, &CAVE.layout);
    let route = Navigation::new(field)
        .route(layout.lair, layout.lift)
        .unwrap();
    let pace = Pace {
        walk: speed.min(2.4),
        sprint: speed,
        acceleration: 11.0,
        ..Pace::default()
    };
    let (mut body, mut pilot) = (Body::at(layout.lair), Pilot::new(route));
    let cue = |_| {
        let mut steer = pilot.steer(&body, field, DT);
        steer.sprint = mood == Mood::Hunting;
        walk::step(&mut body, steer, &pace, field, &[], DT);
        let Body { feet, velocity, .. } = body;
        Cue {
            feet,
            velocity,
            facing: velocity,
            attention: None,
            mood,
            action: Action::None,
        }
    };
    let cues: Vec<_> = (0..1500).map(cue).collect();
    assert!(body.feet.distance(layout.lair) > 15.0);
    cues
}

#[test]
fn it_follows_a_walker_through_a_generated_cave() {
    let field = &CAVE.field;
    for &(mood, speed) in &GAITS[2..] {
        let cues = journey(mood, speed);
        let frames = film(field, &cues, DT);
        assert_lifelike(&format!("{mood:?}"), field, &frames);
        for (frame, cue) in frames.iter().zip(&cues) {
            assert!(!field.is_rock(frame.head), "{mood:?} at {}", cue.feet);
            assert!(
                frame.joints[0].translation.distance(cue.feet) < 2.0,
                "{mood:?} at {}",
                cue.feet
            );
        }
    }
}

#[test]
fn the_frame_rate_does_not_change_the_way_it_goes() {
    let last_head = |dt| {
        film(&HALL, &straight(Mood::Withdrawing, 2.4, dt), dt)
            .pop()
            .unwrap()
            .head
    };
    for dt in [1.0 / 10.0, 1.0 / 144.0] {
        assert!(last_head(dt).distance(last_head(DT)) < 0.2, "{dt}");
    }
}

#[test]
fn it_braces_a_hand_on_a_wall_within_reach() {
    let frames = film(&passage(2.6, 3.4), &straight(Mood::Listening, 0.0, DT), DT);
    let raised = frames[0]
        .planted
        .iter()
        .filter(|(_, pad)| pad.y > START.y + 1.0);
    assert_eq!(raised.count(), 2);
}

#[test]
fn a_foot_leaves_rock_that_is_dug_away() {
    let (mut field, cue) = (HALL.clone(), straight(Mood::Listening, 0.0, DT)[0]);
    let mut animator = Animator::new(&cue, &field);
    let (_, pad) = animator.planted().next().unwrap();
    field.apply(&Edit::hollow(pad + Vec3::Y * 0.3, 0.6));
    assert!(!field.is_rock(pad - Vec3::Y * 0.1));
    animator.advance(&cue, &field, 0.5);
    assert!(animator.planted().all(|(_, other)| other != pad));
}

#[test]
fn it_keeps_still_in_a_pause_and_is_there_at_once_after_a_leap() {
    let cues = straight(Mood::Hunting, 6.0, DT);
    let mut animator = Animator::new(&cues[0], &HALL);
    let pose = animator.advance(&cues[1], &HALL, DT).to_vec();
    assert_eq!(animator.advance(&cues[1], &HALL, 0.0), pose);
    animator.advance(&cues[200], &HALL, DT);
    assert!(animator.head().distance(cues[200].feet) < 2.0);
}
