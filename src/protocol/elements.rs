//! What the cave itself does: the flood, and rock that falls.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::loose::Fragment;

use super::{Checked, InCave, Sane};

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Flood>(ReplicationMode::OnChange)
        .replicate_any::<Lungs>()
        .replicate_checked::<Boulder>(ReplicationMode::Once);
}

/// Joins the [`Descent`](super::Descent) entity when the water starts to rise.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Flood {
    /// Since then. Every peer works the level out from this.
    pub seconds: f32,
}

impl Sane for Flood {
    fn is_sane(&self) -> bool {
        (0.0..f32::INFINITY).contains(&self.seconds)
    }
}

/// On a player, the hundredths of a breath that they have left.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lungs(pub u8);

impl Lungs {
    pub const FULL: Self = Self(100);
}

impl Default for Lungs {
    fn default() -> Self {
        Self::FULL
    }
}

/// Rock that has been cut loose, until it comes to rest. Its `Transform` is at its centre of mass.
#[derive(Component, Clone, Deref, Serialize, Deserialize)]
#[component(immutable)]
#[require(InCave, Transform)]
pub struct Boulder(pub Fragment);

impl Sane for Boulder {
    // A fragment is checked as it is decoded.
    fn is_sane(&self) -> bool {
        true
    }
}
