//! Finds the places from which water is best seen.

use anyhow::Result;
use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::{generate::Layout, walk::Steer, water::Pool};

use super::{
    Studio,
    vantage::{self, Stand},
};
use crate::{
    protocol::{Gaze, Intent, Seat},
    sim::{Cave, LocalPlayer, Terrain},
};

const KNEE: f32 = 0.4;

fn dry_places(terrain: &Terrain, around: Vec3, metres: f32) -> impl Iterator<Item = Vec3> {
    let places = terrain.navigation.places_near(around, metres).into_iter();
    places
        .step_by(11)
        .filter(|&place| terrain.waters.depth_at(place) < KNEE)
}

/// How many of the lower rays of a view come down on deep water.
fn wetness(stand: &Stand, terrain: &Terrain) -> f32 {
    let ends = stand.rays().filter_map(|ray| {
        let lowered = (ray - Vec3::Y * 0.25).normalize();
        terrain.field.raycast(stand.eye(), lowered, 20.0)
    });
    ends.filter(|end| terrain.waters.depth_at(end.point) > KNEE)
        .count() as f32
}

fn best(stands: impl Iterator<Item = Stand>, cave: &Layout, terrain: &Terrain) -> Stand {
    let worth =
        |stand: &Stand| FloatOrd(stand.depth(&terrain.field) + 2.0 * wetness(stand, terrain));
    stands
        .max_by_key(worth)
        .unwrap_or_else(|| vantage::of_hall(cave, terrain))
}

fn middle(pool: &Pool) -> Vec3 {
    pool.min.midpoint(pool.max).with_y(pool.max.y)
}

/// From a shore, across a lake.
pub(super) fn of_water(cave: &Layout, terrain: &Terrain) -> Stand {
    let stands = cave.waters.pools.iter().flat_map(|pool| {
        let shore = dry_places(terrain, middle(pool), 12.0);
        shore.map(|place| Stand::new(place, middle(pool) + Vec3::Y * 0.6))
    });
    best(stands, cave, terrain)
}

pub(super) fn of_cascade(cave: &Layout, terrain: &Terrain) -> Stand {
    let stands = cave.waters.cascades.iter().flat_map(|cascade| {
        let around = dry_places(terrain, cascade.foot, 9.0);
        let around = around.filter(|place| place.distance(cascade.foot) > 5.0);
        around.map(|place| Stand::new(place, cascade.foot + Vec3::Y * 1.8))
    });
    best(
        stands.filter(|stand| terrain.field.sees(stand.eye(), stand.toward)),
        cave,
        terrain,
    )
}

impl Studio {
    /// From the deepest bed, toward the middle of its pool and a crewmate who swims there.
    pub(super) fn dive(&mut self) -> Result<()> {
        let terrain = self.app.world().resource::<Terrain>();
        let stands = terrain.waters.pools.iter().flat_map(|pool| {
            let bed = terrain
                .navigation
                .places_near(middle(pool), 12.0)
                .into_iter()
                .step_by(11);
            bed.map(|place| Stand::new(place, middle(pool).with_y(place.y + 1.4)))
        });
        let deep = stands.filter(|stand| terrain.waters.depth_at(stand.eye()) > KNEE);
        let cave = self.app.world().resource::<Cave>();
        let stand = deep
            .filter(|stand| vantage::is_clear(cave, stand.feet))
            .max_by_key(|stand| {
                FloatOrd(stand.depth(&terrain.field) + 12.0 * terrain.waters.depth_at(stand.feet))
            });
        if let Some(stand) = stand {
            self.place::<LocalPlayer>(stand.feet)?;
            self.look(stand.eye(), stand.toward);
            let ahead = (stand.toward - stand.feet).with_y(0.0).normalize();
            let across = ahead.cross(Vec3::Y);
            let feet = stand.feet + ahead * 2.6 - across * 1.5;
            let diver = self.hire(Seat(1), feet, feet + across, false);
            let steer = Steer {
                direction: across.xz() * 0.7,
                crouch: true,
                ..default()
            };
            self.steering(diver).hold(Intent {
                steer,
                gaze: Gaze::along(across + ahead * 0.4),
                ..default()
            });
        }
        self.is_crouched = true;
        self.play(1.5, false);
        Ok(())
    }
}
