//! What a cell is lined with.

use crate::{Bond, Paving, Roofing, Side, Tile};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surface {
    pub tile: Tile,
    pub facing: Side,
    pub is_broken: bool,
    pub group: Option<usize>,
}

impl Surface {
    pub const fn whole(tile: Tile) -> Self {
        Self {
            tile,
            facing: Side::North,
            is_broken: false,
            group: None,
        }
    }

    pub fn bond(&self) -> Bond {
        match self.tile {
            Tile::Wall(bond) => bond,
            _ => Bond::Ashlar,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Surfaces {
    pub floor: Surface,
    pub wall: Surface,
    pub roof: Surface,
}

impl Surfaces {
    pub const PLAIN: Self = Self {
        floor: Surface::whole(Tile::Floor(Paving::Flags)),
        wall: Surface::whole(Tile::Wall(Bond::Ashlar)),
        roof: Surface::whole(Tile::Roof(Roofing::Slabs)),
    };
}
