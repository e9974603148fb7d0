//! Following a route with the same controls that a player has.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Route, link::Gait, swimming};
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
/// The same for the foot of a ledge, which is only known to be climbable from that very spot.
const SQUARED_UP: f32 = 0.08;
/// It eases off within this many seconds of a spot that it must not overrun.
const BRAKING_SECONDS: f32 = 0.4;
const SLOWEST: f32 = 0.2;
/// Farther than this from its next point, it has left the route.
const ASTRAY: f32 = 6.0;
/// Seconds without headway after which it tries crouching, then jumping, then gives up.
pub(super) const CROUCH_AFTER: f32 = 0.6;
pub(super) const JUMP_AFTER: f32 = 1.4;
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
    /// Water has lifted the body off the route. It may since have stood up on a shelf above it.
    afloat: bool,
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
            afloat: false,
        }
    }

    /// A pilot for a body in water, at any height above the start of `route`.
    pub(super) fn afloat(route: Route) -> Self {
        Self {
            afloat: true,
            ..Self::new(route)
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
        let next = self.route.points().get(self.next);
        let is_above = next.is_some_and(|next| body.feet.y - next.y > Hull::HIP);
        self.afloat = body.swimming() || (self.afloat && is_above);
        while !self.arrived() && self.has_passed(body, field) {
            (self.next, self.closest) = (self.next + 1, f32::INFINITY);
        }
        if self.arrived() {
            return Steer::default();
        }
        self.watch_headway(body, dt);
        if self.afloat {
            return swimming::steer(&self.route, self.next, body, field, self.stalled);
        }

        let (aim, halts) = self.aim(body.feet);
        let offset = (aim - body.feet).xz();
        let gait = self.route.legs[self.next].gait;
        let low = (self.ahead(body.feet))
            .take_while(|&(index, distance)| index == self.next || distance < CROUCH_AHEAD)
            .any(|(index, _)| self.route.legs[index].gait == Gait::Crouch);
        let short_of_ledge = gait == Gait::Mantle && aim.y - body.feet.y > Hull::STEP;
        Steer {
            direction: offset.normalize_or_zero() * throttle(body, offset, halts),
            crouch: low || gait == Gait::Drop || self.stalled > CROUCH_AFTER,
            jump: short_of_ledge || self.stalled > JUMP_AFTER,
            ..Steer::default()
        }
    }

    /// Whether the body has reached the next point, or has left it behind.
    fn has_passed(&self, body: &Body, field: &Field) -> bool {
        if self.afloat {
            return swimming::has_passed(&self.route, self.next, body, field);
        }
        let (points, legs) = (self.route.points(), &self.route.legs);
        let point = points[self.next];
        let offset = body.feet - point;
        let across = offset.xz().length();
        if body.mantling() || offset.y.abs() > Hull::STEP + across {
            return false;
        }
        match legs.get(self.next + 1).map(|leg| leg.gait) {
            Some(Gait::Walk | Gait::Crouch) if across >= REACHED => {
                let (after, hip) = (points[self.next + 1], Vec3::Y * Hull::HIP);
                let nearer = after.distance(body.feet) < offset.length();
                let beyond = legs[self.next].open && offset.xz().dot((after - point).xz()) > 0.0;
                let (from, to) = (body.feet + hip, after + hip);
                // Round the end of a thin wall, the way on lies close by on its other side.
                let is_barred = || self.route.obstacles.iter().any(|bars| bars.parts(from, to));
                (nearer || beyond) && field.sees(from, to) && !is_barred()
            }
            Some(Gait::Mantle) => across < SQUARED_UP && body.grounded(),
            _ => across < REACHED,
        }
    }

    fn watch_headway(&mut self, body: &Body, dt: f32) {
        const HEADWAY: f32 = 0.05;

        let offset = self.route.points()[self.next] - body.feet;
        let distance = offset.length();
        let across = offset.xz().length();
        let fallen = match self.route.legs[self.next].gait {
            Gait::Walk | Gait::Crouch => offset.y.abs() > Hull::CROUCHED.height + across,
            // It missed the foothold that it was to land on.
            Gait::Drop => offset.y > Hull::STEP + across,
            Gait::Mantle => false,
        };
        self.astray = if self.afloat {
            across > ASTRAY
        } else {
            (fallen && body.grounded()) || distance > ASTRAY
        };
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

    /// Whether a point is the end, or the start of a mantle or a drop.
    fn halts_at(&self, index: usize) -> bool {
        let onward = self.route.legs.get(index + 1);
        onward.is_none_or(|leg| !leg.gait.is_walk())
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
            if self.halts_at(index) {
                return (points[index], true);
            }
            if !legs[index].open {
                reach = reach.min(distance.max(NEAR_AIM));
            }
        }
        (
            points[self.next],
            legs[self.next].gait == Gait::Drop || self.halts_at(self.next),
        )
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
