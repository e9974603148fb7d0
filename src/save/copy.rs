//! A guest keeps a copy of the crew's campaign, which they can play or host themselves.

use bevy::prelude::*;

use super::{SaveFault, Saves, kept, open};
use crate::{net::Visit, protocol::Campaign, sim::Diggings};

/// An earlier copy is looked for among this many of the newest saves.
const MOST_SEARCHED: usize = 32;

pub(super) fn plugin(app: &mut App) {
    let is_due = |campaign: Res<Campaign>, tried: Option<Res<Tried>>| {
        campaign.is_copy && campaign.land.is_some() && tried.is_none()
    };
    app.add_systems(
        Update,
        (
            begin.run_if(
                resource_exists::<Saves>
                    .and_then(resource_exists::<Visit>)
                    .and_then(is_due),
            ),
            (|mut commands: Commands| commands.remove_resource::<Tried>())
                .run_if(resource_removed::<Visit>),
        ),
    );
}

/// Once is enough for each visit, whatever came of it.
#[derive(Resource)]
struct Tried;

/// A copy that has since been played here is this machine's own, and is never written over.
fn begin(world: &mut World) {
    world.insert_resource(Tried);
    let (campaign, saves) = (
        world.resource::<Campaign>().clone(),
        world.resource::<Saves>(),
    );
    let earlier = saves.newest(MOST_SEARCHED).into_iter().find(|entry| {
        let theirs = entry.summary.as_ref().map(|summary| &summary.campaign);
        theirs.is_ok_and(|theirs| theirs.is_copy && theirs.id == campaign.id)
    });
    let hint = campaign.land.as_deref().unwrap_or_default();
    let name = earlier.map_or_else(|| saves.unused(hint), |entry| entry.name);
    if kept(world).is_some() {
        return;
    }

    let seen = world.resource::<Diggings>().clone();
    if let Err(refusal) = open(world, &name) {
        world.write_message(SaveFault(format!(
            "No copy of this campaign is being kept: {refusal}"
        )));
    }
    world.insert_resource(campaign);
    if seen.chunks().len() > 0 {
        world.insert_resource(seen);
    }
}
