//! The walking line: every stretch of floor that is kept clear.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3Swizzles};

use super::{Gate, Lift, Niche, network::Network};
use crate::generate::{
    curves::{Disc, project},
    lanes::{Lanes, Places},
};

/// Clear height and half-width where one walks upright.
const UPRIGHT: (f32, f32) = (2.3, 0.85);
/// Clear height and half-width in a squeeze's throat.
const CROUCHED: (f32, f32) = (1.45, 0.8);

/// A straight stretch of the walking line.
#[derive(Clone, Copy)]
pub struct Leg {
    ends: [Vec2; 2],
    pub headroom: f32,
    half_width: f32,
}

impl Leg {
    fn new(from: Vec2, to: Vec2, (headroom, half_width): (f32, f32)) -> Self {
        Self {
            ends: [from, to],
            headroom,
            half_width,
        }
    }

    /// The distance from its edge; negative on it.
    pub fn aside(&self, at: Vec2) -> f32 {
        project(at, self.ends[0], self.ends[1]).1 - self.half_width
    }

    /// [`Self::aside`] for many points.
    #[inline(always)]
    pub fn asides<S: Simd>(&self, places: Places<S>) -> Lanes<S> {
        places.project(self.ends[0], self.ends[1]).1 - self.half_width
    }

    /// All that is within `reach` of its edge.
    pub fn bounds(&self, reach: f32) -> Disc {
        Disc::along(self.ends[0], self.ends[1], self.half_width + reach)
    }
}

/// The legs along each passage, from its mouths to the hubs, around the lift and to the gate.
pub fn routes(network: &Network) -> impl Iterator<Item = Leg> {
    let along = network.ways.iter().flat_map(|way| {
        way.floor.windows(2).enumerate().map(|(index, step)| {
            let size = if way.is_throat(index) {
                CROUCHED
            } else {
                UPRIGHT
            };
            Leg::new(step[0].xz(), step[1].xz(), size)
        })
    });
    let mouths = network.ways.iter().flat_map(|way| way.mouths());
    let across = mouths.map(|(room, at)| Leg::new(network.rooms[room].hub.xz(), at.xz(), UPRIGHT));
    let lift = network.lift.floor.xz();
    let around = [
        Leg::new(lift, lift, (3.2, Lift::APRON)),
        Leg::new(lift, network.rooms[0].hub.xz(), UPRIGHT),
    ];
    let porch = network.gate.iter().flat_map(|gate| {
        let (hub, sill) = (network.rooms[gate.hall].hub.xz(), gate.sill.xz());
        [
            Leg::new(hub, sill, UPRIGHT),
            Leg::new(gate.before(1.0).xz(), sill, Gate::BARED),
        ]
    });
    along.chain(across).chain(around).chain(porch)
}

/// The leg from a route to the place where one stands to dig a stone out.
pub fn spur(niche: &Niche) -> Leg {
    Leg::new(niche.turning.xz(), niche.stand, UPRIGHT)
}
