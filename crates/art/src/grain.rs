//! Repeatable irregularity: solid noise, dice and soft thresholds.

use std::sync::LazyLock;

use glam::Vec3;
use noise::{NoiseFn, Perlin};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

static PERLIN: LazyLock<Perlin> = LazyLock::new(|| Perlin::new(7));

/// Smooth noise from -1 to 1, with features about one unit across.
pub(crate) fn grain(p: Vec3) -> f32 {
    // Models are full of axis-aligned faces, so the lattice is turned away from the axes.
    let turned = (p + 2.0 * Vec3::new(p.y - p.z, p.z - p.x, p.x - p.y) * 0.3) * 0.75 + 0.37;
    PERLIN.get(turned.as_dvec3().to_array()) as f32
}

/// Three octaves of [`grain`].
pub(crate) fn mottle(p: Vec3) -> f32 {
    0.6 * grain(p) + 0.35 * grain(p * 2.3) + 0.2 * grain(p * 5.1)
}

/// 1 on a network of wandering lines, falling to 0 at `width` from them.
pub(crate) fn veins(p: Vec3, width: f32) -> f32 {
    ramp(width, 0.0, (grain(p) + 0.25 * grain(p * 2.9)).abs())
}

/// Rises smoothly from 0 where `x` is `from` to 1 where it is `to`. Either may be the larger.
pub(crate) fn ramp(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A seeded stream of random choices.
#[derive(Clone)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(Pcg32::seed_from_u64(seed.into()))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// Up to `most` either side of zero.
    pub fn spread(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    /// A size between the two, with small ones far commoner, as among broken stones.
    pub fn size(&mut self, small: f32, large: f32) -> f32 {
        small * (large / small).powf(self.between(0.0, 1.0).powi(2))
    }

    pub fn angle(&mut self) -> f32 {
        self.between(0.0, std::f32::consts::TAU)
    }

    pub fn direction(&mut self) -> Vec3 {
        let y = self.spread(1.0);
        let (sin, cos) = self.angle().sin_cos();
        (Vec3::new(cos, 0.0, sin) * (1.0 - y * y).sqrt()).with_y(y)
    }
}
