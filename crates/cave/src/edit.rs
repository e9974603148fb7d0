//! Digging and building, as small integer operations that give the same field everywhere.

use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::{CELL, CHUNK, Field, Grid, Hit, Material, grid::points, material::Coat};

/// Edits measure in steps of 1/128 m, over which density changes by one level.
const STEPS_PER_METRE: f32 = 128.0;
const STEPS_PER_CELL: i32 = (STEPS_PER_METRE * CELL) as i32;
const RAMP: i32 = 128;

/// A ball of rock taken away or added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    centre: IVec3,
    radius: u16,
    fill: Option<Material>,
}

/// What an edit did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// The low corner of the changed cells.
    pub min: IVec3,
    /// Their high corner, inclusive.
    pub max: IVec3,
    /// The chunks to mesh again, sorted; empty if nothing changed.
    pub chunks: Vec<IVec3>,
    /// Cubic metres of rock gained (positive) or lost (negative).
    pub volume: f32,
}

impl Edit {
    /// One blow of a pick, swung along `aim`.
    pub fn stroke(hit: &Hit, aim: Vec3) -> Self {
        let bite = 0.3 / hit.material.hardness().sqrt();
        Self::hollow(hit.point - aim.normalize_or_zero() * (0.75 - bite), 0.75)
    }

    /// A lump of clay pressed onto a surface.
    pub fn clay(hit: &Hit) -> Self {
        Self::fill(hit.point, 0.55, Material::Clay)
    }

    /// Turns a ball into air.
    pub fn hollow(centre: Vec3, radius: f32) -> Self {
        Self {
            centre: (centre * STEPS_PER_METRE).round().as_ivec3(),
            radius: (radius * STEPS_PER_METRE).round() as u16,
            fill: None,
        }
    }

    /// Fills the air in a ball with `material`.
    pub fn fill(centre: Vec3, radius: f32, material: Material) -> Self {
        Self {
            fill: Some(material),
            ..Self::hollow(centre, radius)
        }
    }

    /// The middle of the ball.
    pub fn centre(&self) -> Vec3 {
        self.centre.as_vec3() / STEPS_PER_METRE
    }

    /// The radius of the ball.
    pub fn radius(&self) -> f32 {
        f32::from(self.radius) / STEPS_PER_METRE
    }

    /// Whether it builds rather than digs.
    pub fn adds_rock(&self) -> bool {
        self.fill.is_some()
    }
}

impl Field {
    /// Makes an edit. Snapshots taken earlier keep the old rock.
    pub fn apply(&mut self, edit: &Edit) -> Change {
        let reach = i32::from(edit.radius) + RAMP;
        let min = ((edit.centre - reach) / STEPS_PER_CELL).max(IVec3::ZERO);
        let max = ((edit.centre + reach) / STEPS_PER_CELL).min(self.last_cell());
        if min.cmpgt(max).any() {
            return Change::default();
        }
        let mut volume = 0.0;
        let cells = Grid::from_fn((max - min + 1).as_uvec3(), |at| {
            let cell = min + at.as_ivec3();
            let offset = (cell * STEPS_PER_CELL - edit.centre).as_i64vec3();
            let outside = offset.length_squared().isqrt() as i32 - i32::from(edit.radius);
            let (old, coat) = (self.density(cell), self.coat(cell));
            let ball = (RAMP + outside).clamp(0, 255) as u8;
            let new = match edit.fill {
                None if ball < old => (ball, coat.cut()),
                Some(material) if !ball > old => (!ball, Coat::weathered(material)),
                _ => (old, coat),
            };
            let share = |density: u8| ((f32::from(density) - 96.0) / 64.0).clamp(0.0, 1.0);
            volume += (share(new.0) - share(old)) * CELL.powi(3);
            new
        });
        self.write(min, max, |cell| cells.get(cell - min).copied());
        let chunk = |cell: IVec3| cell.div_euclid(IVec3::splat(CHUNK));
        Change {
            min,
            max,
            chunks: points(chunk(min - 2), chunk(max + 1)).collect(),
            volume,
        }
    }
}
