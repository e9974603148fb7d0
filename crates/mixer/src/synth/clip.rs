//! From a clip's recipe to a finished take.

use kira::{Frame, sound::static_sound::StaticSoundData};

use super::{
    RATE,
    catalogue::{Clip, Form},
    dice::Dice,
    signal::Signal,
};

/// -3 dBFS, which leaves room for resampling to overshoot.
const PEAK: f32 = 0.708;

impl Clip {
    /// The name in snake case, which is also that of a file that replaces the clip.
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    /// How many variations there are.
    pub fn takes(self) -> u32 {
        self.entry().takes
    }

    /// Whether the clip's end runs on into its start.
    pub fn loops(self) -> bool {
        self.entry().form == Form::Loop
    }

    /// Makes one take, the same every time: dry 48 kHz mono in both channels, peaking at -3 dBFS.
    ///
    /// `take` counts modulo [`takes`](Self::takes).
    pub fn synthesize(self, take: u32) -> StaticSoundData {
        let entry = self.entry();
        let raw = (entry.recipe)(&mut Dice::new(entry.name, take % entry.takes));
        let signal = match entry.form {
            Form::Once => raw.topped_and_tailed(),
            Form::Loop => raw.centred(),
        };
        levelled(&signal)
    }
}

/// `signal` in both channels, at the peak that every clip has.
pub(super) fn levelled(signal: &Signal) -> StaticSoundData {
    let gain = PEAK / signal.peak();
    StaticSoundData {
        sample_rate: RATE as u32,
        frames: signal
            .samples()
            .map(|sample| Frame::from_mono(sample * gain))
            .collect(),
        settings: Default::default(),
        slice: None,
    }
}
