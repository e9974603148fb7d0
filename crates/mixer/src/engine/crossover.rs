//! Splits a sound into the acoustic model's three bands.

use glam::Vec4;
use underhush_acoustics::BAND_HZ;

use crate::dsp::{Banded, Biquads, Block, SILENCE, Shape};

/// Where one band gives way to the next: halfway between their centres, in octaves.
pub(super) fn edges_hz() -> [f32; 2] {
    [0, 1].map(|band| (BAND_HZ[band] * BAND_HZ[band + 1]).sqrt())
}

/// A fourth-order Linkwitz-Riley crossover. Its bands stay in phase, so any mix of them is smooth,
/// and an equal mix is flat.
#[derive(Clone, Copy)]
pub(super) struct Crossover([Biquads; 4]);

impl Crossover {
    pub fn new() -> Self {
        let [lower, upper] = edges_hz();
        let (low, high) = (Shape::low_pass, Shape::high_pass);
        // A band to a lane. The fourth lane is spare.
        let stage = |low, middle, high| Biquads::new([low, middle, high, high]);
        let first = stage(low(lower), high(lower), high(lower));
        let second = |low_band| stage(low_band, low(upper), high(upper));
        let unchanged = Shape::high_shelf(upper, 1.0);
        Self([
            first,
            first,
            second(Shape::all_pass(upper)),
            second(unchanged),
        ])
    }

    pub fn split(&mut self, input: &Block) -> Banded {
        let [mut low, mut middle, mut high] = [SILENCE; 3];
        // Copies, so that their state can stay in registers.
        let [mut a, mut b, mut c, mut d] = self.0;
        for (i, &sample) in input.iter().enumerate() {
            let bands = d.filter(c.filter(b.filter(a.filter(Vec4::splat(sample)))));
            (low[i], middle[i], high[i]) = (bands.x, bands.y, bands.z);
        }
        self.0 = [a, b, c, d];
        self.0.iter_mut().for_each(Biquads::settle);
        [low, middle, high]
    }
}
