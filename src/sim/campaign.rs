//! Each descent leaves its mark on the campaign, and leads on to the camp or to the nest.

use bevy::prelude::*;

use super::{Cages, Descend, Encamp, descent::Crew, fresh_seed, is_host};
use crate::protocol::{Campaign, Dead, Descent, Loot, Ore, Outcome, Scenery};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow.run_if(is_host))
        .add_observer(settle.run_if(is_host))
        .add_observer(move_on);
}

/// Triggered on the host to leave a descent that is over.
#[derive(Event)]
pub struct MoveOn;

fn follow(
    add: On<Add, Descent>,
    descents: Query<&Descent, Without<Scenery>>,
    mut campaign: ResMut<Campaign>,
) {
    if let Ok(descent) = descents.get(add.entity) {
        campaign.depth = campaign.depth.max(descent.level());
        campaign.bound_for = descent.level();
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
        campaign.is_won |= descent.recipe.nest;
        campaign.bound_for = (descent.level() + 1).min(Descent::NEST);
        campaign.depth = campaign.depth.max(campaign.bound_for);
    }
}

fn move_on(_: On<MoveOn>, over: Single<(&Descent, &Outcome, &Crew)>, mut commands: Commands) {
    let (descent, &outcome, crew) = *over;
    match descent.sequel(outcome) {
        Some(descent) => commands.trigger(Descend {
            descent,
            crew: crew.expected,
            aboard: crew.aboard.clone(),
        }),
        None => commands.trigger(Encamp(fresh_seed())),
    }
}
