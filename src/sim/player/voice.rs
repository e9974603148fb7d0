//! Players call into the dark.

use bevy::prelude::*;

use crate::{
    protocol::{Act, Dead, Helpless, Noise, Order, Player, Sound},
    sim::Tuning,
};

/// Seconds until a player has the breath to call again.
#[derive(Component, Default)]
pub(super) struct Breath(f32);

pub(super) fn call(
    time: Res<Time>,
    tuning: Res<Tuning>,
    mut players: Query<(&Player, &Order, &Transform, &mut Breath, Has<Helpless>), Without<Dead>>,
    mut noises: MessageWriter<Noise>,
) {
    for (player, command, eye, mut breath, helpless) in &mut players {
        breath.0 -= time.delta_secs();
        if command.asks(Act::Call) && breath.0 <= 0.0 {
            breath.0 = tuning.player.call_seconds;
            let sound = if helpless { Sound::Plea } else { Sound::Call };
            noises.write(Noise::at(*eye * vec3(0.0, -0.08, -0.08), sound).by(player.seat));
        }
    }
}
