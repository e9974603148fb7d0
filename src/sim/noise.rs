//! Passes the cave's noises on to the players.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::Tick;
use crate::protocol::{Audible, Noise};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, broadcast.in_set(Tick::Verdict));
}

fn broadcast(mut noises: MessageReader<Noise>, mut audible: MessageWriter<ToClients<Audible>>) {
    audible.write_batch(noises.read().map(|&noise| ToClients {
        targets: SendTargets::All,
        message: Audible(noise),
    }));
}
