//! Turns samples into packets, while the gate lets them through.

mod cleaner;

use std::{
    hash::{BuildHasher, RandomState},
    ops::RangeInclusive,
};

use opus::{Application, Bitrate, Channels, Signal};
use underhush_mixer::SAMPLE_RATE;

use self::cleaner::Cleaner;
use crate::{
    Packet, SILENCE_DB,
    level::{decibels, rms},
    packet::{FRAME, Payload},
};

const BITS_PER_SECOND: i32 = 28_000;

/// The loss that Opus plans for, by putting a rough copy of each frame in the next packet.
const EXPECTED_LOSS_PERCENT: i32 = 10;

/// Samples by which Opus delays speech: 6.5 ms.
const CODEC_DELAY: usize = 312;

/// Packets for which [`Gate::Above`] stays open after the level has fallen: 400 ms.
const HANG: u32 = 20;

/// Declared above the measured level, since Opus may come out a little louder than it went in.
const HEADROOM: f32 = 1.06;

/// How far the meter falls with each packet's time, so that a slow game frame still sees peaks.
const METER_FALL_DB: f32 = 2.0;

/// When speech is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gate {
    /// Never: samples are dropped unheard.
    Shut,
    /// Always, as while a push-to-talk key is down.
    Open,
    /// While the level is above this many dBFS, and for 400 ms after.
    Above(f32),
}

/// All that a [`Microphone`](crate::Microphone) does, but for the device.
pub struct Encoder {
    cleaner: Cleaner,
    opus: opus::Encoder,
    /// The last [`CODEC_DELAY`] samples of one frame, and then as much of the next as there is.
    samples: Vec<f32>,
    gate: Gate,
    spurt: u16,
    /// How many packets this spurt has had: none between spurts.
    sent: u32,
    hang: u32,
    meter_db: f32,
}

impl Encoder {
    /// The sample rates that it takes.
    pub const RATES: RangeInclusive<u32> = 4_000..=768_000;

    /// An encoder for mono samples at `sample_rate`.
    ///
    /// # Panics
    /// If `sample_rate` is outside [`Self::RATES`].
    pub fn new(sample_rate: u32) -> Self {
        assert!(
            Self::RATES.contains(&sample_rate),
            "no microphone runs at {sample_rate} Hz"
        );
        Self {
            cleaner: Cleaner::new(sample_rate),
            opus: opus_for_speech().expect("Opus takes these settings"),
            samples: vec![0.0; CODEC_DELAY],
            gate: Gate::Shut,
            // At random, so that a listener can tell a new encoder from the one before it.
            spurt: RandomState::new().hash_one(()) as u16,
            sent: 0,
            hang: 0,
            meter_db: SILENCE_DB,
        }
    }

    /// Takes any number of samples, and gives the packets that they complete.
    ///
    /// [`Gate::Shut`] drops them, along with any that were waiting to fill a packet.
    pub fn encode(
        &mut self,
        mut samples: &[f32],
        gate: Gate,
    ) -> impl Iterator<Item = Packet> + use<> {
        let mut packets = Vec::new();
        if gate == Gate::Shut {
            self.shut();
            return packets.into_iter();
        }
        if std::mem::replace(&mut self.gate, gate) != gate {
            self.hang = 0;
        }
        while let Some(step) = self.cleaner.next_step(&mut samples) {
            self.samples.extend(step);
            if self.samples.len() == CODEC_DELAY + FRAME {
                packets.extend(self.finish_frame());
                self.samples.drain(..FRAME);
            }
        }
        packets.into_iter()
    }

    /// The recent level in dBFS, after noise suppression, as [`Gate::Above`] measures it.
    pub fn level_db(&self) -> f32 {
        self.meter_db
    }

    /// Whether packets are being made.
    pub fn is_live(&self) -> bool {
        self.sent > 0
    }

    pub(crate) fn shut(&mut self) {
        if std::mem::replace(&mut self.gate, Gate::Shut) != Gate::Shut {
            self.cleaner.forget();
            self.samples = vec![0.0; CODEC_DELAY];
            self.end_spurt();
            self.meter_db = SILENCE_DB;
        }
    }

    fn end_spurt(&mut self) {
        if std::mem::take(&mut self.sent) > 0 {
            self.spurt = self.spurt.wrapping_add(1);
            self.opus.reset_state().expect("Opus can always be reset");
        }
    }

    fn finish_frame(&mut self) -> Option<Packet> {
        let frame = &self.samples[CODEC_DELAY..];
        let level = decibels(rms(frame));
        self.meter_db = level.max(self.meter_db - METER_FALL_DB);
        if let Gate::Above(threshold) = self.gate {
            if level > threshold {
                self.hang = HANG;
            } else if self.hang > 0 {
                self.hang -= 1;
            } else {
                self.end_spurt();
                return None;
            }
        }
        let mut payload = Payload::EMPTY;
        payload.length = self.opus.encode_float(frame, &mut payload.room).ok()?;
        // What the packet decodes to lags the frame.
        let declared = decibels(rms(&self.samples[..FRAME]) * HEADROOM);
        let index = self.sent;
        self.sent = index.wrapping_add(1);
        Some(Packet {
            spurt: self.spurt,
            index,
            quietness: -declared.ceil() as u8,
            payload,
        })
    }
}

fn opus_for_speech() -> opus::Result<opus::Encoder> {
    let mut opus = opus::Encoder::new(SAMPLE_RATE, Channels::Mono, Application::Voip)?;
    opus.set_signal(Signal::Voice)?;
    opus.set_bitrate(Bitrate::Bits(BITS_PER_SECOND))?;
    opus.set_inband_fec(true)?;
    opus.set_packet_loss_perc(EXPECTED_LOSS_PERCENT)?;
    Ok(opus)
}
