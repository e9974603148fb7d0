//! A breath lasts only so long under water, and whoever held it long comes up loudly.

use bevy::prelude::*;

use super::Wound;
use crate::{
    protocol::{Dead, Lungs, Motion, Noise, Player, Sound},
    sim::{Terrain, Tick, Tuning},
};

/// Coming up with less than this share of a breath takes a gasp.
const SHORT: f32 = 0.6;
const SECONDS_BETWEEN_SPASMS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, Held>()
        .add_systems(FixedUpdate, hold_breath.in_set(Tick::Verdict));
}

#[derive(Component, Default)]
pub(super) struct Held {
    /// The seconds of breath that are gone.
    pub seconds: f32,
    pub is_under: bool,
}

fn hold_breath(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    mut players: Query<(Entity, &Motion, &mut Held, &mut Lungs, Has<Dead>)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let rules = &tuning.water;
    for (player, body, mut held, mut lungs, is_echo) in &mut players {
        let is_under = !is_echo && terrain.waters.is_under(body.eye());
        let rate = if is_under { 1.0 } else { -rules.recovery };
        held.seconds = (held.seconds + rate * time.delta_secs()).max(0.0);
        let left = (1.0 - held.seconds / rules.breath).max(0.0);
        lungs.set_if_neq(Lungs((left * f32::from(Lungs::FULL.0)).ceil() as u8));

        let has_surfaced = std::mem::replace(&mut held.is_under, is_under) && !is_under;
        if has_surfaced && left < SHORT && !is_echo {
            noises.write(Noise::at(body.eye(), Sound::Surface));
        }
        if held.seconds >= rules.breath + SECONDS_BETWEEN_SPASMS {
            held.seconds = rules.breath;
            noises.write(Noise::at(body.eye(), Sound::Drown));
            commands.trigger(Wound {
                player,
                harm: rules.harm_per_second * SECONDS_BETWEEN_SPASMS,
                cause: Dead::Drowned,
            });
        }
    }
}
