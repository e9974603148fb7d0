//! Clearing up after a stroke of the pick.

use std::sync::LazyLock;

use glam::IVec3;

use super::{STEPS_PER_CELL, patch::Patch};
use crate::{Grid, SOLID, grid::points, loose::FEWEST_CELLS};

/// How many cells away rock still raises the density of air.
pub const SIGHT: i32 = 2;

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

/// Turns to air the pieces that are too small to fall, and not joined face to face to other rock.
pub fn clear_crumbs(patch: &mut Patch) {
    let cells = &mut patch.cells;
    let last = cells.size().as_ivec3() - 1;
    let mut loose = Grid::from_fn(cells.size(), |at| cells[at].is_rock());
    let mut held: Vec<_> = points(IVec3::ZERO, last)
        .filter(|at| at.min_element() == 0 || at.cmpeq(last).any())
        .filter(|at| std::mem::take(&mut loose[at.as_uvec3()]))
        .collect();
    take_joined(&mut loose, &mut held);
    if !loose.as_slice().contains(&true) {
        return;
    }
    for start in points(IVec3::ZERO, last) {
        if std::mem::take(&mut loose[start.as_uvec3()]) {
            let mut piece = vec![start];
            take_joined(&mut loose, &mut piece);
            if piece.len() < FEWEST_CELLS {
                piece.iter().for_each(|at| cells[at.as_uvec3()].clear());
            }
        }
    }
}

/// Moves from `rock` into `piece` all that is joined to it face to face.
fn take_joined(rock: &mut Grid<bool>, piece: &mut Vec<IVec3>) {
    let mut done = 0;
    while let Some(&at) = piece.get(done) {
        done += 1;
        for axis in IVec3::AXES {
            for next in [at - axis, at + axis] {
                if rock.get(next) == Some(&true) {
                    rock[next.as_uvec3()] = false;
                    piece.push(next);
                }
            }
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
