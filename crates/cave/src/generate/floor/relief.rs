//! How each stratum's floor rises beside the walking line.

use glam::Vec2;

use super::Ground;
use crate::generate::{curves::ease, noise::Noises};

/// Metres above the planned floor at a point of the plan, where the walls have full freedom.
pub type Relief = fn(Vec2, &Ground, &Noises) -> f32;

/// Banks in two steps, and slabs where the rock is bare.
pub fn shelves(at: Vec2, ground: &Ground, noises: &Noises) -> f32 {
    let bare = 1.0 - ground.sediment;
    let shelf = noises.swell.flat(at, 7.0, 1) + 0.25 * noises.blocks.flat(at, 2.5, 1);
    let banks = 0.5 * ease(0.05, 0.3, shelf) + 0.45 * ease(0.55, 0.8, shelf);
    let slabs = 0.16 * (1.0 + noises.blocks.flat(at, 2.6, 2)) * bare;
    let bumps = 0.07 * noises.grain.flat(at, 2.2, 3) * bare + 0.1 * noises.swell.flat(at, 5.0, 4);
    (banks + slabs) * ease(0.0, 1.0 + 1.5 / ground.freedom.max(0.5), ground.aside) + bumps
}

/// Deep, round heaps of mud, with the walking line for a gully between them.
pub fn mud_banks(at: Vec2, ground: &Ground, noises: &Noises) -> f32 {
    let heaps = 1.15 * ease(-0.6, 0.7, noises.swell.flat(at, 7.5, 1));
    let lobes = 0.22 * (1.0 + noises.scallops.flat(at, 3.0, 2));
    (heaps + lobes) * ease(0.0, 2.8, ground.aside) + 0.1 * noises.swell.flat(at, 5.0, 4)
}

/// Low bars of silt, which leave room for water.
pub fn shoals(at: Vec2, ground: &Ground, noises: &Noises) -> f32 {
    let bars = 0.4 * ease(0.0, 0.7, noises.swell.flat(at, 7.0, 1));
    bars * ease(0.0, 2.5, ground.aside) + 0.08 * noises.swell.flat(at, 5.0, 4)
}

/// A level bench along each wall of a passage, where the lava's banks froze. Halls have slabs.
pub fn benches(at: Vec2, ground: &Ground, noises: &Noises) -> f32 {
    let bench = ease(0.8, 0.62, ground.freedom) * ease(0.25, 1.2, ground.aside);
    let slabs = 0.14 * (1.0 + noises.blocks.flat(at, 2.6, 2)) * ease(0.0, 2.0, ground.aside);
    1.05 * bench + slabs * (1.0 - bench) + 0.07 * noises.swell.flat(at, 5.0, 4)
}
