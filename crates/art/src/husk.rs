//! A husk: a miner of an earlier crew, dried out and half cased in flowstone.

mod animator;
mod figure;

pub use animator::{Animator, Cue, State};
pub use figure::figure;

pub use crate::rig::{Figure, Joint};
