//! The ruin that a cave breaks into.

mod hollows;
mod masonry;
mod piercing;
mod prism;
mod walk;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use underhush_ruins::{self as ruins, Catalogue, Furnishing, Ruin, Solid, Staircase};

use super::{
    Lift, Pocket, RecipeError,
    plan::{Gate, Niche, Plan},
    random::Streams,
};

pub(super) use hollows::Hollows;
pub(super) use masonry::build;

/// A ruin, and where it meets the cave and the surface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breach {
    /// Its rooms and all that they hold. The field's surface lies 3 cm behind each of their faces.
    pub ruin: Ruin,
    /// The lift in its vault.
    pub lift: Lift,
    /// A walkable point on the cave's floor, 3 m before the gate.
    pub forecourt: Vec3,
}

impl Breach {
    pub(super) fn draw(plan: &Plan, gate: &Gate, streams: &Streams) -> Result<Self, RecipeError> {
        let catalogue = Catalogue::built_in()?;
        let (rooms, seed) = lay_out(gate, catalogue, streams);
        if rooms.site != gate.site {
            return Err(RecipeError::Entrance);
        }
        let furnishing = Furnishing::of(&rooms, catalogue, seed);
        let (floor, facing) = furnishing.landing;
        Ok(Self {
            ruin: Ruin {
                plan: rooms,
                furnishing,
            },
            lift: Lift {
                floor,
                top: floor.y + (plan.lift.top - plan.lift.floor.y),
                facing: facing.step().as_vec3(),
            },
            forecourt: gate.before(3.0),
        })
    }

    /// The ramps of the stairs, and what stands in the rooms.
    pub(crate) fn solids(&self) -> impl Iterator<Item = Solid> {
        let Ruin { plan, furnishing } = &self.ruin;
        let ramp = |flight: &Staircase| Solid::Ramp(flight.ramp(&plan.site), flight.climbs);
        (plan.staircases.iter().map(ramp)).chain(furnishing.solids.iter().copied())
    }

    /// The pocket in the shrine's wall.
    pub(super) fn pocket(&self) -> Pocket {
        let (foot, side) = self.ruin.furnishing.reliquary;
        let inward = side.step().as_vec3();
        Pocket {
            centre: foot + inward * Niche::DEPTH + Vec3::Y * Niche::CHEST,
            stand: foot - inward * Niche::STANDOFF,
        }
    }
}

/// The first of a few layouts whose shrine is as far from the gate as the cave needs, or else the
/// nearest to that, with its seed.
fn lay_out(gate: &Gate, catalogue: &Catalogue, streams: &Streams) -> (ruins::Plan, u64) {
    const TRIES: usize = 12;
    let mut misses = Vec::new();
    for number in 0..TRIES {
        let seed = streams.open("ruin", number).bits().into();
        let rooms = ruins::Plan::draw(gate.site, catalogue, seed);
        let walk = walk::to_shrine(&rooms);
        let miss = (gate.to_shrine.start - walk).max(walk - gate.to_shrine.end);
        if miss <= 0.0 {
            return (rooms, seed);
        }
        misses.push((miss, (rooms, seed)));
    }
    let nearest = misses.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.expect("there was a try").1
}
