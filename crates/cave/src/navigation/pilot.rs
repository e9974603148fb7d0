//! Following a route with the same controls that a player has.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Route, link::Gait};
use crate::{
    Field,
    walk::{Body, Hull, Steer},
};

/// How far along the route the pilot aims, where there is room to cut corners and where not.
const FAR_AIM: f32 = 1.8;
const NEAR_AIM: f32 = 0.55;
/// How far ahead a low roof makes it crouch.
const CROUCH_AHEAD: f32 = 0.9;
/// A point counts as reached from this near, on the level.
const REACHED: f32 = 0.25;
/// It eases off within this many seconds of a spot that it must not overrun.
const BRAKING_SECONDS: f32 = 0.4;
const SLOWEST: f32 = 0.35;
/// Farther than this from its next point, it has left the route.
const ASTRAY: f32 = 6.0;
/// Seconds without headway after which it tries crouching, then jumping, then gives up.
const CROUCH_AFTER: f32 = 0.6;
const JUMP_AFTER: f32 = 1.4;
const LOST_AFTER: f32 = 2.5;

/// Steers a body along a route.
#[derive(Clone, Debug)]
pub struct Pilot {
    route: Route,
    /// The first point not yet passed.
    next: usize,
    /// The nearest that the body has been to that point, and the seconds since.
    closest: f32,
    stalled: f32,
    astray: bool,
}

impl Pilot {
    /// A pilot for a body near the start of `route`.
    pub fn new(route: Route) -> Self {
        Self {
            route,
            next: 0,
            closest: f32::INFINITY,
            stalled: 0.0,
            astray: false,
        }
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Whether the body has reached the end. From then on the pilot stands still.
    pub fn arrived(&self) -> bool {
        self.next == self.route.points().len()
    }

    /// Whether the body is off the route or making no headway, and needs a new one.
    pub fn lost(&self) -> bool {
        !self.arrived() && (self.astray || self.stalled > LOST_AFTER)
    }

    /// The controls for the next `dt` seconds. Sprinting is left to the caller.
    pub fn steer(&mut self, body: &Body, field: &Field, dt: f32) -> Steer {
        self.advance(body, field);
        if self.arrived() {
            return Steer::default();
        }
        self.watch_headway(body, dt);

        let (aim, halts) = self.aim(body.feet);
        let offset = (aim - body.feet).xz();
        let gait = self.route.legs[self.next].gait;
        let low = (self.ahead(body.feet))
            .take_while(|&(index, distance)| index == self.next || distance < CROUCH_AHEAD)
            .any(|(index, _)| self.route.legs[index].gait == Gait::Crouch);
        let short_of_ledge = gait == Gait::Mantle && aim.y - body.feet.y > Hull::STEP;
        Steer {
            direction: offset.normalize_or_zero() * throttle(body, offset, halts),
            sprint: false,
            crouch: low || gait == Gait::Drop || self.stalled > CROUCH_AFTER,
            jump: short_of_ledge || self.stalled > JUMP_AFTER,
        }
    }

    /// Passes every point that the body has reached, or has left behind for a later one.
    fn advance(&mut self, body: &Body, field: &Field) {
        const SKIPS: usize = 6;

        let (points, legs) = (self.route.points(), &self.route.legs);
        if body.mantling() || self.arrived() {
            return;
        }
        let hip = Vec3::Y * Hull::HIP;
        let distance = |index: usize| points[index].distance_squared(body.feet);
        let nearest = (self.next..points.len().min(self.next + SKIPS))
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .filter(|&index| index > self.next && field.sees(body.feet + hip, points[index] + hip));
        let mut next = nearest.unwrap_or(self.next);

        let offset = body.feet - points[next];
        let onward = legs.get(next + 1).filter(|leg| leg.gait.is_walk());
        let beyond =
            onward.is_some() && offset.xz().dot((points[next + 1] - points[next]).xz()) > 0.0;
        let level = offset.y.abs() < Hull::STEP + offset.xz().length().min(Hull::STEP);
        if level && (offset.xz().length() < REACHED || (beyond && offset.length() < NEAR_AIM)) {
            next += 1;
        }
        if next > self.next {
            (self.next, self.closest) = (next, f32::INFINITY);
        }
    }

    fn watch_headway(&mut self, body: &Body, dt: f32) {
        const HEADWAY: f32 = 0.05;

        let distance = self.route.points()[self.next].distance(body.feet);
        self.astray = distance > ASTRAY;
        if distance < self.closest - HEADWAY {
            (self.closest, self.stalled) = (distance, 0.0);
        } else if !body.mantling() {
            self.stalled += dt;
        }
    }

    /// The indices of the points to come, each with its distance along the route from `feet`.
    fn ahead(&self, feet: Vec3) -> impl Iterator<Item = (usize, f32)> {
        let points = self.route.points().iter().enumerate().skip(self.next);
        points.scan((feet, 0.0), |(last, distance), (index, &point)| {
            *distance += last.distance(point);
            *last = point;
            Some((index, *distance))
        })
    }

    /// The spot to head for, and whether the body must not overrun it.
    fn aim(&self, feet: Vec3) -> (Vec3, bool) {
        let (points, legs) = (self.route.points(), &self.route.legs);
        let careful = self.stalled > CROUCH_AFTER || !legs[self.next].gait.is_walk();
        let mut reach = FAR_AIM;
        for (index, distance) in self.ahead(feet) {
            if careful || (index == self.next && distance >= reach) {
                break;
            }
            if distance >= reach {
                return (
                    points[index].move_towards(points[index - 1], distance - reach),
                    false,
                );
            }
            if !legs.get(index + 1).is_some_and(|leg| leg.gait.is_walk()) {
                return (points[index], true);
            }
            if !legs[index].open {
                reach = reach.min(distance.max(NEAR_AIM));
            }
        }
        (points[self.next], legs[self.next].gait == Gait::Drop)
    }
}

/// The share of full speed to ask for.
fn throttle(body: &Body, offset: Vec2, halts: bool) -> f32 {
    let speed = body.velocity.xz().length();
    let braking = if halts {
        offset.length() / (speed * BRAKING_SECONDS).max(REACHED)
    } else {
        1.0
    };
    // Asking for less while skidding spends the body's grip on turning and not on speed.
    let skid = body.velocity.xz().reject_from(offset).length();
    braking.min(1.0 / skid.max(1.0)).max(SLOWEST)
}
