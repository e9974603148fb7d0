//! Finds good places to stand in any cave.

use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::{
    Field, Material,
    generate::{Layout, PassageKind, Pocket},
    walk::Body,
};

use crate::sim::Terrain;

pub(in crate::client) struct Stand {
    pub feet: Vec3,
    /// The point to look at.
    pub toward: Vec3,
    /// Floor that is in view, a few paces on.
    pub ahead: Vec3,
}

impl Stand {
    pub(super) fn new(feet: Vec3, toward: Vec3) -> Self {
        Self {
            feet,
            toward,
            ahead: feet,
        }
    }

    pub fn eye(&self) -> Vec3 {
        Body::at(self.feet).eye()
    }

    /// Unit vectors over the middle of the view.
    pub(super) fn rays(&self) -> impl Iterator<Item = Vec3> + use<> {
        let view = Transform::from_translation(self.eye()).looking_at(self.toward, Vec3::Y);
        let rays = (-3..=3).flat_map(|x| {
            (-1..=2).map(move |y| vec3(x as f32 * 0.2, y as f32 * 0.15, -1.0).normalize())
        });
        rays.map(move |ray| view.rotation * ray)
    }

    /// The mean distance to the rock over the middle of the view. Things close by count heavily against it.
    pub(super) fn depth(&self, field: &Field) -> f32 {
        const FARTHEST: f32 = 22.0;

        let distances = self.rays().map(|ray| {
            field
                .raycast(self.eye(), ray, FARTHEST)
                .map_or(FARTHEST, |hit| hit.distance)
        });
        distances.map(|metres| metres.max(0.1).ln()).sum()
    }

    /// The metres of dripstone and crystal that the beam would fall on.
    fn ornament(&self, cave: &Layout) -> f32 {
        let (eye, ahead) = (self.eye(), (self.toward - self.eye()).normalize());
        let lit = cave.dressing.iter().filter(|piece| {
            let (toward, metres) = (piece.root - eye).normalize_and_length();
            (3.0..12.0).contains(&metres) && toward.dot(ahead) > 0.85
        });
        lit.map(|piece| piece.length).sum()
    }
}

pub(in crate::client) fn of_lift(cave: &Layout, field: &Field) -> Stand {
    let from = cave.lift + Vec3::Y * 1.6;
    let out = Quat::from_rotation_y(0.5) * cave.lift_facing;
    let metres = field
        .raycast(from, out, 7.5)
        .map_or(6.5, |hit| hit.distance - 1.0);
    let above = from + out * metres;
    let floor = field
        .raycast(above, Vec3::NEG_Y, 4.0)
        .map_or(above, |hit| hit.point);
    Stand::new(floor, cave.lift + Vec3::Y * 2.0)
}

/// Across a hall to its landmark.
pub(super) fn of_hall(cave: &Layout, terrain: &Terrain) -> Stand {
    let away_from_lift = cave
        .halls
        .iter()
        .filter(|hall| hall.floor.distance(cave.lift) > hall.radius + 5.0);
    let stands = away_from_lift.flat_map(|hall| {
        let places = terrain
            .navigation
            .places_near(hall.floor, hall.radius)
            .into_iter()
            .step_by(23);
        places
            .filter(|place| (7.0..12.0).contains(&place.xz().distance(hall.landmark.xz())))
            .map(|place| Stand::new(place, hall.landmark.with_y(place.y + 3.0)))
    });
    finest(stands.collect(), cave, &terrain.field, 0)
        .unwrap_or_else(|| of_lift(cave, &terrain.field))
}

/// Along a tunnel. Each `rank` gives a different one.
pub(super) fn of_tunnel(cave: &Layout, field: &Field, rank: usize) -> Stand {
    let enclosed = |point: Vec3| {
        cave.halls
            .iter()
            .all(|hall| point.xz().distance(hall.floor.xz()) > hall.radius)
    };
    let tunnels = cave
        .passages
        .iter()
        .filter(|passage| passage.kind == PassageKind::Tunnel);
    let best_of_each = tunnels.filter_map(|tunnel| {
        let stands = tunnel
            .floor
            .iter()
            .enumerate()
            .filter_map(|(index, &feet)| {
                let on = |metres| {
                    tunnel.floor[index..]
                        .iter()
                        .copied()
                        .find(|point| point.distance(feet) > metres)
                };
                let stand = Stand {
                    feet,
                    toward: on(8.0)? + Vec3::Y * 1.4,
                    ahead: on(2.7)?,
                };
                (enclosed(feet) && enclosed(stand.toward) && field.sees(stand.eye(), stand.toward))
                    .then_some(stand)
            });
        finest(stands.collect(), cave, field, 0)
    });
    finest(best_of_each.collect(), cave, field, rank).unwrap_or_else(|| Stand {
        ahead: cave.lift + cave.lift_facing * 2.5,
        ..of_lift(cave, field)
    })
}

pub(super) fn of_pocket(pocket: &Pocket) -> Stand {
    Stand::new(pocket.stand, pocket.centre)
}

/// A few steps from where ore shows most.
pub(super) fn of_vein(cave: &Layout, terrain: &Terrain) -> Stand {
    let stands = cave.veins.iter().flat_map(|&vein| {
        let places = terrain
            .navigation
            .places_near(vein, 4.5)
            .into_iter()
            .step_by(5);
        let places = places.filter(move |place| place.xz().distance(vein.xz()) > 3.0);
        places.map(move |place| Stand::new(place, vein))
    });
    let ore = |stand: &Stand| {
        let hits = stand
            .rays()
            .filter_map(|ray| terrain.field.raycast(stand.eye(), ray, 6.0));
        hits.filter(|hit| hit.material == Material::Ore).count()
    };
    stands
        .max_by_key(ore)
        .unwrap_or_else(|| of_hall(cave, terrain))
}

/// Nothing collides with dripstone, so a place to stand may lie inside some.
pub(super) fn is_clear(cave: &Layout, feet: Vec3) -> bool {
    let mut dressing = cave.dressing.iter();
    dressing.all(|piece| piece.root.distance(feet) > piece.radius + 0.5)
}

fn finest(mut stands: Vec<Stand>, cave: &Layout, field: &Field, rank: usize) -> Option<Stand> {
    stands.sort_by_cached_key(|stand| {
        FloatOrd(-stand.depth(field) - 6.0 * stand.ornament(cave).ln_1p())
    });
    stands.into_iter().take(rank + 1).next_back()
}
