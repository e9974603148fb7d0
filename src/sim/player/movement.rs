//! Players walk, and every footfall is a noise.

use bevy::{ecs::system::SystemParam, prelude::*};
use underhush_cave::walk::{self, Body, Pace, Steer, Stepped};

use super::Wound;
use crate::{
    protocol::{
        Carrying, Dead, Gait, Ground, Helpless, Hung, InHand, Lamp, Motion, Noise, Order, Player,
        Sound, Stance, Swing, TICK_HZ,
    },
    sim::{Fixtures, Tick, Tuning},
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

/// All that a player's body moves against.
#[derive(SystemParam)]
pub(crate) struct Walking<'w, 's> {
    tuning: Res<'w, Tuning>,
    fixtures: Fixtures<'w, 's>,
    ropes: Query<'w, 's, &'static Hung>,
}

impl Walking<'_, '_> {
    pub fn cage_near(&self, feet: Vec3) -> Transform {
        self.fixtures.cages.nearest(feet)
    }

    /// Moves a body by one command, and does nothing else, so it can be done over again.
    pub fn step(
        &self,
        body: &mut Body,
        command: Order,
        helpless: Option<&Helpless>,
        is_laden: bool,
    ) -> Stepped {
        if (self.fixtures.surface.iter()).any(|land| !land.is_ready(body.feet)) {
            return default();
        }
        let steer = match helpless {
            None => command.intent().steer,
            Some(Helpless::Down | Helpless::Bound) => Steer {
                // In deep water that would be a dive.
                crouch: !body.swimming(),
                ..default()
            },
            Some(Helpless::Dragged) => return default(),
        };
        let seconds = TICK_HZ.recip() as f32;
        if let Some(rope) = self.rope_at(body) {
            rope.haul(body, steer, seconds);
        }
        let is_shut = self.fixtures.lift.is_shut() || command.sees_gate_shut;
        let obstacles = self.fixtures.around_with_gate(body.feet, is_shut);
        let (rules, terrain) = (&self.tuning.player, &self.fixtures.terrain);
        let pace = if is_laden {
            Pace {
                sprint: rules.laden_sprint,
                ..rules.pace.laden()
            }
        } else {
            rules.pace
        };
        walk::step_with_water(
            body,
            steer,
            &pace,
            &terrain.field,
            &obstacles,
            &terrain.waters,
            seconds,
        )
    }

    fn rope_at(&self, body: &Body) -> Option<&Hung> {
        self.ropes.iter().find(|rope| rope.is_in_reach(body.feet))
    }
}

pub(super) fn walk(
    time: Res<Time>,
    walking: Walking,
    mut players: Query<(
        Entity,
        &Player,
        &Order,
        &mut Motion,
        &mut Transform,
        &mut Stride,
        Option<&Helpless>,
        Has<Carrying>,
        Has<Dead>,
    )>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (rules, field, seconds) = (
        &walking.tuning.player,
        &walking.fixtures.terrain.field,
        time.delta_secs(),
    );

    for (entity, player, &command, mut body, mut eye, mut stride, helpless, carrying, is_echo) in
        &mut players
    {
        let height = body.feet.y;
        let stepped = walking.step(&mut body, command, helpless, carrying);
        *eye =
            Transform::from_translation(body.eye()).with_rotation(command.intent().gaze.rotation());

        if is_echo {
            continue;
        }

        // What is made at the surface sounds in the air.
        let surface = walking.fixtures.terrain.waters.surface_at(body.feet);
        let surface = surface
            .filter(|_| !stepped.head_under)
            .unwrap_or(body.feet.y);
        let at = body.feet.with_y((surface + 0.1).max(body.feet.y + 0.3));
        let mut emit = |sound| {
            noises.write(Noise::at(at, sound).by(player.seat));
        };
        if stride.falls(&body, seconds) {
            let ground = if walking.fixtures.cages.hold(body.feet) {
                Ground::Iron
            } else {
                Ground::Rock(field.material_at(body.feet))
            };
            emit(match stepped.wading {
                Some(_) => Sound::Wade(gait(&body)),
                None => Sound::Step(gait(&body), ground),
            });
        }
        if stepped.stroked {
            emit(Sound::Stroke);
        }
        if stepped.splashed.is_some() {
            emit(Sound::Splash);
        }
        if !body.grounded()
            && height.floor() != body.feet.y.floor()
            && walking.rope_at(&body).is_some()
        {
            emit(Sound::RopeCreak);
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
        Option<&InHand>,
        Has<Player>,
        Has<Dead>,
        &mut Stance,
        &mut Transform,
    )>,
) {
    for (body, swing, lamp, hand, is_player, is_echo, mut stance, mut transform) in &mut walkers {
        *stance = Stance {
            velocity: body.velocity,
            eye_height: body.eye().y - body.feet.y,
            grounded: body.grounded(),
            swing: swing.map(|swing| swing.progress),
            lamp_lit: lamp.is_some_and(|lamp| lamp.lit) && !is_echo,
            hand: hand.copied().unwrap_or_default(),
        };
        if is_player {
            transform.translation = body.eye();
        }
    }
}
