//! Players point things out to each other, without a sound.

use bevy::prelude::*;

use crate::{
    protocol::{Act, Free, Order, Ping, Player},
    sim::{Terrain, Tick},
};

const FARTHEST: f32 = 40.0;
const SECONDS: f32 = 8.0;
/// How soon a player may move their mark.
const REST_SECONDS: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, fade.in_set(Tick::Verdict));
}

#[derive(Component, Deref, DerefMut)]
pub(super) struct Shown(Timer);

pub(super) fn point(
    terrain: Res<Terrain>,
    players: Query<(&Player, &Order, &Transform), Free>,
    pings: Query<(Entity, &Ping, &Shown)>,
    mut commands: Commands,
) {
    for (player, command, eye) in &players {
        if !command.asks(Act::Point) {
            continue;
        }
        match pings.iter().find(|(_, ping, _)| ping.by == player.seat) {
            Some((.., shown)) if shown.elapsed_secs() < REST_SECONDS => continue,
            Some((earlier, ..)) => commands.entity(earlier).despawn(),
            None => {}
        }
        let hit = terrain
            .field
            .raycast(eye.translation, *eye.forward(), FARTHEST);
        commands.spawn((
            Ping {
                by: player.seat,
                at: hit.map_or(*eye * (Vec3::NEG_Z * FARTHEST), |hit| hit.point),
            },
            Shown(Timer::from_seconds(SECONDS, TimerMode::Once)),
        ));
    }
}

fn fade(time: Res<Time>, mut pings: Query<(Entity, &mut Shown)>, mut commands: Commands) {
    for (ping, mut shown) in &mut pings {
        if shown.tick(time.delta()).is_finished() {
            commands.entity(ping).despawn();
        }
    }
}
