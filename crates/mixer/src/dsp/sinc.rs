//! Band-limited reading between frames, for any pitch, clip rate and device rate.

use std::{f32::consts::PI, sync::LazyLock};

use glam::Vec4;
use kira::Frame;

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

    /// The signal at `position`. `beyond` supplies the frames before and after `frames`.
    #[inline]
    pub fn read(&self, frames: &[Frame], position: f64, beyond: impl Fn(isize) -> Frame) -> Frame {
        let whole = position as isize;
        let row = ((position - whole as f64) * self.positions as f64) as u32 as usize;
        let weights = &self.weights[row * self.width..][..self.width];
        let first = whole + 1 - (self.width / 2) as isize;
        let inside = usize::try_from(first)
            .ok()
            .and_then(|at| frames.get(at..at + self.width));
        match inside {
            Some(window) => weigh(window, weights),
            None => (first..)
                .zip(weights)
                .fold(Frame::ZERO, |sum, (at, &weight)| {
                    let frame = usize::try_from(at).ok().and_then(|at| frames.get(at));
                    sum + frame.copied().unwrap_or_else(|| beyond(at)) * weight
                }),
        }
    }
}

#[inline]
fn weigh(frames: &[Frame], weights: &[f32]) -> Frame {
    let pair = |a: Frame, b: Frame| Vec4::new(a.left, a.right, b.left, b.right);
    let (mut early, mut late) = (Vec4::ZERO, Vec4::ZERO);
    for (&[a, b, c, d], &[p, q, r, s]) in frames.as_chunks().0.iter().zip(weights.as_chunks().0) {
        early += pair(a, b) * Vec4::new(p, p, q, q);
        late += pair(c, d) * Vec4::new(r, r, s, s);
    }
    let sum = early + late;
    Frame::new(sum.x + sum.z, sum.y + sum.w)
}
