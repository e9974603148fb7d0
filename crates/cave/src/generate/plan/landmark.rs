//! What a hall is remembered by.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Landmark {
    Column,
    Breakdown,
    Bridge,
    Terraces,
    Stalagmite,
    /// A chimney in the roof.
    Aven,
    /// A family of earth pillars, each under its capstone.
    Hoodoos,
    /// Lobes of mud that have poured from the roof.
    Mudslide,
    /// A pillar that water has worn thin at the waist.
    Hourglass,
    /// Giant crystals that cross from wall to wall.
    Beams,
    /// Giant crystals that spring from one root.
    Cluster,
    /// A stepped hill of six-sided columns.
    Causeway,
    /// A sheaf of such columns that reaches the roof.
    Organ,
}

impl Landmark {
    /// Whether it needs none of the floor.
    pub fn is_overhead(self) -> bool {
        matches!(self, Self::Bridge | Self::Aven | Self::Beams)
    }

    /// Whether it needs a high roof.
    pub fn is_lofty(self) -> bool {
        matches!(
            self,
            Self::Bridge | Self::Stalagmite | Self::Beams | Self::Hoodoos
        )
    }
}
