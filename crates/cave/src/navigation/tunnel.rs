//! Aiming a pick so that it drives a tunnel that a body can walk.

use glam::{Vec3, Vec3Swizzles};

use crate::{Field, walk::Body};

/// The steepest rise or fall of a tunnel, in metres for each metre forward.
const STEEPEST: f32 = 0.5;
/// Blows eat into the floor, so the tunnel is aimed this much more steeply upward.
const SAG: f32 = 0.1;
const STATION_SPACING: f32 = 0.2;
/// The cross-section: metres to the side, metres above the floor, and at how many stations ahead
/// the point must be clear. A blow takes rock all round its mark, so the middle is driven first
/// and farthest, which leaves little to trim.
const SECTION: [(f32, f32, u8); 9] = [
    (0.0, 0.85, 5),
    (0.0, 1.35, 5),
    (0.0, 1.1, 5),
    (0.0, 0.22, 5),
    (0.0, 1.72, 3),
    (0.4, 0.75, 3),
    (-0.4, 0.75, 3),
    (0.4, 1.3, 3),
    (-0.4, 1.3, 3),
];

/// The unit direction in which to swing from the eye, to drive a tunnel whose floor leads to
/// `goal`, or as near as a slope of one in two allows.
///
/// `None` when the next metre toward `goal` is clear: walk straight on, and ask again.
pub fn next_stroke(field: &Field, body: &Body, goal: Vec3, reach: f32) -> Option<Vec3> {
    let offset = goal - body.feet;
    let run = offset.xz().length();
    let level = offset.with_y(0.0).try_normalize()?;
    let forward = level.with_y((offset.y / run).clamp(-STEEPEST, STEEPEST) + SAG);
    let side = level.cross(Vec3::Y);
    let eye = body.eye();
    let line = |(across, up, stations): (f32, f32, u8)| {
        let start = body.feet + side * across + Vec3::Y * up;
        (1..=stations).map(move |n| start + forward * (f32::from(n) * STATION_SPACING).min(run))
    };
    SECTION
        .into_iter()
        .flat_map(line)
        .filter(|&point| field.is_rock(point))
        .filter_map(|point| (point - eye).try_normalize())
        .find(|&aim| field.raycast(eye, aim, reach).is_some())
}
