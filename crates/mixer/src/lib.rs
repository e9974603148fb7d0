//! The game's sounds: how they are synthesised, and mixed in space.

pub mod synth;
