//! A voice's dry signal: a clip read at the mixer's rate and the voice's pitch.
//!
//! The rest of the mixer only ever asks for the next block, and never seeks.

use std::{ops::Range, sync::Arc};

use kira::{Frame, sound::static_sound::StaticSoundData};

use crate::dsp::{BLOCK, SAMPLE_RATE, SILENCE, Sinc, Stereo, bounded};

/// The furthest that a pitch can be from 1, as a ratio.
const PITCH_RANGE: f32 = 16.0;

pub(crate) struct Source {
    frames: Arc<[Frame]>,
    span: Range<usize>,
    looping: bool,
    position: f64,
    step: f64,
    sinc: &'static Sinc,
}

impl Source {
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
            position: 0.0,
            step,
            sinc: Sinc::for_step(step),
        }
    }

    pub fn loops(&self) -> bool {
        self.looping
    }

    pub fn has_ended(&self) -> bool {
        self.position >= self.span.len() as f64
    }

    /// The next block, with `lead_in` samples of silence in front of the signal.
    pub fn next_block(&mut self, lead_in: usize) -> Stereo {
        let frames = &self.frames[self.span.clone()];
        let length = frames.len() as f64;
        let beyond = |at: isize| match self.looping {
            true => frames[at.rem_euclid(frames.len() as isize) as usize],
            false => Frame::ZERO,
        };
        let [mut left, mut right] = [SILENCE; 2];
        for i in lead_in..BLOCK {
            if self.position >= length {
                break;
            }
            let frame = if self.step == 1.0 {
                frames[self.position as usize]
            } else {
                self.sinc.read(frames, self.position, beyond)
            };
            (left[i], right[i]) = (frame.left, frame.right);
            self.position += self.step;
            if self.looping && self.position >= length {
                self.position %= length;
            }
        }
        [left, right]
    }
}
