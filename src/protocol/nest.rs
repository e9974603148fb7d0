//! The pillars that hold up the roof of the nest.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Checked, InCave};

pub(super) fn plugin(app: &mut App) {
    app.replicate_any::<Mainstay>();
}

/// One of the pillars that bear the roof. Its `Transform` is at its foot.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(InCave, Transform)]
pub struct Mainstay {
    /// Which of the layout's pillars it is.
    pub(crate) pillar: u8,
    pub state: Soundness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Soundness {
    Whole,
    /// It will give way when the Listener comes under it.
    Thin,
    Fallen,
}

impl Mainstay {
    pub(crate) fn has_fallen(&self) -> bool {
        self.state == Soundness::Fallen
    }
}
