//! The distance from the surface of each shape of form.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Form, Shape, worn};
use crate::generate::{
    curves::{self, project, raised},
    honeycomb::{Honeycomb, whim},
    lanes::{Lanes, Points, ease, fraction, lerp, soft_max, soft_min},
    noise::Noises,
    volume::RAMP,
};

impl Form {
    /// The distance from its surface; negative inside.
    #[inline(always)]
    pub(super) fn distance<S: Simd>(&self, p: Points<S>, noises: &Noises) -> Lanes<S> {
        let Points { at: offset, y: up } = p - self.foot;
        match &self.shape {
            Shape::Boulder(faces) => {
                let from_middle = p - self.middle();
                let mut block = from_middle.length() - self.radius;
                for &(normal, reach) in faces {
                    block = soft_max(block, from_middle.dot(normal) - reach, 0.2);
                }
                block + 0.12 * noises.blocks.along(p, 1.8)
            }
            Shape::Pillar(heading) => {
                let from_waist = (2.4 * up / self.height - 0.9).max(-1.0).min(1.3);
                let girth = self.radius * (0.3 + 0.3 * from_waist * from_waist);
                let spine = *heading * 0.35 * self.radius;
                let broken = noises.blocks.along(p.squashed(1.8), 3.2);
                let lean = noises.swell.along(p, 6.0);
                (project(offset, -spine, spine).1 - girth + 0.45 * broken + 0.3 * lean)
                    .max(up - self.height)
            }
            Shape::Spire(girths) => self.spire(p, *girths, noises),
            Shape::Heap => {
                let cone = self.height * (1.0 - offset.length() / self.radius);
                0.85 * (up - cone) + 0.3 * noises.blocks.along(p, 1.8)
            }
            Shape::Terraces => self.terraces(p, noises),
            Shape::Bridge(heading) => {
                let (along, aside) =
                    project(offset, -*heading * self.radius, *heading * self.radius);
                let spring = (2.0 * along - 1.0) * (2.0 * along - 1.0);
                let sides = aside - (1.3 + 1.3 * spring);
                let deck = (up - self.height).max(self.height - 1.5 - 3.2 * spring - up);
                let broken = noises.blocks.along(p.squashed(2.0), 2.8);
                let wander = noises.swell.along(p, 5.0);
                soft_max(sides + 0.6 * wander, deck, 0.25) + 0.45 * broken
            }
            Shape::Hoodoo => worn::hoodoo(self, p, noises),
            Shape::Mudslide => worn::mudslide(self, p, noises),
            Shape::Hourglass => worn::hourglass(self, p, noises),
            Shape::Crystal(crystal) => crystal.distance(p),
            Shape::Columns(steepness) => self.columns(p, *steepness),
        }
    }

    #[inline(always)]
    fn columns<S: Simd>(&self, p: Points<S>, steepness: i32) -> Lanes<S> {
        let honeycomb = Honeycomb::around(p.at);
        let top = |centre: Vec2| {
            let inward = 1.0 - centre.distance(self.foot.xz()) / self.radius;
            let share = (1..steepness).fold(inward, |share, _| share * inward.abs());
            let top = self.height * (1.5 * share).min(1.0) + 0.55 + 0.35 * whim(centre);
            if inward > 0.0 { top } else { -2.0 * RAMP }
        };
        let ([own, second, third], up) = (honeycomb.centres.map(top), p.y - self.foot.y);
        honeycomb.air_along([up - own, up - second, up - third])
    }

    #[inline(always)]
    fn spire<S: Simd>(
        &self,
        p: Points<S>,
        [foot, waist, top]: [f32; 3],
        noises: &Noises,
    ) -> Lanes<S> {
        let (Points { at: offset, y: up }, simd) = (p - self.foot, p.y.simd);
        let from_waist = (2.0 * up / self.height - 1.0).max(-1.0).min(1.0);
        let is_low = from_waist.simd_lt(0.0);
        let end = is_low.select(Lanes::splat(simd, foot), Lanes::splat(simd, top));
        let mut radius =
            self.radius * lerp(Lanes::splat(simd, waist), end, from_waist * from_waist);
        let rim = self.foot + raised(offset.normalize_or_zero() * self.radius * waist, 0.0);

        // Each tier swells downward and ends in an overhang, like a stack of jellyfish.
        let tier = fraction(up / 2.3 + 0.45 * noises.swell.at(rim, 2.5));
        let swelling = ease(0.0, 0.25, tier) * ease(1.0, 0.2, tier);
        let flutes = noises.grain.along(over(rim, 0.04 * up), 1.9);
        radius += (0.3 * (swelling - 0.5) - 0.3 * flutes) * radius.min(1.3);

        soft_max(
            offset.length() - radius,
            (up - self.height).max(-up - 1.0),
            0.5,
        )
    }

    #[inline(always)]
    fn terraces<S: Simd>(&self, p: Points<S>, noises: &Noises) -> Lanes<S> {
        const RISE: f32 = 0.75;
        let lobes = 0.15 * noises.scallops.flat(p.at, 3.6, 0);
        let inward = 1.0 - p.at.distance(self.foot.xz()) / self.radius + lobes;
        let tiers = (self.height / RISE).ceil();
        let tread = self.radius / tiers;
        let mut nearest = Lanes::splat(p.y.simd, f32::MAX);
        // Each tier is a dish with a rounded lip, whose side is the wall of the basin below.
        for tier in 0..tiers as u32 {
            let beyond = (tier as f32 / tiers - inward) * self.radius;
            let dish = 0.22 * curves::ease(0.3 * tread, 0.8 * tread, -beyond);
            let top = RISE * (tier + 1) as f32 - dish;
            nearest = soft_min(
                nearest,
                soft_max(p.y - self.foot.y - top, beyond, 0.45),
                0.2,
            );
        }
        nearest
    }
}

/// The points at some heights over `foot`.
#[inline(always)]
pub fn over<S: Simd>(foot: Vec3, up: Lanes<S>) -> Points<S> {
    Points {
        at: foot.xz(),
        y: foot.y + up,
    }
}
