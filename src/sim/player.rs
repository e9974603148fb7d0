//! The crew: each player does what its owner asks, as far as the rules allow.

mod controls;
mod hands;
mod health;
mod movement;
mod pick;
mod voice;

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use underhush_cave::walk::Body;

use self::controls::Controls;
pub use self::{
    controls::Owner,
    hands::{Hands, Target},
};
pub(super) use self::{
    health::Wound,
    movement::{Stride, gait},
};
use super::{Cave, CaveState, Tick, descent::Crew, is_host, lift};
use crate::protocol::{Assigned, Motion, Player};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((controls::plugin, health::plugin))
        .add_systems(OnEnter(CaveState::Ready), spawn.run_if(is_host))
        .add_systems(
            FixedUpdate,
            (
                movement::walk,
                pick::start_swings,
                pick::land_blows,
                pick::place_clay,
                hands::handle,
                hands::switch_lamps,
                voice::call,
            )
                .chain()
                .in_set(Tick::Crew),
        );
}

fn spawn(cave: Res<Cave>, crew: Single<&Crew>, mut commands: Commands) {
    const HUDDLE: f32 = 0.7;

    let cage = lift::head(&cave);
    for (seat, &client) in crew.iter().enumerate() {
        let around = Quat::from_rotation_y(TAU * seat as f32 / crew.len() as f32);
        let body = Body::at(cage * (around * Vec3::Z * HUDDLE));
        let player = commands
            .spawn((
                Player,
                Owner(client),
                Controls::facing(cave.lift_facing),
                Motion(body),
                Stride::default(),
                voice::Breath::default(),
                cage.with_translation(body.eye()),
                DespawnOnExit(CaveState::Ready),
            ))
            .id();
        commands.server_trigger(ToClients {
            targets: SendTargets::Single(client),
            message: Assigned { player },
        });
    }
}
