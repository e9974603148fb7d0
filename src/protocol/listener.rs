//! What can be seen and heard of the creature. Its mind stays on the host.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Checked, InCave, Sane, Stance};

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Listener>(ReplicationMode::OnChange);
}

/// The thing that hunts the crew. Its `Transform` is at its feet.
#[derive(Component, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[require(InCave, Transform, Stance)]
pub struct Listener {
    pub mood: Mood,
    /// The point that its head is turned to.
    pub attention: Option<Vec3>,
}

impl Sane for Listener {
    fn is_sane(&self) -> bool {
        self.attention.is_sane()
    }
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
