//! Reading, hashing and replacing one chunk's own cells, without the layer that bricks repeat.

use std::array;

use glam::{IVec3, UVec3};

use super::{
    CHUNK, Field,
    brick::BRICK,
    tree::{BRICK_BITS, CHUNK_BITS, Found},
};
use crate::{Grid, grid::points, material::Coat};

const SIZE: UVec3 = UVec3::splat(CHUNK as u32);
const ROW: usize = BRICK as usize;

/// The start of a BLAKE3 digest.
pub type ChunkHash = [u8; 8];

/// A dense copy of a chunk.
pub struct ChunkCells {
    pub densities: Grid<u8>,
    pub coats: Grid<Coat>,
}

impl ChunkCells {
    /// Limestone throughout, as it is beyond a field.
    pub fn solid() -> Self {
        Self {
            densities: Grid::new(SIZE, u8::MAX),
            coats: Grid::new(SIZE, Coat::default()),
        }
    }

    /// The cells whose density or coat is not as in `other`.
    pub fn unlike(&self, other: &Self) -> impl Iterator<Item = UVec3> {
        let side = SIZE.x;
        let rows = (0..side * side).map(move |row| (row / side, row % side));
        rows.filter(|&(x, y)| {
            self.densities.row(x, y) != other.densities.row(x, y)
                || self.coats.row(x, y) != other.coats.row(x, y)
        })
        .flat_map(move |(x, y)| (0..side).map(move |z| UVec3::new(x, y, z)))
        .filter(|&at| self.cell(at) != other.cell(at))
    }

    fn cell(&self, at: UVec3) -> (u8, Coat) {
        (self.densities[at], self.coats[at])
    }
}

impl Field {
    /// Every chunk that holds cells of the field, in C order.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = IVec3> {
        points(IVec3::ZERO, (self.size.as_ivec3() - 1) >> CHUNK_BITS).chain(self.open_chunks())
    }

    pub(crate) fn chunk_cells(&self, chunk: IVec3) -> ChunkCells {
        let origin = chunk * CHUNK;
        let coats = match self.coats.chunk(origin) {
            Found::Uniform(coat) => Grid::new(SIZE, Coat(coat)),
            Found::Varied(bricks) => Grid::from_fn(SIZE, |at| {
                match Found::Varied(bricks).child(at.as_ivec3(), BRICK_BITS) {
                    Found::Uniform(coat) => Coat(coat),
                    Found::Varied(brick) => brick.coat(at.as_ivec3()),
                }
            }),
        };
        let densities = self.densities(origin, SIZE);
        ChunkCells { densities, coats }
    }

    /// Replaces a chunk. Those of `cells` that lie beyond the field must be solid limestone.
    pub(crate) fn set_chunk(&mut self, chunk: IVec3, cells: &ChunkCells) {
        let (origin, old) = (chunk * CHUNK, self.chunk_cells(chunk));
        let changed = cells.unlike(&old).map(|at| origin + at.as_ivec3());
        let (min, max) = changed.fold((IVec3::MAX, IVec3::MIN), |(min, max), cell| {
            (min.min(cell), max.max(cell))
        });
        if min.cmple(max).all() {
            self.write(min, max, |cell| {
                let at = (cell - origin).as_uvec3();
                at.cmplt(SIZE).all().then(|| cells.cell(at))
            });
        }
    }

    pub(crate) fn chunk_hash(&self, chunk: IVec3) -> ChunkHash {
        let mut bytes = Vec::new();
        let first = chunk * (CHUNK / BRICK);
        for brick in points(first, first + CHUNK / BRICK - 1) {
            match self.densities.brick(brick * BRICK) {
                Found::Uniform(density) => bytes.extend([0, density]),
                Found::Varied(brick) => {
                    let own: [[u8; ROW]; ROW * ROW] = array::from_fn(|row| {
                        array::from_fn(|z| brick.samples[row / ROW][row % ROW][z])
                    });
                    // A brick may vary only in the layer that belongs to its neighbours.
                    if own == [[own[0][0]; ROW]; ROW * ROW] {
                        bytes.extend([0, own[0][0]]);
                    } else {
                        bytes.push(1);
                        bytes.extend(own.as_flattened());
                    }
                }
            }
            match self.coats.brick(brick * BRICK) {
                Found::Uniform(coat) => bytes.extend([0, coat]),
                Found::Varied(brick) => {
                    bytes.push(1);
                    bytes.extend(brick.to_bytes());
                }
            }
        }
        let digest = blake3::hash(&bytes);
        array::from_fn(|i| digest.as_bytes()[i])
    }
}
