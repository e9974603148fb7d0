//! A field with no size, in which chunks are put and dropped at any coordinates.

use std::array;

use glam::{IVec3, UVec3};

use super::{
    CHUNK, Field,
    brick::{CoatBrick, DensityBrick, gather},
    tree::{BRICK_BITS, Branch, Node, Tree, child},
};
use crate::{Material, material::Coat};

/// All that a field holds for one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub density: u8,
    pub material: Material,
    /// Whether a pick has cut it.
    pub cut: bool,
}

/// A chunk that any thread can build, and that takes no time to put in a field.
#[derive(Clone)]
pub struct Chunk {
    densities: Node<Branch<DensityBrick>>,
    coats: Node<Branch<CoatBrick>>,
}

impl Chunk {
    /// Nothing but air.
    pub const AIR: Self = Self::uniform(0);
    /// Solid limestone, which takes no memory: an open field has it wherever nothing else was put.
    pub const ROCK: Self = Self::uniform(u8::MAX);

    /// The chunk at `at`, from the density of each cell and its material and cut mark. `density` is
    /// also asked about the first layer of the chunks after it, and must agree with them.
    pub fn new(
        at: IVec3,
        density: impl Fn(IVec3) -> u8,
        rock: impl Fn(IVec3) -> (Material, bool),
    ) -> Self {
        let brick = |place| child(at * CHUNK, place, BRICK_BITS);
        let coat = |cell| match rock(cell) {
            (material, true) => Coat::weathered(material).cut(),
            (material, false) => Coat::weathered(material),
        };
        Self {
            densities: Node::join(array::from_fn(|place| {
                DensityBrick::node(&gather(brick(place), &density))
            })),
            coats: Node::join(array::from_fn(|place| {
                CoatBrick::node(&gather(brick(place), coat))
            })),
        }
    }

    const fn uniform(density: u8) -> Self {
        Self {
            densities: Node::Uniform(density),
            coats: Node::Uniform(Material::Limestone as u8),
        }
    }
}

impl Field {
    /// A field of solid rock, until chunks are [put](Self::put) in it. Edits change only the cells
    /// from `first` to `last`. Its size is zero, so whatever surveys a whole field finds nothing.
    pub fn open(first: IVec3, last: IVec3) -> Self {
        Self {
            size: UVec3::ZERO,
            open: Some([first, last]),
            densities: Tree::empty(u8::MAX),
            coats: Tree::empty(Coat::default().0),
        }
    }

    /// Replaces the chunk at `at`. Putting [`Chunk::ROCK`] drops it.
    ///
    /// # Panics
    /// If the field is not open.
    pub fn put(&mut self, at: IVec3, Chunk { densities, coats }: Chunk) {
        assert!(self.open.is_some(), "a cave changes only by edits");
        let cell = at * CHUNK;
        self.densities.change_chunk(cell, |old| *old = densities);
        self.coats.change_chunk(cell, |old| *old = coats);
    }

    /// The density, material and cut mark of a cell.
    pub fn cell(&self, cell: IVec3) -> Cell {
        let coat = self.coat(cell);
        Cell {
            density: self.density(cell),
            material: coat.material(),
            cut: coat.is_cut(),
        }
    }

    /// The chunks that were put and are not plain rock, in C order.
    pub(super) fn open_chunks(&self) -> Vec<IVec3> {
        let chunks = self.densities.scattered_chunks();
        let mut chunks: Vec<_> = chunks.chain(self.coats.scattered_chunks()).collect();
        chunks.sort_unstable_by_key(IVec3::to_array);
        chunks.dedup();
        chunks
    }
}
