//! The cellular automaton that turns static into rock forms.

mod plane;
mod sweep;
#[cfg(test)]
pub(crate) mod tests;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::Grid;
use sweep::Slab;

/// What every cell beyond the edge holds.
const ROCK: f32 = 1.0;
/// The most cycles in one pass over memory. The sums of more would crowd the cache.
const DEEPEST_PASS: usize = 8;
/// A slab is at least this many planes thick for each cycle of a pass, so that the planes that it
/// borrows and the sums that it keeps cost less than the slab itself.
const PLANES_PER_CYCLE: usize = 4;

/// Runs `cycles` cycles, in each of which every cell becomes the mean of its 26 neighbours, with 1
/// beyond the edge. The result is the same on any processor and any number of threads.
pub fn smooth(grid: &mut Grid<f32>, cycles: u32) {
    smooth_with(Level::new(), grid, cycles);
}

/// [`smooth`], with the vector instructions of one level.
pub(crate) fn smooth_with(level: Level, grid: &mut Grid<f32>, cycles: u32) {
    if grid.as_slice().is_empty() {
        return;
    }
    let deepest = (grid.size().x as usize / PLANES_PER_CYCLE).clamp(1, DEEPEST_PASS);
    let cycles = cycles as usize;
    for done in (0..cycles).step_by(deepest) {
        pass(level, grid, deepest.min(cycles - done));
    }
}

/// Runs some cycles in place, on one slab of planes of constant x for each thread.
fn pass(level: Level, grid: &mut Grid<f32>, cycles: usize) {
    let size = grid.size().as_usizevec3();
    let count = (size.x / (PLANES_PER_CYCLE * cycles)).clamp(1, rayon::current_num_threads());
    let (area, cells) = (size.y * size.z, grid.as_mut_slice());
    let (length, reach) = (size.x.div_ceil(count) * area, cycles * area);

    // Each slab reads into its neighbours, which are being overwritten by then.
    let margins = |start: usize| {
        let end = cells.len().min(start + length);
        let before = &cells[start.saturating_sub(reach)..start];
        let after = &cells[end..cells.len().min(end + reach)];
        (before.to_vec(), after.to_vec())
    };
    let starts = (0..cells.len()).into_par_iter().step_by(length);
    let margins: Vec<_> = starts.map(margins).collect();

    let slabs = cells.par_chunks_mut(length).zip(margins);
    slabs.for_each(|(own, (before, after))| {
        let slab = Slab {
            before: &before,
            own,
            after: &after,
            rows: size.y,
            width: size.z,
        };
        dispatch!(level, simd => slab.sweep(simd, cycles));
    });
}
