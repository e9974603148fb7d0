//! The lesser threats.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Checked, InCave, Stance};

pub(super) fn plugin(app: &mut App) {
    app.replicate_any::<Husk>().replicate_any::<Roost>();
}

/// What is left of one of an earlier crew, and what it is doing. Its `Transform` is at its feet.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(InCave, Transform, Stance)]
pub enum Husk {
    Slumped,
    Shambling,
    WindingUp,
    Striking,
    Staggered,
    Dead,
}

/// A clutch on a ceiling, which shrieks at lamplight.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[require(InCave, Transform)]
pub enum Roost {
    #[default]
    Asleep,
    Stirring,
    Shrieking,
}
