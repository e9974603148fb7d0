//! The host sends a guest any message, and the guest then plays a tick.

#![no_main]

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::netcode::NetcodeClientTransport;
use libfuzzer_sys::fuzz_target;
use underhush::protocol::Admission;
use underhush_fuzz::{pair::Pair, seed};

/// After bevy_replicon's own two.
const ADMISSION: usize = 2;

fuzz_target!(init: Pair::rehearse(record), |input: &[u8]| Pair::feed(input, make_credulous, send));

/// With no transport it does not leave at the first bad message, and joining again is slow.
fn make_credulous(pair: &mut Pair) {
    // Until the cage has landed.
    (0..900).for_each(|_| pair.tick());
    let discard = |mut messages: ResMut<ClientMessages>| messages.drain_sent().for_each(drop);
    let discard = discard
        .after(ClientSystems::Send)
        .before(ClientSystems::SendPackets);
    let world = pair.guest.add_systems(PostUpdate, discard).world_mut();
    world.remove_resource::<NetcodeClientTransport>();
}

fn send(pair: &mut Pair, channel: u8, message: &[u8]) {
    let world = pair.guest.world_mut();
    let channels = world.resource::<RepliconChannels>().server_channels();
    let channel = usize::from(channel) % channels.len();
    let ends_the_visit = |word| matches!(word, Admission::Build(_) | Admission::Farewell(_));
    if channel == ADMISSION && postcard::from_bytes(message).is_ok_and(ends_the_visit) {
        return;
    }
    let mut received = world.resource_mut::<ClientMessages>();
    received.insert_received(channel, message.to_vec());
    pair.guest.update();
}

fn record(app: &mut App) {
    let keep = |channels: Res<RepliconChannels>, messages: Res<ClientMessages>| {
        for channel in 0..channels.server_channels().len() {
            for message in messages.iter_received(channel) {
                seed(&[&[channel as u8], &message[..]].concat());
            }
        }
    };
    app.add_systems(
        PreUpdate,
        keep.after(ClientSystems::ReceivePackets)
            .before(ClientSystems::Receive),
    );
}
