//! From the plan to walls: a density function, a random fill, and what the automaton makes of it.

use glam::{IVec2, IVec3, UVec3, Vec3};
use rayon::prelude::*;

use super::{
    curves::{Disc, ease, raised, soft_max, soft_min},
    noise::Noises,
    plan::{Bore, Niche, Plan},
    random::Streams,
    volume::{RAMP, Volume},
};
use crate::{CELL, Grid};

/// The automaton's cells are this many of the field's across. It is a blur, and at the field's own
/// resolution it would make nothing larger than a fist.
const COARSE: i32 = 2;
/// The chance of rock goes from 0 to 1 over this many metres across a planned wall.
const BAND: f32 = 8.0;
/// How far the automaton may push a wall of full freedom back, and how far it may draw it in.
const PLAY: (f32, f32) = (1.2, 2.0);

/// A volume that holds the distance to the planned walls.
pub fn outline(size: UVec3, plan: &Plan) -> Volume {
    let margin = BAND / 2.0;
    let bores = plan.bores().flat_map(|bore| {
        let heights = bore.heights();
        let heights = heights.start - 3.0..heights.end + margin;
        bore.discs()
            .map(move |disc| (disc.grown(margin), heights.clone()))
    });
    let pockets = plan.niches.iter().map(|niche| {
        let level = niche.turning.y;
        (
            Disc::new(niche.centre(), Niche::DEPTH),
            level - 3.0..level + 5.0,
        )
    });
    let mut volume = Volume::new(size, &bores.chain(pockets).collect::<Vec<_>>());
    cut(&mut volume, plan.bores(), margin);
    volume
}

/// Static on the automaton's grid, where a cell's chance of being rock is the density function.
pub fn fill(volume: &Volume, ruggedness: f32, noises: &Noises, streams: &Streams) -> Grid<f32> {
    let size = volume.size().map(|cells| cells.div_ceil(COARSE as u32));
    let mut grid = Grid::new(size, 1.0);
    let planes = grid
        .as_mut_slice()
        .par_chunks_mut((size.y * size.z) as usize);
    planes.enumerate().for_each(|(x, plane)| {
        let mut dice = streams.open("fill", x);
        for z in 0..size.z as usize {
            let Some(column) = volume.column(IVec2::new(x as i32, z as i32) * COARSE) else {
                continue;
            };
            let cells = (column.first..).zip(&column.cells);
            for (y, cell) in cells.filter(|(y, _)| y % COARSE == 0) {
                let p = raised(column.at, y as f32 * CELL);
                if !dice.chance(density(
                    p,
                    cell.air,
                    column.ground.freedom * ruggedness,
                    noises,
                )) {
                    plane[(y / COARSE) as usize * size.z as usize + z] = 0.0;
                }
            }
        }
    });
    grid
}

/// The density function, from 0 in open air to 1 in sound rock.
fn density(p: Vec3, planned_air: f32, freedom: f32, noises: &Noises) -> f32 {
    /// Makes up for the blur, which draws every hollow in.
    const ALLOWANCE: f32 = 0.35;
    let bays = 1.5 * noises.swell.at(p, 8.0) + 0.9 * noises.scallops.at(p, 6.0);
    // Squashing the noise makes its forms lie flat, as ledges and overhangs.
    let flat = p * Vec3::new(1.0, 2.2, 1.0);
    let ledges = 1.3 * noises.blocks.at(flat, 7.0) + 0.6 * noises.grain.at(flat, 5.0);
    let trust = 1.0 - ease(BAND / 4.0, BAND / 2.0, -planned_air);
    let air = planned_air + (ALLOWANCE + (bays + ledges) * freedom) * trust;
    0.5 - air / BAND
}

/// Moves the walls to where the automaton left them, within each column's freedom.
pub fn adopt(volume: &mut Volume, ruggedness: f32, smoothed: Grid<f32>) {
    volume.each(|column| {
        let freedom = column.ground.freedom * ruggedness;
        let (back, inward) = (PLAY.0 * freedom, PLAY.1 * freedom);
        let (place, first) = ((column.at / CELL).as_ivec2(), column.first);
        let lowest = first / COARSE - 1;
        let levels = lowest..lowest + column.cells.len() as i32 / COARSE + 5;
        let level = |y| {
            let cell = |x, z| smoothed.get(IVec3::new(x, y, z)).copied().unwrap_or(1.0);
            spline(place.x, |x| spline(place.y, |z| cell(x, z)))
        };
        let levels: Vec<f32> = levels.map(level).collect();
        for (y, cell) in (first..).zip(&mut column.cells) {
            let density = spline(y, |y| levels[(y - lowest) as usize]);
            let air = soft_min((0.5 - density) * BAND, cell.air + back, 0.5 * back);
            cell.air = soft_max(air, cell.air - inward, 0.5 * inward);
        }
    });
}

/// The cubic B-spline through the automaton's cells, at a cell of the field. Straight
/// interpolation would leave a crease in the walls at each of them.
fn spline(fine: i32, coarse: impl Fn(i32) -> f32) -> f32 {
    let at = |step| coarse(fine / COARSE + step);
    if fine % COARSE == 0 {
        (at(-1) + 4.0 * at(0) + at(1)) / 6.0
    } else {
        (at(-1) + 23.0 * (at(0) + at(1)) + at(2)) / 48.0
    }
}

/// Opens the passages, rifts and notches again, which are too narrow to outlast the automaton.
pub fn restore(volume: &mut Volume, plan: &Plan) {
    let cuts = plan.rooms.iter().flat_map(|room| &room.cuts);
    let ways = plan.ways.iter().flat_map(|way| &way.bores);
    cut(volume, cuts.chain(ways), 2.5 * RAMP);
}

/// Opens bores, with true distances as far as `reach` into the rock around them.
fn cut<'a>(volume: &mut Volume, bores: impl Iterator<Item = &'a Bore>, reach: f32) {
    let bores: Vec<_> = bores.collect();
    let bounds = |bore: &&Bore| bore.bounds().grown(reach);
    volume.stamp(&bores, bounds, |bore, column| {
        let section = bore.section(column.at);
        if section.inset() > -reach {
            for (p, cell) in column.between(section.heights(reach)) {
                cell.air = cell.air.max(section.air(p.y));
            }
        }
    });
}
