//! Small tools for moving a body through rock.

use std::f32::consts::{PI, TAU};

use glam::{Mat3, Quat, Vec3};
use underhush_cave::Field;

/// The longest step that motion is worked out in. Longer frames are divided.
pub(crate) const STEP: f32 = 1.0 / 60.0;
/// Time beyond this in one frame is dropped.
pub(crate) const LONGEST_FRAME: f32 = 0.5;

/// The share of a gap that closes in `dt`, when it shrinks by e every `1 / rate` seconds.
pub(crate) fn ease(rate: f32, dt: f32) -> f32 {
    1.0 - (-rate * dt).exp()
}

/// Roughly how far `p` is from rock, up to a metre. Negative inside it.
pub(crate) fn clearance(field: &Field, p: Vec3) -> f32 {
    1.0 - 2.0 * field.sample(p)
}

/// The move that would take a ball of `radius` at `p` out of the rock.
pub(crate) fn escape(field: &Field, p: Vec3, radius: f32) -> Vec3 {
    let depth = radius - clearance(field, p);
    if depth > 0.0 {
        field.normal(p) * depth
    } else {
        Vec3::ZERO
    }
}

/// How far one can go from `from` along the unit vector `direction`, up to `max`.
pub(crate) fn room(field: &Field, from: Vec3, direction: Vec3, max: f32) -> f32 {
    field
        .raycast(from, direction, max)
        .map_or(max, |hit| hit.distance)
}

/// The unit part of `v` that is square to the unit vector `axis`.
pub(crate) fn square_to(v: Vec3, axis: Vec3) -> Vec3 {
    let square = v.reject_from_normalized(axis).try_normalize();
    square.unwrap_or_else(|| axis.any_orthonormal_vector())
}

/// The rotation that takes `from[0]` along `to[0]`, and `from[1]` as near `to[1]` as it can.
pub(crate) fn align(from: [Vec3; 2], to: [Vec3; 2]) -> Quat {
    let frame = |[first, second]: [Vec3; 2]| {
        let x = first.normalize_or(Vec3::X);
        let y = square_to(second, x);
        Mat3::from_cols(x, y, x.cross(y))
    };
    Quat::from_mat3(&(frame(to) * frame(from).transpose())).normalize()
}

/// The turn about y from -z to `direction`, unless that is straight up or down.
pub(crate) fn yaw_of(direction: Vec3) -> Option<f32> {
    let level = direction.with_y(0.0).try_normalize()?;
    Some(f32::atan2(-level.x, -level.z))
}

/// The same turn, from -π to π.
pub(crate) fn shortest(turn: f32) -> f32 {
    (turn + PI).rem_euclid(TAU) - PI
}
