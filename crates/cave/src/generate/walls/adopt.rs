//! Carrying the automaton's result back to the field's cells.
//!
//! It goes along a cubic B-spline. Straight interpolation would leave a crease in the walls at each
//! of the automaton's cells.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{IVec2, UVec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{BAND, COARSE};
use crate::{
    Grid,
    generate::{
        lanes::{LANES, Lanes, counting, soft_max, soft_min},
        volume::{Column, Row},
    },
};

/// How far the automaton may push a wall of full freedom back, and how far it may draw it in.
const PLAY: (f32, f32) = (1.2, 2.0);
/// What lies beyond the automaton's grid.
const ROCK: f32 = 1.0;

/// What moves a row's walls to where the automaton left them, within each column's freedom.
pub fn follower(level: Level, ruggedness: f32, smoothed: Grid<f32>) -> impl Fn(&mut Row) + Sync {
    let smoothed = Upright::from(smoothed);
    move |row| {
        for column in row.columns_mut() {
            dispatch!(level, simd => follow(simd, column, ruggedness, &smoothed));
        }
    }
}

#[inline(always)]
fn follow<S: Simd>(simd: S, column: &mut Column, ruggedness: f32, smoothed: &Upright) {
    let freedom = column.ground.freedom * ruggedness;
    let (back, inward) = (PLAY.0 * freedom, PLAY.1 * freedom);
    let place = column.place();
    for stack in column.stacks(column.kept()) {
        let levels = smoothed.spline(simd, place, stack.base / COARSE - 1);
        let around = [
            levels,
            levels.rotate_elements_left::<1>(),
            levels.rotate_elements_left::<2>(),
            levels.rotate_elements_left::<3>(),
        ];
        let density = spline(0, around).zip_low(spline(1, around));
        let planned = column.read(simd, stack);
        let air = soft_min((0.5 - density) * BAND, planned + back, 0.5 * back);
        column.write(stack, soft_max(air, planned - inward, 0.5 * inward));
    }
}

/// The spline at a cell of the field, from the automaton's cell before it and the three after that.
#[inline(always)]
fn spline<S: Simd>(fine: i32, [before, at, next, last]: [Lanes<S>; 4]) -> Lanes<S> {
    if fine % COARSE == 0 {
        (before + 4.0 * at + next) / 6.0
    } else {
        (before + 23.0 * (at + next) + last) / 48.0
    }
}

/// The automaton's grid with y varying fastest, as it does in a column.
struct Upright {
    size: UVec3,
    cells: Vec<f32>,
}

impl From<Grid<f32>> for Upright {
    fn from(grid: Grid<f32>) -> Self {
        let (size, mut cells) = (grid.size(), grid.into_vec());
        let (height, width) = (size.y as usize, size.z as usize);
        let planes = cells.par_chunks_mut(height * width);
        planes.for_each_init(Vec::new, |rows, plane| {
            plane.clone_into(rows);
            for (z, column) in plane.chunks_exact_mut(height).enumerate() {
                for (cell, row) in column.iter_mut().zip(rows.chunks_exact(width)) {
                    *cell = row[z];
                }
            }
        });
        Self { size, cells }
    }
}

impl Upright {
    /// The spline in plan at a column of the field, at each of the grid's heights from `lowest` up.
    #[inline(always)]
    fn spline<S: Simd>(&self, simd: S, place: IVec2, lowest: i32) -> Lanes<S> {
        let corner = place / COARSE - 1;
        let heights = counting(simd) + lowest as f32;
        let inside = heights.simd_ge(0.0) & heights.simd_lt(self.size.y as f32);
        let rock = Lanes::splat(simd, ROCK);
        let mut rows = [rock; 4];
        for (x, row) in (0..).zip(&mut rows) {
            let mut columns = [rock; 4];
            for (z, column) in (0..).zip(&mut columns) {
                let cells = self.run(corner + IVec2::new(x, z), lowest);
                *column = inside.select(Lanes::load_array(simd, cells), rock);
            }
            *row = spline(place.y, columns);
        }
        spline(place.x, rows)
    }

    /// The cells of a column from `lowest` up. Those beyond its ends are another column's.
    #[inline(always)]
    fn run(&self, place: IVec2, lowest: i32) -> [f32; LANES] {
        let place = place.as_uvec2();
        if !place.cmplt(self.size.xz()).all() {
            return [ROCK; LANES];
        }
        let bottom = (place.x * self.size.z + place.y) as usize * self.size.y as usize;
        let start = bottom.wrapping_add_signed(lowest as isize);
        match self.cells.get(start..).and_then(<[f32]>::first_chunk) {
            Some(run) => *run,
            None => self.run_over_an_end(start),
        }
    }

    #[cold]
    fn run_over_an_end(&self, start: usize) -> [f32; LANES] {
        std::array::from_fn(|lane| *self.cells.get(start.wrapping_add(lane)).unwrap_or(&ROCK))
    }
}
