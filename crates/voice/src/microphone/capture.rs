//! Carries samples from the device's callback to the encoder, while the gate is not shut.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    thread,
    time::Duration,
};

use kira::backend::cpal::cpal::{FromSample, Sample, StreamConfig};
use rtrb::{Consumer, Producer, RingBuffer};

use super::{QUEUE, Shared};
use crate::{Encoder, Gate};

/// How often the encoder looks for samples, so that the callback has nobody to wake.
const POLL: Duration = Duration::from_millis(2);

/// How often it looks while the gate is shut.
const DOZE: Duration = Duration::from_millis(10);

/// The most that a device is believed to lag.
const OLDEST: Duration = Duration::from_millis(500);

/// A mono sample, and the gate's turn when it came.
type Tagged = (u32, f32);

/// The callback's end, which never allocates or waits.
pub(super) struct Intake {
    shared: Arc<Shared>,
    samples: Producer<Tagged>,
    channels: usize,
    sample_rate: u32,
    turn: u32,
    /// Frames yet to come that were heard before the gate opened.
    stale: usize,
}

/// The encoder's end.
pub(super) struct Outlet {
    shared: Arc<Shared>,
    samples: Consumer<Tagged>,
    encoder: Encoder,
    turn: u32,
    taken: Vec<f32>,
}

pub(super) fn link(shared: &Arc<Shared>, config: &StreamConfig) -> (Intake, Outlet) {
    let (producer, consumer) = RingBuffer::new(config.sample_rate as usize / 2);
    let intake = Intake {
        shared: shared.clone(),
        samples: producer,
        channels: config.channels.into(),
        sample_rate: config.sample_rate,
        turn: 0,
        stale: 0,
    };
    let outlet = Outlet {
        shared: shared.clone(),
        samples: consumer,
        encoder: Encoder::new(config.sample_rate),
        turn: 0,
        taken: Vec::new(),
    };
    (intake, outlet)
}

impl Intake {
    /// Takes interleaved frames, of which the first was heard `age` ago.
    pub fn offer<T: Sample>(&mut self, buffer: &[T], age: Duration)
    where
        f32: FromSample<T>,
    {
        self.shared.offers.fetch_add(1, Relaxed);
        let turn = self.shared.turn.load(Relaxed);
        if turn.is_multiple_of(2) {
            return;
        }
        let frames = buffer.chunks_exact(self.channels);
        if std::mem::replace(&mut self.turn, turn) != turn {
            let in_device = age.min(OLDEST).as_secs_f32() * self.sample_rate as f32;
            self.stale = frames.len().max(in_device.ceil() as usize);
        }
        let stale = self.stale.min(frames.len());
        self.stale -= stale;
        for frame in frames.skip(stale) {
            let sum: f32 = frame.iter().map(|&sample| f32::from_sample(sample)).sum();
            self.samples.push((turn, sum / self.channels as f32)).ok();
        }
    }
}

impl Outlet {
    /// Encodes until the stream is closed.
    pub fn run(mut self) {
        while !self.samples.is_abandoned() && !self.shared.closed.load(Relaxed) {
            let gate = self.encode();
            thread::sleep(if gate == Gate::Shut { DOZE } else { POLL });
        }
        self.shared.state().fall_silent();
    }

    /// Encodes what has come, and returns the gate that it went through.
    fn encode(&mut self) -> Gate {
        // Counted first, so that none of them belongs to a later turn than the one read below.
        let count = self.samples.slots();
        let (gate, turn) = {
            let state = self.shared.state();
            (state.gate, self.shared.turn.load(Relaxed))
        };
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.encoder.shut();
        }
        let samples = (0..count).filter_map(|_| self.samples.pop().ok());
        self.taken
            .extend(samples.filter_map(|(own, sample)| (own == turn).then_some(sample)));
        let packets = self.encoder.encode(&self.taken, gate);
        self.taken.clear();

        let mut state = self.shared.state();
        if self.shared.turn.load(Relaxed) == turn {
            state.packets.extend(packets);
            let excess = state.packets.len().saturating_sub(QUEUE);
            state.packets.drain(..excess);
            (state.level_db, state.is_live) = (self.encoder.level_db(), self.encoder.is_live());
        }
        gate
    }
}

#[cfg(test)]
mod tests;
