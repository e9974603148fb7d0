//! Static for the automaton to smooth, and the plain loop that it is timed beside.

use glam::{IVec3, UVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_cave::Grid;

/// The cycles over which one is averaged.
pub const CYCLES: u32 = 8;

/// Dense, so that there is no uniform space to skip.
pub fn random_field(size: UVec3) -> Grid<f32> {
    let mut random = Pcg32::seed_from_u64(1);
    Grid::from_fn(size, |_| random.random())
}

/// One cycle, with 27 steps for each cell. Only cells on the faces look out for the edge.
pub fn plain_cycle(from: &Grid<f32>, to: &mut Grid<f32>) {
    let size = from.size().as_ivec3();
    let cells = from.as_slice();
    for x in 0..size.x {
        for y in 0..size.y {
            for (z, mean) in (0..).zip(to.row_mut(x as u32, y as u32)) {
                let cell = IVec3::new(x, y, z);
                *mean = if cell.min_element() > 0 && (cell + 1).cmplt(size).all() {
                    mean_around(cell, |at| {
                        cells[((at.x * size.y + at.y) * size.z + at.z) as usize]
                    })
                } else {
                    mean_around(cell, |at| from.get(at).copied().unwrap_or(1.0))
                };
            }
        }
    }
}

fn mean_around(cell: IVec3, value: impl Fn(IVec3) -> f32) -> f32 {
    let mut sum = 0.0;
    for x in -1..2 {
        for y in -1..2 {
            for z in -1..2 {
                if (x, y, z) != (0, 0, 0) {
                    sum += value(cell + IVec3::new(x, y, z));
                }
            }
        }
    }
    sum / 26.0
}
