//! Where the Listener walls in what it catches.

use std::f32::consts::TAU;

use glam::{IVec3, Vec2, Vec3};
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use underhush_cave::{CELL, Edit, Field, Material, points};

use crate::{Ground, middle};

/// How far it drags someone, in metres, if it has the choice.
const HAUL: (f32, f32) = (14.0, 28.0);
const RADIUS: f32 = 1.0;
/// The rock that is left on every side.
const COVER: f32 = 0.6;
/// The daub of clay that shows where it is.
const DAUB: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Larder {
    /// The floor before it.
    pub stand: Vec3,
    /// The middle of the hollow.
    pub centre: Vec3,
    /// Its face, in the wall.
    pub face: Vec3,
}

impl Larder {
    pub(crate) fn near(feet: Vec3, ground: Ground, random: &mut Pcg32) -> Option<Self> {
        let mut stands = ground.navigation.places_near(feet, HAUL.1);
        stands.shuffle(random);
        stands.sort_by_key(|stand| stand.distance(feet) < HAUL.0);
        stands
            .into_iter()
            .find_map(|stand| Self::before(stand, ground.field))
    }

    fn before(stand: Vec3, field: &Field) -> Option<Self> {
        (0..8u8).find_map(|eighth| {
            let way = Vec2::from_angle(TAU * f32::from(eighth) / 8.0);
            let way = Vec3::new(way.x, 0.0, way.y);
            let wall = field.raycast(middle(stand), way, 1.6)?;
            let centre = wall.point + way * (RADIUS + COVER + 0.1);
            let inside = centre.cmpgt(Vec3::splat(2.0)).all()
                && centre.cmplt(field.size().as_vec3() * CELL - 2.0).all();
            let mut shell = points(IVec3::splat(-2), IVec3::splat(2))
                .map(|step| centre + step.as_vec3().normalize_or_zero() * (RADIUS + COVER));
            (wall.distance > 1.0 && inside && shell.all(|point| field.is_rock(point))).then_some(
                Self {
                    stand,
                    centre,
                    face: wall.point,
                },
            )
        })
    }

    /// Where the feet of whoever is in it go.
    pub fn floor(&self) -> Vec3 {
        self.centre - Vec3::Y * (RADIUS - 0.1)
    }

    /// What makes it, in order.
    pub fn edits(&self) -> [Edit; 2] {
        let sunk = self.face.move_towards(self.centre, DAUB / 2.0);
        [
            Edit::fill(sunk, DAUB, Material::Clay),
            Edit::hollow(self.centre, RADIUS),
        ]
    }
}
