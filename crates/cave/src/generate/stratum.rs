//! The five kinds of cave that a campaign goes down through.

use serde::{Deserialize, Serialize};

/// The rock of one depth, which decides how its cave looks, digs and sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stratum {
    /// Bedded and jointed, with ledges and dripstone.
    Limestone,
    /// Low, round and slumped. It digs fast and swallows sound.
    Clay,
    /// Scalloped limestone, with lakes, sumps and waterfalls.
    Flooded,
    /// Faceted halls crossed by giant crystals. It rings.
    Crystal,
    /// Lava tubes between halls of six-sided columns. It digs slowly.
    Basalt,
}

impl Stratum {
    /// From depth 1 downward.
    pub const ALL: [Self; 5] = [
        Self::Limestone,
        Self::Clay,
        Self::Flooded,
        Self::Crystal,
        Self::Basalt,
    ];

    /// One word, in lower case.
    pub fn name(self) -> &'static str {
        ["limestone", "clay", "flooded", "crystal", "basalt"][self as usize]
    }
}
