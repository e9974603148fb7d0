//! A piece of rock that has left the field, and all that is needed to draw it and let it fall.

use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::{Piece, packed::Packed};
use crate::{
    CELL, Field, Grid, SOLID,
    edit::volume_of,
    grid::points,
    material::Coat,
    mesh::{self, ChunkMesh},
};

/// The samples of air kept round the rock. Vertices read one, and their normals another.
pub(super) const BORDER: i32 = 2;

/// A piece of rock that was cut loose, as it lay at that moment.
///
/// It serialises to at most [`Fragment::MOST_BYTES`]. Deserialising refuses more, and any piece that
/// is empty, open, outside every cave or beyond the limits of [this module](super).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Packed", into = "Packed")]
pub struct Fragment {
    pub(super) origin: IVec3,
    pub(super) densities: Grid<u8>,
    pub(super) coats: Grid<Coat>,
}

impl Fragment {
    /// Copies a piece that is still in the field.
    pub(crate) fn new(field: &Field, piece: &Piece) -> Self {
        let origin = piece.min - BORDER;
        let size = (piece.max + BORDER - origin + 1).as_uvec3();
        let (mut densities, mut coats) = (Grid::new(size, 0), Grid::new(size, Coat::default()));
        for near in (piece.cells.iter()).flat_map(|cell| points(cell - BORDER, cell + BORDER)) {
            // Other rock close by is turned to air.
            let (at, density) = ((near - origin).as_uvec3(), field.density(near));
            (densities[at], coats[at]) = (density.min(u8::MAX - density), field.coat(near));
        }
        for &cell in &piece.cells {
            densities[(cell - origin).as_uvec3()] = field.density(cell);
        }
        Self {
            origin,
            densities,
            coats,
        }
    }

    /// Where its centre of mass was, in the world.
    pub fn centre(&self) -> Vec3 {
        let sum: IVec3 = self.rock().sum();
        (self.origin.as_vec3() + sum.as_vec3() / self.rock().count() as f32) * CELL
    }

    /// In cubic metres.
    pub fn volume(&self) -> f32 {
        volume_of(self.densities.as_slice())
    }

    /// The low and high corners of a box in the world that held it, with up to a cell to spare.
    pub fn bounds(&self) -> [Vec3; 2] {
        let corners = [IVec3::splat(BORDER - 1), self.last() - (BORDER - 1)];
        corners.map(|corner| (self.origin + corner).as_vec3() * CELL)
    }

    /// Its closed surface, relative to [`centre`](Self::centre). At rest there, it is the very
    /// surface that the field has lost.
    pub fn mesh(&self) -> ChunkMesh {
        let mut painted = mesh::island(&self.densities, &self.coats);
        let shift = self.origin.as_vec3() * CELL - self.centre();
        for position in &mut painted.mesh.positions {
            *position = (Vec3::from(*position) + shift).into();
        }
        painted
    }

    /// Points for a convex hull, relative to the centre: the mesh's outermost vertices in 98
    /// directions. They never lie in one plane.
    pub fn hull(&self) -> Vec<Vec3> {
        let positions = self.mesh().mesh.positions;
        let vertex = |index: usize| Vec3::from(positions[index]);
        let outermost = |way: IVec3| {
            let reach = |&index: &usize| vertex(index).dot(way.as_vec3());
            (0..positions.len()).max_by(|a, b| reach(a).total_cmp(&reach(b)))
        };
        let mut indices: Vec<_> = points(IVec3::splat(-2), IVec3::splat(2))
            .filter(|way| way.abs().max_element() == 2)
            .filter_map(outermost)
            .collect();
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(vertex).collect()
    }

    /// Whether a point in the world was in it or on its surface, give or take a cell.
    pub fn holds(&self, point: Vec3) -> bool {
        let [min, max] = self.bounds();
        let is_rock = |at| self.densities.get(at).is_some_and(|&d| d >= SOLID);
        point.cmpge(min).all() && point.cmple(max).all() && {
            let corner = (point / CELL).floor().as_ivec3() - self.origin;
            points(corner, corner + 1).any(is_rock)
        }
    }

    /// Its samples of rock, counted from `origin`.
    pub(super) fn rock(&self) -> impl Iterator<Item = IVec3> {
        points(IVec3::ZERO, self.last()).filter(|at| self.densities[at.as_uvec3()] >= SOLID)
    }

    pub(super) fn last(&self) -> IVec3 {
        self.densities.size().as_ivec3() - 1
    }
}
