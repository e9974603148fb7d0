//! The game's sounds: how they are synthesised, and mixed in space.
//!
//! [`Mixer`] plays clips through the acoustic model's soundings on a device, and
//! [`offline::Recording`] gives the same mix as samples. [`Music`] plays the score on either.

mod device;
pub mod devices;
mod dsp;
mod engine;
mod link;
pub mod listen;
mod mixer;
mod music;
pub mod offline;
mod output;
mod play;
mod source;
pub mod synth;

pub use dsp::SAMPLE_RATE;
pub use engine::MAX_VOICES;
pub use mixer::Mixer;
pub use music::Music;
pub use output::{Hrtf, HrtfError, Output};
pub use play::{Bus, Play, Voice};
pub use source::{Feed, Stream};
pub use synth::score::{Piece, Score};
