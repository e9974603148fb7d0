//! Where the rooms are, and the corridors, stairs and doorways between them.

use glam::IVec3;

use crate::{Catalogue, Side, Site};

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub site: Site,
    pub rooms: Vec<Room>,
    /// The pairs of rooms that a corridor was routed between, or that meet door to door.
    pub links: Vec<[usize; 2]>,
    /// Level cells, one storey high. Two that lie side by side are open to each other.
    pub corridors: Vec<IVec3>,
    pub staircases: Vec<Staircase>,
    /// Every way into a room, the gate among them.
    pub doorways: Vec<Doorway>,
    /// The rooms in order, and then each connected run of corridors and stairs.
    pub spaces: Vec<Space>,
    /// The room that the gate opens into.
    pub entrance: usize,
    /// The room with the stone bricked up in its wall.
    pub shrine: usize,
    /// The room of the second lift. Nothing is built above it.
    pub vault: usize,
}

/// A prototype, turned and put in place.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    /// An index into the [`Catalogue`].
    pub prototype: usize,
    /// Its least and greatest cells.
    pub min: IVec3,
    pub max: IVec3,
    /// Quarter turns clockwise, seen from above.
    pub turn: u8,
    /// It was grown door to door from another room.
    pub is_wing: bool,
}

/// A straight flight that climbs one storey over two cells, and claims the two above them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Staircase {
    /// The lower of its two cells. The corridor at its foot lies behind this, on the same storey.
    pub foot: IVec3,
    pub climbs: Side,
}

/// An opening in the middle of one side of a room's cell, at the height of that cell's floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doorway {
    pub cell: IVec3,
    pub side: Side,
    pub room: usize,
    /// The space on the other side, or `None` for the cave.
    pub beyond: Option<usize>,
}

/// Air that no door divides.
#[derive(Clone, Debug, PartialEq)]
pub struct Space {
    pub cells: Vec<IVec3>,
}

impl Plan {
    pub fn draw(_site: Site, _catalogue: &Catalogue, _seed: u64) -> Self {
        todo!()
    }
}
