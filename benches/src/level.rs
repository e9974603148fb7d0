//! The caves that are timed, and places in them.

use std::f32::consts::PI;

use glam::{IVec3, UVec3, Vec3};
use underhush_cave::{
    generate::{self, Cave, Progress, Recipe},
    mesh::{self, ChunkMesh},
};
use underhush_ruins::{Side, Site};

pub const SEED: &str = "bench";
/// The size at which the targets are set.
pub const SIZE: UVec3 = UVec3::new(512, 128, 512);
pub const EYE_HEIGHT: f32 = 1.65;

/// The first depth, with its ruin.
pub fn cave(size: UVec3) -> Cave {
    let recipe = Recipe {
        size,
        ..Recipe::new(SEED, 1)
    };
    generate::cave(&recipe, &Progress::default()).expect("the benches' sizes make caves")
}

/// All that a descent waits for: the cave and the mesh of each chunk.
pub fn meshed(size: UVec3) -> (Cave, Vec<(IVec3, ChunkMesh)>) {
    let cave = cave(size);
    let meshes = mesh::field(&cave.field);
    (cave, meshes)
}

/// The least and the greatest site that a cave gives its ruin.
pub fn ruin_sites() -> [Site; 2] {
    [Site::LEAST, IVec3::new(16, 4, 16)].map(|cells| Site {
        origin: Vec3::ZERO,
        cells,
        gate: (IVec3::new(cells.x / 2, cells.y - 1, 0), Side::North),
    })
}

pub fn name(size: UVec3) -> String {
    format!("{}x{}x{}", size.x, size.y, size.z)
}

/// An eye in each hall, and one halfway along each passage that is high enough.
pub fn eyes(cave: &Cave) -> impl Iterator<Item = Vec3> {
    let halls = cave.layout.halls.iter().map(|hall| hall.floor);
    let passages = cave.layout.passages.iter();
    halls
        .chain(passages.filter_map(|way| way.floor.get(way.floor.len() / 2).copied()))
        .map(|floor| floor + Vec3::Y * EYE_HEIGHT)
        .filter(|&eye| !cave.field.is_rock(eye))
}

/// `count` evenly spread directions, from straight up to straight down.
pub fn directions(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let up = 1.0 - (2 * index + 1) as f32 / count as f32;
        (heading(index) * (1.0 - up * up).sqrt()).with_y(up)
    })
}

/// Level directions, each a golden angle from the one before.
pub fn heading(index: usize) -> Vec3 {
    Vec3::X.rotate_y(PI * (3.0 - 5_f32.sqrt()) * index as f32)
}
