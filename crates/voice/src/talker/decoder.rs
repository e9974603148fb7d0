//! Decodes one frame at a time, and holds each to the level that its speaker declared.

use opus::Channels;
use underhush_mixer::SAMPLE_RATE;

use crate::{
    Packet, SILENCE_DB,
    level::{amplitude, rms},
    packet::FRAME,
};

/// How much quieter each frame that is made up must be than the one before it.
const CONCEALED_FALL_DB: f32 = 2.0;

/// Opus predicts each frame from the last, so after a loss it may be too quiet for this many.
const CONVALESCENCE: u8 = 15;

/// The most that such a frame is turned up by, toward its declared level: 18 dB.
const MOST_LIFT: f32 = 8.0;

/// How far below the declared level a lift stops.
const LIFT_SHORT_DB: f32 = 1.5;

/// Samples over which a gain rises again: 2 ms.
const RISE: usize = 96;

pub(super) struct Decoder {
    opus: opus::Decoder,
    /// The most that the frame last decoded may measure.
    limit_db: f32,
    /// The least that it is known to have measured.
    floor_db: f32,
    /// Frames until the last loss is forgotten.
    ailing: u8,
    gain: f32,
}

impl Decoder {
    pub fn new() -> Self {
        Self {
            opus: opus::Decoder::new(SAMPLE_RATE, Channels::Mono).expect("Opus takes this rate"),
            limit_db: SILENCE_DB,
            floor_db: SILENCE_DB,
            ailing: 0,
            gain: 0.0,
        }
    }

    /// Forgets what has been said. What comes next fades in.
    pub fn reset(&mut self) {
        self.opus.reset_state().ok();
        (self.limit_db, self.floor_db, self.gain) = (SILENCE_DB, SILENCE_DB, 0.0);
    }

    pub fn decode(&mut self, packet: &Packet, frame: &mut Vec<f32>) {
        (self.limit_db, self.floor_db) = (packet.level_db(), packet.level_db());
        self.ailing = self.ailing.saturating_sub(1);
        self.run(packet.payload.bytes(), false, frame);
    }

    /// Decodes a lost frame from its rough copy in the packet after it, or makes one up.
    pub fn recover(&mut self, following: Option<&Packet>, frame: &mut Vec<f32>) {
        self.ailing = CONVALESCENCE;
        self.floor_db = following.map_or(self.floor_db - CONCEALED_FALL_DB, |packet| {
            self.floor_db.min(packet.level_db())
        });
        self.limit_db = match following {
            Some(packet) => self.limit_db.max(packet.level_db()),
            None => self.limit_db - CONCEALED_FALL_DB,
        };
        let bytes = following.map_or(&[][..], |packet| packet.payload.bytes());
        self.run(bytes, following.is_some(), frame);
    }

    fn run(&mut self, bytes: &[u8], copy: bool, frame: &mut Vec<f32>) {
        frame.resize(FRAME, 0.0);
        let decoded = (self.opus.decode_float(bytes, frame, copy))
            .or_else(|_| self.opus.decode_float(&[], frame, false));
        if decoded.is_err() || !rms(frame).is_finite() {
            frame.fill(0.0);
            self.reset();
        }
    }

    /// Turns the frame last decoded down to its declared level, or after a loss, up toward it.
    pub fn limit(&mut self, frame: &mut [f32]) {
        let level = rms(frame);
        let most = if self.ailing > 0 { MOST_LIFT } else { 1.0 };
        let lift = (amplitude(self.floor_db - LIFT_SHORT_DB) / level).clamp(1.0, most);
        let gain = (amplitude(self.limit_db) / level).min(lift);
        let from = std::mem::replace(&mut self.gain, gain).min(gain);
        for (at, sample) in frame.iter_mut().enumerate() {
            *sample *= from + (gain - from) * at.min(RISE) as f32 / RISE as f32;
        }
    }
}
