//! Two-pole filters that stay stable while their tuning moves.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use super::{RATE, signal::Signal};

/// Keeps a filter that is fed silence out of the subnormal numbers, which are slow.
const BIAS: f32 = 1e-18;

/// A state-variable filter with trapezoidal integrators.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    slope: f32,
    damping: f32,
    scale: f32,
    state: [f32; 2],
}

/// A filter's three outputs. `band` has a gain of 1 at the centre.
pub struct Outputs {
    pub low: f32,
    pub band: f32,
    pub high: f32,
}

impl Filter {
    pub fn new(hz: f32, q: f32) -> Self {
        let mut filter = Self::default();
        filter.tune(hz, q);
        filter
    }

    pub fn tune(&mut self, hz: f32, q: f32) {
        // A Padé approximant of the tangent.
        let x = PI * hz / RATE;
        self.slope = x * (15.0 - x * x) / (15.0 - 6.0 * x * x);
        self.damping = 1.0 / q;
        self.scale = 1.0 / (1.0 + self.slope * (self.slope + self.damping));
    }

    pub fn step(&mut self, input: f32) -> Outputs {
        let [first, second] = self.state;
        let band = self.scale * first + self.scale * self.slope * (input + BIAS - second);
        let low = second + self.slope * band;
        self.state = [2.0 * band - first, 2.0 * low - second];
        let band = band * self.damping;
        Outputs {
            low,
            band,
            high: input - band - low,
        }
    }
}

impl Signal {
    pub fn lowpass(self, hz: f32) -> Self {
        let mut filter = Filter::new(hz, FRAC_1_SQRT_2);
        self.samples()
            .map(|sample| filter.step(sample).low)
            .collect()
    }

    pub fn highpass(self, hz: f32) -> Self {
        let mut filter = Filter::new(hz, FRAC_1_SQRT_2);
        self.samples()
            .map(|sample| filter.step(sample).high)
            .collect()
    }

    /// Keeps what lies between two frequencies, with skirts of 12 dB an octave.
    pub fn band(self, low: f32, high: f32) -> Self {
        let [mut below, mut above] = [low, high].map(|hz| Filter::new(hz, FRAC_1_SQRT_2));
        self.samples()
            .map(|sample| above.step(below.step(sample).high).low)
            .collect()
    }

    /// Through a band-pass whose centre is `hz` of the time.
    pub fn swept(mut self, q: f32, hz: impl Fn(f32) -> f32) -> Self {
        let mut filter = Filter::default();
        for (t, block) in self.blocks() {
            filter.tune(hz(t), q);
            block
                .iter_mut()
                .for_each(|sample| *sample = filter.step(*sample).band);
        }
        self
    }

    /// Through a body that resonates at `modes`, and on until the lowest has died away.
    pub fn resonated<const N: usize>(mut self, modes: [f32; N], q: f32) -> Self {
        const RING_CYCLES_PER_Q: f32 = 2.2;
        let lowest = modes.into_iter().fold(f32::MAX, f32::min);
        self.span(self.seconds(), RING_CYCLES_PER_Q * q / lowest);
        // Each mode's gain makes up for its bandwidth, so that a blow rings them all alike.
        let mut bank = modes.map(|hz| (Filter::new(hz, q), (lowest / hz).powf(0.8)));
        self.samples()
            .map(|sample| {
                bank.iter_mut()
                    .map(|(mode, gain)| *gain * mode.step(sample).band)
                    .sum()
            })
            .collect()
    }
}
