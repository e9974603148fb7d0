//! The six-sided columns that lava cracks into as it cools.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::lanes::Lanes;

/// Metres across a column. A thinner one would be round on the field's cells.
pub const ACROSS: f32 = 2.0;
/// The sine of 60 degrees.
const SINE: f32 = 0.866_025_4;

/// The three columns nearest a point of the plan, starting with the one that it is in.
pub struct Honeycomb {
    pub centres: [Vec2; 3],
    /// How far the point is from the second and the third.
    gaps: [f32; 2],
}

impl Honeycomb {
    pub fn around(at: Vec2) -> Self {
        let skewed = Vec2::new(at.x - at.y / (2.0 * SINE), at.y / SINE) / ACROSS;
        let corner = skewed.floor();
        let apex = Vec2::splat((skewed - corner).element_sum().floor().min(1.0));
        let mut centres = [apex, Vec2::X, Vec2::Y].map(|step| {
            let Vec2 { x, y } = corner + step;
            Vec2::new(x + y / 2.0, y * SINE) * ACROSS
        });
        centres.sort_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)));
        let [own, second, third] = centres.map(|centre| centre.distance_squared(at));
        Self {
            centres,
            gaps: [second, third].map(|other| (other - own) / (2.0 * ACROSS)),
        }
    }

    /// The distance to rock, given how far it is straight up or down in each of the three columns.
    pub fn air(&self, [own, others @ ..]: [f32; 3]) -> f32 {
        let others = others.into_iter().zip(self.gaps);
        if own > 0.0 {
            others.fold(own, |air, (other, gap)| air.min(other.max(gap)))
        } else {
            others.fold(own, |air, (other, gap)| air.max(other.min(-gap)))
        }
    }

    /// [`Self::air`] at many heights.
    #[inline(always)]
    pub fn air_along<S: Simd>(&self, [own, second, third]: [Lanes<S>; 3]) -> Lanes<S> {
        let [to_second, to_third] = self.gaps;
        let in_air = own.min(second.max(to_second)).min(third.max(to_third));
        let in_rock = own.max(second.min(-to_second)).max(third.min(-to_third));
        own.simd_gt(0.0).select(in_air, in_rock)
    }
}

/// A number from -1 to 1 that belongs to the column about `centre`.
pub fn whim(centre: Vec2) -> f32 {
    let place = (centre * 2.0).round().as_ivec2().as_uvec2();
    let mixed = place.x.wrapping_mul(0x9e37_79b9) ^ place.y.wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 32_768.0 - 1.0
}
