//! A guest's campaign follows the host's, and it is sent what has been dug round the camp.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use underhush_land::Store;

use super::{
    Hearing, Visit,
    download::{LEAST_BYTES, MOST_BYTES},
};
use crate::{
    net::{Parted, Parting},
    protocol::{Camp, Campaign, CaveMade, Delivery, Ledger, Part, Trip},
    sim::Pitch,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (follow, ask, collect)
            .chain()
            .run_if(resource_exists::<Visit>)
            .in_set(Hearing::Cave),
    );
}

/// On the camp, what has arrived of its diggings.
#[derive(Component, Default)]
struct Patches {
    dug: Store,
    bytes: usize,
}

#[derive(Component)]
struct Asked;

fn follow(mut ledgers: ResMut<Messages<Ledger>>, mut campaign: ResMut<Campaign>) {
    if let Some(Ledger(theirs)) = ledgers.drain().last() {
        *campaign = Campaign {
            is_copy: true,
            ..theirs
        };
    }
}

fn ask(
    visit: Res<Visit>,
    camp: Single<(Entity, &Trip), (With<Camp>, With<Remote>, Without<Asked>)>,
    mut commands: Commands,
) {
    let (camp, &trip) = *camp;
    if visit.is_seated() {
        let fingerprint = None;
        commands.write_message(CaveMade { trip, fingerprint });
        commands.entity(camp).insert((Asked, Patches::default()));
    }
}

fn collect(
    camp: Single<(Entity, &Trip, &mut Patches)>,
    mut deliveries: ResMut<Messages<Delivery>>,
    mut commands: Commands,
) {
    let (camp, &trip, mut patches) = camp.into_inner();
    for delivery in deliveries.drain().filter(|delivery| delivery.trip == trip) {
        match delivery.part {
            Part::Patch(_) if patches.bytes > MOST_BYTES => {
                return commands.trigger(Parted(Parting::Nonsense("too much land".into())));
            }
            Part::Patch(chunk) => {
                patches.bytes += chunk.bytes().max(LEAST_BYTES);
                patches.dug.extend([chunk]);
            }
            Part::Patched { edits } => {
                let dug = std::mem::take(&mut patches.dug);
                commands.entity(camp).remove::<Patches>();
                return commands.trigger(Pitch { camp, dug, edits });
            }
            Part::Chunk(_) | Part::End { .. } => {}
        }
    }
}
