//! A shut door, as a sheet of rock one sample thick in the model's own copy of the field.
//!
//! Ways, echoes and the room's probe then all meet it as they meet any thin wall.

use glam::IVec3;
use underhush_cave::{CELL, Field, SOLID, walk::Obstacle};

/// The metres of rock that take 11 dB from a wave at 1 kHz. An ear loses about 9, because its room
/// rings more for being shut.
const THICKNESS: f32 = 0.26;

/// The samples that stand for a door.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sheet {
    pub min: IVec3,
    pub max: IVec3,
    /// One cell through it.
    across: IVec3,
}

impl Sheet {
    pub fn new(door: &Obstacle) -> Self {
        let axis = (door.max - door.min).min_position();
        let [mut min, mut max, middle] = [door.min, door.max, door.min.midpoint(door.max)]
            .map(|point| (point / CELL).round().as_ivec3());
        (min[axis], max[axis]) = (middle[axis], middle[axis]);
        Self {
            min,
            max,
            across: IVec3::AXES[axis],
        }
    }

    /// Whether it has any of the cells from `min` to `max`.
    pub fn meets(&self, min: IVec3, max: IVec3) -> bool {
        self.min.cmple(max).all() && min.cmple(self.max).all()
    }

    /// The density that gives the sheet its thickness at one of its cells. Air is denser near the
    /// jambs, so there it takes less.
    pub fn density(&self, field: &Field, cell: IVec3) -> u8 {
        const SURFACE: f32 = SOLID as f32 - 0.5;
        let [before, behind] =
            [cell - self.across, cell + self.across].map(|side| f32::from(field.density(side)));
        let lack = (SURFACE - before.midpoint(behind)).max(0.5);
        (SURFACE + lack * THICKNESS / (2.0 * CELL - THICKNESS)).ceil() as u8
    }
}
