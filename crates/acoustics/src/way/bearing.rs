//! Where a way seems to come from, at the ear's end.

use glam::Vec3;
use underhush_cave::Field;

use super::taut;

/// A wall sounds over a patch too wide to place from close by. So within this many metres of it,
/// sound comes from that far along its way, which is in the rock or behind it.
const NEAREST_WALL: f32 = 3.0;
/// Sound fills an opening, where a taut line grazes its edge. It seems to come from up to these
/// metres off the edge, or this share of the distance to it if that is less.
const STANDOFF: f32 = 0.6;
const STANDOFF_SHARE: f32 = 0.25;
/// Rough rock makes many small bends of one, so a turn is measured over these metres.
const TURN: f32 = 3.0;

/// The unit vector from the start of `line` toward its sound. The line first enters rock
/// `to_wall` metres along, if at all.
pub(super) fn of(field: &Field, line: &[Vec3], to_wall: Option<f32>) -> Vec3 {
    let (ear, bend) = (line[0], line[1]);
    let from = match to_wall {
        Some(metres) if metres < NEAREST_WALL => taut::point_along(line, NEAREST_WALL),
        Some(metres) if metres <= ear.distance(bend) => bend,
        _ => stood_off(field, ear, bend, taut::point_along(&line[1..], TURN)),
    };
    (from - ear).normalize_or(Vec3::NEG_Y)
}

/// Moves a bend away from the rock that it rests on. The move shrinks with the turn, so nothing
/// jumps when the source comes into sight.
fn stood_off(field: &Field, ear: Vec3, bend: Vec3, beyond: Vec3) -> Vec3 {
    let (ahead, leg) = (bend - ear).normalize_and_length();
    let onward = (beyond - bend).normalize_or(ahead);
    let Some(outward) = (-onward).reject_from_normalized(ahead).try_normalize() else {
        return bend;
    };
    let wanted = STANDOFF.min(leg * STANDOFF_SHARE) * ahead.distance(onward).min(1.0);
    let far_side = field.raycast(bend, outward, 2.0 * wanted);
    let moved = bend + outward * far_side.map_or(wanted, |hit| hit.distance / 2.0);
    if field.sees(ear, moved) { moved } else { bend }
}
