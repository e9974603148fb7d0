//! A square of heights in metres, whose opposite edges join.

use glam::{IVec2, Vec2, ivec2};
use rayon::prelude::*;

use super::{SIZE, SPAN};

/// Metres.
pub(super) const TEXEL: f32 = SPAN / SIZE as f32;
const SIDE: i32 = SIZE as i32;

#[derive(Clone)]
pub(super) struct Sheet(Vec<f32>);

impl Sheet {
    pub fn flat(height: f32) -> Self {
        Self(vec![height; (SIZE * SIZE) as usize])
    }

    /// From rows of heights.
    pub fn from_heights(heights: Vec<f32>) -> Self {
        Self(heights)
    }

    /// `height` is given a place in metres, and must repeat every [`SPAN`].
    pub fn from_fn(height: impl Fn(Vec2) -> f32 + Sync) -> Self {
        let place = |index: i32| ivec2(index % SIDE, index / SIDE).as_vec2() * TEXEL;
        Self(
            (0..SIDE * SIDE)
                .into_par_iter()
                .map(|i| height(place(i)))
                .collect(),
        )
    }

    pub fn at(&self, x: i32, y: i32) -> f32 {
        self.0[index(x, y)]
    }

    /// The height of the texel nearest a place in the square.
    pub fn near(&self, p: Vec2) -> f32 {
        let texel = (p / TEXEL + 0.5).as_ivec2();
        self.at(texel.x, texel.y)
    }

    /// The height at a place in metres, between texels.
    pub fn sample(&self, p: Vec2) -> f32 {
        let p = p / TEXEL;
        let (IVec2 { x, y }, t) = (p.floor().as_ivec2(), p - p.floor());
        let row = |y| self.at(x, y) + (self.at(x + 1, y) - self.at(x, y)) * t.x;
        row(y) + (row(y + 1) - row(y)) * t.y
    }

    /// Changes each height within `radius` of `centre`, given its offset from there.
    pub fn stamp(&mut self, centre: Vec2, radius: f32, mut change: impl FnMut(Vec2, &mut f32)) {
        let min = ((centre - radius) / TEXEL).ceil().as_ivec2();
        let max = ((centre + radius) / TEXEL).floor().as_ivec2();
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                change(
                    ivec2(x, y).as_vec2() * TEXEL - centre,
                    &mut self.0[index(x, y)],
                );
            }
        }
    }

    /// The mean of the square that reaches `radius` texels round each.
    pub fn blurred(&self, radius: i32) -> Self {
        // Each pass blurs along rows and writes them as columns.
        let pass = |sheet: &Self| {
            let mut turned = Self::flat(0.0);
            for y in 0..SIDE {
                let mut sum: f32 = (-radius..=radius).map(|x| sheet.at(x, y)).sum();
                for x in 0..SIDE {
                    turned.0[index(y, x)] = sum / (2 * radius + 1) as f32;
                    sum += sheet.at(x + radius + 1, y) - sheet.at(x - radius, y);
                }
            }
            turned
        };
        pass(&pass(self))
    }

    /// The mean height and its standard deviation.
    pub fn spread(&self) -> (f32, f32) {
        let count = self.0.len() as f32;
        let mean = self.0.iter().sum::<f32>() / count;
        let variance = self.0.iter().map(|h| (h - mean).powi(2)).sum::<f32>() / count;
        (mean, variance.sqrt())
    }
}

fn index(x: i32, y: i32) -> usize {
    (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize
}
