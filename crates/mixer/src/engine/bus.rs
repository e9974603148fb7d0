//! The directional bus: every voice shares one pair of ear filters for each direction.

use std::sync::Arc;

use realfft::{ComplexToReal, RealFftPlanner, RealToComplex, num_complex::Complex32};

use crate::{
    dsp::{BLOCK, Ramp, SILENCE, Stereo},
    output::{BINS, Ears, POINTS, Spectrum},
};

pub(super) struct DirectionalBus {
    channels: Box<[Stereo]>,
    in_use: [bool; POINTS],
    /// What the last block's filters rang on into this one.
    overlap: Stereo,
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
    scratch: Vec<Complex32>,
}

impl DirectionalBus {
    pub fn new() -> Self {
        let mut planner = RealFftPlanner::new();
        let forward = planner.plan_fft_forward(2 * BLOCK);
        let inverse = planner.plan_fft_inverse(2 * BLOCK);
        let scratch = forward.get_scratch_len().max(inverse.get_scratch_len());
        Self {
            channels: vec![[SILENCE; 2]; POINTS].into(),
            in_use: [false; POINTS],
            overlap: [SILENCE; 2],
            forward,
            inverse,
            scratch: vec![Complex32::ZERO; scratch],
        }
    }

    /// Adds sound from the direction of one of the grid's points.
    #[inline]
    pub fn add(&mut self, point: usize, sound: &Stereo, weight: Ramp) {
        if weight.from == 0.0 && weight.to == 0.0 {
            return;
        }
        self.in_use[point] = true;
        let [left, right] = &mut self.channels[point];
        for i in 0..BLOCK {
            left[i] += sound[0][i] * weight.at(i);
            right[i] += sound[1][i] * weight.at(i);
        }
    }

    /// Filters the block's sound, adds it to `output`, and empties the bus.
    pub fn drain(&mut self, ears: &Ears, output: &mut Stereo) {
        for (ear, output) in output.iter_mut().enumerate() {
            let mut heard = self.filtered(ears, ear);
            let mut wave = [SILENCE; 2];
            self.inverse
                .process_with_scratch(&mut heard, wave.as_flattened_mut(), &mut self.scratch)
                .expect("the spectrum is a real signal's");
            for i in 0..BLOCK {
                output[i] += wave[0][i] + self.overlap[ear][i];
            }
            self.overlap[ear] = wave[1];
        }
        self.in_use = [false; POINTS];
    }

    fn filtered(&mut self, ears: &Ears, ear: usize) -> Spectrum {
        let (mut sum, mut spectrum) = ([Complex32::ZERO; BINS], [Complex32::ZERO; BINS]);
        for point in (0..POINTS).filter(|&point| self.in_use[point]) {
            let mut wave = [
                std::mem::replace(&mut self.channels[point][ear], SILENCE),
                SILENCE,
            ];
            self.forward
                .process_with_scratch(wave.as_flattened_mut(), &mut spectrum, &mut self.scratch)
                .expect("the buffers fit the transform");
            for ((sum, bin), gain) in sum.iter_mut().zip(&spectrum).zip(ears.filter(point, ear)) {
                *sum += bin * gain;
            }
        }
        (sum[0].im, sum[BINS - 1].im) = (0.0, 0.0);
        sum
    }
}
