//! The singing stones.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Checked, InCave, Sane};

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Stone>(ReplicationMode::Once)
        .replicate_any::<Sealed>()
        .replicate_any::<Heavy>()
        .replicate_any::<CarriedBy>()
        .replicate_any::<Banked>();
}

/// A stone that the crew needs.
#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[require(InCave, Transform)]
pub struct Stone {
    /// Which of the cave's pockets it comes from. That also picks its shape and its chord.
    pub(crate) pocket: u8,
}

impl Stone {
    pub(crate) const RADIUS: f32 = 0.2;
    const POCKETS: u8 = 5;
}

impl Sane for Stone {
    fn is_sane(&self) -> bool {
        self.pocket < Self::POCKETS
    }
}

/// A stone that nobody has touched yet, hanging in the air of its pocket.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Sealed;

/// A stone that takes two to lift.
#[derive(Component, Clone, Serialize, Deserialize)]
pub(crate) struct Heavy;

/// On a stone, the player who holds it.
#[derive(Component, Serialize, Deserialize)]
#[relationship(relationship_target = Carrying)]
pub struct CarriedBy(#[entities] pub Entity);

/// On a player, the stone that takes both of their hands.
#[derive(Component)]
#[relationship_target(relationship = CarriedBy)]
pub struct Carrying(Entity);

impl Carrying {
    pub(crate) fn stone(&self) -> Entity {
        self.0
    }
}

/// A stone that is safe in the lift's rack.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Banked;
