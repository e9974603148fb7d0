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
    protocol::{CaveMade, Delivery, Descent, Farewell, HasCave, Part, Trip},
    sim::{CaveState, Generated, Terrain},
};

const BYTES_PER_BEAT: usize = 16_000;
/// No more is sent while this much is unacknowledged, so a slow line sets the pace itself.
const WINDOW_BYTES: usize = 160_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start_afresh).add_systems(
        PreUpdate,
        (
            note_requests,
            (pack, ship.run_if(on_beat)).run_if(in_state(CaveState::Ready)),
        )
            .chain()
            .in_set(Desk::Business),
    );
}

/// On a connection. Each gets one in a descent.
#[derive(Component)]
pub(super) enum Shipment {
    Requested(Fingerprint),
    Packing(Task<Result<VecDeque<Part>, TransferError>>),
    Sending(VecDeque<Part>),
    Sent,
}

fn start_afresh(_: On<Add, Descent>, guests: Query<Entity, With<Guest>>, mut commands: Commands) {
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
            Shipment::Requested(theirs) => {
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
            if let Part::Chunk(parcel) = &part {
                budget = budget.saturating_sub(parcel.bytes());
            }
            deliveries.write(to(connection, Delivery { trip: **trip, part }));
        }
        if parts.is_empty() {
            *shipment = Shipment::Sent;
        }
    }
}
