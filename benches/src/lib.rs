//! The work that the benches time, and the peers that they time it beside.

pub mod automaton;
pub mod game;
pub mod level;
pub mod measure;
pub mod rays;
pub mod sound;
pub mod strokes;
