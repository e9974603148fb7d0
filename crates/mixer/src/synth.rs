//! Every sound in the game, made by code.
//!
//! [`Clip`] lists them. `recipes` builds each from a few physical models: struck solids, friction,
//! bubbles and throats. `score` makes the music, and [`whisper()`] speaks.

mod catalogue;
mod clip;
mod curve;
mod dice;
mod filter;
mod friction;
mod impact;
mod liquid;
mod recipes;
pub(crate) mod score;
mod signal;
mod throat;
mod whisper;

pub use catalogue::Clip;
pub use whisper::{UnknownSound, whisper};

/// Samples in a second of every clip.
const RATE: f32 = 48_000.0;

/// Samples between two readings of an envelope, a pitch or a filter's tuning.
const BLOCK: usize = 32;
