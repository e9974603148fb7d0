//! Second-order Butterworth filters, four to a vector.

use std::f32::consts::{PI, SQRT_2};

use glam::Vec4;

use super::RATE;

/// State below this is dropped before it can become denormal, which is slow on many processors.
const FAINTEST: f32 = 1e-18;

/// One filter's coefficients.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    forward: [f32; 3],
    back: [f32; 2],
}

impl Shape {
    pub fn low_pass(hz: f32) -> Self {
        Self::digitise(hz, [1.0, 0.0, 0.0], butterworth(1.0))
    }

    /// The two sections of a fourth-order low-pass.
    pub fn steep_low_pass(hz: f32) -> [Self; 2] {
        let dampings = [1.0, 3.0].map(|eighths| 2.0 * (eighths * PI / 8.0).cos());
        dampings.map(|damping| Self::digitise(hz, [1.0, 0.0, 0.0], [1.0, damping, 1.0]))
    }

    pub fn high_pass(hz: f32) -> Self {
        Self::digitise(hz, [0.0, 0.0, 1.0], butterworth(1.0))
    }

    /// Turns phase as the two halves of a Linkwitz-Riley crossover at `hz` do.
    pub fn all_pass(hz: f32) -> Self {
        Self::digitise(hz, [1.0, -SQRT_2, 1.0], butterworth(1.0))
    }

    /// Multiplies what lies above `hz` by `gain`, and is halfway there, in decibels, at `hz`.
    pub fn high_shelf(hz: f32, gain: f32) -> Self {
        let spread = gain.sqrt().sqrt();
        Self::digitise(hz, butterworth(spread), butterworth(spread.recip()))
    }

    /// The share of its decibels that a gentle [`Self::high_shelf`] at `hz` applies at `probe_hz`.
    pub fn shelf_share(hz: f32, probe_hz: f32) -> f32 {
        1.0 / (1.0 + (warp(hz) / warp(probe_hz)).powi(4))
    }

    /// The bilinear transform of a ratio of polynomials in `s`, constant term first.
    fn digitise(hz: f32, numerator: [f32; 3], denominator: [f32; 3]) -> Self {
        let k = warp(hz);
        let expand = |[c0, c1, c2]: [f32; 3]| {
            let (c0, c1) = (c0 * k * k, c1 * k);
            [c0 + c1 + c2, 2.0 * (c0 - c2), c0 - c1 + c2]
        };
        let [a0, a1, a2] = expand(denominator);
        Self {
            forward: expand(numerator).map(|b| b / a0),
            back: [a1 / a0, a2 / a0],
        }
    }
}

fn butterworth(period: f32) -> [f32; 3] {
    [1.0, SQRT_2 * period, period * period]
}

fn warp(hz: f32) -> f32 {
    (PI * hz / RATE).tan()
}

/// Four filters side by side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Biquads {
    forward: [Vec4; 3],
    back: [Vec4; 2],
    state: [Vec4; 2],
}

impl Biquads {
    pub fn new(shapes: [Shape; 4]) -> Self {
        let mut biquads = Self::default();
        biquads.reshape(shapes);
        biquads
    }

    /// Changes the coefficients under a running signal.
    pub fn reshape(&mut self, shapes: [Shape; 4]) {
        self.forward = [0, 1, 2].map(|i| shapes.map(|shape| shape.forward[i]).into());
        self.back = [0, 1].map(|i| shapes.map(|shape| shape.back[i]).into());
    }

    #[inline(always)]
    pub fn filter(&mut self, input: Vec4) -> Vec4 {
        let output = self.forward[0] * input + self.state[0];
        self.state = [
            self.forward[1] * input + self.state[1] - self.back[0] * output,
            self.forward[2] * input - self.back[1] * output,
        ];
        output
    }

    /// Lets a ring that has died away end. Call it once a block.
    pub fn settle(&mut self) {
        for state in &mut self.state {
            *state = Vec4::select(state.abs().cmpgt(Vec4::splat(FAINTEST)), *state, Vec4::ZERO);
        }
    }
}
