//! What can be moved or taken in a ruin. The rest of it comes from the recipe.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::{ruins::OPENING, walk::Obstacle};

use super::{Checked, InCave};

pub(super) fn plugin(app: &mut App) {
    app.replicate_any::<Door>()
        .replicate_any::<Relic>()
        .replicate_any::<Loot>();
}

/// Its `Transform` is the middle of its sill, and looks the way that its leaves swing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(InCave, Transform)]
pub struct Door {
    /// Which of the ruin's doorways it hangs in.
    pub(crate) doorway: u16,
    pub open: bool,
}

impl Door {
    const THICKNESS: f32 = 0.15;

    /// What a door at `sill` fills when it is shut.
    pub(crate) fn leaves(sill: &Transform) -> Obstacle {
        let corner = vec3(OPENING.x, 0.0, Self::THICKNESS) / 2.0;
        Obstacle::between(*sill * -corner, *sill * corner.with_y(OPENING.y))
    }
}

/// Something that the builders left behind. Its `Transform` is where it stands.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[component(immutable)]
#[require(InCave, Transform)]
pub struct Relic {
    /// Picks its shape.
    pub(crate) variant: u32,
}

/// On a player, how many relics are in their pack.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, Serialize, Deserialize)]
pub struct Loot(pub u8);
