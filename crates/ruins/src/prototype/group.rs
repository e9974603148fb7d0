//! Tiles that make their choices together.

use glam::{IVec3, Vec3};
use serde::Deserialize;

use super::{Mounting, Tile};
use crate::{Bounds, Side};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Group {
    pub name: String,
    /// Every tile of the group is the same one of these.
    pub pieces: Vec<Tile>,
    /// The cells that it lines. None means all of them.
    #[serde(default)]
    pub cells: Vec<IVec3>,
    /// The width, height and depth of each tile that is not a lining.
    #[serde(default)]
    pub size: Vec3,
    #[serde(default)]
    pub at: Vec<Spot>,
    #[serde(default = "certain")]
    pub chance: f32,
    /// An earlier group that has to be there.
    pub needs: Option<String>,
    /// An earlier group that must not be there.
    pub excludes: Option<String>,
    /// The chance that each tile is broken.
    #[serde(default)]
    pub removal: f32,
    #[serde(default)]
    pub turns: bool,
    /// The chance that its columns all carry torches.
    #[serde(default)]
    pub torches: f32,
    /// The chance that each tile is offered as the place of a relic.
    #[serde(default)]
    pub relics: f32,
}

fn certain() -> f32 {
    1.0
}

/// Metres east, up and south, and the way that a tile faces.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) struct Spot(f32, f32, f32, Side);

impl Spot {
    pub fn facing(self) -> Side {
        self.3
    }

    pub fn point(self) -> Vec3 {
        Vec3::new(self.0, self.1, self.2)
    }
}

impl Group {
    pub fn mounting(&self) -> Mounting {
        self.pieces[0].mounting()
    }

    /// Whether every copy of the room has it.
    pub fn is_certain(&self) -> bool {
        self.chance == 1.0 && self.needs.is_none() && self.excludes.is_none()
    }

    /// The box of the tile at a spot, in the room's metres.
    pub fn bounds(&self, spot: Spot) -> Bounds {
        match self.mounting() {
            Mounting::Hung => Bounds::against(spot.point(), self.size, spot.facing()),
            _ => Bounds::standing(spot.point(), self.size, spot.facing()),
        }
    }
}
