//! The colours of a ruin's stone, and what damp has done to them.

use glam::{Vec3, Vec4, vec3, vec4};
use underhush_ruins::Bond;

use crate::grain::{grain, ramp};

pub(super) const PALE: Vec4 = vec4(0.42, 0.37, 0.29, 0.85);
pub(super) const GREY: Vec4 = vec4(0.29, 0.275, 0.25, 0.9);
pub(super) const DARK: Vec4 = vec4(0.135, 0.13, 0.135, 0.75);
pub(super) const BRICK: Vec4 = vec4(0.26, 0.15, 0.1, 0.95);
pub(super) const EARTH: Vec4 = vec4(0.11, 0.088, 0.064, 1.0);
/// Stands in for the depth of a recess, which the rock behind a wall leaves no room for.
pub(super) const SHADOW: Vec4 = vec4(0.012, 0.011, 0.01, 1.0);

/// The stone of a wall's face, and that of its trimmings.
pub(super) fn of_bond(bond: Bond) -> [Vec4; 2] {
    match bond {
        Bond::Ashlar => [PALE, PALE.lerp(GREY, 0.6)],
        Bond::Banded => [PALE, DARK],
        Bond::Coursed => [GREY, GREY.lerp(DARK, 0.35)],
    }
}

/// Stains that run down across the joints, to be multiplied into stone in the cave's metres.
pub(super) fn weathering(p: Vec3, _: Vec3) -> Vec4 {
    let damp = grain(p * 0.33);
    let streak = grain(p * vec3(2.2, 0.3, 2.2));
    Vec4::ONE
        .lerp(
            vec4(0.34, 0.39, 0.31, 0.55),
            ramp(-0.1, 0.65, damp + 0.8 * streak),
        )
        .lerp(
            vec4(1.15, 0.95, 0.72, 1.0),
            ramp(-0.15, -0.7, damp + 0.4 * streak),
        )
}
