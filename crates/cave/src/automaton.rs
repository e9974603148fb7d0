//! The cellular automaton that turns static into rock forms.

use std::mem;

use rayon::prelude::*;

use crate::Grid;

/// What every cell beyond the edge holds.
const ROCK: f32 = 1.0;
const NEIGHBOURS: f32 = 26.0;
/// Planes of constant x in one job. A job sums two more planes than it writes.
const SLAB: usize = 16;

/// Runs `cycles` cycles, in each of which every cell becomes the mean of its 26 neighbours, with 1
/// beyond the edge. The result is the same on any number of threads.
pub fn smooth(grid: &mut Grid<f32>, cycles: u32) {
    if cycles == 0 || grid.as_slice().is_empty() {
        return;
    }
    let mut next = Grid::new(grid.size(), 0.0);
    for _ in 0..cycles {
        cycle(grid, &mut next);
        mem::swap(grid, &mut next);
    }
}

fn cycle(from: &Grid<f32>, to: &mut Grid<f32>) {
    let size = from.size().as_usizevec3();
    let area = size.y * size.z;
    let rock = vec![ROCK; area];
    let plane = |x: Option<usize>| match x {
        Some(x) if x < size.x => &from.as_slice()[x * area..][..area],
        _ => &rock,
    };
    let slabs = to.as_mut_slice().par_chunks_mut(SLAB * area).enumerate();
    slabs.for_each(|(slab, planes)| {
        let first = slab * SLAB;
        let mut sums = [(); 3].map(|()| PlaneSums::new(area, size.z));
        sums[1].sum(plane(first.checked_sub(1)));
        sums[2].sum(plane(Some(first)));
        for (x, means) in (first..).zip(planes.chunks_mut(area)) {
            sums.rotate_left(1);
            sums[2].sum(plane(Some(x + 1)));
            let [behind, here, ahead] = &sums;
            let parts = behind.squares.iter().zip(&here.rings).zip(&ahead.squares);
            for (mean, ((behind, here), ahead)) in means.iter_mut().zip(parts) {
                *mean = (behind + here + ahead) / NEIGHBOURS;
            }
        }
    });
}

/// Sums over the 3×3 cells around each cell of one plane.
struct PlaneSums {
    /// All nine cells.
    squares: Vec<f32>,
    /// All but the middle one. Subtracting that instead could round a mean to more than 1.
    rings: Vec<f32>,
    /// One row of sums of the cells above and below, with the rock at either end.
    pairs: Vec<f32>,
    /// The same row's cells, with the rock at either end.
    row: Vec<f32>,
    rock: Vec<f32>,
}

impl PlaneSums {
    fn new(area: usize, width: usize) -> Self {
        Self {
            squares: vec![0.0; area],
            rings: vec![0.0; area],
            pairs: vec![2.0 * ROCK; width + 2],
            row: vec![ROCK; width + 2],
            rock: vec![ROCK; width],
        }
    }

    fn sum(&mut self, plane: &[f32]) {
        let width = self.rock.len();
        for start in (0..plane.len()).step_by(width) {
            let row_at = |start: usize| plane.get(start..start + width);
            let below = start.checked_sub(width).and_then(row_at);
            let below = below.unwrap_or(&self.rock);
            let above = row_at(start + width).unwrap_or(&self.rock);
            for (pair, (below, above)) in self.pairs[1..].iter_mut().zip(below.iter().zip(above)) {
                *pair = below + above;
            }
            self.row[1..=width].copy_from_slice(&plane[start..][..width]);

            let sums = self.rings[start..]
                .iter_mut()
                .zip(&mut self.squares[start..]);
            let around = self.pairs.windows(3).zip(self.row.windows(3));
            for ((ring, square), (pairs, row)) in sums.zip(around) {
                *ring = pairs[0] + pairs[1] + pairs[2] + (row[0] + row[2]);
                *square = *ring + row[1];
            }
        }
    }
}
