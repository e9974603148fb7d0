//! The Listener: its body, and how that body moves over the rock.

mod animator;
mod figure;
mod skeleton;

pub use animator::{Action, Animator, Cue, Mood};
pub use figure::figure;

pub use crate::rig::{Figure, Joint};
