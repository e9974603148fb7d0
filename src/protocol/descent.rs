//! One trip underground: its terms, the changes made to its cave, and how it ends.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::{Edit, generate::Recipe};
use underhush_land::Land;

use super::{Checked, Sane};

/// The most bytes in the seed of a game that others can join.
pub(crate) const LONGEST_SHARED_SEED: usize = 256;

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Descent>(ReplicationMode::Once)
        .replicate_checked::<Tally>(ReplicationMode::OnChange)
        .replicate_checked::<TerrainEdit>(ReplicationMode::Once)
        .replicate_any::<Trip>()
        .replicate_any::<Outcome>()
        .add_visibility_filter::<InCave>();
}

/// The descent under way. Every peer makes the cave for itself, from the recipe.
#[derive(Component, Clone, Serialize, Deserialize)]
#[component(immutable)]
#[require(Tally, Trip)]
pub struct Descent {
    pub recipe: Recipe,
    pub difficulty: Difficulty,
}

impl Descent {
    /// The level below the last depth.
    pub const NEST: u8 = Recipe::MAX_DEPTH + 1;

    pub fn to(level: u8, seed: String, difficulty: Difficulty) -> Self {
        let recipe = match level {
            Self::NEST => Recipe::nest(seed),
            depth => Recipe::new(seed, depth),
        };
        Self { recipe, difficulty }
    }

    /// Its depth, or [`Self::NEST`].
    pub(crate) fn level(&self) -> u8 {
        self.recipe.depth + u8::from(self.recipe.nest)
    }

    /// The nest, if the cage goes on down to it after this `outcome`.
    pub(crate) fn sequel(&self, outcome: Outcome) -> Option<Self> {
        let goes_on = outcome == Outcome::Escaped && self.level() == Recipe::MAX_DEPTH;
        goes_on.then(|| Self::to(Self::NEST, self.recipe.seed.clone(), self.difficulty))
    }
}

impl Sane for Descent {
    // A recipe may be far larger than a game's, and would then take all of a guest's memory.
    fn is_sane(&self) -> bool {
        let recipe = &self.recipe;
        recipe.check().is_ok()
            && recipe.size.cmple(Recipe::DEFAULT_SIZE).all()
            && recipe.seed.len() <= LONGEST_SHARED_SEED
    }
}

/// On the [`Descent`] or [`Camp`](super::Camp) entity, its number. A late message about an earlier one is known by it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Trip(pub u32);

/// On a [`Descent`] that nobody makes: its cave is the backdrop of the title, and is not shared.
#[derive(Component)]
pub(crate) struct Scenery;

/// A thing in the cave. A guest is told of it only once it has the cave to put it in.
#[derive(Component, Default)]
#[component(immutable)]
#[require(Replicated)]
pub(crate) struct InCave;

/// On the host, a connection whose guest holds the cave.
#[derive(Component)]
#[component(immutable)]
pub(crate) struct HasCave;

impl VisibilityFilter for InCave {
    type ClientComponent = HasCave;
    type Scope = Entity;

    fn is_visible(&self, _: Entity, has_cave: Option<&HasCave>) -> bool {
        has_cave.is_some()
    }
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
    /// The Listener hears farther, and keeps no larder.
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

impl Sane for Tally {
    fn is_sane(&self) -> bool {
        (0.0..f32::INFINITY).contains(&self.seconds)
    }
}

/// Joins the [`Descent`] entity when the descent is over.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Outcome {
    /// Someone rode up with the full set of stones, or from a nest whose roof has fallen.
    Escaped,
    /// Someone rode up with fewer.
    Retreated,
    /// Nobody is free, or can get free.
    Lost,
}

/// One change to the cave, on an entity of its own because spawns arrive reliably and whole.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[component(immutable)]
#[require(Replicated)]
pub(crate) struct TerrainEdit {
    pub trip: Trip,
    /// Edits do not commute, so every peer applies them in this order, from zero.
    pub sequence: u32,
    pub edit: Edit,
}

impl Sane for TerrainEdit {
    fn is_sane(&self) -> bool {
        self.edit.is_sane() || Land::allows(&self.edit)
    }
}
