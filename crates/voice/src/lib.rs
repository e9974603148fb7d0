//! Carries speech from a microphone to another player's mixer.
//!
//! A [`Microphone`] makes [`Packet`]s, which the game sends. On the other side a [`Talker`] turns
//! them back into a feed for the mixer. [`Encoder`] makes the same packets with no device.

mod encoder;
mod level;
mod microphone;
mod packet;
mod talker;

pub use encoder::{Encoder, Gate};
pub use level::{SHOUT_DB, SILENCE_DB, SPEECH_DB, WHISPER_DB};
pub use microphone::Microphone;
pub use packet::Packet;
pub use talker::Talker;
