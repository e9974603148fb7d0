//! Where the water stands and where it runs.

mod drain;

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A surface this far below a point still lies just under it.
const JUST_UNDER: f32 = 2.0;

/// All the water in a cave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waters {
    /// All air below this height is water, wherever it is and whoever dug it. The flood raises it.
    pub table: f32,
    /// Water that is held above the table. No two overlap.
    pub pools: Vec<Pool>,
    /// Running water, which masks other sounds.
    pub cascades: Vec<Cascade>,
}

/// A box whose air is water. Its top is the surface, and its sides and bottom lie wholly in rock.
///
/// A sump is a pool over which the roof dips below the surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    pub min: Vec3,
    pub max: Vec3,
}

/// Water that falls straight down from the roof.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cascade {
    /// Where it lands, on the floor or on a pool.
    pub foot: Vec3,
    pub height: f32,
    pub radius: f32,
}

impl Waters {
    /// A dry cave.
    pub const NONE: Self = Self {
        table: f32::NEG_INFINITY,
        pools: Vec::new(),
        cascades: Vec::new(),
    };

    /// The height of the surface of the water that holds `point`, or lies up to 2 m under it.
    ///
    /// Like the other queries, it does not ask whether the point is in rock.
    pub fn surface_at(&self, point: Vec3) -> Option<f32> {
        let below = point - Vec3::Y * JUST_UNDER;
        let pools = self.pools.iter().filter(|pool| pool.meets(below, point));
        let surfaces = pools.filter(|pool| !pool.is_dry()).map(|pool| pool.max.y);
        let table = (self.table >= below.y).then_some(self.table);
        surfaces.chain(table).reduce(f32::max)
    }

    /// How far `point` is below the surface, or 0 if it is dry.
    pub fn depth_at(&self, point: Vec3) -> f32 {
        let surface = self.surface_at(point);
        surface.map_or(0.0, |surface| (surface - point.y).max(0.0))
    }

    /// Whether `point` is below the surface.
    pub fn is_under(&self, point: Vec3) -> bool {
        self.depth_at(point) > 0.0
    }

    /// Whether there may be water in the box from `min` to `max`.
    pub fn meets(&self, min: Vec3, max: Vec3) -> bool {
        min.y < self.table || self.pools.iter().any(|pool| pool.meets(min, max))
    }

    /// The cascades that the table has not drowned, cut short where it has risen round them.
    pub fn running(&self) -> impl Iterator<Item = Cascade> {
        let shortened = self.cascades.iter().map(|cascade| {
            let risen = (self.table - cascade.foot.y).max(0.0);
            Cascade {
                foot: cascade.foot + Vec3::Y * risen,
                height: cascade.height - risen,
                ..*cascade
            }
        });
        shortened.filter(|cascade| cascade.height > 0.0)
    }
}

impl Pool {
    /// Whether it has drained away altogether.
    pub fn is_dry(&self) -> bool {
        self.max.y <= self.min.y
    }

    fn holds(&self, point: Vec3) -> bool {
        self.meets(point, point)
    }

    fn meets(&self, min: Vec3, max: Vec3) -> bool {
        self.min.cmple(max).all() && min.cmple(self.max).all()
    }
}
