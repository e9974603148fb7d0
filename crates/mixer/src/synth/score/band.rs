//! Turns written notes into dry stereo sound.

use std::{collections::HashMap, f32::consts::FRAC_PI_4};

use super::notation::Note;
use crate::synth::{
    curve::{amplitude, note},
    dice::Dice,
    signal::{Signal, count},
};

/// The furthest that a player lags behind the beat, in seconds.
const LAG: f32 = 0.009;

/// Notes shorter than this come in runs, where one take over and over would sound like a machine.
const QUICK: f32 = 0.25;

/// Keeps the notes that it has played, since making them is most of the work.
#[derive(Default)]
pub struct Band {
    /// By instrument, MIDI note, length in frames and take.
    played: HashMap<(&'static str, u8, usize, u32), Signal>,
}

impl Band {
    /// One bar's notes, each a little uneven in time and touch.
    pub fn perform(&mut self, notes: &[Note], dice: &mut Dice) -> Vec<[f32; 2]> {
        let mut dry = Vec::new();
        for written in notes {
            let take = if written.seconds < QUICK {
                dice.one_of(&[0, 1, 2])
            } else {
                0
            };
            let sound = self.sound(written, take);
            let gain = amplitude(written.db + dice.signed()) / sound.peak();
            let pan = written.instrument.pan + written.instrument.width * dice.signed();
            let (right, left) = (FRAC_PI_4 * (1.0 + pan)).sin_cos();
            // Downbeats are exact, because a change of piece is heard by them.
            let start = count(written.at + dice.between(0.0, LAG.min(written.at)));
            dry.resize(dry.len().max(start + count(sound.seconds())), [0.0; 2]);
            for (frame, sample) in dry[start..].iter_mut().zip(sound.samples()) {
                frame[0] += gain * left * sample;
                frame[1] += gain * right * sample;
            }
        }
        dry
    }

    fn sound(&mut self, written: &Note, take: u32) -> &Signal {
        let &Note {
            instrument,
            midi,
            seconds,
            ..
        } = written;
        let key = (instrument.name, midi, count(seconds), take);
        self.played.entry(key).or_insert_with(|| {
            let mut dice = Dice::new(instrument.name, take << 8 | u32::from(midi));
            (instrument.sound)(note(midi), seconds, &mut dice)
        })
    }
}
