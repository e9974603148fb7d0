//! Twenty milliseconds of speech, as they cross the network.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, SeqAccess, Visitor},
};
use underhush_mixer::SAMPLE_RATE;

use crate::SILENCE_DB;

/// Samples in a packet.
pub(crate) const FRAME: usize = (SAMPLE_RATE / Packet::PER_SECOND) as usize;

/// One Opus frame, with its place in time and its loudness.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Packet {
    /// Names an unbroken run of packets. It goes up by one each time the gate opens.
    pub(crate) spurt: u16,
    /// Counts from the start of the spurt.
    pub(crate) index: u32,
    /// Decibels below full scale.
    pub(crate) quietness: u8,
    pub(crate) payload: Payload,
}

impl Packet {
    /// How many packets a live microphone makes in a second.
    pub const PER_SECOND: u32 = 50;

    /// The most bytes of Opus that a packet holds.
    pub const MAX_PAYLOAD: usize = 120;

    /// The loudness that the speaker declares, in dBFS from [`SILENCE_DB`] to 0.
    ///
    /// A [`Talker`](crate::Talker) plays the packet no louder than this.
    pub fn level_db(&self) -> f32 {
        (-f32::from(self.quietness)).max(SILENCE_DB)
    }
}

/// Holds its bytes in place, so the audio thread has nothing to free.
#[derive(Clone)]
pub(crate) struct Payload {
    pub room: [u8; Packet::MAX_PAYLOAD],
    pub length: usize,
}

impl Payload {
    pub const EMPTY: Self = Self {
        room: [0; Packet::MAX_PAYLOAD],
        length: 0,
    };

    pub fn bytes(&self) -> &[u8] {
        &self.room[..self.length]
    }
}

impl fmt::Debug for Payload {
    // Speech must not end up in a log.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} bytes", self.length)
    }
}

impl Serialize for Payload {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.bytes())
    }
}

impl<'de> Deserialize<'de> for Payload {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Self::EMPTY)
    }
}

impl<'de> Visitor<'de> for Payload {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "at most {} bytes of speech", Packet::MAX_PAYLOAD)
    }

    fn visit_bytes<E: de::Error>(mut self, bytes: &[u8]) -> Result<Self, E> {
        if bytes.len() > Packet::MAX_PAYLOAD {
            return Err(E::invalid_length(bytes.len(), &self));
        }
        self.length = bytes.len();
        self.room[..bytes.len()].copy_from_slice(bytes);
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut bytes: A) -> Result<Self, A::Error> {
        while let Some(byte) = bytes.next_element()? {
            if self.length == Packet::MAX_PAYLOAD {
                return Err(de::Error::invalid_length(self.length + 1, &self));
            }
            self.room[self.length] = byte;
            self.length += 1;
        }
        Ok(self)
    }
}
