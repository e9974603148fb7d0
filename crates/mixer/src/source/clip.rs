//! A clip, read at the mixer's rate and the voice's pitch.
//!
//! The rest of the mixer only ever asks for the next block, and never seeks.

use std::{ops::Range, sync::Arc};

use kira::{Frame, sound::static_sound::StaticSoundData};

use crate::dsp::{BLOCK, Block, FRAME, SAMPLE_RATE, SILENCE, Sinc, bounded};

/// The furthest that a pitch can be from 1, as a ratio.
const PITCH_RANGE: f32 = 16.0;

/// The most frames of the clip that are laid out at a time for resampling.
const STRETCH: usize = 2 * Sinc::WIDEST;

pub(crate) struct Clip {
    frames: Arc<[Frame]>,
    span: Range<usize>,
    looping: bool,
    /// From the start of the span, in the units of [`FRAME`].
    position: u64,
    step: u64,
    sinc: &'static Sinc,
}

impl Clip {
    pub fn new(clip: &StaticSoundData, pitch: f32, looping: bool) -> Self {
        let (start, end) = clip.slice.unwrap_or((0, usize::MAX));
        let end = if clip.sample_rate == 0 {
            0
        } else {
            end.min(clip.frames.len())
        };
        let pitch = bounded(pitch, PITCH_RANGE.recip(), PITCH_RANGE);
        let step = f64::from(pitch) * f64::from(clip.sample_rate) / f64::from(SAMPLE_RATE);
        Self {
            frames: clip.frames.clone(),
            span: start.min(end)..end,
            looping: looping && start < end,
            position: 0,
            step: ((step * FRAME as f64) as u64).max(1),
            sinc: Sinc::for_step(step),
        }
    }

    pub fn loops(&self) -> bool {
        self.looping
    }

    pub fn has_ended(&self) -> bool {
        self.position >= self.end()
    }

    /// One `channel` of the next block, with `lead_in` samples of silence in front of the signal.
    pub fn peek(&self, lead_in: usize, channel: impl Fn(Frame) -> f32) -> Block {
        let mut block = SILENCE;
        let left = self.end().saturating_sub(self.position).div_ceil(self.step);
        let room = (BLOCK - lead_in) as u64;
        let count = if self.looping { room } else { room.min(left) };
        let signal = &mut block[lead_in..][..count as usize];
        if self.step == FRAME {
            self.copy((self.position / FRAME) as isize, signal, &channel);
            return block;
        }
        let width = self.sinc.width();
        let per_stretch = (STRETCH - width) as u64 * FRAME / self.step + 1;
        let (mut position, mut stretch) = (self.position, [0.0; STRETCH]);
        for part in signal.chunks_mut(per_stretch as usize) {
            let first = (position / FRAME) as isize - self.sinc.lookback() as isize;
            let last = position % FRAME + (part.len() - 1) as u64 * self.step;
            let needed = &mut stretch[..(last / FRAME) as usize + width];
            self.copy(first, needed, &channel);
            self.sinc
                .resample(needed, position % FRAME, self.step, part);
            position += part.len() as u64 * self.step;
        }
        block
    }

    /// Moves past the block that [`Self::peek`] gives.
    pub fn advance(&mut self, lead_in: usize) {
        self.position += (BLOCK - lead_in) as u64 * self.step;
        if self.looping {
            self.position %= self.end();
        }
    }

    fn end(&self) -> u64 {
        self.span.len() as u64 * FRAME
    }

    /// Fills `samples` from frame `first` on. Beyond the span is silence, or the loop again.
    fn copy(&self, first: isize, samples: &mut [f32], channel: &impl Fn(Frame) -> f32) {
        let frames = &self.frames[self.span.clone()];
        let inside = usize::try_from(first).ok();
        if let Some(frames) = inside.and_then(|at| frames.get(at..at + samples.len())) {
            for (sample, &frame) in samples.iter_mut().zip(frames) {
                *sample = channel(frame);
            }
            return;
        }
        for (sample, at) in samples.iter_mut().zip(first..) {
            let at = match self.looping {
                true => at.rem_euclid(frames.len() as isize),
                false => at,
            };
            *sample = frames.get(at as usize).map_or(0.0, |&frame| channel(frame));
        }
    }
}
