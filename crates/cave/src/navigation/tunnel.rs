//! Aiming a pick so that it drives a tunnel that a body can walk.

use glam::{Vec3, Vec3Swizzles};

use crate::{Field, walk::Body};

/// The steepest rise or fall of a tunnel, in metres for each metre forward.
const STEEPEST: f32 = 0.5;
/// The distances ahead at which the cross-section must be clear.
const STATIONS: [f32; 5] = [0.2, 0.4, 0.6, 0.8, 1.0];
/// The cross-section, as metres to the side and above the floor, with the middle first.
const SECTION: [(f32, f32); 13] = [
    (0.0, 1.1),
    (0.0, 1.5),
    (0.0, 0.6),
    (0.42, 1.1),
    (-0.42, 1.1),
    (0.42, 0.72),
    (-0.42, 0.72),
    (0.38, 1.5),
    (-0.38, 1.5),
    (0.0, 1.85),
    (0.28, 0.42),
    (-0.28, 0.42),
    (0.0, 0.12),
];

/// The unit direction in which to swing from the eye, to drive a tunnel whose floor leads to
/// `goal`, or as near as a slope of one in two allows.
///
/// `None` when the next metre toward `goal` is clear: walk straight on, and ask again.
pub fn next_stroke(field: &Field, body: &Body, goal: Vec3, reach: f32) -> Option<Vec3> {
    let offset = goal - body.feet;
    let run = offset.xz().length();
    let level = offset.with_y(0.0).try_normalize()?;
    let forward = level.with_y((offset.y / run).clamp(-STEEPEST, STEEPEST));
    let side = level.cross(Vec3::Y);
    let eye = body.eye();
    STATIONS
        .into_iter()
        .map(|ahead| body.feet + forward * ahead.min(run))
        .flat_map(|floor| SECTION.map(|(across, up)| floor + side * across + Vec3::Y * up))
        .filter(|&point| field.is_rock(point))
        .filter_map(|point| (point - eye).try_normalize())
        .find(|&aim| field.raycast(eye, aim, reach).is_some())
}
