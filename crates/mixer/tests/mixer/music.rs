//! The music, measured on what kira renders.

mod changes;
mod controls;
mod pieces;

use std::sync::LazyLock;

use underhush_mixer::{Music, Output, Piece, Score, offline::Recording};

use crate::synth::measure::{db, mean_square};

pub static SCORE: LazyLock<Score> = LazyLock::new(Score::compose);

/// Bar lines are at whole multiples of this many seconds from the start of a recording.
const BAR: f64 = 1.8;

/// A difference of -80 dBFS, three times the score's smallest step.
const AUDIBLE: f32 = 1e-4;

type Frames = [[f32; 2]];

/// Music on a recording, and all that it has played.
struct Session {
    recording: Recording,
    music: Music,
    rate: f64,
    heard: Vec<[f32; 2]>,
}

impl Session {
    /// `piece` starts at the end of the first bar.
    fn new(rate: u32, piece: Option<Piece>) -> Self {
        let mut recording = Recording::at_rate(Output::Headphones, rate);
        let mut music = Music::new(&mut recording, SCORE.clone());
        music.want(piece);
        Self {
            recording,
            music,
            rate: rate.into(),
            heard: Vec::new(),
        }
    }

    fn frame(&self, seconds: f64) -> usize {
        (seconds * self.rate).round() as usize
    }

    /// Renders as a device would, in buffers that fit neither kira's nor a bar.
    fn play_until(&mut self, seconds: f64) -> &mut Self {
        let (from, to) = (self.heard.len(), self.frame(seconds));
        self.heard.resize(to, [0.0; 2]);
        for buffer in self.heard[from..].chunks_mut(1009) {
            self.recording.fill(buffer);
        }
        self
    }

    fn between(&self, from: f64, to: f64) -> &Frames {
        &self.heard[self.frame(from)..self.frame(to)]
    }

    /// When this first sounds unlike `other`, in seconds.
    fn parts_from(&self, other: &Self) -> Option<f64> {
        let first = differences(&self.heard, &other.heard).position(|gap| gap > AUDIBLE)?;
        Some(first as f64 / self.rate)
    }
}

fn differences(a: &Frames, b: &Frames) -> impl Iterator<Item = f32> {
    let frames = a.iter().zip(b);
    frames.map(|(a, b)| f32::max((a[0] - b[0]).abs(), (a[1] - b[1]).abs()))
}

fn same(a: &Frames, b: &Frames) -> bool {
    differences(a, b).all(|gap| gap < AUDIBLE)
}

fn level(frames: &Frames) -> f32 {
    db(mean_square(frames.as_flattened()))
}
