//! One tile's samples, generated and then edited: what both its chunks and its meshes are made from.

mod column;
mod grounding;
mod meshes;
mod overlay;

use glam::{IVec2, IVec3, UVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use underhush_cave::{CELL, CHUNK, Chunk, Grid, Material};

use crate::{
    Store, Tile,
    land::{BOTTOM, TOP},
    shape::Shape,
};
pub use column::Column;
pub use meshes::Meshes;

/// Samples along a tile, with its far side and a rim for normals.
const SIDE: i32 = CHUNK + 3;

pub struct Block<'a> {
    shape: &'a Shape,
    tile: Tile,
    /// The first sample, in the tile's spacings. All else counts from it.
    origin: IVec3,
    /// In rows of constant x.
    columns: Vec<Column>,
    /// The material of each sample that was edited, and whether it was cut.
    edited: FxHashMap<IVec3, (Material, bool)>,
}

impl<'a> Block<'a> {
    pub fn new(shape: &'a Shape, tile: Tile, store: &Store) -> Self {
        let ([first, _], spacing) = (tile.samples(), tile.spacing());
        let column = |at: IVec2| Column::new(shape, (first + at).as_vec2() * spacing, spacing);
        let mut columns: Vec<_> = places().map(column).collect();
        grounding::clear_floating(&mut columns, column);
        let mut block = Self {
            shape,
            tile,
            origin: IVec3::new(first.x, Column::first(spacing), first.y),
            columns,
            edited: FxHashMap::default(),
        };
        block.overlay(store);
        block
    }

    /// The coordinates of the chunks of a tile of level 0.
    pub fn stack(tile: Tile) -> impl Iterator<Item = IVec3> {
        let [bottom, top] = [BOTTOM, TOP].map(|y| (y / CELL) as i32 / CHUNK);
        (bottom..top).map(move |y| IVec3::new(tile.at.x, y, tile.at.y))
    }

    /// The chunks of its [stack](Self::stack).
    pub fn chunks(&self) -> Vec<Chunk> {
        let densities = self.densities();
        let chunk = |at: IVec3| {
            if at.y * CHUNK - self.origin.y >= densities.size().y as i32 {
                return Chunk::AIR;
            }
            let density = |cell| densities.get(cell - self.origin).copied().unwrap_or(0);
            Chunk::new(at, density, |cell| self.rock(cell - self.origin))
        };
        Self::stack(self.tile).map(chunk).collect()
    }

    /// Every sample, up to a rim of air.
    fn densities(&self) -> Grid<u8> {
        let tallest = self.columns.iter().map(|it| it.densities.len()).max();
        let height = tallest.unwrap_or_default() as u32 + 2;
        let mut grid = Grid::new(UVec3::new(SIDE as u32, height, SIDE as u32), 0);
        for (at, column) in places().map(|at| at.as_uvec2()).zip(&self.columns) {
            for (y, &density) in (0..).zip(&column.densities) {
                grid[UVec3::new(at.x, y, at.y)] = density;
            }
        }
        grid
    }

    /// A sample's material, and whether it was cut.
    fn rock(&self, at: IVec3) -> (Material, bool) {
        let natural = || (self.column(at).material(self.shape, at.y as usize), false);
        self.edited.get(&at).copied().unwrap_or_else(natural)
    }

    fn column(&self, at: IVec3) -> &Column {
        &self.columns[index(at.xz())]
    }
}

fn places() -> impl Iterator<Item = IVec2> {
    (0..SIDE * SIDE).map(|i| IVec2::new(i / SIDE, i % SIDE))
}

fn index(at: IVec2) -> usize {
    (at.x * SIDE + at.y) as usize
}
