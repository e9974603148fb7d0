//! The host makes each edit, and publishes it in order.

use bevy::prelude::*;
use bevy_replicon::{prelude::*, server::server_tick::ServerTick};
use underhush_cave::{Edit, Field};
use underhush_land::Land;

use super::{Terrain, TerrainChanged};
use crate::{
    protocol::{TerrainEdit, Trip},
    sim::{Surface, Tick, is_host},
};

pub(super) fn plugin(app: &mut App) {
    let sent = resource_changed::<ServerTick>.or_else(in_state(ServerState::Stopped));
    app.add_message::<Reshape>()
        .add_systems(FixedUpdate, commit.in_set(Tick::Rock))
        .add_systems(
            PostUpdate,
            retire
                .after(ServerSystems::Send)
                .run_if(is_host.and_then(sent)),
        );
}

/// Asks for the rock to be changed. The host does it, and a guest only foresees it.
#[derive(Message, Clone, Copy)]
pub struct Reshape(pub Edit);

// It drains, since it runs both after each command and once a tick.
pub(in crate::sim) fn commit(
    trip: Single<&Trip>,
    mut wanted: ResMut<Messages<Reshape>>,
    mut terrain: ResMut<Terrain>,
    mut surface: Option<ResMut<Surface>>,
    mut changes: MessageWriter<TerrainChanged>,
    mut commands: Commands,
) {
    for Reshape(edit) in wanted.drain() {
        let change = match &mut surface {
            Some(surface) if surface.spares(&edit) || !Land::allows(&edit) => continue,
            Some(surface) => surface.apply(&mut terrain.field, &edit),
            None => Some(terrain.field.apply(&edit)),
        };
        commands.spawn(TerrainEdit {
            trip: **trip,
            sequence: terrain.edits,
            edit,
        });
        terrain.edits += 1;
        if surface.is_none() {
            audit(**trip, terrain.edits, &terrain.field);
        }
        changes.write_batch(change.map(TerrainChanged));
    }
}

/// With `RUST_LOG=audit=debug`, every peer logs its cave at the same edits, so that logs can be compared.
pub(crate) fn audit(trip: Trip, edits: u32, field: &Field) {
    if edits.is_multiple_of(64) {
        debug!(target: "audit", "cave {}.{edits} is {:x}", trip.0, field.fingerprint().digest());
    }
}

/// Everyone who is here has been sent these, and whoever comes later is sent chunks.
fn retire(edits: Query<Entity, With<TerrainEdit>>, mut commands: Commands) {
    for edit in &edits {
        commands.entity(edit).despawn();
    }
}
