//! The dead roam as echoes, and can knock, until a stone is banked or the bell is rung.

use bevy::prelude::*;

use super::{
    air::Airless,
    boarding::in_cage,
    health::{Plight, count_down},
};
use crate::{
    protocol::{
        Act, Carrying, Countdown, Dead, Health, Motion, Noise, Order, Player, Sound, StaleAir,
        Swing,
    },
    sim::{Cages, Tuning, stone::Release},
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Dead, Knuckles>()
        .add_observer(kill)
        .add_observer(recall);
}

#[derive(EntityEvent)]
pub(in crate::sim) struct Kill {
    #[event_target]
    pub player: Entity,
    pub cause: Dead,
}

/// Brings every echo back, in the cage with this pose.
#[derive(Event)]
pub(in crate::sim) struct Recall(pub Transform);

/// Seconds until an echo can knock again.
#[derive(Component, Default)]
pub(super) struct Knuckles(f32);

fn kill(
    kill: On<Kill>,
    cages: Cages,
    mut players: Query<(
        &Player,
        &mut Motion,
        &mut Health,
        Option<&Carrying>,
        Has<Airless>,
    )>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) -> Result {
    let (player, mut body, mut health, carrying, shut_in) = players.get_mut(kill.player)?;
    noises.write(Noise::at(body.eye(), Sound::Death));
    if let Some(carrying) = carrying {
        commands.trigger(Release::dropped(carrying));
    }
    // An echo cannot dig.
    if shut_in {
        **body = in_cage(&cages.first(), player.seat);
    }
    *health = default();
    commands
        .entity(kill.player)
        .remove::<(Plight, Swing, Airless, StaleAir)>()
        .insert(kill.cause);
    Ok(())
}

fn recall(
    recall: On<Recall>,
    mut echoes: Query<(Entity, &Player, &mut Motion), With<Dead>>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    for (entity, player, mut body) in &mut echoes {
        **body = in_cage(&recall.0, player.seat);
        noises.write(Noise::at(body.eye(), Sound::Gasp));
        commands
            .entity(entity)
            .remove::<(Dead, Knuckles, Countdown)>();
    }
}

pub(super) fn knock(
    time: Res<Time>,
    tuning: Res<Tuning>,
    mut echoes: Query<(Entity, &Order, &Transform, &mut Knuckles)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    for (echo, command, eye, mut knuckles) in &mut echoes {
        knuckles.0 = (knuckles.0 - time.delta_secs()).max(0.0);
        if command.asks(Act::Knock) && knuckles.0 == 0.0 {
            knuckles.0 = tuning.player.echo_knock_seconds;
            noises.write(Noise::at(eye.translation, Sound::EchoKnock));
        }
        commands.entity(echo).queue(count_down(knuckles.0));
    }
}
