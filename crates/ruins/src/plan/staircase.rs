//! The flights between storeys.

use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Bounds, STOREY, Side, Site, Socket, TILE, WALL};

/// A straight flight that climbs one storey over two cells, and claims the two above them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Staircase {
    /// The lower of its two cells. The corridor at its foot lies behind this, on the same storey.
    pub foot: IVec3,
    pub climbs: Side,
}

impl Staircase {
    /// The flight that leaves a landing toward `heading`, and ends a storey up or down.
    pub(super) fn leaving(landing: IVec3, heading: Side, is_up: bool) -> Self {
        if is_up {
            Self {
                foot: landing + heading.step(),
                climbs: heading,
            }
        } else {
            Self {
                foot: landing + heading.step() * 2 - IVec3::Y,
                climbs: heading.opposite(),
            }
        }
    }

    /// The two cells of its steps from the foot up, and then the headroom over each.
    pub fn cells(&self) -> [IVec3; 4] {
        let (foot, head) = (self.foot, self.foot + self.climbs.step());
        [foot, head, foot + IVec3::Y, head + IVec3::Y]
    }

    /// The corridor cells that it joins, the lower first.
    pub fn landings(&self) -> [IVec3; 2] {
        let step = self.climbs.step();
        [self.foot - step, self.foot + step * 2 + IVec3::Y]
    }

    /// The box of the wedge that it climbs on, which rises toward [`Self::climbs`].
    pub fn ramp(&self, site: &Site) -> Bounds {
        let run = self.climbs.step().as_vec3();
        let across = self.climbs.turned(1).step().as_vec3();
        let middle = site.floor(self.foot) + run * (TILE / 2.0);
        let half = run.abs() * TILE + across.abs() * ((TILE - WALL) / 2.0);
        Bounds {
            min: middle - half,
            max: middle + half + Vec3::Y * STOREY,
        }
    }

    /// The openings onto its landings, seen from within it.
    pub(super) fn ends(&self) -> [Socket; 2] {
        let [foot, .., top] = self.cells();
        [(foot, self.climbs.opposite()), (top, self.climbs)]
            .map(|(cell, side)| Socket { cell, side })
    }

    /// The cells that rest on its headroom.
    pub(super) fn overhead(&self) -> [IVec3; 2] {
        let [_, _, over_foot, over_head] = self.cells();
        [over_foot + IVec3::Y, over_head + IVec3::Y]
    }
}
