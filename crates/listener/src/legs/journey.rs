//! The part of an errand that can be walked.

use glam::{Vec2, Vec3, Vec3Swizzles};
use underhush_cave::{
    navigation::{Pilot, Route},
    walk::Obstacle,
};

use super::Errand;
use crate::Ground;

/// A route is kept while its errand ends within this distance of where it did.
pub(super) const SAME_PLACE: f32 = 0.75;
/// A route that ends farther than this from its goal falls short.
pub(super) const NEAR_ENOUGH: f32 = 1.2;

pub(super) struct Journey {
    pub to: Vec3,
    /// The floor nearest to that.
    pub goal: Vec3,
    /// `None` where no walk would bring it nearer.
    pub pilot: Option<Pilot>,
    /// The ways have changed since the route was found.
    pub stale: bool,
    /// There is no more that it can do.
    pub done: bool,
}

impl Journey {
    pub fn new(feet: Vec3, errand: Errand, ground: Ground) -> Self {
        /// A hole may be too small to have a place in the navigation graph.
        const DEEPEST_HOLE: f32 = 3.0;

        let floor = ground
            .field
            .raycast(errand.to, Vec3::NEG_Y, DEEPEST_HOLE)
            .filter(|floor| floor.distance > 0.0);
        let below = floor.map_or(errand.to, |floor| floor.point);
        let goal = match errand.breaks_in {
            true => below,
            false => ground.navigation.nearest(below).unwrap_or(below),
        };
        let leads_on = |route: &Route| {
            route.length() > NEAR_ENOUGH || route.end().distance(feet) > NEAR_ENOUGH
        };
        let route = ground.navigation.route(feet, goal).filter(leads_on);
        Self {
            to: errand.to,
            goal,
            pilot: route.map(Pilot::new),
            stale: false,
            done: false,
        }
    }

    pub fn serves(&self, to: Vec3) -> bool {
        !self.stale
            && self.to.distance(to) < SAME_PLACE
            && !self.pilot.as_ref().is_some_and(Pilot::lost)
    }
}

/// It can drop onto the lift's cage, where its route begins right under it and no wall is in reach.
pub(super) fn way_off_a_roof(feet: Vec3, route: &Route, obstacles: &[Obstacle]) -> Option<Vec2> {
    const UNDERFOOT: f32 = 0.1;
    const OVERHEAD: f32 = 2.0;
    const CLEAR: f32 = 1.0;

    let is_near = |iron: &Obstacle, point: Vec2| {
        point.clamp(iron.min.xz() - CLEAR, iron.max.xz() + CLEAR) == point
    };
    let roof = obstacles
        .iter()
        .find(|iron| (feet.y - iron.max.y).abs() < UNDERFOOT && is_near(iron, feet.xz()))?;
    if route.points().first()?.y >= feet.y - OVERHEAD {
        return None;
    }
    let mut points = route.points().iter().map(|point| point.xz());
    let beyond = points.find(|&point| !is_near(roof, point))?;
    (beyond - feet.xz()).try_normalize()
}
