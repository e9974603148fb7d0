//! The engine as one kira sound, converted to the device's sample rate.

use std::convert::Infallible;

use kira::{
    Frame,
    info::Info,
    sound::{Sound, SoundData},
};

use super::Engine;
use crate::{
    dsp::{BLOCK, SAMPLE_RATE, Sinc},
    link::Inbox,
};

/// Frames that resampling needs on each side of the one that it reads.
const MARGIN: usize = Sinc::WIDEST / 2;

/// A sound that never ends, and holds the whole mix.
pub(crate) struct Playback {
    engine: Engine,
    /// Mixed frames from a little before `position` onward.
    mixed: Vec<Frame>,
    position: f64,
}

impl Playback {
    pub fn new(inbox: Inbox) -> Self {
        // Builds the kernels here, off the audio thread.
        Sinc::for_step(1.0);
        let mut mixed = Vec::with_capacity(2 * MARGIN + BLOCK);
        mixed.resize(MARGIN, Frame::ZERO);
        Self {
            engine: Engine::new(inbox),
            mixed,
            position: MARGIN as f64,
        }
    }

    /// Mixes until `ahead` frames past the present one are there.
    fn mix_ahead(&mut self, ahead: usize) {
        while self.position as usize + ahead >= self.mixed.len() {
            let past = (self.position as usize - MARGIN).min(self.mixed.len());
            self.mixed.drain(..past);
            self.position -= past as f64;
            let [left, right] = self.engine.next_block();
            self.mixed
                .extend(left.into_iter().zip(right).map(|(l, r)| Frame::new(l, r)));
        }
    }
}

impl Sound for Playback {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let step = f64::from(SAMPLE_RATE) / dt.recip().round();
        let sinc = (step != 1.0).then(|| Sinc::for_step(step));
        for frame in out {
            *frame = if let Some(sinc) = sinc {
                self.mix_ahead(MARGIN);
                sinc.read(&self.mixed, self.position, |_| Frame::ZERO)
            } else {
                self.mix_ahead(0);
                self.mixed[self.position as usize]
            };
            self.position += step;
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
