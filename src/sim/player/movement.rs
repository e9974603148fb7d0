//! Players walk, and every footfall is a noise.

use bevy::prelude::*;
use underhush_cave::walk::{self, Body};

use super::{Controls, Wound};
use crate::{
    protocol::{Carrying, Dead, Gait, Ground, Lift, Motion, Noise, Sound},
    sim::{Terrain, Tuning},
};

/// Slower landings than this are only a footstep.
const HEAVY_LANDING: f32 = 3.5;

/// The ground covered since the last footfall.
#[derive(Component, Default)]
pub(in crate::sim) struct Stride(f32);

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

pub(super) fn walk(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    lift: Single<(&Lift, &Transform), Without<Controls>>,
    mut players: Query<
        (
            Entity,
            &Controls,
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
    let (lift, cage) = *lift;
    let obstacles = Lift::obstacles(cage, lift.is_shut());
    let (rules, field, seconds) = (&tuning.player, &terrain.field, time.delta_secs());

    for (player, controls, mut body, mut eye, mut stride, carrying) in &mut players {
        let steer = controls.intent.steer;
        let stepped = walk::step(&mut body, steer, &rules.pace, field, &obstacles, seconds);
        *eye =
            Transform::from_translation(body.eye()).with_rotation(controls.intent.gaze.rotation());

        let at = body.feet + Vec3::Y * 0.3;
        let mut emit = |sound| {
            noises.write(Noise { at, sound });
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
                player,
                harm: f32::inverse_lerp(rules.safe_fall_speed, rules.fatal_fall_speed, speed),
                cause: Dead::Fell,
            });
        }
    }
}
