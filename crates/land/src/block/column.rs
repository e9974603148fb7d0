//! The samples over one point of the plan.

use std::ops::Range;

use glam::Vec2;
use underhush_cave::{Material, SOLID};

use crate::{
    land::{BOTTOM, TOP},
    shape::{Profile, Shape},
};

/// Density ramps over this many samples on each side of the surface, as it does in a cave.
const RAMP: f32 = 2.0;
/// Samples at the bottom that are always rock.
pub const BEDROCK: usize = 3;

pub struct Column {
    pub profile: Profile,
    /// Upward from the [first](Self::first). All above them is air.
    pub densities: Vec<u8>,
    spacing: f32,
}

impl Column {
    pub fn new(shape: &Shape, at: Vec2, spacing: f32) -> Self {
        let (profile, ramp) = (shape.profile(at, spacing), RAMP * spacing);
        let first = Self::first(spacing);
        let sample = |y: f32| ((y.min(TOP - 16.0) / spacing) as i32 - first).max(0) as usize;
        let [low, high] = profile.span(ramp).map(sample);
        let mut densities = vec![u8::MAX; low.saturating_sub(1).max(BEDROCK)];
        densities.extend((densities.len()..high + 2).map(|i| {
            let depth = shape.depth(&profile, (first + i as i32) as f32 * spacing, ramp);
            (f32::from(SOLID) * (1.0 + depth / ramp)) as u8
        }));
        Self {
            profile,
            densities,
            spacing,
        }
    }

    /// The y of a column's first sample, in spacings: a rim below the bottom.
    pub fn first(spacing: f32) -> i32 {
        (BOTTOM / spacing) as i32 - 1
    }

    pub fn density(&self, sample: usize) -> u8 {
        self.densities.get(sample).copied().unwrap_or(0)
    }

    pub fn material(&self, shape: &Shape, sample: usize) -> Material {
        match self.density(sample) {
            0 => Material::default(),
            _ => shape.material(&self.profile, self.height(sample)),
        }
    }

    /// Each run of rock, upward. The first stands on the bedrock.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        let runs = self
            .densities
            .chunk_by(|a, b| (*a >= SOLID) == (*b >= SOLID));
        runs.filter_map(move |run| {
            end += run.len();
            (run[0] >= SOLID).then(|| end - run.len()..end)
        })
    }

    /// The height of its highest surface.
    pub fn roof(&self) -> f32 {
        self.runs().last().map_or(BOTTOM, |run| self.top_of(&run))
    }

    /// The height of its lowest surface, if that has `headroom` above it.
    pub fn floor(&self, headroom: f32) -> Option<f32> {
        let mut runs = self.runs();
        let floor = self.top_of(&runs.next()?);
        let is_clear = |above: Range<usize>| self.height(above.start - 1) > floor + headroom;
        runs.next().is_none_or(is_clear).then_some(floor)
    }

    fn top_of(&self, run: &Range<usize>) -> f32 {
        let [rock, air] = [run.end - 1, run.end].map(|sample| f32::from(self.density(sample)));
        self.height(run.end - 1) + self.spacing * (rock - f32::from(SOLID) + 0.5) / (rock - air)
    }

    fn height(&self, sample: usize) -> f32 {
        (Self::first(self.spacing) + sample as i32) as f32 * self.spacing
    }
}
