//! Small functions that shapes are built with, below ground and above it.

use glam::{Vec2, Vec3};

/// The point at height `y` over a point of the plan.
#[inline]
pub fn raised(at: Vec2, y: f32) -> Vec3 {
    Vec3::new(at.x, y, at.y)
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
#[inline]
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The lesser of two distances, with the crease between them filled over `width`.
#[inline]
pub fn soft_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * width)
}

/// The greater of two distances, with the crease between them rounded over `width`.
#[inline]
pub fn soft_max(a: f32, b: f32, width: f32) -> f32 {
    -soft_min(-a, -b, width)
}
