//! What gives the walls of each stratum their character, after the automaton has placed them.

mod bedding;
mod columns;
mod facets;

use fearless_simd::{dispatch, prelude::*};

use super::{
    lanes::{Lanes, Points, ease},
    noise::Noises,
    plan::Plan,
    random::Streams,
    volume::{Column, RAMP, Volume},
};

pub use bedding::bed;
pub use columns::joint;
pub use facets::facet;

pub type Weathering = fn(&mut Volume, &Plan, &Noises, &Streams);

/// Sags every wall into pillows, with rills where water has run down between them.
pub fn slump(volume: &mut Volume, _: &Plan, noises: &Noises, _: &Streams) {
    Wear::Pillows.apply(volume, noises);
}

/// Dissolves every wall into bowls within bowls.
pub fn scallop(volume: &mut Volume, _: &Plan, noises: &Noises, _: &Streams) {
    Wear::Bowls.apply(volume, noises);
}

#[derive(Clone, Copy)]
enum Wear {
    Pillows,
    Bowls,
}

impl Wear {
    /// Moves each wall back by its depth, or by less where it has little freedom.
    fn apply(self, volume: &mut Volume, noises: &Noises) {
        let level = volume.level();
        volume.each(|column| dispatch!(level, simd => self.wear(simd, column, noises)));
    }

    #[inline(always)]
    fn wear<S: Simd>(self, simd: S, column: &mut Column, noises: &Noises) {
        let strength = column.ground.freedom.sqrt();
        for stack in column.stacks(column.inner()) {
            let air = column.read(simd, stack);
            let share = nearness(air);
            if let Some(stack) = stack.only(share.simd_gt(0.0)) {
                let depth = self.depth(column.points(simd, stack), noises);
                column.write(stack, air + depth * strength * share);
            }
        }
    }

    #[inline(always)]
    fn depth<S: Simd>(self, p: Points<S>, noises: &Noises) -> Lanes<S> {
        match self {
            Self::Pillows => {
                // Bowls turned inside out are bulges that meet in creases.
                let pillows = -noises.scallops.along(p.squashed(1.5), 3.6);
                let rills = noises.grain.along(p.squashed(0.12), 2.2);
                0.1 + 0.62 * pillows + 0.16 * rills
            }
            Self::Bowls => {
                0.5 * noises.scallops.along(p, 5.2) + 0.34 * noises.scallops.along(p + 7.3, 2.0)
            }
        }
    }
}

/// 1 near a wall, and 0 where no weathering could reach.
#[inline(always)]
fn nearness<S: Simd>(air: Lanes<S>) -> Lanes<S> {
    ease(2.0 + RAMP, 2.0, air.abs())
}
