//! Sends a guest the chunks in which its cave differs, at a pace that a home line can take.

use std::{collections::VecDeque, sync::OnceLock};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_replicon::{prelude::*, shared::backend::connected_client::NetworkId};
use bevy_replicon_renet::{RenetServer, renet::ConnectionConfig};
use underhush_cave::transfer::{Fingerprint, TransferError};

use super::{
    Desk,
    admission::Dismiss,
    seats::{Guest, to},
};
use crate::{
    net::{beat::on_beat, transport},
    protocol::{CaveMade, Delivery, Farewell, HasCave, Part, Trip},
    sim::{CaveState, Generated, Surface, Terrain},
};

const BYTES_PER_BEAT: usize = 16_000;
/// No more is sent while this much is unacknowledged, so a slow line sets the pace itself.
const WINDOW_BYTES: usize = 160_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start_afresh).add_systems(
        PreUpdate,
        (
            note_requests,
            (pack, pack_land, ship.run_if(on_beat)).run_if(in_state(CaveState::Ready)),
        )
            .chain()
            .in_set(Desk::Business),
    );
}

/// On a connection. Each gets one in a trip.
#[derive(Component)]
pub(super) enum Shipment {
    Requested(Option<Fingerprint>),
    Packing(Task<Result<VecDeque<Part>, TransferError>>),
    Sending(VecDeque<Part>),
    Sent,
}

fn start_afresh(_: On<Add, Trip>, guests: Query<Entity, With<Guest>>, mut commands: Commands) {
    for guest in &guests {
        commands.entity(guest).remove::<(Shipment, HasCave)>();
    }
}

fn note_requests(
    trips: Query<&Trip, With<Replicated>>,
    guests: Query<(), (With<Guest>, Without<Shipment>)>,
    mut made: ResMut<Messages<FromClient<CaveMade>>>,
    mut commands: Commands,
) {
    for FromClient { client_id, message } in made.drain() {
        if let Some(connection) = client_id.entity().filter(|&entity| guests.contains(entity))
            && trips.iter().any(|trip| *trip == message.trip)
        {
            commands
                .entity(connection)
                .insert(Shipment::Requested(message.fingerprint));
        }
    }
}

fn pack(
    terrain: Res<Terrain>,
    generated: Single<&Generated>,
    mut shipments: Query<(Entity, &mut Shipment), With<Guest>>,
    mut commands: Commands,
) {
    for (connection, mut shipment) in &mut shipments {
        match &mut *shipment {
            Shipment::Requested(None) => {
                let why = Farewell::Cave;
                commands.trigger(Dismiss { connection, why });
            }
            Shipment::Requested(Some(theirs)) => {
                let (dug, edits) = (terrain.field.clone(), terrain.edits);
                let (undug, theirs) = (generated.field.clone(), theirs.clone());
                *shipment = Shipment::Packing(AsyncComputeTaskPool::get().spawn(async move {
                    let chunks = dug.parcels(&undug, &theirs)?.into_iter().map(Part::Chunk);
                    let digest = dug.fingerprint().digest();
                    Ok(chunks.chain([Part::End { edits, digest }]).collect())
                }));
            }
            Shipment::Packing(task) => match check_ready(task) {
                Some(Ok(parts)) => *shipment = Shipment::Sending(parts),
                Some(Err(_)) => {
                    let why = Farewell::Cave;
                    commands.trigger(Dismiss { connection, why });
                }
                None => {}
            },
            Shipment::Sending(_) | Shipment::Sent => {}
        }
    }
}

fn pack_land(
    terrain: Res<Terrain>,
    surface: If<Res<Surface>>,
    mut shipments: Query<&mut Shipment, With<Guest>>,
) {
    for mut shipment in &mut shipments {
        if let (Shipment::Requested(_), Some(store)) = (&*shipment, surface.store()) {
            let (patches, edits) = (store.chunks().cloned().map(Part::Patch), terrain.edits);
            *shipment = Shipment::Sending(patches.chain([Part::Patched { edits }]).collect());
        }
    }
}

fn ship(
    server: Res<RenetServer>,
    channels: Res<RepliconChannels>,
    trip: Single<&Trip>,
    mut shipments: Query<(Entity, &NetworkId, &mut Shipment), With<Guest>>,
    mut deliveries: MessageWriter<ToClients<Delivery>>,
    config: Local<OnceLock<ConnectionConfig>>,
) {
    let channels = &config
        .get_or_init(|| transport::config(&channels))
        .server_channels_config;
    for (connection, id, mut shipment) in &mut shipments {
        let Shipment::Sending(parts) = &mut *shipment else {
            continue;
        };
        let unacknowledged: usize = channels
            .iter()
            .map(|channel| {
                let room = server.channel_available_memory(id.get(), channel.channel_id);
                channel.max_memory_usage_bytes - room
            })
            .sum();
        let mut budget = WINDOW_BYTES
            .saturating_sub(unacknowledged)
            .min(BYTES_PER_BEAT);
        while let Some(part) = parts.pop_front_if(|_| budget > 0) {
            budget = budget.saturating_sub(match &part {
                Part::Chunk(parcel) => parcel.bytes(),
                Part::Patch(chunk) => chunk.bytes(),
                Part::End { .. } | Part::Patched { .. } => 0,
            });
            deliveries.write(to(connection, Delivery { trip: **trip, part }));
        }
        if parts.is_empty() {
            *shipment = Shipment::Sent;
        }
    }
}
