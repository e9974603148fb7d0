//! The surface, where a crew is between descents.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Checked, LONGEST_SHARED_SEED, Sane, Tally, Trip};

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Camp>(ReplicationMode::Once);
}

/// Takes the place of a [`Descent`](super::Descent). Every peer makes the land for itself.
#[derive(Component, Clone, Serialize, Deserialize)]
#[component(immutable)]
#[require(Tally, Trip)]
pub struct Camp {
    pub(crate) seed: String,
}

impl Sane for Camp {
    fn is_sane(&self) -> bool {
        self.seed.len() <= LONGEST_SHARED_SEED
    }
}
