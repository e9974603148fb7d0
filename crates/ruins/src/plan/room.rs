//! A prototype put in place, and the way from its own coordinates to the site's.

use glam::{IVec3, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::{
    Catalogue, Side, Site, Socket,
    grid::{self, CELL},
};

/// A prototype, turned and put in place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

impl Room {
    pub(super) fn new(catalogue: &Catalogue, prototype: usize, turn: u8, min: IVec3) -> Self {
        let size = catalogue.prototypes[prototype].size;
        let size = [size, size.zyx()][usize::from(turn % 2)];
        Self {
            prototype,
            min,
            max: min + size - 1,
            turn,
            is_wing: false,
        }
    }

    /// Turned and moved until the prototype's `socket` lies on `target`, which is in the site.
    pub(super) fn fitted(
        catalogue: &Catalogue,
        prototype: usize,
        socket: Socket,
        target: Socket,
    ) -> Self {
        let turn = (4 + target.side as u8 - socket.side as u8) % 4;
        let unmoved = Self::new(catalogue, prototype, turn, IVec3::ZERO);
        let min = target.cell - unmoved.cell(socket.cell);
        Self::new(catalogue, prototype, turn, min)
    }

    /// Where one of the prototype's cells is in the site.
    pub fn cell(&self, cell: IVec3) -> IVec3 {
        let span = (self.max - self.min).as_vec3();
        self.min + self.turned(cell.as_vec3(), span).as_ivec3()
    }

    /// Where one of the prototype's sockets is in the site.
    pub fn socket(&self, socket: Socket) -> Socket {
        Socket {
            cell: self.cell(socket.cell),
            side: socket.side.turned(self.turn),
        }
    }

    /// Where a point is in the cave, given in metres from the prototype's least corner.
    pub fn point(&self, site: &Site, point: Vec3) -> Vec3 {
        let span = (self.max - self.min + 1).as_vec3() * CELL;
        site.origin + self.min.as_vec3() * CELL + self.turned(point, span)
    }

    pub fn contains(&self, cell: IVec3) -> bool {
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec3> + use<> {
        grid::block(self.min, self.max)
    }

    /// The cell in the middle of its lowest floor.
    pub(super) fn heart(&self) -> IVec3 {
        ((self.min + self.max) / 2).with_y(self.min.y)
    }

    /// The steps along each axis from its nearest cell to this one.
    pub(super) fn offset_to(&self, cell: IVec3) -> IVec3 {
        cell - cell.clamp(self.min, self.max)
    }

    /// How many half tiles a socket of it is from the middle of its wall.
    pub(super) fn off_centre(&self, socket: Socket) -> u32 {
        let along = socket.side.turned(1).step();
        (socket.cell * 2 - self.min - self.max)
            .dot(along)
            .unsigned_abs()
    }

    /// Turns a point within a box that reaches from zero to `span` once it is turned.
    fn turned(&self, point: Vec3, span: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = point;
        match Side::North.turned(self.turn) {
            Side::North => point,
            Side::East => Vec3::new(span.x - z, y, x),
            Side::South => Vec3::new(span.x - x, y, span.z - z),
            Side::West => Vec3::new(z, y, span.z - x),
        }
    }
}

impl Socket {
    /// The same piece of wall, seen from its other side.
    pub(super) fn reversed(self) -> Self {
        Self {
            cell: self.cell + self.side.step(),
            side: self.side.opposite(),
        }
    }

    /// Doorways here and there would be side by side in a wall, or on two sides of one cell.
    pub(super) fn crowds(self, other: Self) -> bool {
        let in_half_tiles = |socket: Self| socket.cell * 2 + socket.side.step();
        let apart = in_half_tiles(self) - in_half_tiles(other);
        apart.y == 0 && apart.length_squared() <= 4
    }
}
