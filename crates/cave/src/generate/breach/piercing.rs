//! Whether digging has opened one of a ruin's spaces to what lies around it.
//!
//! Each sample of the field belongs to one cell of the ruin, whose borders run through the middle
//! of its walls, floor and roof. A hole is air on both sides of a border.

use glam::{IVec3, Vec3, Vec3Swizzles};
use underhush_ruins::{Doorway, OPENING, STOREY, TILE, WALL};

use super::Breach;
use crate::{CELL, Field, SOLID, generate::plan::Lift, points};

/// The samples along each axis of a cell.
const SAMPLES: IVec3 = IVec3::new(
    (TILE / CELL) as i32,
    (STOREY / CELL) as i32,
    (TILE / CELL) as i32,
);

impl Breach {
    /// Whether air leads out of `space`, an index into [`Plan::spaces`], anywhere but by its
    /// doorways and the lift's shaft. Even air that touches only by a corner counts, and a dent
    /// that stops short of the middle of a wall does not.
    ///
    /// [`Plan::spaces`]: underhush_ruins::Plan::spaces
    pub fn is_pierced(&self, field: &Field, space: usize) -> bool {
        let plan = &self.ruin.plan;
        let cells = &plan.spaces[space].cells;
        let first = ((plan.site.origin - Vec3::Y * WALL / 2.0) / CELL)
            .ceil()
            .as_ivec3();
        let is_air = |sample: IVec3| field.density(sample) < SOLID;
        let is_own = |sample: IVec3| cells.contains(&(sample - first).div_euclid(SAMPLES));
        let is_meant = |sample: IVec3| {
            self.is_in_shaft(sample) || plan.doorways.iter().any(|way| self.is_in(way, sample))
        };
        let leaks = |sample: IVec3| {
            let starts_well = is_meant(sample);
            let mut beyond = points(sample - 1, sample + 1).filter(|&at| is_air(at) && !is_own(at));
            beyond.any(|next| !(starts_well && is_meant(next)))
        };
        let is_pierced = |cell: IVec3, step: IVec3| {
            let corner = first + cell * SAMPLES;
            let min = corner + step.max(IVec3::ZERO) * (SAMPLES - 1);
            let max = corner + (1 + step.min(IVec3::ZERO)) * (SAMPLES - 1);
            // The face's rim reaches into the next cells, for the edges between them.
            let rim = 1 - step.abs();
            points(min - rim, max + rim).any(|at| is_air(at) && is_own(at) && leaks(at))
        };
        cells.iter().any(|&cell| {
            let steps = IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            let mut outward = steps.filter(|&step| !cells.contains(&(cell + step)));
            outward.any(|step| is_pierced(cell, step))
        })
    }

    fn is_in(&self, doorway: &Doorway, sample: IVec3) -> bool {
        let opening = (self.ruin.plan.site).opening(doorway.cell, doorway.side, OPENING);
        let point = sample.as_vec3() * CELL;
        point.clamp(opening.min, opening.max) == point
    }

    fn is_in_shaft(&self, sample: IVec3) -> bool {
        let offset = sample.as_vec3() * CELL - self.lift.floor;
        offset.y >= 0.0 && offset.xz().length() <= Lift::SHAFT
    }
}
