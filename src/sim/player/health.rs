//! Wounds take health, rest brings it back, and a player with none is dead until a stone is banked.

use bevy::prelude::*;

use super::boarding::in_cage;
use crate::{
    protocol::{
        Banked, Carrying, Dead, Descent, Difficulty, Health, Lift, Motion, Noise, Player, Sound,
        Swing,
    },
    sim::{Tick, Tuning, is_host, stone::Release},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(wound.run_if(is_host))
        .add_observer(revive.run_if(is_host))
        .add_systems(FixedUpdate, heal.in_set(Tick::Verdict));
}

#[derive(EntityEvent)]
pub(in crate::sim) struct Wound {
    #[event_target]
    pub player: Entity,
    pub harm: f32,
    pub cause: Dead,
}

/// Counts down to when a wounded player starts to heal.
#[derive(Component, Default, Deref, DerefMut)]
pub(super) struct Shaken(Timer);

/// A player who has been caught once. The second time is the last.
#[derive(Component)]
pub(in crate::sim) struct Mauled;

fn wound(
    wound: On<Wound>,
    tuning: Res<Tuning>,
    descent: Single<&Descent>,
    mut players: Query<(&mut Health, &Transform, Option<&Carrying>)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) -> Result {
    if descent.difficulty == Difficulty::Peaceful {
        return Ok(());
    }
    let (mut health, eye, carrying) = players.get_mut(wound.player)?;
    **health = (**health - wound.harm).max(0.0);

    let mut player = commands.entity(wound.player);
    let sound = if **health > 0.0 {
        let rest = Timer::from_seconds(tuning.player.rest_seconds, TimerMode::Once);
        player.insert(Shaken(rest));
        Sound::Cry
    } else {
        player.remove::<(Shaken, Swing)>().insert(wound.cause);
        Sound::Death
    };
    noises.write(Noise::at(eye.translation, sound));
    if let Some(carrying) = carrying {
        commands.trigger(Release {
            stone: carrying.stone(),
            velocity: Vec3::ZERO,
        });
    }
    Ok(())
}

fn revive(
    _: On<Add, Banked>,
    cage: Single<&Transform, With<Lift>>,
    mut dead: Query<(Entity, &Player, &mut Motion, &mut Health), With<Dead>>,
    mut commands: Commands,
) {
    for (entity, player, mut body, mut health) in &mut dead {
        **body = in_cage(&cage, player.seat);
        *health = default();
        commands.entity(entity).remove::<(Dead, Mauled)>();
    }
}

fn heal(
    time: Res<Time>,
    tuning: Res<Tuning>,
    mut players: Query<(&mut Health, &mut Shaken, &Motion)>,
) {
    for (mut health, mut shaken, body) in &mut players {
        if shaken.tick(time.delta()).is_finished() && !body.sprinting() && **health < 1.0 {
            **health = (**health + tuning.player.healing_per_second * time.delta_secs()).min(1.0);
        }
    }
}
