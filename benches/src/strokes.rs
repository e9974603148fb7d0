//! A stroke of the pick, with the meshes and colliders that it makes stale.

use glam::Vec3;
use parry3d::shape::TriMesh;
use underhush_cave::{
    CELL, Edit, Field,
    generate::Cave,
    mesh::{self, ChunkMesh, tile_of},
    points,
};

use crate::level::{directions, eyes};

const AIMS_PER_EYE: usize = 12;
/// Enough to open a hollow, so that not every stroke meets an untouched wall.
const STROKES_PER_AIM: usize = 6;

/// How far from a change the game's physics drops its colliders.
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
    let stale = points(tile_of(min - MARGIN), tile_of(max + MARGIN));
    let colliders = stale.filter_map(|tile| collider_of(mesh::tile(field, tile)));
    (meshes, colliders.collect())
}

fn collider_of(triangles: Vec<[Vec3; 3]>) -> Option<TriMesh> {
    let corners = triangles.into_flattened();
    let triangles = (0..corners.len() as u32)
        .step_by(3)
        .map(|first| [first, first + 1, first + 2])
        .collect();
    TriMesh::new(corners, triangles).ok()
}
