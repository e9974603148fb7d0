//! Tells each guest where everything is, what came of its commands, and what made a noise.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::{
    Hosting,
    inbox::Inbox,
    seats::{Guest, to},
};
use crate::{
    net::beat::on_beat,
    protocol::{
        Audible, Clay, HasCave, Lamp, Lift, Motion, Mover, Pose, Predicted, Receipt, Sealed,
        Snapshot, Stance, TICK_HZ, Trip,
    },
    sim::{CaveState, Terrain},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (pass_on_noises, send_snapshots.run_if(on_beat))
            .before(ServerSystems::Send)
            .run_if(resource_exists::<Hosting>.and_then(in_state(CaveState::Ready))),
    );
}

fn pass_on_noises(
    guests: Query<(Entity, &Guest), With<HasCave>>,
    mut noises: MessageReader<Audible>,
    mut audible: MessageWriter<ToClients<Audible>>,
) {
    for &noise in noises.read() {
        let others = guests
            .iter()
            .filter(|(_, guest)| noise.by != Some(guest.seat));
        audible.write_batch(others.map(|(connection, _)| to(connection, noise)));
    }
}

fn send_snapshots(
    time: Res<Time<Fixed>>,
    terrain: Res<Terrain>,
    trip: Single<&Trip>,
    cage: Single<&Transform, With<Lift>>,
    guests: Query<(Entity, &Guest), With<HasCave>>,
    movers: Query<(&Mover, &Transform, Option<&Stance>), Without<Sealed>>,
    players: Query<(&Inbox, &Motion, &Clay, &Lamp)>,
    mut snapshots: MessageWriter<ToClients<Snapshot>>,
) {
    for (connection, guest) in &guests {
        let poses = movers
            .iter()
            .filter(|(mover, ..)| **mover != Mover::Player(guest.seat))
            .map(|(&mover, transform, stance)| (mover, Pose::new(transform, stance.copied())));
        let own = players
            .iter()
            .find(|(inbox, ..)| inbox.connection == connection);
        let snapshot = Snapshot {
            trip: **trip,
            tick: (time.elapsed_secs_f64() * TICK_HZ).round() as u32,
            poses: poses.collect(),
            own: own.map(|(inbox, body, clay, lamp)| Receipt {
                commands: inbox.dealt_with(),
                edits: terrain.edits,
                state: Predicted::of(body, clay, lamp, &cage),
            }),
        };
        snapshots.write(to(connection, snapshot));
    }
}
