//! Where the crew has made a sound. Each peer draws the echo map from these.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Checked, InCave, Sane};

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Sounded>(ReplicationMode::Once);
}

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[component(immutable)]
#[require(InCave)]
pub struct Sounded {
    pub at: Vec3,
    /// Otherwise it was a knock.
    pub is_call: bool,
}

impl Sounded {
    /// An echo has to come back, so it tells of half the way that the sound carries.
    pub(crate) fn reach(self) -> f32 {
        if self.is_call { 30.0 } else { 12.5 }
    }
}

impl Sane for Sounded {
    fn is_sane(&self) -> bool {
        self.at.is_sane()
    }
}
