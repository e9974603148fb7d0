//! Drives a winding tunnel out of each hall, with the pick's own strokes.

use bevy::prelude::*;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use underhush_cave::{CELL, Edit};

use crate::sim::{Cave, Reshape, Terrain};

const ARMS_LENGTH: f32 = 1.5;
const LEVEL: Vec3 = vec3(1.0, 0.2, 1.0);
/// A mole turns back this far from the edge of the world.
const MARGIN: f32 = 6.0;

pub(super) fn dig(app: &mut App, strokes: u32) {
    let mut random = Pcg32::seed_from_u64(0);
    let mut wobble = || Sphere::new(1.0).sample_interior(&mut random);
    let halls = app.world().resource::<Cave>().halls.iter();
    let mut moles: Vec<_> = halls.map(|hall| (hall.floor + Vec3::Y, wobble())).collect();

    while app.world().resource::<Terrain>().edits < strokes {
        let terrain = app.world().resource::<Terrain>();
        let size = terrain.field.size().as_vec3() * CELL;
        let strokes: Vec<_> = moles
            .iter_mut()
            .filter_map(|(at, heading)| {
                let inward = at.clamp(Vec3::splat(MARGIN), size - MARGIN) - *at;
                *heading = ((*heading + wobble() * 0.15) * LEVEL + inward).normalize_or(Vec3::X);
                if terrain.field.raycast(*at, *heading, ARMS_LENGTH).is_none() {
                    *at += *heading * ARMS_LENGTH / 3.0;
                }
                let aim = (*heading + wobble() * 0.7).normalize();
                let hit = terrain.field.raycast(*at, aim, 2.0 * ARMS_LENGTH)?;
                Some(Reshape(Edit::stroke(&hit, aim)))
            })
            .take((strokes - terrain.edits) as usize)
            .collect();
        app.world_mut().write_message_batch(strokes);
        app.update();
    }
}
