//! What stands in the cave besides the rock: the cages, the doors that are shut, and the camp.

use bevy::{ecs::system::SystemParam, math::FloatOrd, prelude::*};
use underhush_cave::walk::Obstacle;

use super::{Surface, Terrain};
use crate::protocol::{Cage, Husk, Lift, Listener, Player, Stone};

/// A door farther off than this cannot be met in one step, or one scramble.
const NEAR: f32 = 14.0;

/// Lets a system move anything else while it reads the cages.
type OnlyCages = (
    Without<Player>,
    Without<Listener>,
    Without<Husk>,
    Without<Stone>,
);

#[derive(SystemParam)]
pub(crate) struct Cages<'w, 's>(Populated<'w, 's, (&'static Cage, &'static Transform), OnlyCages>);

impl Cages<'_, '_> {
    pub fn all(&self) -> impl Iterator<Item = (Cage, Transform)> {
        self.0.iter().map(|(&cage, &pose)| (cage, pose))
    }

    /// The one that the crew comes down in.
    pub fn first(&self) -> Transform {
        self.least(|cage, _| cage.0.into())
    }

    /// The only one that someone at `point` can have anything to do with.
    pub fn nearest(&self, point: Vec3) -> Transform {
        self.least(|_, pose| pose.translation.xz().distance(point.xz()))
    }

    pub fn hold(&self, point: Vec3) -> bool {
        Cage::holds(&self.nearest(point), point)
    }

    fn least(&self, rank: impl Fn(Cage, Transform) -> f32) -> Transform {
        let least = self
            .all()
            .min_by_key(|&(cage, pose)| FloatOrd(rank(cage, pose)));
        least.map(|(_, pose)| pose).unwrap_or_default()
    }
}

#[derive(SystemParam)]
pub(crate) struct Fixtures<'w, 's> {
    pub terrain: Res<'w, Terrain>,
    pub surface: Option<Res<'w, Surface>>,
    pub lift: Single<'w, 's, &'static Lift>,
    pub cages: Cages<'w, 's>,
}

impl Fixtures<'_, '_> {
    /// Those that a body at `point` could run into.
    pub fn around(&self, point: Vec3) -> Vec<Obstacle> {
        self.around_with_gate(point, self.lift.is_shut())
    }

    pub fn around_with_gate(&self, point: Vec3, shut: bool) -> Vec<Obstacle> {
        let mut obstacles = Cage::obstacles(&self.cages.nearest(point), shut);
        let doors = self.terrain.doors.iter();
        obstacles.extend(doors.filter(|door| door.distance(point) < NEAR));
        obstacles.extend(self.surface.iter().flat_map(|camp| camp.obstacles()));
        obstacles
    }

    /// How far along `ray` it meets one, if within `reach`.
    pub fn cast(&self, ray: Ray3d, reach: f32) -> Option<f32> {
        let obstacles = self.around(ray.origin).into_iter();
        obstacles
            .filter_map(|obstacle| obstacle.cast(ray.origin, *ray.direction, reach))
            .min_by(f32::total_cmp)
    }

    /// Whether an arm could reach from `a` to `b`.
    pub fn is_clear(&self, a: Vec3, b: Vec3) -> bool {
        self.terrain.field.sees(a, b) && !self.around(a).iter().any(|obstacle| obstacle.parts(a, b))
    }
}
