//! The grid that a ruin is built on. A cell is one tile wide and one storey high.

use glam::{IVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// In metres, from the middle of one wall to the middle of the next.
pub const TILE: f32 = 3.5;
/// From one floor to the next. The top [`WALL`] of it is the roof.
pub const STOREY: f32 = 4.5;
/// How thick a wall is. Half of it stands in each of the cells that it parts.
pub const WALL: f32 = 1.5;
/// The width and height of a doorway.
pub const OPENING: Vec2 = Vec2::new(2.0, 2.5);

/// The size of a cell.
pub(crate) const CELL: Vec3 = Vec3::new(TILE, STOREY, TILE);

/// Every cell of a block. Both corners are cells of it.
pub(crate) fn block(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> + Clone {
    (min.y..=max.y).flat_map(move |y| {
        (min.z..=max.z).flat_map(move |z| (min.x..=max.x).map(move |x| IVec3::new(x, y, z)))
    })
}

/// A way to face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Side {
    /// Toward -z.
    North,
    /// Toward +x.
    East,
    South,
    West,
}

impl Side {
    /// Clockwise, seen from above.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn step(self) -> IVec3 {
        [IVec3::NEG_Z, IVec3::X, IVec3::Z, IVec3::NEG_X][self as usize]
    }

    /// After so many quarter turns clockwise.
    pub fn turned(self, quarters: u8) -> Self {
        Self::ALL[(self as usize + usize::from(quarters)) % 4]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }
}

/// A box, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

/// The rock that a ruin may take up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// The least corner of the least cell, at the height of its floor.
    pub origin: Vec3,
    /// Tiles, storeys and tiles: at least [`Site::LEAST`].
    pub cells: IVec3,
    /// The cell on the rim at which the cave breaks in, and the side that it comes from.
    pub gate: (IVec3, Side),
}

impl Site {
    pub const LEAST: IVec3 = IVec3::new(14, 3, 14);

    /// The middle of a cell's floor.
    pub fn floor(&self, cell: IVec3) -> Vec3 {
        self.origin + (cell.as_vec3() + Vec3::new(0.5, 0.0, 0.5)) * CELL
    }

    /// The cell that a point lies in, which may be outside the site.
    pub(crate) fn cell_at(&self, point: Vec3) -> IVec3 {
        ((point - self.origin) / CELL).floor().as_ivec3()
    }

    pub fn contains(&self, cell: IVec3) -> bool {
        cell.cmpge(IVec3::ZERO).all() && cell.cmplt(self.cells).all()
    }

    /// The air in a block of cells that has walls all round. Both corners are cells of the block.
    pub fn hollow(&self, min: IVec3, max: IVec3) -> Bounds {
        let half = (TILE - WALL) / 2.0;
        Bounds {
            min: self.floor(min) - Vec3::new(half, 0.0, half),
            max: self.floor(max) + Vec3::new(half, STOREY - WALL, half),
        }
    }

    /// A hole through the whole wall on one side of a cell, of this width and height.
    pub fn opening(&self, cell: IVec3, side: Side, size: Vec2) -> Bounds {
        let (through, along) = (side.step().as_vec3(), side.turned(1).step().as_vec3());
        let sill = self.floor(cell) + through * (TILE / 2.0);
        let half = (through.abs() * WALL + along.abs() * size.x) / 2.0;
        Bounds {
            min: sill - half,
            max: sill + half + Vec3::Y * size.y,
        }
    }
}
