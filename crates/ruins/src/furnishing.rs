//! What a ruin's rooms and passages are lined and filled with.

use glam::Vec3;

use crate::{Bounds, Catalogue, Plan, Side};

#[derive(Clone, Debug, PartialEq)]
pub struct Furnishing {
    pub pieces: Vec<Piece>,
    /// Masonry that stands in the rooms, and that bodies and sound meet.
    pub solids: Vec<Solid>,
    pub doors: Vec<Door>,
    pub torches: Vec<Torch>,
    pub relics: Vec<Relic>,
    pub gatherings: Vec<Gathering>,
    /// For each room, a point on its lowest open floor, near the middle.
    pub floors: Vec<Vec3>,
    /// The foot of the shrine's face that hides the stone, and the way into that wall.
    pub reliquary: (Vec3, Side),
    /// The point of the vault's floor that the cage lands on, and the way that its gate faces.
    pub landing: (Vec3, Side),
}

/// One tile, prop or tuft, as it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// An index into [`Plan::spaces`].
    pub space: usize,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solid {
    Block(Bounds),
    /// A wedge that rises from the box's floor to its top, toward this side.
    Ramp(Bounds, Side),
}

/// Two leaves that fill an [`OPENING`](crate::OPENING). Not every doorway has kept them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    /// An index into [`Plan::doorways`].
    pub doorway: usize,
    /// The middle of its sill.
    pub at: Vec3,
    /// The way that its leaves swing, which keeps them within the wall's thickness.
    pub opens: Side,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Torch {
    pub space: usize,
    /// A point in the masonry that holds it up.
    pub root: Vec3,
    pub flame: Vec3,
    pub lit: bool,
}

/// Loot, standing on something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relic {
    pub space: usize,
    pub at: Vec3,
    pub variant: u32,
}

/// Something that hangs in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gathering {
    pub space: usize,
    pub kind: GatheringKind,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GatheringKind {
    Fog,
    Fireflies,
}

impl Furnishing {
    pub fn of(_plan: &Plan, _catalogue: &Catalogue, _seed: u64) -> Self {
        todo!()
    }
}
