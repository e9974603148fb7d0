//! What a ruin's rooms and passages are lined and filled with.

mod decay;
mod doorway;
mod growth;
mod lining;
mod passage;
mod places;
mod room;
mod surface;
mod torches;
mod works;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use self::works::Works;
use crate::{Bounds, Catalogue, Plan, Side, Tile};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Furnishing {
    pub pieces: Vec<Piece>,
    /// Masonry that stands in the rooms, and that bodies and sound meet.
    pub solids: Vec<Solid>,
    pub doors: Vec<Door>,
    pub torches: Vec<Torch>,
    pub relics: Vec<Relic>,
    pub gatherings: Vec<Gathering>,
    pub thickets: Vec<Thicket>,
    /// For each room, a point on its lowest open floor, near the middle.
    pub floors: Vec<Vec3>,
    /// The foot of the shrine's face that hides the stone, and the way into that wall.
    pub reliquary: (Vec3, Side),
    /// The point of the vault's floor that the cage lands on, and the way that its gate faces.
    pub landing: (Vec3, Side),
}

/// One tile, prop or tuft, as it is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// An index into [`Plan::spaces`].
    pub space: usize,
    pub tile: Tile,
    /// A floor, wall or roof fills the skin of the rock behind its face. No mesh, and no rock that
    /// a piece rests on, is more than [`Piece::MARGIN`] outside this.
    pub bounds: Bounds,
    pub facing: Side,
    pub is_broken: bool,
    /// Which of the groups in its room's file it belongs to, counted from 0.
    pub group: Option<usize>,
    /// Tells it from others of its kind.
    pub variant: u32,
    /// The points along a [`Tile::Crack`]. Other tiles have none.
    pub spline: Vec<Vec3>,
}

impl Piece {
    pub const MARGIN: f32 = 0.5;
    /// How much of a broken column is left standing.
    pub const STUMP: f32 = 1.0;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Solid {
    Block(Bounds),
    /// A wedge that rises from the box's floor to its top, toward this side.
    Ramp(Bounds, Side),
}

impl Solid {
    pub fn bounds(self) -> Bounds {
        let (Self::Block(bounds) | Self::Ramp(bounds, _)) = self;
        bounds
    }
}

/// Two leaves that fill an [`OPENING`](crate::OPENING). Not every doorway has kept them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    /// An index into [`Plan::doorways`].
    pub doorway: usize,
    /// The middle of its sill.
    pub at: Vec3,
    /// The way that its leaves swing, which keeps them within the wall's thickness.
    pub opens: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Torch {
    pub space: usize,
    /// A point in the masonry that holds it up.
    pub root: Vec3,
    /// The foot of its flame.
    pub flame: Vec3,
    pub lit: bool,
}

/// Loot, standing on something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relic {
    pub space: usize,
    pub at: Vec3,
    pub variant: u32,
}

/// Something that hangs in the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gathering {
    pub space: usize,
    pub kind: GatheringKind,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GatheringKind {
    Fog,
    Fireflies,
}

/// A sphere in which grass and moss grow, tallest at its centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thicket {
    pub space: usize,
    pub centre: Vec3,
    pub radius: f32,
}

impl Furnishing {
    pub fn of(plan: &Plan, catalogue: &Catalogue, seed: u64) -> Self {
        let mut works = Works::new(plan, catalogue, seed);
        (0..plan.rooms.len()).for_each(|room| works.furnish_room(room));
        works.furnish_passages();
        let doors = works.frame_doorways();
        works.line();
        works.decay();
        let torches = works.hang_torches();
        let thickets = works.overgrow();
        Self {
            doors,
            torches,
            relics: works.relics(),
            gatherings: works.gatherings(&thickets),
            thickets,
            floors: (0..plan.rooms.len())
                .map(|room| works.open_floor(room))
                .collect(),
            reliquary: works.reliquary(),
            landing: works.landing(),
            pieces: works.pieces,
            solids: works.solids,
        }
    }
}
