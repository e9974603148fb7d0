//! Signal processing that knows nothing of caves: blocks, glides, filters and resampling.

mod biquad;
mod glide;
mod line;
mod sinc;

pub(crate) use biquad::{Biquads, Shape};
pub(crate) use glide::{Glide, Ramp};
pub(crate) use line::DelayLine;
pub(crate) use sinc::{FRAME, Sinc};

/// Frames a second inside the mixer, whatever the device and the clips use.
pub const SAMPLE_RATE: u32 = 48_000;

/// [`SAMPLE_RATE`], for arithmetic.
pub(crate) const RATE: f32 = SAMPLE_RATE as f32;

/// Frames mixed at a time. Parameters change once a block, and ramp within it.
pub(crate) const BLOCK: usize = 128;

/// One channel's samples for one block.
pub(crate) type Block = [f32; BLOCK];

/// A block for the left ear, and one for the right.
pub(crate) type Stereo = [Block; 2];

/// A block for each of the three bands, which sum to the whole sound.
pub(crate) type Banded = [Block; 3];

pub(crate) const SILENCE: Block = [0.0; BLOCK];

/// The nearest whole number of samples. Negative times give none.
pub(crate) fn samples(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// The amplitude ratio of a gain in decibels.
pub(crate) fn amplitude(db: f32) -> f32 {
    (db * (std::f32::consts::LN_10 / 20.0)).exp()
}

/// The largest magnitude among `samples`.
pub(crate) fn peak(samples: &[f32]) -> f32 {
    // Magnitudes order as their bits do, and integers vectorise where `f32::max` does not.
    let bits = samples.iter().map(|sample| sample.abs().to_bits()).max();
    f32::from_bits(bits.unwrap_or(0))
}

/// `value` brought within `low..=high`, with NaN taken as `low`.
pub(crate) fn bounded(value: f32, low: f32, high: f32) -> f32 {
    if value >= low { value.min(high) } else { low }
}
