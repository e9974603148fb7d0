//! Players walk, and every footfall is a noise.

use bevy::prelude::*;
use underhush_cave::walk::{self, Body, Stepped};

use super::Wound;
use crate::{
    protocol::{
        Carrying, Dead, Gait, Ground, Lamp, Lift, Motion, Noise, Order, Player, Sound, Stance,
        Swing, TICK_HZ,
    },
    sim::{Terrain, Tick, Tuning},
};

/// Slower landings than this are only a footstep.
const HEAVY_LANDING: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, show.in_set(Tick::Tell));
}

/// The ground covered since the last footfall.
#[derive(Component, Default)]
pub(crate) struct Stride(f32);

impl Stride {
    /// Whether a foot comes down during these `seconds`.
    pub fn falls(&mut self, body: &Body, seconds: f32) -> bool {
        let length = match gait(body) {
            Gait::Crouch => 1.0,
            Gait::Walk => 1.6,
            Gait::Sprint => 1.9,
        };
        if body.grounded() {
            self.0 += body.velocity.xz().length() * seconds / length;
        }
        let falls = self.0 >= 1.0;
        self.0 = self.0.fract();
        falls
    }
}

pub(in crate::sim) fn gait(body: &Body) -> Gait {
    if body.crouched() {
        Gait::Crouch
    } else if body.sprinting() {
        Gait::Sprint
    } else {
        Gait::Walk
    }
}

/// Moves a player's body by one command, and does nothing else, so it can be done over again.
pub(crate) fn step(
    body: &mut Body,
    command: Order,
    (lift, cage): (&Lift, &Transform),
    terrain: &Terrain,
    tuning: &Tuning,
) -> Stepped {
    walk::step(
        body,
        command.intent().steer,
        &tuning.player.pace,
        &terrain.field,
        &Lift::obstacles(cage, lift.is_shut() || command.sees_gate_shut),
        TICK_HZ.recip() as f32,
    )
}

pub(super) fn walk(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    lift: Single<(&Lift, &Transform), Without<Player>>,
    mut players: Query<
        (
            Entity,
            &Player,
            &Order,
            &mut Motion,
            &mut Transform,
            &mut Stride,
            Has<Carrying>,
        ),
        Without<Dead>,
    >,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (_, cage) = *lift;
    let (rules, field, seconds) = (&tuning.player, &terrain.field, time.delta_secs());

    for (entity, player, &command, mut body, mut eye, mut stride, carrying) in &mut players {
        let stepped = step(&mut body, command, *lift, &terrain, &tuning);
        *eye =
            Transform::from_translation(body.eye()).with_rotation(command.intent().gaze.rotation());

        let at = body.feet + Vec3::Y * 0.3;
        let mut emit = |sound| {
            noises.write(Noise::at(at, sound).by(player.seat));
        };
        if stride.falls(&body, seconds) {
            let ground = if Lift::holds(cage, body.feet) {
                Ground::Iron
            } else {
                Ground::Rock(field.material_at(body.feet))
            };
            emit(Sound::Step(gait(&body), ground));
        }
        if stepped.jumped || stepped.mantled {
            emit(Sound::Scramble);
        }
        let Some(speed) = stepped.landed.filter(|&speed| speed > HEAVY_LANDING) else {
            continue;
        };
        emit(Sound::Land);
        if carrying {
            emit(Sound::Ring);
        }
        if speed > rules.safe_fall_speed {
            commands.trigger(Wound {
                player: entity,
                harm: f32::inverse_lerp(rules.safe_fall_speed, rules.fatal_fall_speed, speed),
                cause: Dead::Fell,
            });
        }
    }
}

/// Bodies are also moved by the lift, and by the host's corrections, in ticks with no command.
fn show(
    mut walkers: Query<(
        &Motion,
        Option<&Swing>,
        Option<&Lamp>,
        Has<Player>,
        &mut Stance,
        &mut Transform,
    )>,
) {
    for (body, swing, lamp, is_player, mut stance, mut transform) in &mut walkers {
        *stance = Stance {
            velocity: body.velocity,
            eye_height: body.eye().y - body.feet.y,
            grounded: body.grounded(),
            swing: swing.map(|swing| swing.progress),
            lamp_lit: lamp.is_some_and(|lamp| lamp.lit),
        };
        if is_player {
            transform.translation = body.eye();
        }
    }
}
