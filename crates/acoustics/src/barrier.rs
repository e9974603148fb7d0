//! What sound loses on a straight line through rock.

use std::ops::Add;

use glam::Vec3;
use underhush_cave::{CELL, Field, Material};

use crate::bands::Spectrum;

/// The metres of open passage that a limestone wall one metre thick costs in
/// [`crate::Heard::distance`]. A thicker wall costs a little less for each metre.
pub const ROCK_METRE: f32 = 30.0;

/// Decibels lost in going into a wall and out again.
const FACES_DB: Spectrum = Spectrum::new(7.0, 9.0, 11.0);
/// The loss at the faces fades over about this thickness, so that a wall thins away to nothing.
const SKIN: f32 = 0.1;
const LIMESTONE_DB: Spectrum = Spectrum::new(8.0, 11.0, 15.0);
pub(crate) const METRES_PER_DB: f32 = ROCK_METRE / (FACES_DB.x + LIMESTONE_DB.x);
/// What one more metre of limestone adds to a wall's distance.
pub(crate) const THICKENING: f32 = LIMESTONE_DB.x * METRES_PER_DB;

/// How far off a surface a point must be to count safely as air.
pub(crate) const CLEARANCE: f32 = 0.02;
const STEP: f32 = CELL / 2.0;

/// Decibels lost in a metre of a material.
fn damping(material: Material) -> Spectrum {
    match material {
        Material::Limestone | Material::Flowstone | Material::Masonry => LIMESTONE_DB,
        Material::Clay => Spectrum::new(15.0, 22.0, 30.0),
        Material::Crystal => Spectrum::new(6.0, 8.0, 10.0),
        Material::Basalt | Material::Ore => Spectrum::new(9.0, 12.0, 16.0),
    }
}

/// The rock that lies on a way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Barrier {
    pub thickness: f32,
    pub loss_db: Spectrum,
}

impl Barrier {
    /// Every wall on the line from `from` to `to`, unless they are thicker than `limit` in all.
    pub fn between(field: &Field, from: Vec3, to: Vec3, limit: f32) -> Option<Self> {
        let (direction, length) = (to - from).normalize_and_length();
        let mut barrier = Self::default();
        let mut along = 0.0;
        while along < length
            && let Some(hit) = field.raycast(from + direction * along, direction, length - along)
        {
            along += hit.distance;
            let (left, allowed) = (length - along, limit - barrier.thickness);
            let thickness = depth(field, hit.point, direction, left.min(allowed))
                .or((left <= allowed).then_some(left))?;
            barrier = barrier + Self::wall(field, hit.point, direction, thickness);
            along += thickness + CLEARANCE;
        }
        Some(barrier)
    }

    /// One wall, entered at `face`.
    pub fn wall(field: &Field, face: Vec3, direction: Vec3, thickness: f32) -> Self {
        let slices = (thickness / STEP).ceil();
        let slice = thickness / slices;
        let within: Spectrum = (0..slices as u32)
            .map(|index| face + direction * ((index as f32 + 0.5) * slice))
            .map(|point| damping(field.material_at(point)) * slice)
            .sum();
        Self {
            thickness,
            loss_db: within + FACES_DB * (1.0 - (-thickness / SKIN).exp()),
        }
    }

    /// The metres of open passage that lose as much.
    pub fn distance(&self) -> f32 {
        self.loss_db.x * METRES_PER_DB
    }

    pub fn is_open(&self) -> bool {
        self.thickness == 0.0
    }
}

impl Add for Barrier {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            thickness: self.thickness + other.thickness,
            loss_db: self.loss_db + other.loss_db,
        }
    }
}

/// How far the rock goes on from `from`, which is in it or on its face, if it ends within `limit`.
pub(crate) fn depth(field: &Field, from: Vec3, direction: Vec3, limit: f32) -> Option<f32> {
    const HALVINGS: usize = 6;
    let is_rock = |along: f32| field.is_rock(from + direction * along);
    let (mut rock, mut air) = (0.0, STEP.min(limit));
    while is_rock(air) {
        if air >= limit {
            return None;
        }
        (rock, air) = (air, (air + STEP).min(limit));
    }
    for _ in 0..HALVINGS {
        let middle = f32::midpoint(rock, air);
        *(if is_rock(middle) { &mut rock } else { &mut air }) = middle;
    }
    Some(air)
}
