//! What a crew has won, from one descent to the next.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::generate::Recipe;

use super::{Cages, is_host};
use crate::protocol::{Dead, Descent, Difficulty, Loot, Ore, Outcome, Scenery};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Campaign>()
        .add_observer(follow.run_if(is_host))
        .add_observer(settle.run_if(is_host));
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    /// Guests know a host by this, so a save finds the same crew again.
    pub(crate) id: u64,
    /// The deepest descent that is open.
    pub depth: u8,
    /// Of the latest descent.
    pub difficulty: Difficulty,
    /// In kilograms.
    pub ore: u32,
    pub relics: u32,
}

impl Default for Campaign {
    fn default() -> Self {
        Self {
            id: rand::random(),
            depth: 1,
            difficulty: default(),
            ore: 0,
            relics: 0,
        }
    }
}

impl Campaign {
    pub fn has_won_anything(&self) -> bool {
        self.depth > 1 || self.ore > 0 || self.relics > 0
    }

    /// Its next descent, in the cave of `seed`.
    pub fn descent(&self, seed: String) -> Descent {
        Descent {
            recipe: Recipe::new(seed, self.depth),
            difficulty: self.difficulty,
        }
    }
}

fn follow(
    add: On<Add, Descent>,
    descents: Query<&Descent, Without<Scenery>>,
    mut campaign: ResMut<Campaign>,
) {
    if let Ok(descent) = descents.get(add.entity) {
        campaign.depth = campaign.depth.max(descent.recipe.depth);
        campaign.difficulty = descent.difficulty;
    }
}

/// Whoever is left behind loses what they carried.
fn settle(
    _: On<Add, Outcome>,
    descent: Single<(&Descent, &Outcome)>,
    cages: Cages,
    crew: Query<(&Ore, &Loot, &Transform), Without<Dead>>,
    mut campaign: ResMut<Campaign>,
) {
    let (descent, &outcome) = *descent;
    if outcome == Outcome::Lost {
        return;
    }
    for (ore, relics, _) in crew.iter().filter(|(.., eye)| cages.hold(eye.translation)) {
        campaign.ore = campaign.ore.saturating_add(ore.kilograms());
        campaign.relics = campaign.relics.saturating_add(u32::from(**relics));
    }
    if outcome == Outcome::Escaped {
        let next = (descent.recipe.depth + 1).min(Recipe::MAX_DEPTH);
        campaign.depth = campaign.depth.max(next);
    }
}
