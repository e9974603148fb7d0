//! Where the water stands and where it runs.

use glam::Vec3;

/// All the water in a cave.
#[derive(Clone, Debug, PartialEq)]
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pool {
    pub min: Vec3,
    pub max: Vec3,
}

/// Water that falls straight down from the roof.
#[derive(Clone, Copy, Debug, PartialEq)]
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
}
