//! Rock that stands in the air of a cave: boulders, pillars, dripstone, bridges and crystals.

mod crystal;
mod distance;
mod worn;

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    curves::{Disc, raised},
    lanes::soft_min,
    noise::Noises,
    random::Dice,
    volume::{Column, RAMP, Volume},
};
use crate::Material;
pub use crystal::Crystal;

/// A piece of rock to be added.
pub struct Form {
    /// The middle of its base.
    pub foot: Vec3,
    /// How far it reaches in plan.
    pub radius: f32,
    pub height: f32,
    pub material: Material,
    pub shape: Shape,
}

pub enum Shape {
    /// A block between planes, each a normal and a distance from its middle.
    Boulder(Vec<(Vec3, f32)>),
    /// Bedrock left standing, longest along this heading.
    Pillar(Vec2),
    /// Tiered and fluted dripstone, with these shares of the radius at its foot, waist and top.
    Spire([f32; 3]),
    /// A low, rough cone.
    Heap,
    /// Rimmed basins, one above another.
    Terraces,
    /// An arch that reaches `radius` each way along this heading, with its deck at `height`.
    Bridge(Vec2),
    /// An earth pillar, rilled, that narrows to a neck.
    Hoodoo,
    /// Lobes of mud, one upon another.
    Mudslide,
    /// A scalloped pillar that flares into the floor and the roof.
    Hourglass,
    Crystal(Crystal),
    /// Six-sided columns that step down from the middle. At 1 they make a cone, and more is steeper.
    Columns(i32),
}

impl Form {
    /// A fallen slab, about `size` from its middle to its farthest face, lying askew at `centre`.
    pub fn boulder(centre: Vec3, size: f32, material: Material, dice: &mut Dice) -> Self {
        let up = (Vec3::Y + 0.45 * dice.direction()).normalize();
        let long = up.cross(raised(dice.heading(), 0.0)).normalize();
        let axes = [(long, 1.0), (up.cross(long), 0.78), (up, 0.62)];
        let mut faces = Vec::new();
        for (axis, share) in axes {
            for side in [axis, -axis] {
                faces.push(((side + 0.22 * dice.direction()).normalize(), size * share));
            }
        }
        faces.extend((0..4).map(|_| (dice.direction(), size * dice.between(0.8, 1.0))));
        let radius = 1.5 * size;
        Self {
            foot: centre - Vec3::Y * radius,
            radius,
            height: 2.0 * radius,
            material,
            shape: Shape::Boulder(faces),
        }
    }

    pub fn new(shape: Shape, material: Material, foot: Vec3, radius: f32, height: f32) -> Self {
        Self {
            foot,
            radius,
            height,
            material,
            shape,
        }
    }

    pub fn middle(&self) -> Vec3 {
        self.foot + Vec3::Y * self.height / 2.0
    }

    fn heights(&self) -> Range<f32> {
        self.foot.y - 2.0 * RAMP..self.foot.y + self.height + 2.0 * RAMP
    }
}

/// Adds forms to the rock. Dripstone flows into what it stands on, and coats it.
pub fn add(volume: &mut Volume, forms: &[Form], noises: &Noises) {
    let bounds = |form: &Form| Disc::new(form.foot.xz(), 1.2 * form.radius + 2.0 * RAMP);
    let level = volume.level();
    volume.stamp(forms, bounds, |form, column| {
        dispatch!(level, simd => add_to(simd, column, form, noises));
    });
}

#[inline(always)]
fn add_to<S: Simd>(simd: S, column: &mut Column, form: &Form, noises: &Noises) {
    let fillet = match form.shape {
        Shape::Boulder(_) | Shape::Crystal(_) | Shape::Columns(_) => 0.15,
        _ => 0.6,
    };
    for stack in column.stacks(column.between(form.heights())) {
        let air = column.read(simd, stack);
        if let Some(stack) = stack.only(air.simd_gt(-1.5 * RAMP)) {
            let distance = form.distance(column.points(simd, stack), noises);
            let is_coated = distance.simd_lt((air.abs() + 0.3 * fillet).min(RAMP));
            column.paint(stack, is_coated, form.material);
            column.write(stack, soft_min(air, distance, fillet));
        }
    }
}
