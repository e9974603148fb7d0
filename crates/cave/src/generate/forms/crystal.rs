//! A crystal large enough to be rock.

use fearless_simd::prelude::*;
use glam::{Vec3, Vec3Swizzles};

use super::{Form, Shape};
use crate::{
    Material,
    generate::{
        lanes::{Lanes, Points},
        random::Dice,
    },
};

/// A six-sided prism that ends in a point.
pub struct Crystal {
    tip: Vec3,
    /// From the tip toward the root.
    axis: Vec3,
    length: f32,
    /// From the axis to each face.
    girth: f32,
    /// The normals of three faces. The others lie opposite.
    faces: [Vec3; 3],
}

impl Crystal {
    pub fn form(root: Vec3, tip: Vec3, girth: f32, dice: &mut Dice) -> Form {
        const SINE: f32 = 0.866_025_4;
        let (axis, length) = (root - tip).normalize_and_length();
        let first = axis
            .cross(dice.direction())
            .normalize_or(axis.any_orthonormal_vector());
        let across = axis.cross(first) * SINE;
        let crystal = Self {
            tip,
            axis,
            length,
            girth,
            faces: [first, 0.5 * first + across, 0.5 * first - across],
        };
        Form::new(
            Shape::Crystal(crystal),
            Material::Crystal,
            root.midpoint(tip).with_y(root.y.min(tip.y) - girth),
            root.xz().distance(tip.xz()) / 2.0 + girth,
            (root.y - tip.y).abs() + 2.0 * girth,
        )
    }

    #[inline(always)]
    pub(super) fn distance<S: Simd>(&self, p: Points<S>) -> Lanes<S> {
        let offset = p - self.tip;
        let along = offset.dot(self.axis);
        let [a, b, c] = self.faces;
        let out = (offset.dot(a).abs())
            .max(offset.dot(b).abs())
            .max(offset.dot(c).abs());
        (out - self.girth)
            .max(0.8 * out - 0.6 * along)
            .max(along - self.length)
    }
}
