//! From the plan to walls: a density function, a random fill, and what the automaton makes of it.

mod adopt;
mod cut;
mod fill;

use fearless_simd::Level;
use glam::UVec3;

use super::{
    curves::Disc,
    plan::{Niche, Plan},
    volume::{RAMP, Volume},
};

use cut::cut;

pub use adopt::adopt;
pub use fill::fill;

/// The automaton's cells are this many of the field's across. It is a blur, and at the field's own
/// resolution it would make nothing larger than a fist.
const COARSE: i32 = 2;
/// The chance of rock goes from 0 to 1 over this many metres across a planned wall.
const BAND: f32 = 8.0;

/// A volume that holds the distance to the planned walls.
pub fn outline(level: Level, size: UVec3, plan: &Plan) -> Volume {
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
    let mut volume = Volume::new(level, size, &bores.chain(pockets).collect::<Vec<_>>());
    cut(&mut volume, plan.bores(), margin);
    volume
}

/// Opens the passages, rifts and notches again, which are too narrow to outlast the automaton.
pub fn restore(volume: &mut Volume, plan: &Plan) {
    let cuts = plan.rooms.iter().flat_map(|room| &room.cuts);
    let ways = plan.ways.iter().flat_map(|way| &way.bores);
    cut(volume, cuts.chain(ways), 2.5 * RAMP);
}
