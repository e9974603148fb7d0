//! What can be seen and heard of the creature. Its mind stays on the host.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

pub use underhush_listener::Mood;

use super::{Checked, InCave, Sane, Stance};

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Listener>(ReplicationMode::OnChange);
}

/// The thing that hunts the crew. Its `Transform` is at its feet.
#[derive(Component, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[require(InCave, Transform, Stance)]
pub struct Listener {
    pub mood: Mood,
    pub deed: Deed,
    /// The point that its head is turned to.
    pub attention: Option<Vec3>,
}

impl Sane for Listener {
    fn is_sane(&self) -> bool {
        self.attention.is_sane()
            && !matches!(self.deed, Deed::Climbing(wall) if !wall.is_normalized())
    }
}

/// What its body is busy with, whatever its mood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    #[default]
    None,
    /// With the unit vector toward the rock that it holds.
    Climbing(Vec3),
    Burrowing,
    Clicking,
    Staggered,
    Striking,
    Dragging,
}
