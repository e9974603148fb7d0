//! From the plan to walls: a density function, a random fill, and what the automaton makes of it.

mod adopt;
mod cut;
mod fill;

use fearless_simd::Level;
use glam::UVec3;

use super::{
    curves::Disc,
    floor,
    noise::Noises,
    plan::{Niche, Plan},
    volume::{RAMP, Volume},
};
use crate::Grid;
use adopt::follower;
use cut::cutter;

pub use fill::fill;

/// The automaton's cells are this many of the field's across. It is a blur, and at the field's own
/// resolution it would make nothing larger than a fist.
const COARSE: i32 = 2;
/// The chance of rock goes from 0 to 1 over this many metres across a planned wall.
const BAND: f32 = 8.0;

/// A volume that holds the distance to the planned walls, and the ground under them.
pub fn outline(level: Level, size: UVec3, plan: &Plan, noises: &Noises) -> Volume {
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
    let plots: Vec<_> = bores.chain(pockets).collect();
    let cut = cutter(level, size, plan.bores(), margin);
    let lay = floor::layer(level, size, plan, noises);
    let mut volume = Volume::shaped(level, size, &plots, |row| {
        cut(row);
        lay(row);
    });
    floor::measure_slopes(&mut volume);
    volume
}

/// Moves the walls to where the automaton left them, and then opens the passages, rifts and notches
/// again, which are too narrow to outlast it.
pub fn adopt(volume: &mut Volume, plan: &Plan, smoothed: Grid<f32>) {
    let cuts = plan.rooms.iter().flat_map(|room| &room.cuts);
    let ways = plan.ways.iter().flat_map(|way| &way.bores);
    let follow = follower(volume.level(), plan.site.geology.ruggedness, smoothed);
    let restore = cutter(volume.level(), volume.size(), cuts.chain(ways), 2.5 * RAMP);
    volume.each_row(|row| {
        follow(row);
        restore(row);
    });
}
