//! One trip underground: its terms, the changes made to its cave, and how it ends.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::{Edit, generate::Recipe};

pub(super) fn plugin(app: &mut App) {
    app.replicate::<Descent>()
        .replicate::<Tally>()
        .replicate::<Outcome>()
        .replicate::<TerrainEdit>();
}

/// The descent under way. Every peer makes the cave for itself, from the recipe.
#[derive(Component, Clone, Serialize, Deserialize)]
#[component(immutable)]
#[require(Replicated, Tally)]
pub struct Descent {
    pub recipe: Recipe,
    pub difficulty: Difficulty,
}

/// How dangerous the cave is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// No creatures and no damage.
    Peaceful,
    /// The Listener hears less far, and stays away for longer.
    Wary,
    /// The game as it is meant to be played.
    #[default]
    Normal,
    /// The Listener hears farther, and its first catch kills.
    Merciless,
}

/// What has happened so far, on the [`Descent`] entity.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub seconds: f32,
    pub digs: u32,
    pub hunts: u32,
    pub catches: u32,
}

/// Joins the [`Descent`] entity when the descent is over.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Outcome {
    /// Someone rode up with the full set of stones.
    Escaped,
    /// Someone rode up with fewer.
    Retreated,
    /// Nobody is left alive.
    Lost,
}

/// One change to the cave, on an entity of its own because spawns arrive reliably and whole.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[component(immutable)]
#[require(Replicated)]
pub struct TerrainEdit {
    /// Edits do not commute, so every peer applies them in this order, from zero.
    pub sequence: u32,
    pub edit: Edit,
}
