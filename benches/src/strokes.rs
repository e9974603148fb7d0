//! A stroke of the pick, with the meshes and colliders that it makes stale.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};
use parry3d::shape::TriMesh;
use underhush_cave::{
    CELL, CHUNK, Edit, Field,
    generate::Cave,
    mesh::{self, ChunkMesh},
    points,
};

use crate::level::{directions, eyes};

const AIMS_PER_EYE: usize = 12;
/// Enough to open a hollow, so that not every stroke meets an untouched wall.
const STROKES_PER_AIM: usize = 6;

// As in the game's physics.
const TILES_PER_CHUNK: i32 = 4;
const TILE: f32 = CHUNK as f32 * CELL / TILES_PER_CHUNK as f32;
const MARGIN: f32 = CELL + 0.3;

/// Strokes at walls, floors and roofs all over the cave, to be made in order.
pub fn plan(cave: &Cave) -> Vec<Edit> {
    let mut field = cave.field.clone();
    eyes(cave)
        .flat_map(|eye| directions(AIMS_PER_EYE).flat_map(move |aim| [(eye, aim); STROKES_PER_AIM]))
        .filter_map(|(eye, aim)| {
            let edit = Edit::stroke(&field.raycast(eye, aim, f32::INFINITY)?, aim);
            field.apply(&edit);
            Some(edit)
        })
        .collect()
}

/// The most that a host does for a stroke. A snapshot is held, so the field's nodes are copied.
/// Every stale collider is built again, as if a loose body lay by each.
pub fn strike(field: &mut Field, edit: &Edit) -> (Vec<ChunkMesh>, Vec<TriMesh>) {
    let _snapshot = field.clone();
    let change = field.apply(edit);
    if change.chunks.is_empty() {
        return Default::default();
    }
    let chunks = change.chunks.iter();
    let meshes = chunks.map(|&chunk| mesh::chunk(field, chunk, 1)).collect();
    let (min, max) = (change.min.as_vec3() * CELL, change.max.as_vec3() * CELL);
    // The rules never wait for what is drawn, so they mesh the chunks for themselves.
    let mut surfaces = BTreeMap::new();
    let colliders = points(tile_of(min - MARGIN), tile_of(max + MARGIN)).filter_map(|tile| {
        let chunk = tile.div_euclid(IVec3::splat(TILES_PER_CHUNK));
        let surface = surfaces
            .entry(chunk.to_array())
            .or_insert_with(|| mesh::chunk(field, chunk, 1).mesh);
        tile_collider(surface, chunk, tile)
    });
    (meshes, colliders.collect())
}

fn tile_of(point: Vec3) -> IVec3 {
    (point / TILE).floor().as_ivec3()
}

fn tile_collider(surface: &mesh::Mesh, chunk: IVec3, tile: IVec3) -> Option<TriMesh> {
    let first = chunk * TILES_PER_CHUNK;
    let owner = |corner: Vec3| tile_of(corner).clamp(first, first + TILES_PER_CHUNK - 1);
    let corners: Vec<Vec3> = (surface.indices.as_chunks::<3>().0.iter())
        .map(|triangle| triangle.map(|index| Vec3::from(surface.positions[index as usize])))
        .filter(|triangle| owner(triangle[0]) == tile)
        .flatten()
        .collect();
    let triangles = (0..corners.len() as u32)
        .step_by(3)
        .map(|first| [first, first + 1, first + 2])
        .collect();
    TriMesh::new(corners, triangles).ok()
}
