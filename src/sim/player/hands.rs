//! What hands do without the pick: carry stones, help crewmates, and work doors, the lift and the lamp.

use bevy::{ecs::system::SystemParam, prelude::*};
use underhush_art::lift::{BELL, LEVER};

use super::Recover;

use crate::{
    protocol::{
        Act, Banked, CarriedBy, Carrying, Dead, Door, Free, Heavy, Helpless, Lamp, Lift, LiftPhase,
        Motion, Noise, Order, Player, Relic, Sound, Stone, Tolled,
    },
    sim::{
        Cages, Surface, Terrain, Tuning,
        door::SwingDoor,
        lift::{BellRung, LeverPulled},
        relic::Pocket,
        stone::{Release, Take},
    },
};

/// How far beside the line of sight a thing can be and still count as looked at.
const GRASP: f32 = 0.5;

/// Something within reach that a player is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Stone(Entity),
    /// A stone that takes two, with nobody near enough to help.
    HeavyStone,
    /// Someone who is down or bound.
    Crewmate(Entity),
    Relic(Entity),
    Lever,
    Bell,
    /// At the camp. Each opens a page on the player's own machine.
    Stall,
    LiftHead,
    /// The one thing that can be used with full hands.
    Door {
        door: Entity,
        open: bool,
    },
}

/// Who could take the other side of a heavy stone.
#[derive(SystemParam)]
pub(in crate::sim) struct Bearers<'w, 's> {
    crew: Query<'w, 's, (&'static Transform, Has<Carrying>), (With<Player>, Free)>,
}

impl Bearers<'_, '_> {
    /// Whether the player at `eye` has help `within` this distance. The last who is free needs none.
    pub fn suffice(&self, eye: Vec3, within: f32) -> bool {
        let others = || {
            self.crew
                .iter()
                .filter(|(other, _)| other.translation != eye)
        };
        others().count() == 0
            || others().any(|(other, laden)| !laden && other.translation.distance(eye) < within)
    }
}

/// Finds what [`Act::Use`] would use, so that the rules and the prompts cannot disagree.
#[derive(SystemParam)]
pub(crate) struct Hands<'w, 's> {
    tuning: Res<'w, Tuning>,
    terrain: Res<'w, Terrain>,
    surface: Option<Res<'w, Surface>>,
    bearers: Bearers<'w, 's>,
    helpless: Query<'w, 's, (Entity, &'static Helpless, &'static Transform)>,
    lift: Single<'w, 's, (&'static Lift, Has<Tolled>)>,
    cages: Cages<'w, 's>,
    doors: Query<'w, 's, (Entity, &'static Door, &'static Transform)>,
    relics: Query<'w, 's, (Entity, &'static Transform), With<Relic>>,
    stones: Query<
        'w,
        's,
        (Entity, &'static Transform, Has<Heavy>),
        (With<Stone>, Without<CarriedBy>, Without<Banked>),
    >,
}

impl Hands<'_, '_> {
    pub(crate) fn target(&self, eye: &Transform) -> Option<Target> {
        let reach = self.tuning.player.reach;
        let thing = self.looked_at(eye, reach);
        match &self.surface {
            Some(surface) => thing.or_else(|| self.at_camp(eye, surface)),
            None => thing.or_else(|| self.door_ahead(eye, reach)),
        }
    }

    fn at_camp(&self, eye: &Transform, surface: &Surface) -> Option<Target> {
        const NEAR: f32 = 3.6;

        let camp = surface.land.camp();
        let is_facing = |place: Vec3| {
            let (toward, metres) = (place + Vec3::Y - eye.translation).normalize_and_length();
            metres < NEAR && toward.dot(*eye.forward()) > 0.6
        };
        if self.cages.hold(eye.translation) || is_facing(camp.lift.at) {
            Some(Target::LiftHead)
        } else {
            is_facing(camp.stall.at).then_some(Target::Stall)
        }
    }

    fn door_ahead(&self, eye: &Transform, reach: f32) -> Option<Target> {
        let ray = Ray3d::new(eye.translation, eye.forward());
        let mut near = self
            .doors
            .iter()
            .filter(|(.., sill)| sill.translation.distance(ray.origin) < 2.0 * reach);
        near.find_map(|(door, &Door { open, .. }, sill)| {
            // Someone who stands in a doorway is not looking at its door.
            let metres = Door::leaves(sill)
                .cast(ray.origin, *ray.direction, reach)
                .filter(|&metres| metres > 0.0)?;
            let is_in_sight = self.terrain.field.sees(ray.origin, ray.get_point(metres));
            is_in_sight.then_some(Target::Door { door, open })
        })
    }

    /// Whether a player is looking at a stone that is only just too far off to take.
    pub(crate) fn is_short_of_a_stone(&self, eye: &Transform) -> bool {
        let nearly = self.looked_at(eye, 1.6 * self.tuning.player.reach);
        matches!(nearly, Some(Target::Stone(_))) && self.target(eye).is_none()
    }

    /// Whether a player is looking at rock that is only just too far off for the pick.
    pub(crate) fn is_short_of_rock(&self, eye: &Transform) -> bool {
        let reach = self.tuning.player.reach;
        let rock = self
            .terrain
            .field
            .raycast(eye.translation, *eye.forward(), 1.25 * reach);
        rock.is_some_and(|rock| rock.distance > reach)
    }

    fn looked_at(&self, eye: &Transform, reach: f32) -> Option<Target> {
        let stones = self.stones.iter().map(|(entity, stone, heavy)| {
            let is_too_heavy = heavy
                && !self
                    .bearers
                    .suffice(eye.translation, self.tuning.stone.help_to_lift);
            (
                if is_too_heavy {
                    Target::HeavyStone
                } else {
                    Target::Stone(entity)
                },
                stone.translation,
            )
        });
        let crewmates = self
            .helpless
            .iter()
            .filter(|(_, how, _)| **how != Helpless::Dragged)
            .map(|(player, _, head)| (Target::Crewmate(player), head.translation - Vec3::Y * 0.3));
        let relics = self
            .relics
            .iter()
            .map(|(relic, foot)| (Target::Relic(relic), foot.translation + Vec3::Y * 0.15));
        let ((lift, tolled), cage) = (*self.lift, self.cages.nearest(eye.translation));
        let bell = (!tolled).then(|| (Target::Bell, cage * (BELL - Vec3::Y * 0.15)));
        let fittings = [(Target::Lever, cage * (LEVER + Vec3::Y * 0.2))]
            .into_iter()
            .chain(bell)
            .filter(|_| {
                lift.phase == LiftPhase::Waiting
                    && self.cages.hold(eye.translation)
                    && self.surface.is_none()
            });

        let (target, _) =
            crewmates
                .chain(stones)
                .chain(relics)
                .chain(fittings)
                .find(|&(_, at)| {
                    let offset = at - eye.translation;
                    offset.length() <= reach
                        && offset.dot(*eye.forward()) > 0.0
                        && offset.reject_from_normalized(*eye.forward()).length() < GRASP
                        && self.terrain.sees(eye.translation, at)
                })?;
        Some(target)
    }
}

pub(super) fn handle(
    hands: Hands,
    players: Query<(Entity, &Order, &Transform, &Motion, Option<&Carrying>), Free>,
    mut commands: Commands,
) {
    for (player, command, eye, body, carrying) in &players {
        let (uses, throws) = (command.asks(Act::Use), command.asks(Act::Throw));
        let target = uses.then(|| hands.target(eye)).flatten();
        if let Some(Target::Door { door, .. }) = target {
            commands.trigger(SwingDoor {
                door,
                from: eye.translation,
            });
            continue;
        }
        let cage = || hands.cages.nearest(eye.translation);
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
            Some(_) => {}
            None => match target {
                Some(Target::Stone(stone)) => commands.trigger(Take { stone, player }),
                Some(Target::Crewmate(player)) => commands.trigger(Recover { player }),
                Some(Target::Lever) => commands.trigger(LeverPulled(cage())),
                Some(Target::Bell) => commands.trigger(BellRung(cage())),
                Some(Target::Relic(relic)) => commands.trigger(Pocket { relic, player }),
                Some(
                    Target::HeavyStone | Target::Door { .. } | Target::Stall | Target::LiftHead,
                )
                | None => {}
            },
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
