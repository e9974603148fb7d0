//! Rock that stands in the air of a cave: boulders, pillars, dripstone, bridges and crystals.

mod crystal;
mod worn;

use std::ops::Range;

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::{
    curves::{Disc, ease, project, raised, soft_max, soft_min},
    honeycomb::{Honeycomb, whim},
    noise::Noises,
    random::Dice,
    volume::{RAMP, Volume},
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

    /// The distance from its surface; negative inside.
    fn distance(&self, p: Vec3, noises: &Noises) -> f32 {
        let (offset, up) = ((p - self.foot).xz(), p.y - self.foot.y);
        match &self.shape {
            Shape::Boulder(faces) => {
                let from_middle = p - self.middle();
                let beyond = faces
                    .iter()
                    .map(|(normal, reach)| from_middle.dot(*normal) - reach);
                let block = beyond.fold(from_middle.length() - self.radius, |a, b| {
                    soft_max(a, b, 0.2)
                });
                block + 0.12 * noises.blocks.at(p, 1.8)
            }
            Shape::Pillar(heading) => {
                let from_waist = (2.4 * up / self.height - 0.9).clamp(-1.0, 1.3);
                let girth = self.radius * (0.3 + 0.3 * from_waist * from_waist);
                let spine = *heading * 0.35 * self.radius;
                let broken = noises.blocks.at(p * Vec3::new(1.0, 1.8, 1.0), 3.2);
                let lean = noises.swell.at(p, 6.0);
                (project(offset, -spine, spine).1 - girth + 0.45 * broken + 0.3 * lean)
                    .max(up - self.height)
            }
            Shape::Spire(girths) => self.spire(p, girths, noises),
            Shape::Heap => {
                let cone = self.height * (1.0 - offset.length() / self.radius);
                0.85 * (up - cone) + 0.3 * noises.blocks.at(p, 1.8)
            }
            Shape::Terraces => self.terraces(p, noises),
            Shape::Bridge(heading) => {
                let (along, aside) =
                    project(offset, -*heading * self.radius, *heading * self.radius);
                let spring = (2.0 * along - 1.0) * (2.0 * along - 1.0);
                let sides = aside - (1.3 + 1.3 * spring);
                let deck = (up - self.height).max(self.height - 1.5 - 3.2 * spring - up);
                let broken = noises.blocks.at(p * Vec3::new(1.0, 2.0, 1.0), 2.8);
                let wander = noises.swell.at(p, 5.0);
                soft_max(sides + 0.6 * wander, deck, 0.25) + 0.45 * broken
            }
            Shape::Hoodoo => worn::hoodoo(self, p, noises),
            Shape::Mudslide => worn::mudslide(self, p, noises),
            Shape::Hourglass => worn::hourglass(self, p, noises),
            Shape::Crystal(crystal) => crystal.distance(p),
            Shape::Columns(steepness) => self.columns(p, *steepness),
        }
    }

    fn columns(&self, p: Vec3, steepness: i32) -> f32 {
        let honeycomb = Honeycomb::around(p.xz());
        let over = |centre: Vec2| {
            let inward = 1.0 - centre.distance(self.foot.xz()) / self.radius;
            let share = (1..steepness).fold(inward, |share, _| share * inward.abs());
            let top = self.height * (1.5 * share).min(1.0) + 0.55 + 0.35 * whim(centre);
            p.y - self.foot.y - if inward > 0.0 { top } else { -2.0 * RAMP }
        };
        honeycomb.air(honeycomb.centres.map(over))
    }

    fn spire(&self, p: Vec3, [foot, waist, top]: &[f32; 3], noises: &Noises) -> f32 {
        let (offset, up) = ((p - self.foot).xz(), p.y - self.foot.y);
        let from_waist = (2.0 * up / self.height - 1.0).clamp(-1.0, 1.0);
        let end = if from_waist < 0.0 { foot } else { top };
        let mut radius = self.radius * waist.lerp(*end, from_waist * from_waist);
        let rim = self.foot + raised(offset.normalize_or_zero() * self.radius * waist, 0.0);

        // Each tier swells downward and ends in an overhang, like a stack of jellyfish.
        let tier = (up / 2.3 + 0.45 * noises.swell.at(rim, 2.5)).rem_euclid(1.0);
        let swelling = ease(0.0, 0.25, tier) * ease(1.0, 0.2, tier);
        let flutes = noises.grain.at(rim + Vec3::Y * 0.04 * up, 1.9);
        radius += (0.3 * (swelling - 0.5) - 0.3 * flutes) * radius.min(1.3);

        soft_max(
            offset.length() - radius,
            (up - self.height).max(-up - 1.0),
            0.5,
        )
    }

    fn terraces(&self, p: Vec3, noises: &Noises) -> f32 {
        const RISE: f32 = 0.75;
        let lobes = 0.15 * noises.scallops.flat(p.xz(), 3.6, 0);
        let inward = 1.0 - p.xz().distance(self.foot.xz()) / self.radius + lobes;
        let tiers = (self.height / RISE).ceil();
        let tread = self.radius / tiers;
        // Each tier is a dish with a rounded lip, whose side is the wall of the basin below.
        let tier = |tier: u32| {
            let beyond = (tier as f32 / tiers - inward) * self.radius;
            let top = RISE * (tier + 1) as f32 - 0.22 * ease(0.3 * tread, 0.8 * tread, -beyond);
            soft_max(beyond, p.y - self.foot.y - top, 0.45)
        };
        (0..tiers as u32)
            .map(tier)
            .fold(f32::MAX, |a, b| soft_min(a, b, 0.2))
    }
}

/// Adds forms to the rock. Dripstone flows into what it stands on, and coats it.
pub fn add(volume: &mut Volume, forms: &[Form], noises: &Noises) {
    let bounds = |form: &Form| Disc::new(form.foot.xz(), 1.2 * form.radius + 2.0 * RAMP);
    volume.stamp(forms, bounds, |form, column| {
        let fillet = if matches!(
            form.shape,
            Shape::Boulder(_) | Shape::Crystal(_) | Shape::Columns(_)
        ) {
            0.15
        } else {
            0.6
        };
        for (p, cell) in column.between(form.heights()) {
            if cell.air > -1.5 * RAMP {
                let distance = form.distance(p, noises);
                if distance < cell.air.abs() + 0.3 * fillet && distance < RAMP {
                    cell.material = Some(form.material);
                }
                cell.air = soft_min(cell.air, distance, fillet);
            }
        }
    });
}
