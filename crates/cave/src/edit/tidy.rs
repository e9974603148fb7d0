//! Clearing up after a stroke of the pick.

use std::sync::LazyLock;

use glam::IVec3;

use super::{STEPS_PER_CELL, patch::Patch};
use crate::{Grid, SOLID, grid::points};

/// How many cells away rock still raises the density of air.
const SIGHT: i32 = 2;

/// The cells within sight, nearest first, each with the highest density that air can have if its
/// nearest rock is there. The surface is at most a cell nearer than the sample behind it.
static AROUND: LazyLock<Vec<(IVec3, u8)>> = LazyLock::new(|| {
    let limit = |offset: IVec3| {
        let gap = (offset * STEPS_PER_CELL).length_squared().isqrt() - STEPS_PER_CELL;
        (i32::from(SOLID) - gap).max(0) as u8
    };
    let mut around: Vec<_> = points(IVec3::splat(-SIGHT), IVec3::splat(SIGHT))
        .filter(|&offset| offset != IVec3::ZERO)
        .map(|offset| (offset, limit(offset)))
        .collect();
    around.sort_by_key(|(offset, _)| offset.length_squared());
    around
});

/// Turns to air all rock that is not joined, face to face, to the rock around the patch.
pub fn clear_crumbs(patch: &mut Patch) {
    let cells = &mut patch.cells;
    let last = cells.size().as_ivec3() - 1;
    let mut loose = Grid::from_fn(cells.size(), |at| cells[at].is_rock());
    let mut held: Vec<_> = points(IVec3::ZERO, last)
        .filter(|at| at.min_element() == 0 || at.cmpeq(last).any())
        .filter(|at| std::mem::take(&mut loose[at.as_uvec3()]))
        .collect();
    while let Some(at) = held.pop() {
        for axis in IVec3::AXES {
            for next in [at - axis, at + axis] {
                if loose.get(next) == Some(&true) {
                    loose[next.as_uvec3()] = false;
                    held.push(next);
                }
            }
        }
    }
    for (cell, &loose) in cells.as_mut_slice().iter_mut().zip(loose.as_slice()) {
        if loose {
            cell.thin(u8::MAX - cell.density);
        }
    }
}

/// Thins air that is still dense where a crumb or a thin ridge has gone. Bodies take density for
/// distance, and would bump into it.
pub fn clear_haze(patch: &mut Patch) {
    let cells = &mut patch.cells;
    for at in points(IVec3::splat(SIGHT), cells.size().as_ivec3() - 1 - SIGHT) {
        if (1..SOLID).contains(&cells[at.as_uvec3()].density) {
            let mut around = AROUND.iter();
            let nearest = around.find(|(offset, _)| cells[(at + offset).as_uvec3()].is_rock());
            cells[at.as_uvec3()].thin(nearest.map_or(0, |&(_, limit)| limit));
        }
    }
}
