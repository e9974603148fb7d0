//! Smooth noise that tiles, for bending marks and deciding where they fall.

use glam::{Vec2, vec2};

use super::{
    SIZE,
    sheet::{Sheet, TEXEL},
};
use crate::grain::Dice;

/// Noise of about -1 to 1 with `cells` features along u and v, and `octaves` ever finer layers,
/// each `gain` times as high as the last.
pub(super) fn swell(dice: &mut Dice, cells: [usize; 2], octaves: u32, gain: f32) -> Sheet {
    let side = SIZE as usize;
    let mut heights = vec![0.0; side * side];
    for octave in 0..octaves {
        let [columns, rows] = cells.map(|count| (count << octave).min(side));
        let height = 1.6 * gain.powi(octave as i32);
        // A spline is separable, so each row of the lattice is widened just once.
        let across: Vec<_> = (0..side).map(|x| taps(x, columns)).collect();
        let widen = |_| {
            let knots: Vec<_> = (0..columns).map(|_| dice.spread(height)).collect();
            let blend = |taps: &[(usize, f32); 4]| taps.iter().map(|&(i, w)| knots[i] * w).sum();
            across.iter().map(blend).collect()
        };
        let wide: Vec<Vec<f32>> = (0..rows).map(widen).collect();
        for (y, row) in heights.chunks_mut(side).enumerate() {
            for (source, weight) in taps(y, rows) {
                row.iter_mut()
                    .zip(&wide[source])
                    .for_each(|(h, add)| *h += add * weight);
            }
        }
    }
    Sheet::from_heights(heights)
}

/// The four knots of a closed cubic B-spline of `knots` that bear on a texel, with their weights.
fn taps(texel: usize, knots: usize) -> [(usize, f32); 4] {
    let along = (texel * knots) as f32 / SIZE as f32;
    let (t, s) = (along.fract(), 1.0 - along.fract());
    let inner = |t: f32| 4.0 - 6.0 * t * t + 3.0 * t * t * t;
    let weights = [s * s * s, inner(t), inner(s), t * t * t];
    std::array::from_fn(|i| ((along as usize + i) % knots, weights[i] / 6.0))
}

/// A ragged displacement, which takes the ruler out of straight edges.
pub(super) struct Warp([Sheet; 2]);

impl Warp {
    pub fn new(dice: &mut Dice, cells: usize) -> Self {
        Self([(); 2].map(|()| swell(dice, [cells; 2], 5, 0.55)))
    }

    /// `p`, moved by up to about `texels`.
    pub fn bend(&self, p: Vec2, texels: f32) -> Vec2 {
        p + vec2(self.0[0].near(p), self.0[1].near(p)) * texels * TEXEL
    }
}
