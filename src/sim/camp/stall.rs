//! The stall sells each tool once, to the whole crew.

use bevy::prelude::*;

use super::Surface;
use crate::{
    protocol::{Campaign, Tool},
    sim::Tuning,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(buy.run_if(resource_exists::<Surface>));
}

/// Triggered on the host. Nothing comes of it unless the crew can pay.
#[derive(Event)]
pub struct Buy(pub Tool);

fn buy(buy: On<Buy>, tuning: Res<Tuning>, mut campaign: ResMut<Campaign>) {
    let price = tuning.price(buy.0).filter(|_| !campaign.owns(buy.0));
    if let Some(price) = price.filter(|price| price.is_met_by(&campaign)) {
        campaign.ore -= price.ore;
        campaign.relics -= price.relics;
        campaign.tools.push(buy.0);
    }
}
