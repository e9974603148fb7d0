//! What hands do without the pick: take, drop and throw stones, and work the lever and the lamp.

use bevy::{ecs::system::SystemParam, prelude::*};
use underhush_art::lift::LEVER;

use crate::{
    protocol::{
        Act, Banked, CarriedBy, Carrying, Dead, Lamp, Lift, LiftPhase, Motion, Noise, Order,
        Player, Sound, Stone,
    },
    sim::{
        Terrain, Tuning,
        lift::LeverPulled,
        stone::{Release, Take},
    },
};

/// How far beside the line of sight a thing can be and still count as looked at.
const GRASP: f32 = 0.5;

/// Something within reach that a player is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Stone(Entity),
    Lever,
}

/// Finds what [`Act::Use`] would use, so that the rules and the prompts cannot disagree.
#[derive(SystemParam)]
pub struct Hands<'w, 's> {
    tuning: Res<'w, Tuning>,
    terrain: Res<'w, Terrain>,
    lifts: Query<'w, 's, (&'static Lift, &'static Transform)>,
    stones: Query<
        'w,
        's,
        (Entity, &'static Transform),
        (With<Stone>, Without<CarriedBy>, Without<Banked>),
    >,
}

impl Hands<'_, '_> {
    pub fn target(&self, eye: &Transform) -> Option<Target> {
        self.looked_at(eye, self.tuning.player.reach)
    }

    /// Whether a player is looking at a stone that is only just too far off to take.
    pub fn is_short_of_a_stone(&self, eye: &Transform) -> bool {
        let nearly = self.looked_at(eye, 1.6 * self.tuning.player.reach);
        matches!(nearly, Some(Target::Stone(_))) && self.target(eye).is_none()
    }

    fn looked_at(&self, eye: &Transform, reach: f32) -> Option<Target> {
        let stones = self
            .stones
            .iter()
            .map(|(entity, stone)| (Target::Stone(entity), stone.translation));
        let levers = self
            .lifts
            .iter()
            .filter(|(lift, cage)| {
                lift.phase == LiftPhase::Waiting && Lift::holds(cage, eye.translation)
            })
            .map(|(_, cage)| (Target::Lever, *cage * (LEVER + Vec3::Y * 0.2)));

        let (target, _) = stones.chain(levers).find(|&(_, at)| {
            let offset = at - eye.translation;
            offset.length() <= reach
                && offset.dot(*eye.forward()) > 0.0
                && offset.reject_from_normalized(*eye.forward()).length() < GRASP
                && self.terrain.field.sees(eye.translation, at)
        })?;
        Some(target)
    }
}

pub(super) fn handle(
    hands: Hands,
    players: Query<(Entity, &Order, &Transform, &Motion, Option<&Carrying>), Without<Dead>>,
    mut commands: Commands,
) {
    for (player, command, eye, body, carrying) in &players {
        let (uses, throws) = (command.asks(Act::Use), command.asks(Act::Throw));
        match carrying {
            Some(carrying) if uses || throws => {
                let speed = if throws {
                    hands.tuning.player.throw_speed
                } else {
                    0.0
                };
                commands.trigger(Release {
                    stone: carrying.stone(),
                    velocity: body.velocity + eye.forward() * speed,
                });
            }
            None if uses => match hands.target(eye) {
                Some(Target::Stone(stone)) => commands.trigger(Take { stone, player }),
                Some(Target::Lever) => commands.trigger(LeverPulled),
                None => {}
            },
            _ => {}
        }
    }
}

pub(super) fn switch_lamps(
    mut players: Query<(&Player, &Order, &Transform, &mut Lamp), Without<Dead>>,
    mut noises: MessageWriter<Noise>,
) {
    for (player, command, eye, mut lamp) in &mut players {
        if command.asks(Act::SwitchLamp) {
            lamp.lit = !lamp.lit;
            noises.write(Noise::at(eye.translation, Sound::Lamp).by(player.seat));
        }
    }
}
