//! Turns how loud each ear finds each direction into the delays and filters that the bus uses.

use std::{array, fmt};

use glam::Vec3;
use realfft::{RealFftPlanner, num_complex::Complex32};

use super::grid::{POINTS, Share, directions};
use crate::dsp::{BLOCK, RATE, Stereo, amplitude};

/// Samples by which an ear can hear a sound before or after the middle of the head would.
pub(crate) const EAR_LEAD: usize = 20;

/// Frequencies in the spectrum of two blocks.
pub(crate) const BINS: usize = BLOCK + 1;

/// A filter one block long, transformed, and scaled to undo the gain of the bus's transforms.
pub(crate) type Spectrum = [Complex32; BINS];

/// Filters are designed at a finer resolution than they are used at.
pub(super) const DESIGN_SIZE: usize = 4 * BLOCK;
pub(super) const DESIGN_BINS: usize = DESIGN_SIZE / 2 + 1;

/// No filter cuts deeper than this: a bottomless notch would ring for longer than a block.
const DEEPEST_DB: f32 = -40.0;

/// What the two ears make of sound from one direction.
pub(super) struct Response {
    /// Seconds by which the right ear hears it before the left.
    pub right_lead: f32,
    /// The left and the right ear's gain at each frequency of a [`DESIGN_SIZE`] transform.
    pub gains: [[f32; DESIGN_BINS]; 2],
}

impl Response {
    /// `gain` takes a side, -1 for the left ear or 1 for the right, and a frequency.
    pub fn from_fn(right_lead: f32, gain: impl Fn(f32, f32) -> f32) -> Self {
        let hz = |bin| bin as f32 * RATE / DESIGN_SIZE as f32;
        let gains = [-1.0, 1.0].map(|side| array::from_fn(|bin| gain(side, hz(bin))));
        Self { right_lead, gains }
    }
}

/// A delay and a filter for each ear at each point of the grid.
pub(crate) struct Ears {
    delays: Vec<[f32; 2]>,
    filters: Vec<[Spectrum; 2]>,
    mono: bool,
}

impl Ears {
    pub(super) fn new(response: impl Fn(Vec3) -> Response) -> Self {
        Self::design(&directions().map(response).collect::<Vec<_>>())
    }

    pub(super) fn mono() -> Self {
        Self {
            mono: true,
            ..Self::new(|_| Response::from_fn(0.0, |_, _| 1.0))
        }
    }

    /// Keeps only what differs between directions. What they share is the ear canal and the
    /// microphone, and the player's own ear adds the first of those again.
    pub(super) fn of_head(response: impl FnMut(Vec3) -> Response) -> Self {
        let mut responses: Vec<_> = directions().map(response).collect();
        for bin in 0..DESIGN_BINS {
            let gains = responses.iter().flat_map(|response| &response.gains);
            let energy = gains.map(|gains| gains[bin].powi(2)).sum::<f32>() / (2 * POINTS) as f32;
            for gains in responses
                .iter_mut()
                .flat_map(|response| &mut response.gains)
            {
                gains[bin] /= energy.sqrt().max(f32::MIN_POSITIVE);
            }
        }
        Self::design(&responses)
    }

    fn design(responses: &[Response]) -> Self {
        let mut planner = RealFftPlanner::new();
        let delays = responses.iter().map(|response| {
            let lead = EAR_LEAD as f32;
            let half = (0.5 * response.right_lead * RATE).clamp(-lead, lead);
            [lead + half, lead - half]
        });
        let filters = responses.iter().map(|response| {
            response
                .gains
                .each_ref()
                .map(|gains| minimum_phase(gains, &mut planner))
        });
        Self {
            delays: delays.collect(),
            filters: filters.collect(),
            mono: false,
        }
    }

    /// Each ear's delay in samples, from 0 to twice [`EAR_LEAD`].
    #[inline]
    pub fn delays(&self, shares: &[Share; 3]) -> [f32; 2] {
        [0, 1].map(|ear| {
            shares
                .iter()
                .map(|s| self.delays[s.point][ear] * s.weight)
                .sum()
        })
    }

    pub fn filter(&self, point: usize, ear: usize) -> &Spectrum {
        &self.filters[point][ear]
    }

    /// Makes a stereo sound fit the output: in mono, both channels get the mean.
    pub fn fold(&self, [left, right]: &mut Stereo) {
        if self.mono {
            *left = array::from_fn(|i| 0.5 * (left[i] + right[i]));
            *right = *left;
        }
    }
}

impl fmt::Debug for Ears {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Ears").finish_non_exhaustive()
    }
}

/// The filter with these gains that answers soonest, found by folding its cepstrum.
fn minimum_phase(gains: &[f32; DESIGN_BINS], planner: &mut RealFftPlanner<f32>) -> Spectrum {
    let logarithm = gains.map(|gain| Complex32::from(gain.max(amplitude(DEEPEST_DB)).ln()));
    let mut cepstrum = to_wave(logarithm, planner);
    cepstrum[1..DESIGN_SIZE / 2]
        .iter_mut()
        .for_each(|value| *value *= 2.0);
    cepstrum[DESIGN_BINS..].fill(0.0);
    let logarithm: [_; DESIGN_BINS] = to_spectrum(&mut cepstrum, planner);
    let mut filter = to_wave(logarithm.map(Complex32::exp), planner);
    for (i, sample) in filter.iter_mut().enumerate() {
        let taper = (4.0 * (1.0 - i as f32 / BLOCK as f32)).clamp(0.0, 1.0);
        *sample *= taper / (2 * BLOCK) as f32;
    }
    to_spectrum(&mut filter[..2 * BLOCK], planner)
}

pub(super) fn to_spectrum<const N: usize>(
    wave: &mut [f32],
    planner: &mut RealFftPlanner<f32>,
) -> [Complex32; N] {
    let mut spectrum = [Complex32::ZERO; N];
    let transform = planner.plan_fft_forward(wave.len());
    transform
        .process(wave, &mut spectrum)
        .expect("the buffers fit the transform");
    spectrum
}

pub(super) fn to_wave(
    mut spectrum: [Complex32; DESIGN_BINS],
    planner: &mut RealFftPlanner<f32>,
) -> [f32; DESIGN_SIZE] {
    let mut wave = [0.0; DESIGN_SIZE];
    (spectrum[0].im, spectrum[DESIGN_BINS - 1].im) = (0.0, 0.0);
    let transform = planner.plan_fft_inverse(DESIGN_SIZE);
    transform
        .process(&mut spectrum, &mut wave)
        .expect("the spectrum is a real signal's");
    wave.map(|sample| sample / DESIGN_SIZE as f32)
}
