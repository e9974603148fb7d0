//! What a pick, a bolt, a blast or a boulder can hit.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::protocol::{Husk, Listener};

/// A creature is hit as an upright rod of this height and radius.
const HEIGHT: f32 = 1.9;
const GIRTH: f32 = 0.55;

#[derive(EntityEvent)]
pub(super) struct Struck {
    #[event_target]
    pub creature: Entity,
    pub by: Weapon,
    /// The way that the blow was going.
    pub along: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weapon {
    Pick,
    Bolt,
    Blast,
    Rock,
}

#[derive(SystemParam)]
pub(super) struct Flesh<'w, 's> {
    creatures: Query<
        'w,
        's,
        (Entity, &'static Transform, Option<&'static Husk>),
        Or<(With<Listener>, With<Husk>)>,
    >,
}

impl Flesh<'_, '_> {
    /// Each creature that is not dead, with the middle of its body.
    pub fn all(&self) -> impl Iterator<Item = (Entity, Vec3)> {
        let living = self
            .creatures
            .iter()
            .filter(|(.., husk)| *husk != Some(&Husk::Dead));
        living.map(|(creature, feet, _)| (creature, feet.translation + Vec3::Y * HEIGHT / 2.0))
    }

    /// The first creature along a ray, within `reach`.
    pub fn along(&self, ray: Ray3d, reach: f32) -> Option<Entity> {
        let hits = self.all().filter_map(|(creature, middle)| {
            let distance = (middle - ray.origin).dot(*ray.direction);
            let miss = ray.get_point(distance.min(reach)) - middle;
            let is_hit =
                distance > 0.0 && miss.xz().length() < GIRTH && miss.y.abs() < HEIGHT / 2.0;
            is_hit.then_some((creature, distance))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(creature, _)| creature)
    }
}
