//! Someone bound works loose by well-timed heaves, if nobody is left to come or the wall is open.

use std::f32::consts::TAU;

use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::Field;

use super::{Recover, air::Airless};
use crate::{
    protocol::{Free, Helpless, Noise, Order, Player, Slack, Sound, StaleAir, Strain},
    sim::{Tick, Tuning, is_host},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(loosen.run_if(is_host))
        .add_systems(FixedUpdate, allow.in_set(Tick::Verdict));
}

/// The air just beyond the wall that someone was put in through, which is the thinnest.
pub(crate) fn way_out(field: &Field, feet: Vec3) -> Option<Vec3> {
    const WAYS: u8 = 16;
    const THICKEST_WALL: f32 = 4.0;
    const A_PACE: f32 = 0.6;

    let middle = feet + Vec3::Y * 0.9;
    let exits = (0..WAYS).filter_map(|way| {
        let way = Quat::from_rotation_y(TAU * f32::from(way) / f32::from(WAYS)) * Vec3::X;
        let wall = field.raycast(middle, way, THICKEST_WALL)?.point;
        let metres = field.air_beyond(wall, way, THICKEST_WALL)?;
        Some(wall + way * (metres + A_PACE))
    });
    exits.min_by_key(|exit| FloatOrd(exit.distance(middle)))
}

#[derive(EntityEvent)]
struct Heave {
    #[event_target]
    player: Entity,
    well_timed: bool,
}

fn allow(
    free: Query<(), (With<Player>, Free)>,
    helpless: Query<(Entity, &Helpless, Option<&Airless>), Without<Slack>>,
    mut commands: Commands,
) {
    for (player, _, airless) in helpless
        .iter()
        .filter(|(_, how, _)| **how == Helpless::Bound)
    {
        if free.is_empty() || airless.is_none() {
            commands.entity(player).insert(Slack::default());
        }
    }
}

// Timed by the player's own commands, so that a slow line does not spoil a heave.
pub(super) fn strain(
    time: Res<Time>,
    tuning: Res<Tuning>,
    mut players: Query<(Entity, &Player, &Order, &Transform, &mut Strain), With<Slack>>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    for (entity, player, command, eye, mut strain) in &mut players {
        if command.intent().dig {
            strain.0 =
                (strain.0 + time.delta_secs() / tuning.player.heave_seconds).min(Strain::MOST);
        } else if strain.0 > 0.0 {
            let well_timed = Strain::TELLING.contains(&std::mem::take(&mut strain.0));
            let sound = if well_timed {
                Sound::Struggle
            } else {
                Sound::Plea
            };
            noises.write(Noise::at(eye.translation, sound).by(player.seat));
            commands.trigger(Heave {
                player: entity,
                well_timed,
            });
        }
    }
}

fn loosen(
    heave: On<Heave>,
    mut players: Query<(&mut Slack, Option<&mut Airless>)>,
    mut commands: Commands,
) -> Result {
    let (mut slack, airless) = players.get_mut(heave.player)?;
    slack.0 = slack
        .0
        .saturating_add_signed(if heave.well_timed { 1 } else { -1 });
    if slack.0 >= Slack::FREE {
        // They have a wall to dig through yet.
        if let Some(mut airless) = airless {
            airless.0 = 0;
        }
        commands.entity(heave.player).remove::<StaleAir>();
        commands.trigger(Recover {
            player: heave.player,
        });
    }
    Ok(())
}
