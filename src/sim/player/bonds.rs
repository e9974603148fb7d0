//! Someone bound works loose by well-timed heaves, if nobody is left to come or the wall is open.

use bevy::prelude::*;

use super::{Recover, air::Airless};
use crate::{
    protocol::{Free, Helpless, Noise, Order, Player, Slack, Sound, StaleAir, Strain},
    sim::{Tick, Tuning, is_host},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(loosen.run_if(is_host))
        .add_systems(FixedUpdate, allow.in_set(Tick::Verdict));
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
