//! The crew: a miner's body, and how it follows a player.

pub(crate) mod animator;
mod bones;
mod dye;
pub(crate) mod figure;
pub(crate) mod form;
pub(crate) mod skeleton;

pub use animator::{Animator, Cue, Pose};
pub use dye::{SEATS, colour, dyed};
pub use figure::figure;

pub use crate::rig::{Figure, Joint};
