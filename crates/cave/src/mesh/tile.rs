//! The triangles of a small part of a chunk, for a collider, which costs several times its mesh.

use glam::{IVec3, Vec3};

use super::Lattice;
use crate::{CELL, CHUNK, Field};

const CELLS: i32 = 8;
const PER_CHUNK: i32 = CHUNK / CELLS;
/// A tile's side in metres.
const TILE: f32 = CELLS as f32 * CELL;

/// The 4 m tile that holds a point.
pub fn tile_of(point: Vec3) -> IVec3 {
    (point / TILE).floor().as_ivec3()
}

/// Those triangles of a [chunk's mesh](super::chunk) whose first corner is in `tile`, in order. So
/// they can stick out of it by a cell. One that starts on a high face of the chunk stays with it.
pub fn tile(field: &Field, tile: IVec3) -> Vec<[Vec3; 3]> {
    let chunk = tile.div_euclid(IVec3::splat(PER_CHUNK));
    if !field.has_surface(chunk) {
        return Vec::new();
    }
    // The cubes just before the tile have corners on its low faces.
    let (first, last) = ((tile * CELLS - 1).max(chunk * CHUNK), (tile + 1) * CELLS);
    let lattice = Lattice {
        densities: &field.densities(first - 1, (last - first + 3).as_uvec3()),
        origin: first - 1,
        spacing: CELL,
    };
    let surface = lattice.surface(|_| {});

    let is_last = (tile + 1).cmpeq((chunk + 1) * PER_CHUNK);
    let min = tile.as_vec3() * TILE;
    let is_within = |corner: Vec3| (corner.cmpge(min) & (corner.cmplt(min + TILE) | is_last)).all();
    let triangles = surface.indices.as_chunks().0.iter();
    triangles
        .map(|triangle| triangle.map(|index| Vec3::from(surface.positions[index as usize])))
        .filter(|triangle| is_within(triangle[0]))
        .collect()
}
