//! Reads each replication message before bevy_replicon does.
//!
//! That crate trusts its server: a wrong length, or a component that is unknown or comes twice, makes
//! it panic, and it holds any number of mutations for a tick that never comes. The layout here is
//! that of its `client.rs`.

use bevy::prelude::*;
use bevy_replicon::{
    bytes::Bytes,
    client::ServerUpdateTick,
    postcard_utils,
    prelude::*,
    shared::{backend::channels::ServerChannel, replication::registry::FnsId},
};
use serde::de::DeserializeOwned;

use crate::protocol::{Inspectors, Nonsense};

const DESPAWNS: u8 = 1 << 2;
const REMOVALS: u8 = 1 << 3;
const CHANGES: u8 = 1 << 4;
/// The one flag of a message on the other channel.
const MUTATIONS: u8 = 1 << 2;

const MALFORMED: Nonsense = Nonsense(ShortName("message"));

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        screen
            .after(ClientSystems::ReceivePackets)
            .before(ClientSystems::Receive),
    );
}

fn screen(
    inspectors: Res<Inspectors>,
    applied: Res<ServerUpdateTick>,
    mut messages: ResMut<ClientMessages>,
    mut storage: ResMut<ReplicationStorage>,
) {
    let mut latest = **applied;
    let updates = sift(&mut messages, ServerChannel::Updates, |message| {
        latest = update(message, &inspectors)?;
        Ok(true)
    });
    // One that has outrun its update counts as lost, so the host sends it again.
    let mutations = sift(&mut messages, ServerChannel::Mutations, |message| {
        Ok(mutation(message, &inspectors)?.is_older_or_eq(latest))
    });
    if let Err(nonsense) = updates.and(mutations) {
        storage.global.insert(nonsense);
    }
}

/// Leaves on a channel those that `keep` wants, up to the first that it refuses.
fn sift(
    messages: &mut ClientMessages,
    channel: ServerChannel,
    mut keep: impl FnMut(&mut Bytes) -> Result<bool, Nonsense>,
) -> Result<(), Nonsense> {
    let channel = usize::from(channel);
    for message in messages.drain_received(channel).collect::<Vec<_>>() {
        if keep(&mut message.clone())? {
            messages.insert_received(channel, message);
        }
    }
    Ok(())
}

/// It returns the update's tick.
fn update(message: &mut Bytes, inspectors: &Inspectors) -> Result<RepliconTick, Nonsense> {
    let (mut flags, tick): (u8, _) = read(message)?;
    if flags & !(DESPAWNS | REMOVALS | CHANGES) != 0 {
        return Err(MALFORMED);
    }
    for list in [DESPAWNS, REMOVALS, CHANGES] {
        if flags & list == 0 {
            continue;
        }
        flags &= !list;
        let mut item = |message: &mut Bytes| match list {
            DESPAWNS => entity(message),
            REMOVALS => components(message, inspectors, Values::Absent),
            _ => components(message, inspectors, Values::Present),
        };
        // The last list has no count, and runs to the end.
        if flags == 0 {
            to_the_end(message, &mut item)?;
        } else {
            (0..read::<usize>(message)?).try_for_each(|_| item(message))?;
        }
    }
    Ok(tick)
}

/// It returns the tick of the update that must come first.
fn mutation(message: &mut Bytes, inspectors: &Inspectors) -> Result<RepliconTick, Nonsense> {
    let (flags, _index, after, _tick): (u8, [u8; 2], _, RepliconTick) = read(message)?;
    if flags != MUTATIONS {
        return Err(MALFORMED);
    }
    to_the_end(message, |message| {
        components(message, inspectors, Values::Present)
    })?;
    Ok(after)
}

#[derive(Clone, Copy)]
enum Values {
    Absent,
    Present,
}

fn components(
    message: &mut Bytes,
    inspectors: &Inspectors,
    values: Values,
) -> Result<(), Nonsense> {
    entity(message)?;
    let length = read(message)?;
    if length > message.len() {
        return Err(MALFORMED);
    }
    let mut seen = Vec::new();
    to_the_end(&mut message.split_to(length), |list| {
        let number: FnsId = read(list)?;
        let inspect = inspectors.get(&number).filter(|_| !seen.contains(&number));
        let inspect = inspect.ok_or(MALFORMED)?;
        seen.push(number);
        match values {
            Values::Absent => Ok(()),
            Values::Present => inspect(list),
        }
    })
}

fn to_the_end(
    bytes: &mut Bytes,
    mut item: impl FnMut(&mut Bytes) -> Result<(), Nonsense>,
) -> Result<(), Nonsense> {
    while !bytes.is_empty() {
        item(bytes)?;
    }
    Ok(())
}

fn entity(bytes: &mut Bytes) -> Result<(), Nonsense> {
    postcard_utils::entity_from_buf(bytes).map_or(Err(MALFORMED), |_| Ok(()))
}

fn read<T: DeserializeOwned>(bytes: &mut Bytes) -> Result<T, Nonsense> {
    postcard_utils::from_buf(bytes).map_err(|_| MALFORMED)
}
