//! Makes a frame of speech one pitch period shorter or longer, which leaves its pitch alone.

use std::ops::RangeInclusive;

use crate::{level::rms, packet::FRAME};

/// The periods of voices from 400 Hz down to 80 Hz, in samples.
const PERIODS: RangeInclusive<usize> = 120..=LONGEST;

/// The most samples that a splice adds or removes.
pub(super) const LONGEST: usize = 600;

/// Samples over which one side of a splice fades into the other.
const OVERLAP: usize = FRAME - LONGEST;

/// The correlation between its two sides from which a splice goes unnoticed.
const ALIKE: f32 = 0.8;

/// The RMS below which any splice does: -55 dBFS.
const QUIET: f32 = 0.0018;

/// A place to cut a frame.
pub(super) struct Splice {
    period: usize,
    pub is_clean: bool,
}

impl Splice {
    /// Finds where `frame` is most like its own beginning.
    pub fn find(frame: &[f32]) -> Self {
        if rms(frame) < QUIET {
            return Self {
                period: LONGEST,
                is_clean: true,
            };
        }
        let start = &frame[..OVERLAP];
        let energy = dot(start, start);
        let likeness = |period: usize| {
            let later = &frame[period..][..OVERLAP];
            dot(start, later) / (energy * dot(later, later)).sqrt().max(f32::MIN_POSITIVE)
        };
        let candidates = PERIODS.step_by(2).map(|period| (period, likeness(period)));
        let (period, likeness) = candidates
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((LONGEST, 0.0));
        Self {
            period,
            is_clean: likeness > ALIKE,
        }
    }

    pub fn shorten(&self, frame: &mut Vec<f32>) {
        let seam = fade(frame, &frame[self.period..]);
        frame.drain(..self.period);
        frame[..OVERLAP].copy_from_slice(&seam);
    }

    /// `frame` needs spare capacity for [`LONGEST`] samples.
    pub fn lengthen(&self, frame: &mut Vec<f32>) {
        let seam = fade(&frame[self.period..], frame);
        frame.resize(FRAME + self.period, 0.0);
        frame.copy_within(..FRAME, self.period);
        frame[self.period..][..OVERLAP].copy_from_slice(&seam);
    }
}

fn fade(from: &[f32], to: &[f32]) -> [f32; OVERLAP] {
    std::array::from_fn(|at| from[at] + (to[at] - from[at]) * at as f32 / OVERLAP as f32)
}

/// Sums in eight lanes, so that it vectorises.
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    sums.iter().sum()
}
