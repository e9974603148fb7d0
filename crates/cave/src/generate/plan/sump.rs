//! The water that stands in the dip of a sump.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Way, site::Claim};
use crate::generate::{PassageKind, curves::Plot};

/// How far from a passage's line its floor may reach.
const REACH: f32 = 3.8;

#[derive(Clone, Copy)]
pub struct Sump {
    /// Nothing else within it may lie below the water.
    pub plot: Plot,
    pub level: f32,
}

impl Sump {
    /// From the lower mouth's floor down to the water.
    const FREEBOARD: f32 = 0.3;
    /// From the lower mouth's floor down to the bottom of the dip.
    pub const DIP: f32 = 3.45;
    /// The steps for which the bottom is level.
    pub const BOTTOM: usize = 2;

    pub fn of(way: &Way) -> Option<Self> {
        (way.kind == PassageKind::Sump).then_some(())?;
        let [(_, from), (_, to)] = way.mouths();
        let level = from.y.min(to.y) - Self::FREEBOARD;
        let wet = way.floor.iter().filter(|p| p.y < level);
        let plot = wet
            .map(|p| Plot::around(p.xz(), REACH))
            .reduce(Plot::union)?;
        Some(Self { plot, level })
    }

    /// Whether a floor stays dry, for all its bumps.
    pub fn lies_under(&self, floor: Vec3) -> bool {
        floor.y > self.level + 0.8 * Self::FREEBOARD
    }

    pub fn avoids(&self, claim: &Claim) -> bool {
        claim
            .discs
            .iter()
            .all(|disc| self.gap(disc.centre) > disc.radius)
    }

    pub fn drains_into(&self, way: &Way) -> bool {
        let is_outlet = |&p: &Vec3| !self.lies_under(p) && self.gap(p.xz()) < REACH;
        let overlaps = |other: Self| other.plot.meets(self.plot);
        way.floor.iter().any(is_outlet) || Self::of(way).is_some_and(overlaps)
    }

    fn gap(&self, at: Vec2) -> f32 {
        at.distance(at.clamp(self.plot.min, self.plot.max))
    }
}
