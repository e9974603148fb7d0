//! The engine as one kira sound, converted to the device's sample rate.

use std::convert::Infallible;

use kira::{
    Frame,
    clock::ClockHandle,
    info::Info,
    sound::{Sound, SoundData},
};

use super::Engine;
use crate::{
    dsp::{BLOCK, FRAME, SAMPLE_RATE, Sinc},
    link::Inbox,
    synth::score::BAR,
};

/// Frames that resampling needs on each side of the one that it reads.
const MARGIN: usize = Sinc::WIDEST / 2;

/// A sound that never ends, and holds the whole mix.
pub(crate) struct Playback {
    engine: Engine,
    /// Ticks once a bar of music. kira removes a clock whose handle is dropped.
    bars: ClockHandle,
    /// Each ear's mixed samples, from a little before `position` onward.
    mixed: [Vec<f32>; 2],
    /// In the units of [`FRAME`].
    position: u64,
}

impl Playback {
    pub fn new(inbox: Inbox, bars: ClockHandle) -> Self {
        // Builds the kernels here, off the audio thread.
        Sinc::for_step(1.0);
        let mixed = [(); 2].map(|()| {
            let mut samples = Vec::with_capacity(2 * MARGIN + BLOCK);
            samples.resize(MARGIN, 0.0);
            samples
        });
        Self {
            engine: Engine::new(inbox),
            bars,
            mixed,
            position: MARGIN as u64 * FRAME,
        }
    }

    /// How long the bar clock has run, in frames at [`SAMPLE_RATE`].
    fn clock(&self, info: &Info) -> f64 {
        info.clock_info(self.bars.id()).map_or(0.0, |clock| {
            (clock.time.ticks as f64 + clock.time.fraction) * BAR as f64
        })
    }

    /// Mixes until `ahead` frames past the present one are there. Returns the present one's index.
    ///
    /// The present one is heard at the [`clock`](Self::clock) time `now`.
    fn mix_ahead(&mut self, ahead: usize, now: f64) -> usize {
        loop {
            let (present, length) = ((self.position / FRAME) as usize, self.mixed[0].len());
            if present + ahead < length {
                return present;
            }
            let waiting = length as f64 - self.position as f64 / FRAME as f64;
            let next = self.engine.next_block((now + waiting).round() as u64);
            let past = (present - MARGIN).min(length);
            self.position -= past as u64 * FRAME;
            for (mixed, block) in self.mixed.iter_mut().zip(&next) {
                mixed.drain(..past);
                mixed.extend_from_slice(block);
            }
        }
    }
}

impl Sound for Playback {
    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let step = f64::from(SAMPLE_RATE) / dt.recip().round();
        let sinc = (step != 1.0).then(|| Sinc::for_step(step));
        // kira has already moved its clocks to the end of `out`. Counting back from there puts a
        // bar line on its own sample, where a kira start time would put it at the buffer's start.
        let mut now = self.clock(info) - out.len() as f64 * step;
        for frame in out {
            let present = self.mix_ahead(if sinc.is_some() { MARGIN } else { 0 }, now);
            now += step;
            let read = |mixed: &[f32]| {
                let mut sample = [mixed[present]];
                if let Some(sinc) = sinc {
                    let signal = &mixed[present - sinc.lookback()..];
                    sinc.resample(signal, self.position % FRAME, 0, &mut sample);
                }
                sample[0]
            };
            *frame = Frame::new(read(&self.mixed[0]), read(&self.mixed[1]));
            self.position += (step * FRAME as f64) as u64;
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
