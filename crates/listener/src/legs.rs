//! Carries the Listener where its mind sends it: along the floor, up the walls, or through them.

mod journey;
mod scramble;

use glam::Vec3;
use underhush_cave::{
    Edit,
    navigation::Pilot,
    walk::{self, Body, Headway, Obstacle, Pace, Steer},
};

use self::{
    journey::{Journey, NEAR_ENOUGH, SAME_PLACE, way_off_a_roof},
    scramble::Scramble,
};
use crate::{Ground, Temper, middle};

const SECONDS_BETWEEN_ROUTES: f32 = 0.3;
/// The farthest that it climbs or burrows in one go.
const LONGEST_SCRAMBLE: f32 = 12.0;
/// It looks for a short cut when the way round is this many times as far, and these metres more.
const DETOUR: (f32, f32) = (2.5, 15.0);
/// After walking for this many seconds without getting a metre, it takes to the walls.
const STALLED: f32 = 4.0;
/// The most rock that it pries open.
const PRYING: f32 = 3.0;

/// Where the mind sends the legs, and by what means.
#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub to: Vec3,
    pub charge: bool,
    pub climbs: bool,
    /// As far as its budget goes.
    pub burrows: bool,
    /// It will widen a gap that is too small for it.
    pub pries: bool,
    /// The end is sealed in, and is dug to at any cost.
    pub breaks_in: bool,
}

/// What the legs did in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Standing,
    Walking,
    /// With the unit vector toward the rock that it holds.
    Climbing(Vec3),
    /// It is working at this point of the rock, which has yet to give.
    Cracking(Vec3),
    /// With the rock that it has just torn out, if any.
    Burrowing(Option<Edit>),
}

pub struct Legs {
    temper: Temper,
    journey: Option<Journey>,
    scramble: Option<Scramble>,
    seconds_since_routing: f32,
    headway: Headway,
    /// Metres that it may still burrow.
    pub budget: f32,
}

impl Legs {
    /// From now on it walks and charges this many times as fast as `temper` has it.
    pub fn quicken(&mut self, temper: &Temper, haste: f32) {
        self.temper.pace = Pace {
            walk: temper.pace.walk * haste,
            sprint: temper.pace.sprint * haste,
            crouch: temper.pace.crouch * haste,
            ..temper.pace
        };
    }

    pub fn new(temper: Temper) -> Self {
        Self {
            temper,
            journey: None,
            scramble: None,
            seconds_since_routing: SECONDS_BETWEEN_ROUTES,
            headway: Headway::default(),
            budget: temper.burrowing_budget,
        }
    }

    /// Whether they have come as near to `to` as they can.
    pub fn reached(&self, to: Vec3) -> bool {
        self.journey
            .as_ref()
            .is_some_and(|journey| journey.done && journey.to.distance(to) < SAME_PLACE)
    }

    /// The navigation graph has changed.
    pub fn reconsider(&mut self) {
        if let Some(journey) = &mut self.journey {
            journey.stale = !journey.done;
        }
    }

    pub fn advance(
        &mut self,
        body: &mut Body,
        errand: Option<Errand>,
        ground: Ground,
        obstacles: &[Obstacle],
        seconds: f32,
    ) -> Effort {
        self.seconds_since_routing += seconds;
        if let Some(scramble) = &mut self.scramble {
            let effort = scramble.advance(body, errand, ground.field, &self.temper, seconds);
            if effort.is_none() {
                *body = Body::at(body.feet);
                (self.scramble, self.journey) = (None, None);
            }
            return effort.unwrap_or(Effort::Standing);
        }

        let mut steer = Steer::default();
        if let Some(errand) = errand {
            self.plan(body.feet, errand, ground, obstacles);
            if let Some(pilot) = self
                .journey
                .as_mut()
                .and_then(|journey| journey.pilot.as_mut())
            {
                steer = pilot.steer(body, ground.field, seconds);
                steer.sprint = errand.charge;
                if let Some(way) = way_off_a_roof(body.feet, pilot.route(), obstacles) {
                    steer.direction = way;
                }
            }
        }
        walk::step(
            body,
            steer,
            &self.temper.pace,
            ground.field,
            obstacles,
            seconds,
        );
        let (effort, seconds_trying) = match steer == Steer::default() {
            true => (Effort::Standing, 0.0),
            false => (Effort::Walking, seconds),
        };
        self.headway.note(body.feet, 1.0, seconds_trying);
        effort
    }

    fn is_stalled(&self) -> bool {
        self.headway.seconds_stalled() >= STALLED
    }

    fn plan(&mut self, feet: Vec3, errand: Errand, ground: Ground, obstacles: &[Obstacle]) {
        let mut journey = match self.journey.take() {
            Some(journey) if self.seconds_since_routing < SECONDS_BETWEEN_ROUTES => journey,
            Some(journey) if journey.serves(errand.to) && !self.is_stalled() => journey,
            _ => {
                self.seconds_since_routing = 0.0;
                let journey = Journey::new(feet, errand, ground);
                self.scramble = self.short_cut(feet, &journey, errand, ground, obstacles);
                journey
            }
        };
        if !journey.done && journey.pilot.as_ref().is_none_or(Pilot::arrived) {
            if self.scramble.is_none() && feet.distance(journey.goal) > NEAR_ENOUGH {
                self.scramble = self.last_stretch(feet, journey.goal, errand, ground, obstacles);
            }
            journey.done = self.scramble.is_none();
        }
        self.journey = Some(journey);
    }

    fn short_cut(
        &mut self,
        feet: Vec3,
        journey: &Journey,
        errand: Errand,
        ground: Ground,
        obstacles: &[Obstacle],
    ) -> Option<Scramble> {
        let route = journey.pilot.as_ref()?.route();
        if self.is_stalled() {
            self.headway.forgive();
            let ahead = route
                .points()
                .iter()
                .find(|point| point.distance(feet) > 3.0);
            return Scramble::find(
                ground.field,
                feet,
                *ahead.unwrap_or(&route.end()),
                obstacles,
                f32::INFINITY,
            );
        }
        let straight = feet.distance(journey.goal);
        let is_worth_it =
            straight < LONGEST_SCRAMBLE && route.length() > straight * DETOUR.0 + DETOUR.1;
        let errand = Errand {
            pries: false,
            ..errand
        };
        is_worth_it.then(|| self.scramble_to(feet, journey.goal, errand, ground, obstacles))?
    }

    fn last_stretch(
        &mut self,
        feet: Vec3,
        goal: Vec3,
        errand: Errand,
        ground: Ground,
        obstacles: &[Obstacle],
    ) -> Option<Scramble> {
        let errand = Errand {
            breaks_in: errand.breaks_in || ground.is_sealed(middle(feet)),
            ..errand
        };
        if goal.distance(feet) <= LONGEST_SCRAMBLE {
            return self.scramble_to(feet, goal, errand, ground, obstacles);
        }
        // It is cut off from far away, so it makes for some floor that is nearer.
        let onward = ground
            .navigation
            .nearest(feet.move_towards(goal, 0.7 * LONGEST_SCRAMBLE))?;
        let helps = onward.distance(goal) < feet.distance(goal) - 2.0
            && onward.distance(feet) <= LONGEST_SCRAMBLE;
        helps.then(|| self.scramble_to(feet, onward, errand, ground, obstacles))?
    }

    fn scramble_to(
        &mut self,
        feet: Vec3,
        goal: Vec3,
        errand: Errand,
        ground: Ground,
        obstacles: &[Obstacle],
    ) -> Option<Scramble> {
        let find = |most_rock| Scramble::find(ground.field, feet, goal, obstacles, most_rock);
        let pried = || {
            (errand.pries && feet.distance(goal) < 2.0 * PRYING)
                .then(|| find(PRYING))?
                .filter(|scramble| scramble.rock() > 0.0)
        };
        let most_rock = match errand {
            Errand {
                breaks_in: true, ..
            } => f32::INFINITY,
            Errand { burrows: true, .. } => self.budget,
            Errand { climbs: true, .. } => 0.0,
            _ => return pried(),
        };
        let Some(mut scramble) = find(most_rock) else {
            return pried();
        };
        scramble.is_dogged = errand.breaks_in;
        if !errand.breaks_in {
            self.budget -= scramble.rock();
        }
        Some(scramble)
    }
}
