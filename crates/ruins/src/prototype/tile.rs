//! The things that a ruin is made of.

use serde::{Deserialize, Serialize};

/// What a piece is. Those that a room's file cannot name are added by the furnishing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tile {
    Floor(Paving),
    Wall(Bond),
    Roof(Roofing),

    Column(Order),
    Plinth,
    /// A gallery or landing, to walk on.
    Deck,
    /// A flight that rises toward the side that it faces.
    Steps,
    /// A wall that stands within a room.
    Partition,
    Tomb,
    /// A tank of water.
    Basin,

    /// A flat column against a wall.
    Pilaster,
    /// A relief of an ear.
    Ear,
    /// A relief of a face with its mouth stopped.
    Mask,
    /// A recess that has been bricked up.
    Niche,
    /// Ledges of skulls.
    Skulls,
    /// Ledges of tablets and scrolls.
    Shelves,
    Chains,
    /// Calcite that has run down a wall.
    Flowstone,

    /// Spans its box's width, and carries whatever is above it.
    Arch,
    /// The stone ring round a shaft in the roof.
    Oculus,
    /// Wrapped in cloth, on a chain from the top of its box.
    Bell,
    /// Stalactites, from the top of its box.
    Dripstone,
    /// A rusted grille, with a way broken through it.
    Bars,
    /// A hooded figure with its hands over its mouth.
    Statue,
    Urns,
    Bones,
    Candles,
    Rubble,

    /// The course that stands out at the foot of a wall.
    Skirting(Bond),
    /// The course that stands out at the top of each storey of a wall.
    Cornice(Bond),
    /// The jambs and head of one face of a doorway.
    DoorArch(Bond),
    /// The sill, and the blocks that the jambs stand on.
    DoorPlinth(Bond),
    /// The bricked-up face that hides the stone.
    Reliquary,
    /// A torch in its bracket, without a flame.
    Sconce,
    /// A split in paving, or a furrow in dirt.
    Crack,
    Grass,
    Moss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Paving {
    Flags,
    Chequer,
    Dirt,
}

/// How a wall's blocks are cut and laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bond {
    /// Large, even and pale.
    Ashlar,
    /// Great pale blocks between dark string courses.
    Banded,
    /// Rough, and of many sizes.
    Coursed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Roofing {
    Slabs,
    Joists,
    Coffers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Round,
    Fluted,
    Square,
}

/// How a tile takes its place in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mounting {
    Floor,
    Wall,
    Roof,
    /// Stands free, and is rock to bodies and sound.
    Solid,
    /// Has its back to a wall.
    Hung,
    /// Stands or hangs free, and stops nothing.
    Loose,
}

impl Mounting {
    pub fn is_lining(self) -> bool {
        matches!(self, Self::Floor | Self::Wall | Self::Roof)
    }
}

impl Tile {
    pub(crate) fn mounting(self) -> Mounting {
        use Tile::*;
        match self {
            Floor(_) => Mounting::Floor,
            Wall(_) | Skirting(_) | Cornice(_) => Mounting::Wall,
            Roof(_) => Mounting::Roof,
            Column(_) | Plinth | Deck | Steps | Partition | Tomb | Basin => Mounting::Solid,
            Pilaster | Ear | Mask | Niche | Skulls | Shelves | Chains | Flowstone | DoorArch(_)
            | DoorPlinth(_) | Reliquary | Sconce => Mounting::Hung,
            Arch | Oculus | Bell | Dripstone | Bars | Statue | Urns | Bones | Candles | Rubble
            | Crack | Grass | Moss => Mounting::Loose,
        }
    }

    /// Whether only the furnishing places it.
    pub(crate) fn is_added(self) -> bool {
        use Tile::*;
        matches!(
            self,
            Skirting(_)
                | Cornice(_)
                | DoorArch(_)
                | DoorPlinth(_)
                | Reliquary
                | Sconce
                | Crack
                | Grass
                | Moss
        )
    }

    pub(crate) fn bears_relics(self) -> bool {
        use Tile::*;
        matches!(self, Plinth | Tomb | Basin | Urns | Bones | Candles)
    }

    pub(crate) fn bears_torches(self) -> bool {
        matches!(self, Self::Column(_) | Self::Pilaster)
    }
}
