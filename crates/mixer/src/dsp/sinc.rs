//! Band-limited reading between frames, for any pitch, clip rate and device rate.

use std::{f32::consts::PI, sync::LazyLock};

use glam::Vec4;

/// One frame, as a position or a step. Whole numbers are quick to split, and never drift.
pub(crate) const FRAME: u64 = 1 << 32;

/// The kernels' widths in frames. Skipping through a signal faster takes a wider one.
const WIDTHS: [usize; 7] = [16, 24, 32, 48, 64, 96, Sinc::WIDEST];

/// Weights in each kernel's table: the narrowest has 1,024 positions between two frames.
const WEIGHTS: usize = 16_384;

/// Where the narrowest kernel is 6 dB down, as a share of the Nyquist frequency.
const CUTOFF: f32 = 0.9;

/// How much faster than its width is meant for a kernel may go. What it then folds back lies
/// above hearing.
const STRETCH: f64 = 1.125;

static KERNELS: LazyLock<[Sinc; WIDTHS.len()]> = LazyLock::new(|| WIDTHS.map(Sinc::new));

/// A Blackman-windowed sinc, tabulated by position.
pub(crate) struct Sinc {
    width: usize,
    positions: usize,
    weights: Box<[f32]>,
}

impl Sinc {
    /// The most frames that any kernel reads at once.
    pub const WIDEST: usize = 128;

    /// The kernel for moving `step` frames at a time. The first call builds them all, so it must
    /// not come from the audio thread.
    pub fn for_step(step: f64) -> &'static Self {
        let wanted = step / STRETCH * WIDTHS[0] as f64;
        let narrower = KERNELS.partition_point(|kernel| (kernel.width as f64) < wanted);
        &KERNELS[narrower.min(KERNELS.len() - 1)]
    }

    fn new(width: usize) -> Self {
        let positions = WEIGHTS / width;
        let cutoff = CUTOFF * WIDTHS[0] as f32 / width as f32;
        let half = (width / 2) as f32;
        let weight = |offset: f32| {
            let (angle, edge) = (PI * cutoff * offset, PI * offset / half);
            let window = 0.42 + 0.5 * edge.cos() + 0.08 * (2.0 * edge).cos();
            window * cutoff * angle.sin() / angle
        };
        let weights = (0..positions).flat_map(|position| {
            let centre = half - 1.0 + (position as f32 + 0.5) / positions as f32;
            (0..width).map(move |frame| weight(frame as f32 - centre))
        });
        Self {
            width,
            positions,
            weights: weights.collect(),
        }
    }

    /// How many frames it reads at once.
    pub fn width(&self) -> usize {
        self.width
    }

    /// How many of those come before the frame that a position lies in.
    pub fn lookback(&self) -> usize {
        self.width / 2 - 1
    }

    /// Fills `output` from `start` on, a `step` at a time. `signal` begins [`Self::lookback`]
    /// frames before position zero.
    pub fn resample(&self, signal: &[f32], start: u64, step: u64, output: &mut [f32]) {
        // Nearly every sound takes the narrowest, which is much faster unrolled.
        match self.width == WIDTHS[0] {
            true => self.convolve(WIDTHS[0], signal, start, step, output),
            false => self.convolve(self.width, signal, start, step, output),
        }
    }

    #[inline(always)]
    fn convolve(&self, width: usize, signal: &[f32], start: u64, step: u64, output: &mut [f32]) {
        let mut position = start;
        for sample in output {
            let row = (position % FRAME * self.positions as u64 / FRAME) as usize;
            let weights = self.weights[row * width..][..width].as_chunks().0;
            let window = signal[(position / FRAME) as usize..][..width].as_chunks().0;
            let mut sum = Vec4::ZERO;
            for (&weights, &samples) in weights.iter().zip(window) {
                sum += Vec4::from_array(weights) * Vec4::from_array(samples);
            }
            *sample = sum.element_sum();
            position += step;
        }
    }
}
