//! The kinds of room, each read from a file in `assets/rooms`.

use glam::IVec3;
use serde::Deserialize;

use crate::Side;

/// Every kind of room, in the order of their files' names. It has at least one of each [`Role`].
#[derive(Clone, Debug, PartialEq)]
pub struct Catalogue {
    pub prototypes: Vec<Prototype>,
}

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
