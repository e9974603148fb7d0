//! Brings samples at any rate to the mixer's, and takes the noise out of them.

use nnnoiseless::DenoiseState;
use rubato::{
    Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction,
    audioadapter_buffers::direct::InterleavedSlice,
};
use underhush_mixer::SAMPLE_RATE;

/// Samples cleaned at a time: 10 ms, which is also how late they come out.
pub(super) const STEP: usize = DenoiseState::FRAME_SIZE;

/// The suppressor works on the scale of 16-bit samples.
const FULL_SCALE: f32 = 32_768.0;

/// The resampling kernel's width, for a device no faster than the mixer.
const KERNEL: usize = 64;

pub(super) struct Cleaner {
    resampler: Option<Async<f32>>,
    suppressor: Box<DenoiseState<'static>>,
    /// Samples at the device's rate that do not yet make a step.
    waiting: Vec<f32>,
}

impl Cleaner {
    pub fn new(sample_rate: u32) -> Self {
        let resampler = (sample_rate != SAMPLE_RATE).then(|| {
            let ratio = f64::from(SAMPLE_RATE) / f64::from(sample_rate);
            let width = KERNEL * sample_rate.div_ceil(SAMPLE_RATE) as usize;
            let kernel = SincInterpolationParameters::new(width, WindowFunction::Blackman2);
            Async::new_sinc(ratio, 1.0, &kernel, STEP, 1, FixedAsync::Output)
                .expect("the ratio is above zero")
        });
        Self {
            resampler,
            suppressor: DenoiseState::new(),
            waiting: Vec::new(),
        }
    }

    /// Wipes every trace of what it has heard.
    pub fn forget(&mut self) {
        if let Some(resampler) = &mut self.resampler {
            resampler.reset();
        }
        self.suppressor = DenoiseState::new();
        self.waiting.clear();
    }

    /// Takes from the front of `samples` until it has a step to give, or they run out.
    pub fn next_step(&mut self, samples: &mut &[f32]) -> Option<[f32; STEP]> {
        let needed = (self.resampler.as_ref()).map_or(STEP, Resampler::input_frames_next);
        let taken = samples.split_off(..samples.len().min(needed - self.waiting.len()))?;
        // One NaN would stay in the suppressor for good.
        self.waiting
            .extend(taken.iter().map(|sample| match sample.is_nan() {
                true => 0.0,
                false => sample.clamp(-1.0, 1.0) * FULL_SCALE,
            }));
        if self.waiting.len() < needed {
            return None;
        }
        let (mut noisy, mut clean) = ([0.0; STEP], [0.0; STEP]);
        match &mut self.resampler {
            None => noisy.copy_from_slice(&self.waiting),
            Some(resampler) => {
                let sized = "the buffers are as long as the resampler asks";
                let input = InterleavedSlice::new(&self.waiting[..], 1, needed).expect(sized);
                let mut output = InterleavedSlice::new_mut(&mut noisy[..], 1, STEP).expect(sized);
                resampler
                    .process_into_buffer(&input, &mut output, None)
                    .expect(sized);
            }
        }
        self.waiting.clear();
        self.suppressor.process_frame(&mut clean, &noisy);
        Some(clean.map(|sample| sample / FULL_SCALE))
    }
}
