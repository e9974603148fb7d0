//! Wounds take health, rest brings it back, and a player with none is down until they are lifted.

use bevy::prelude::*;

use super::{
    Kill,
    air::{Airless, InTheOpen},
};
use crate::{
    protocol::{
        Carrying, Countdown, Dead, Descent, Difficulty, Free, Health, Helpless, InHand, Motion,
        Noise, Player, Slack, Sound, Swing,
    },
    sim::{Tick, Tuning, is_host, stone::Release},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(wound.run_if(is_host))
        .add_observer(overpower)
        .add_observer(recover)
        .add_systems(FixedUpdate, (heal, sink).in_set(Tick::Verdict));
}

#[derive(EntityEvent)]
pub(in crate::sim) struct Wound {
    #[event_target]
    pub player: Entity,
    pub harm: f32,
    pub cause: Dead,
}

/// Makes a player helpless. They drop what they carry.
#[derive(EntityEvent)]
pub(in crate::sim) struct Overpower {
    #[event_target]
    pub player: Entity,
    pub how: Helpless,
}

/// Puts a helpless player back on their feet.
#[derive(EntityEvent)]
pub(in crate::sim) struct Recover {
    #[event_target]
    pub player: Entity,
}

/// Counts down to when a wounded player starts to heal.
#[derive(Component, Default, Deref, DerefMut)]
pub(super) struct Shaken(Timer);

/// On a player who is down.
#[derive(Component)]
pub(super) struct Sinking {
    left: Timer,
    cause: Dead,
}

/// A player who is down, and will get up with no help. One who plays alone does, once.
#[derive(Component)]
pub(in crate::sim) struct Rallying;

#[derive(Component)]
pub(super) struct Rallied;

/// A player who has been in the larder. The next catch makes them an echo.
#[derive(Component)]
pub(in crate::sim) struct Mauled;

/// All that a player has only while they are helpless.
pub(super) type Plight = (Helpless, Countdown, Slack, Sinking, Rallying);

fn wound(
    wound: On<Wound>,
    tuning: Res<Tuning>,
    descent: Single<&Descent>,
    crew: Query<(), With<Player>>,
    mut players: Query<(&mut Health, &Transform, Option<&Carrying>, Has<Rallied>), Free>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (rules, player) = (&tuning.player, wound.player);
    let hurt = players
        .get_mut(player)
        .ok()
        .filter(|_| descent.difficulty != Difficulty::Peaceful);
    let Some((mut health, eye, carrying, rallied)) = hurt else {
        return;
    };
    **health = (**health - wound.harm).max(0.0);
    commands.entity(player).insert(Shaken(Timer::from_seconds(
        rules.rest_seconds,
        TimerMode::Once,
    )));
    if !matches!(wound.cause, Dead::Smothered | Dead::Drowned) {
        noises.write(Noise::at(eye.translation, Sound::Cry));
    }
    if **health <= 0.0 {
        let rallies = crew.count() == 1 && !rallied;
        let seconds = if rallies {
            rules.rallying_seconds
        } else {
            rules.down_seconds
        };
        commands.trigger(Overpower {
            player,
            how: Helpless::Down,
        });
        commands
            .entity(player)
            .insert(Sinking {
                left: Timer::from_seconds(seconds, TimerMode::Once),
                cause: wound.cause,
            })
            .insert_if((Rallying, Rallied), || rallies);
    } else if let Some(carrying) = carrying {
        commands.trigger(Release::dropped(carrying));
    }
}

fn overpower(overpower: On<Overpower>, carriers: Query<&Carrying>, mut commands: Commands) {
    if let Ok(carrying) = carriers.get(overpower.player) {
        commands.trigger(Release::dropped(carrying));
    }
    commands
        .entity(overpower.player)
        .remove::<(Swing, Countdown, InTheOpen)>()
        .insert((overpower.how, InHand::default()))
        // A larder is airless from the start, whenever that is next checked.
        .insert_if(Airless(0), || overpower.how == Helpless::Bound);
    if overpower.how != Helpless::Down {
        commands
            .entity(overpower.player)
            .remove::<(Sinking, Rallying)>();
    }
}

fn recover(
    recover: On<Recover>,
    tuning: Res<Tuning>,
    mut players: Query<(&mut Health, &Transform), With<Helpless>>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    if let Ok((mut health, eye)) = players.get_mut(recover.player) {
        **health = health.max(tuning.player.health_when_lifted);
        commands.entity(recover.player).remove::<Plight>();
        noises.write(Noise::at(eye.translation, Sound::Gasp));
    }
}

fn heal(
    time: Res<Time>,
    tuning: Res<Tuning>,
    mut players: Query<(&mut Health, &mut Shaken, &Motion), Free>,
) {
    for (mut health, mut shaken, body) in &mut players {
        if shaken.tick(time.delta()).is_finished() && !body.sprinting() && **health < 1.0 {
            **health = (**health + tuning.player.healing_per_second * time.delta_secs()).min(1.0);
        }
    }
}

fn sink(
    time: Res<Time>,
    mut players: Query<(Entity, &mut Sinking, Has<Rallying>)>,
    mut commands: Commands,
) {
    for (player, mut sinking, rallying) in &mut players {
        if !sinking.left.tick(time.delta()).is_finished() {
            commands
                .entity(player)
                .queue(count_down(sinking.left.remaining_secs()));
        } else if rallying {
            commands.trigger(Recover { player });
        } else {
            commands.trigger(Kill {
                player,
                cause: sinking.cause,
            });
        }
    }
}

/// Shows `seconds` on a player, and sends nothing while that is the same whole number.
pub(super) fn count_down(seconds: f32) -> impl EntityCommand {
    move |mut player: EntityWorldMut| {
        let shown = Countdown(seconds.ceil() as u8);
        if player.get() != Some(&shown) {
            player.insert(shown);
        }
    }
}
