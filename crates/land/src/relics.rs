//! Relics lie where a walker would go to look: under arches, and at the bottom of some dolines.

use glam::{Vec2, Vec3};
use underhush_cave::CELL;

use crate::{Land, block::Column, curves::raised, noise::Spot, shape::Shape};

/// A place for a relic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relic {
    /// No other relic of this land has it.
    pub id: u64,
    /// On dry, undug ground, with room to stand.
    pub at: Vec3,
}

pub(crate) fn within(shape: &Shape, at: Vec2, radius: f32) -> Vec<Relic> {
    const DOLINE_CHANCE: f32 = 0.08;

    let arches = shape.arches(shape.arch_spots().within(at, radius));
    let dolines = shape.dolines(shape.doline_spots().within(at, radius));
    let dolines = dolines.filter(|doline| doline.spot.roll(3) < DOLINE_CHANCE);
    let spots = arches.map(|spot| (spot, 0));
    let spots = spots.chain(dolines.map(|doline| (doline.spot, 1)));
    spots
        .filter_map(|(spot, kind)| lay(shape, spot, kind))
        .collect()
}

fn lay(shape: &Shape, spot: Spot, kind: u64) -> Option<Relic> {
    const HEADROOM: f32 = 2.0;
    /// The most that the floor may rise or fall over one cell.
    const LEVEL: f32 = 0.3;

    let floor = |at: Vec2| Column::new(shape, at, CELL).floor(HEADROOM);
    // On a line of samples, where a column's floor is exactly the field's.
    let at = (spot.at / CELL).round() * CELL;
    let y = floor(at).filter(|&y| y > Land::LAKE_LEVEL)?;
    let round = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| floor(at + way * CELL));
    let is_level = |other: &Option<f32>| other.is_some_and(|other| (other - y).abs() < LEVEL);
    let [x, z] = spot.square.as_uvec2().to_array().map(u64::from);
    round.iter().all(is_level).then_some(Relic {
        id: x << 33 | z << 1 | kind,
        at: raised(at, y),
    })
}
