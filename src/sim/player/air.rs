//! Sealed-in players run out of air. They cough first, which is what stops hiding from being a way to win.

use bevy::prelude::*;
use underhush_listener::LARGEST_HOLE;

use super::{Kill, Wound, health::count_down};
use crate::{
    protocol::{
        Countdown, Dead, Descent, Difficulty, Helpless, Motion, Noise, Player, Seat, Sound,
        StaleAir, TICK_HZ,
    },
    sim::{Terrain, TerrainChanged, Tick, Tuning},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (doubt, breathe).chain().in_set(Tick::Verdict));
}

/// The whole seconds for which a player has been shut in.
#[derive(Component, Clone, Copy)]
pub(super) struct Airless(pub u16);

/// A player who was in the open when last checked. Only new rock can change that.
#[derive(Component)]
pub(super) struct InTheOpen;

fn doubt(
    mut changes: MessageReader<TerrainChanged>,
    players: Query<Entity, With<InTheOpen>>,
    mut commands: Commands,
) {
    if changes.read().filter(|change| change.volume > 0.0).count() > 0 {
        for player in &players {
            commands.entity(player).remove::<InTheOpen>();
        }
    }
}

// Each is checked once a second, and no two in the same tick.
fn breathe(
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    descent: Single<&Descent>,
    players: Query<
        (
            Entity,
            &Player,
            &Motion,
            Option<&Airless>,
            Option<&Helpless>,
            Has<StaleAir>,
        ),
        (Without<Dead>, Without<InTheOpen>),
    >,
    mut tick: Local<u8>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let rules = &tuning.air;
    *tick = (*tick + 1) % TICK_HZ as u8;
    let due = players
        .iter()
        .filter(|(_, player, ..)| player.seat.0 * (TICK_HZ as u8 / Seat::COUNT) == *tick);
    for (player, _, body, airless, helpless, is_stale) in due {
        let is_bound = helpless == Some(&Helpless::Bound);
        let (mut entity, mouth) = (commands.entity(player), body.feet.midpoint(body.eye()));
        if descent.difficulty == Difficulty::Peaceful
            || !terrain.field.is_enclosed(mouth, LARGEST_HOLE)
        {
            entity
                .remove::<(Airless, StaleAir)>()
                .remove_if::<Countdown>(|| is_bound)
                .insert(InTheOpen);
            continue;
        }
        let seconds = airless.map_or(1, |airless| airless.0.saturating_add(1));
        entity
            .insert(Airless(seconds))
            .insert_if(StaleAir, || seconds >= rules.stale && !is_stale);
        if seconds >= rules.stale && seconds.is_multiple_of(rules.cough) {
            noises.write(Noise::at(body.eye(), Sound::Cough));
        }
        match (is_bound, seconds >= rules.spent) {
            (true, false) => {
                entity.queue(count_down(f32::from(rules.spent - seconds)));
            }
            (true, true) => commands.trigger(Kill {
                player,
                cause: Dead::Smothered,
            }),
            (false, true) => commands.trigger(Wound {
                player,
                harm: rules.harm_per_second,
                cause: Dead::Smothered,
            }),
            (false, false) => {}
        }
    }
}
