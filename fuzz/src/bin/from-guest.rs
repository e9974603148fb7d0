//! A seated guest sends the host any message, which then plays a tick.

#![no_main]

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use libfuzzer_sys::fuzz_target;
use underhush_fuzz::{pair::Pair, seed};

fuzz_target!(init: Pair::rehearse(record), |input: &[u8]| Pair::feed(input, |_| {}, send));

fn send(pair: &mut Pair, channel: u8, message: &[u8]) {
    let world = pair.host.world_mut();
    let channels = world.resource::<RepliconChannels>().client_channels();
    let channel = usize::from(channel) % channels.len();
    let mut connections = world.query_filtered::<Entity, With<ConnectedClient>>();
    if let Ok(guest) = connections.single(world) {
        let mut received = world.resource_mut::<ServerMessages>();
        received.insert_received(guest, channel, message.to_vec());
    }
    // Often enough to keep the line open.
    if pair.inputs.is_multiple_of(4) {
        pair.guest.update();
    }
    pair.host.update();
}

fn record(app: &mut App) {
    let keep = |messages: Res<ClientMessages>| {
        for (channel, message) in messages.iter_sent() {
            seed(&[&[channel as u8], &message[..]].concat());
        }
    };
    app.add_systems(
        PostUpdate,
        keep.after(ClientSystems::Send)
            .before(ClientSystems::SendPackets),
    );
}
