//! The crew: a miner's body, and how it follows a player.

mod animator;
mod dye;
mod figure;
mod skeleton;

pub use animator::{Animator, Cue};
pub use dye::{SEATS, colour, dyed};
pub use figure::figure;

pub use crate::rig::{Figure, Joint};
