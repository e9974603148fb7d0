//! The density function, and the static that is drawn from it.

use fearless_simd::{dispatch, prelude::*};
use glam::IVec2;
use rayon::prelude::*;

use super::{BAND, COARSE};
use crate::{
    CELL, Grid,
    generate::{
        lanes::{LANES, Lanes, Points, counting, ease},
        noise::Noises,
        random::{Dice, Streams},
        volume::{Column, Volume},
    },
};

/// Static on the automaton's grid, where a cell's chance of being rock is the density function.
pub fn fill(volume: &Volume, ruggedness: f32, noises: &Noises, streams: &Streams) -> Grid<f32> {
    let size = volume.size().map(|cells| cells.div_ceil(COARSE as u32));
    // Zeros cost nothing until they are touched, which the threads then share.
    let mut grid = Grid::new(size, 0.0);
    let planes = grid
        .as_mut_slice()
        .par_chunks_mut((size.y * size.z) as usize);
    planes.enumerate().for_each(|(x, plane)| {
        plane.fill(1.0);
        let mut dice = streams.open("fill", x);
        for z in 0..size.z as usize {
            if let Some(column) = volume.column(IVec2::new(x as i32, z as i32) * COARSE) {
                let open = |y: usize| plane[y * size.z as usize + z] = 0.0;
                dispatch!(volume.level(), simd => draw(simd, column, ruggedness, noises, &mut dice, open));
            }
        }
    });
    grid
}

/// Calls `open` with the y of each of the automaton's cells in a column that turns out to be air.
#[inline(always)]
fn draw<S: Simd>(
    simd: S,
    column: &Column,
    ruggedness: f32,
    noises: &Noises,
    dice: &mut Dice,
    mut open: impl FnMut(usize),
) {
    let (kept, freedom) = (column.kept(), column.ground.freedom * ruggedness);
    // Every other cell of two stacks fills a vector.
    for stack in column.stacks(column.kept()).step_by(COARSE as usize) {
        let planned = column
            .read(simd, stack)
            .unzip_low(column.read(simd, stack.above(1)));
        let p = Points {
            at: column.at,
            y: (counting(simd) * COARSE as f32 + stack.base as f32) * CELL,
        };
        let chances = density(p, planned, freedom, noises).to_array();
        let coarse = |y: i32| {
            ((y - stack.base).max(0) as usize)
                .div_ceil(COARSE as usize)
                .min(LANES)
        };
        let first = coarse(kept.start);
        for (lane, &chance) in (first..).zip(&chances[first..coarse(kept.end)]) {
            if !dice.chance(chance) {
                open((stack.base / COARSE) as usize + lane);
            }
        }
    }
}

/// The density function, from 0 in open air to 1 in sound rock.
#[inline(always)]
fn density<S: Simd>(
    p: Points<S>,
    planned_air: Lanes<S>,
    freedom: f32,
    noises: &Noises,
) -> Lanes<S> {
    /// Makes up for the blur, which draws every hollow in.
    const ALLOWANCE: f32 = 0.35;
    let bays = 1.5 * noises.swell.along(p, 8.0) + 0.9 * noises.scallops.along(p, 6.0);
    // Squashing the noise makes its forms lie flat, as ledges and overhangs.
    let flat = p.squashed(2.2);
    let ledges = 1.3 * noises.blocks.along(flat, 7.0) + 0.6 * noises.grain.along(flat, 5.0);
    let trust = 1.0 - ease(BAND / 4.0, BAND / 2.0, -planned_air);
    let air = planned_air + (ALLOWANCE + (bays + ledges) * freedom) * trust;
    0.5 - air / BAND
}
