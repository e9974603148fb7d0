//! What gives the walls of each stratum their character, after the automaton has placed them.

mod bedding;
mod columns;
mod facets;

use glam::Vec3;

use super::{
    curves::ease,
    noise::Noises,
    plan::Plan,
    random::Streams,
    volume::{RAMP, Volume},
};

pub use bedding::bed;
pub use columns::joint;
pub use facets::facet;

pub type Weathering = fn(&mut Volume, &Plan, &Noises, &Streams);

/// Sags every wall into pillows, with rills where water has run down between them.
pub fn slump(volume: &mut Volume, _: &Plan, noises: &Noises, _: &Streams) {
    wear(volume, |p| {
        // Bowls turned inside out are bulges that meet in creases.
        let pillows = -noises.scallops.at(p * Vec3::new(1.0, 1.5, 1.0), 3.6);
        let rills = noises.grain.at(p * Vec3::new(1.0, 0.12, 1.0), 2.2);
        0.1 + 0.62 * pillows + 0.16 * rills
    });
}

/// Dissolves every wall into bowls within bowls.
pub fn scallop(volume: &mut Volume, _: &Plan, noises: &Noises, _: &Streams) {
    wear(volume, |p| {
        0.5 * noises.scallops.at(p, 5.2) + 0.34 * noises.scallops.at(p + 7.3, 2.0)
    });
}

/// Moves each wall back by `depth`, or by less where it has little freedom.
fn wear(volume: &mut Volume, depth: impl Fn(Vec3) -> f32 + Sync) {
    volume.each(|column| {
        let strength = column.ground.freedom.sqrt();
        for (p, cell) in column.iter_mut() {
            let share = nearness(cell.air);
            if share > 0.0 {
                cell.air += depth(p) * strength * share;
            }
        }
    });
}

/// 1 near a wall, and 0 where no weathering could reach.
fn nearness(air: f32) -> f32 {
    ease(2.0 + RAMP, 2.0, air.abs())
}
