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
        Audible, Clay, HasCave, Lamp, MOST_POSES, Motion, Mover, Player, Pose, Predicted, Receipt,
        Sealed, Snapshot, Stance, TICK_HZ, Trip,
    },
    sim::{Cages, CaveState, Terrain},
};

/// A thing that has come to rest is sent this many times more, so that one of them is sure to arrive.
const BEATS_AT_REST: u8 = 20;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Mover, Rest>()
        .add_systems(
            PostUpdate,
            (
                pass_on_noises,
                (note_rest, send_snapshots).chain().run_if(on_beat),
            )
                .before(ServerSystems::Send)
                .run_if(resource_exists::<Hosting>.and_then(in_state(CaveState::Ready))),
        );
}

/// Where something was at the last beat, and for how many it has stayed there.
#[derive(Component, Default)]
struct Rest(Transform, u8);

fn note_rest(mut movers: Query<(&Transform, &mut Rest), Without<Player>>) {
    for (pose, mut rest) in &mut movers {
        let is_still = pose.translation.distance(rest.0.translation) < 0.002
            && pose.rotation.abs_diff_eq(rest.0.rotation, 0.005);
        *rest = if is_still {
            Rest(rest.0, rest.1.saturating_add(1))
        } else {
            Rest(*pose, 0)
        };
    }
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
    cages: Cages,
    guests: Query<(Entity, &Guest), With<HasCave>>,
    movers: Query<(&Mover, &Transform, Option<&Stance>, &Rest), Without<Sealed>>,
    players: Query<(&Inbox, &Motion, &Clay, &Lamp)>,
    mut snapshots: MessageWriter<ToClients<Snapshot>>,
) {
    let mut moving: Vec<_> = movers
        .iter()
        .filter(|(.., rest)| rest.1 < BEATS_AT_REST)
        .map(|(&mover, transform, stance, _)| (mover, Pose::new(transform, stance.copied())))
        .collect();
    moving.sort_by_key(|(mover, _)| matches!(mover, Mover::Other(_)));
    moving.truncate(MOST_POSES);

    for (connection, guest) in &guests {
        let poses = moving
            .iter()
            .copied()
            .filter(|(mover, _)| *mover != Mover::Player(guest.seat));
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
                state: Predicted::of(body, clay, lamp, &cages.nearest(body.feet)),
            }),
        };
        snapshots.write(to(connection, snapshot));
    }
}
