//! The kinds of room, each read from a file in `assets/rooms`.

mod catalogue;
mod check;
mod fault;
mod file;
mod group;
mod tile;
mod walk;

use glam::{IVec3, Vec3};
use serde::Deserialize;

pub use self::{
    catalogue::{Catalogue, CatalogueError},
    tile::{Bond, Order, Paving, Roofing, Tile},
};
pub(crate) use self::{
    group::{Group, Spot},
    tile::Mounting,
};
use crate::{Bounds, OPENING, STOREY, Side, TILE, WALL};

/// How wide a way through a room has to be.
pub(crate) const WALKWAY: f32 = 1.5;
/// How far from the middle of a vault its floor is kept clear for the lift.
const LANDING_RADIUS: f32 = 4.0;
/// Solids have their faces on multiples of this, which is the size of the cave's cells.
pub(crate) const LATTICE: f32 = 0.5;

/// A kind of room, before it is turned.
#[derive(Clone, Debug, PartialEq)]
pub struct Prototype {
    pub name: String,
    pub role: Role,
    /// Tiles, storeys and tiles.
    pub size: IVec3,
    /// Where a doorway may be made. A body can walk from any of them to any other.
    pub sockets: Vec<Socket>,
    /// The wall that a shrine's stone lies behind. The cell beyond it has to stay solid.
    pub reliquary: Option<Socket>,
    pub(crate) groups: Vec<Group>,
    /// How overgrown it is, from 0 to 1.
    pub(crate) growth: f32,
    /// The chances that each gathers in it.
    pub(crate) fog: f32,
    pub(crate) fireflies: f32,
}

impl Prototype {
    /// The size of its air, in metres. Places in a room are measured from that box's least corner.
    pub(crate) fn extent(&self) -> Vec3 {
        self.size.as_vec3() * Vec3::new(TILE, STOREY, TILE) - WALL
    }

    /// Every solid that it may have.
    fn solids(&self) -> impl Iterator<Item = (&Group, Spot)> {
        (self.groups.iter())
            .filter(|group| group.mounting() == Mounting::Solid)
            .flat_map(|group| group.at.iter().map(move |&spot| (group, spot)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Role {
    Entrance,
    Shrine,
    Vault,
    Chamber,
}

/// An outer side of one of a prototype's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Socket {
    pub cell: IVec3,
    pub side: Side,
}

impl Socket {
    /// The middle of its sill on the room's side, in the room's metres.
    pub(crate) fn sill(self) -> Vec3 {
        let half = (TILE - WALL) / 2.0;
        let corner = self.cell.as_vec3() * Vec3::new(TILE, STOREY, TILE);
        corner + Vec3::new(half, 0.0, half) + self.side.step().as_vec3() * half
    }

    /// The air before it that has to stay clear, in the room's metres.
    pub(crate) fn approach(self) -> Bounds {
        Bounds::against(self.sill(), OPENING.extend(WALKWAY), self.side.opposite())
    }
}
