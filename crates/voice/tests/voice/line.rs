//! A simulated way from one player's mouth to another's ear. Times are by the listener's clock.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_mixer::{Stream, offline::Recording};
use underhush_voice::{Packet, Talker};

use crate::speech::{BEAT, MIDDLE, RATE, energy};

/// Samples that the speakers ask for at a time.
pub const BUFFER: usize = 480;

/// Seconds in one buffer of either device.
const PERIOD: f64 = BUFFER as f64 / RATE as f64;

/// The most seconds that the game holds a packet at each of sender, host and listener.
const GAME: f64 = 0.01;

/// Seconds from the feed to the ear: the mixer, and then two buffers in the device.
const OUTPUT: f64 = Recording::LATENCY as f64 / RATE as f64 + 2.0 * PERIOD;

/// A packet, and when it is handed to the talker.
pub type Delivery = (f64, Packet);

#[derive(Clone, Copy)]
pub struct Line {
    pub delay: f64,
    pub jitter: f64,
    pub loss: f64,
    /// Seconds that pass for the listener in one of the speaker's.
    pub pace: f64,
}

impl Line {
    pub const POOR: Self = Self {
        delay: 0.075,
        jitter: 0.015,
        loss: 0.05,
        pace: 1.0,
    };

    /// Sends speech that begins at `start`.
    pub fn carry(&self, start: f64, packets: impl Iterator<Item = Packet>) -> Vec<Delivery> {
        let mut random = Pcg32::seed_from_u64(self.pace.to_bits());
        let deliveries = on_time(0.0, packets).into_iter();
        let deliveries = deliveries.filter_map(|(said, packet)| {
            let game: f64 = (0..3).map(|_| random.random_range(0.0..GAME)).sum();
            let network = self.delay + random.random_range(-self.jitter..=self.jitter);
            let time = start + said * self.pace + PERIOD + game + network;
            (!random.random_bool(self.loss)).then_some((time, packet))
        });
        deliveries.collect()
    }

    /// Milliseconds from mouth to ear, less the line's delay, for each syllable said from `start`.
    ///
    /// A syllable is heard at the centre of its energy, and never if it is mostly missing.
    pub fn delays(&self, start: f64, beats: usize, heard: &[f32]) -> Vec<f64> {
        let delay = |beat: usize| {
            let due = start + (beat as f64 * BEAT + MIDDLE) * self.pace + self.delay;
            let first = ((due - 0.15) * f64::from(RATE)) as usize / 48;
            let milliseconds = heard[first * 48..].chunks(48).take(500).zip(first..);
            let (mut sum, mut moment) = (0.0, 0.0);
            for (samples, at) in milliseconds {
                let energy = f64::from(energy(samples));
                sum += energy;
                moment += energy * (at as f64 + 0.5);
            }
            match sum > 3.0 {
                true => moment / sum + (OUTPUT - due) * 1000.0,
                false => f64::INFINITY,
            }
        };
        (0..beats).map(delay).collect()
    }
}

/// Delivers each packet as soon as it has been said.
pub fn on_time(start: f64, packets: impl Iterator<Item = Packet>) -> Vec<Delivery> {
    let times = (1..).map(|count| start + f64::from(count) / f64::from(Packet::PER_SECOND));
    times.zip(packets).collect()
}

/// What a new talker's feed gives in `seconds`.
pub fn hear(deliveries: Vec<Delivery>, seconds: f64) -> Vec<f32> {
    let (talker, mut feed) = Talker::new();
    hear_through(talker, deliveries, seconds, |buffer| {
        feed.fill(buffer);
    })
}

pub fn hear_through(
    mut talker: Talker,
    mut deliveries: Vec<Delivery>,
    seconds: f64,
    mut fill: impl FnMut(&mut [f32]),
) -> Vec<f32> {
    deliveries.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut deliveries = deliveries.into_iter().peekable();
    let mut heard = vec![0.0; (seconds / PERIOD) as usize * BUFFER];
    for (count, buffer) in heard.chunks_mut(BUFFER).enumerate() {
        // The slack keeps rounding from deciding the buffer in which a packet comes.
        let now = count as f64 * PERIOD + 1e-6;
        while let Some((_, packet)) = deliveries.next_if(|(time, _)| *time <= now) {
            talker.receive(packet);
        }
        fill(buffer);
    }
    heard
}
