//! How a bot gets somewhere: along a route, or through the rock.

use bevy::prelude::*;
use underhush_cave::{
    navigation::{Pilot, next_stroke},
    walk::Steer,
};

use super::{Orders, balks::Balks, senses::Senses};
use crate::{
    protocol::{Act, Cage, Gaze},
    sim::Target,
};

const FOOTPRINT_SPACING: f32 = 0.6;
const GIVE_UP_SECONDS: f32 = 2.0;
const THWARTED_SECONDS: f32 = 4.0;

#[derive(Default)]
pub(super) struct Legs {
    journey: Option<(Vec3, Pilot)>,
    /// Where it stood as it dug, latest last.
    footprints: Vec<Vec3>,
    /// How long it has been backing toward the latest of them.
    backing_for: f32,
    /// How long it has pushed along a tunnel that looks clear, and not moved.
    blocked_for: f32,
    balks: Balks,
}

impl Legs {
    /// Walks toward `to` over `known` ground, and says whether that is as near as it can get.
    pub fn walk(
        &mut self,
        to: Vec3,
        known: impl Fn(Vec3) -> bool,
        senses: &Senses,
        orders: &mut Orders,
    ) -> bool {
        if let Some((_, pilot)) = self.journey.as_ref().filter(|(_, pilot)| pilot.lost()) {
            self.balks.note(pilot.route().points(), senses);
        }
        let known = |place| known(place) && !self.balks.bars(place, senses);
        self.journey.take_if(|(goal, pilot)| {
            let off = pilot.route().end() - senses.body.feet;
            // A swimmer arrives by floating over its goal.
            let off = if senses.body.swimming() {
                off.with_y(0.0)
            } else {
                off
            };
            let strayed = pilot.arrived() && off.length() > 1.0;
            goal.distance(to) > 0.5 || strayed || pilot.lost()
        });
        if self.journey.is_none() {
            let pilot =
                senses
                    .navigation
                    .pilot(senses.body, senses.field, senses.waters, to, known);
            self.journey = pilot.map(|pilot| (to, pilot));
        }
        let Some((_, pilot)) = &mut self.journey else {
            return true;
        };
        orders.intent.steer = pilot.steer(senses.body, senses.field, senses.seconds);
        if let Ok(ahead) = Dir2::new(orders.intent.steer.direction) {
            orders.intent.gaze = Gaze::along(vec3(ahead.x, 0.0, ahead.y));
        }
        pilot.arrived()
    }

    /// Crawls one step back along its own diggings, which may be too rough for a route to follow.
    pub fn back_out(&mut self, senses: &Senses, orders: &mut Orders) {
        let Some(&footprint) = self.footprints.last() else {
            return;
        };
        let offset = (footprint - senses.body.feet).xz();
        self.backing_for += senses.seconds;
        orders.intent.steer = Steer {
            direction: offset.normalize_or_zero(),
            crouch: true,
            jump: self.backing_for > GIVE_UP_SECONDS / 2.0,
            ..default()
        };
        if offset.length() < FOOTPRINT_SPACING / 3.0 || self.backing_for > GIVE_UP_SECONDS {
            self.footprints.pop();
            self.backing_for = 0.0;
            self.journey = None;
        }
    }

    /// Whether it has diggings close by to [`back_out`](Self::back_out) along.
    pub fn is_in_diggings(&self, senses: &Senses) -> bool {
        let near =
            |footprint: &Vec3| footprint.distance(senses.body.feet) < 5.0 * FOOTPRINT_SPACING;
        self.footprints.last().is_some_and(near)
    }

    /// Whether it has long been pushing along a tunnel in vain.
    pub fn is_thwarted(&self) -> bool {
        self.blocked_for > THWARTED_SECONDS
    }

    /// Whether the route that it is on stops well short of its goal.
    pub fn falls_short(&self) -> bool {
        let short = |(goal, pilot): &(Vec3, Pilot)| pilot.route().end().distance(*goal) > 2.0;
        self.journey.as_ref().is_none_or(short)
    }

    /// Drives a tunnel toward the floor point `to`, walking on wherever the way is clear.
    pub fn tunnel(&mut self, to: Vec3, senses: &Senses, orders: &mut Orders) {
        self.journey = None;
        let feet = senses.body.feet;
        if self
            .footprints
            .last()
            .is_none_or(|last| last.distance(feet) > FOOTPRINT_SPACING)
        {
            self.footprints.push(feet);
        }
        match next_stroke(senses.field, senses.body, to, senses.reach) {
            Some(aim) => {
                orders.intent.gaze = Gaze::along(aim);
                orders.intent.dig = true;
            }
            None => {
                // In deep water that is a dive.
                orders.intent.steer.crouch = senses.body.swimming() && to.y < feet.y;
                self.push_on((to - feet).with_y(0.0).normalize_or_zero(), senses, orders);
            }
        }
    }

    /// A knob of rock can lie between the marks that strokes aim at, so it hacks from toe to head.
    fn push_on(&mut self, way: Vec3, senses: &Senses, orders: &mut Orders) {
        const STALLED: f32 = 0.3;
        const A_STRIDE: f32 = 0.6;

        let feet = senses.body.feet;
        // No pick goes through the bars of a cage, so it follows them round.
        let cage = (senses.cages.iter()).find(|cage| {
            !Cage::holds(cage, feet)
                && Cage::obstacles(cage, false)
                    .iter()
                    .any(|bars| bars.cast(feet + Vec3::Y, way, 1.0).is_some())
        });
        if let Some(cage) = cage {
            let along = (feet - cage.translation).xz().perp().normalize_or_zero();
            return orders.intent.steer.direction = along;
        }
        orders.intent.steer.direction = way.xz();
        let is_blocked = senses.body.velocity.xz().length() < STALLED;
        self.blocked_for = if is_blocked {
            self.blocked_for + senses.seconds
        } else {
            0.0
        };
        if self.blocked_for > 1.0 {
            let height = senses
                .body
                .feet
                .lerp(senses.body.eye(), self.blocked_for.fract());
            orders.look_at(senses, height + way * A_STRIDE);
            orders.intent.dig = true;
        }
    }
}

/// Wherever a bot is going, it opens a door that is in the way.
pub(super) fn open_doors(senses: &Senses, orders: &mut Orders) {
    const AHEAD: f32 = 1.2;

    let (eye, way) = (
        senses.body.eye(),
        orders.intent.steer.direction.normalize_or_zero(),
    );
    let ahead = eye + vec3(way.x, 0.0, way.y) * AHEAD;
    if senses.doors.iter().any(|door| door.parts(eye, ahead)) {
        orders.look_at(senses, ahead);
        if let Some(Target::Door { open: false, .. }) = senses.target {
            orders.act = Some(Act::Use);
        }
    }
}
