//! What can be seen and heard of the creature. Its mind stays on the host.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.replicate::<Listener>();
}

/// The thing that hunts the crew. Its `Transform` is at its feet.
#[derive(Component, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[require(Replicated, Transform)]
pub struct Listener {
    pub mood: Mood,
    /// The point that its head is turned to.
    pub attention: Option<Vec3>,
}

/// The Listener's states, each with its own pose and voice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Dormant,
    Listening,
    Searching,
    Hunting,
    Withdrawing,
}
