//! The rock of a level: a density and a material for every cell, stored sparsely.

mod brick;
mod chunk;
mod columns;
mod cube;
mod dense;
mod open;
mod probe;
mod ray;
mod tree;

use std::fmt;

use glam::{IVec3, UVec3};

use crate::{Material, grid::points, material::Coat};
use brick::{BRICK, CoatBrick, DensityBrick, gather};
pub(crate) use chunk::{ChunkCells, ChunkHash};
pub use open::{Cell, Chunk};
pub use ray::Hit;
use tree::{BRICK_BITS, CHUNK_BITS, Found, Node, Tree};

/// The distance between neighbouring samples, in metres.
pub const CELL: f32 = 0.5;
/// A chunk's side in cells.
pub const CHUNK: i32 = 1 << CHUNK_BITS;
/// The least density that is rock.
pub const SOLID: u8 = 128;
/// The density at the surface. No sample equals it, so the surface never touches one.
pub(crate) const SURFACE: f32 = SOLID as f32 - 0.5;

/// The rock and air of a level. A clone is a cheap snapshot that later edits leave alone.
///
/// Cell `c` is the sample at `c * CELL` metres. Density runs from 0 (air) to 255 (rock), and ramps
/// between them over the metre on each side of the surface. Beyond [`Field::size`] all is rock, and
/// cannot be dug. A field that is [open](Field::open) has no size, and is given its chunks one by one.
#[derive(Clone)]
pub struct Field {
    size: UVec3,
    /// The least and the greatest cell that can change, if it is open.
    open: Option<[IVec3; 2]>,
    densities: Tree<DensityBrick>,
    coats: Tree<CoatBrick>,
}

impl Field {
    /// The number of cells along each axis.
    pub fn size(&self) -> UVec3 {
        self.size
    }

    /// The density of a cell.
    #[inline]
    pub fn density(&self, cell: IVec3) -> u8 {
        match self.densities.brick(cell) {
            Found::Uniform(density) => density,
            Found::Varied(brick) => brick.density(cell),
        }
    }

    /// The material of a cell. Air far from any rock may count as limestone.
    #[inline]
    pub fn material(&self, cell: IVec3) -> Material {
        self.coat(cell).material()
    }

    /// The density of a chunk that is the same throughout, up to and including the first layer of
    /// the chunks after it.
    pub fn uniform(&self, chunk: IVec3) -> Option<u8> {
        match self.densities.chunk(chunk * CHUNK) {
            Found::Uniform(density) => Some(density),
            Found::Varied(_) => None,
        }
    }

    /// Every chunk whose mesh has triangles, sorted by x, then y, then z. Where air touches a low
    /// face of the field, the wall that closes it lies in a chunk at -1.
    pub fn surface_chunks(&self) -> Vec<IVec3> {
        points(IVec3::NEG_ONE, (self.size.as_ivec3() - 1) >> CHUNK_BITS)
            .chain(self.open_chunks())
            .filter(|&chunk| self.has_surface(chunk))
            .collect()
    }

    /// The memory that the field takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.densities.heap_bytes() + self.coats.heap_bytes()
    }

    /// Gives a density and a material to each cell from `min` to `max` that is within the field.
    /// It is for a private copy: rock that players share changes only by an [`Edit`](crate::Edit).
    pub fn overwrite(&mut self, min: IVec3, max: IVec3, new: impl Fn(IVec3) -> (u8, Material)) {
        let (min, max) = (min.max(self.first_cell()), max.min(self.last_cell()));
        if min.cmple(max).all() {
            self.write(min, max, |cell| {
                let (density, material) = (cell.clamp(min, max) == cell).then(|| new(cell))?;
                Some((density, Coat::weathered(material)))
            });
        }
    }

    pub(crate) fn has_surface(&self, chunk: IVec3) -> bool {
        let Found::Varied(chunk) = self.densities.chunk(chunk * CHUNK) else {
            return false;
        };
        let mut bricks = chunk.children.iter();
        bricks.any(|brick| matches!(brick, Node::Varied(brick) if brick.has_surface))
    }

    pub(crate) fn first_cell(&self) -> IVec3 {
        self.open.map_or(IVec3::ZERO, |[first, _]| first)
    }

    pub(crate) fn last_cell(&self) -> IVec3 {
        self.open.map_or(self.size.as_ivec3() - 1, |[_, last]| last)
    }

    #[inline]
    pub(crate) fn coat(&self, cell: IVec3) -> Coat {
        match self.coats.brick(cell) {
            Found::Uniform(coat) => Coat(coat),
            Found::Varied(brick) => brick.coat(cell),
        }
    }

    /// [`Self::coat`] for cells that are mostly in one chunk, which is then looked up only once.
    pub(crate) fn coats_around(&self, chunk: IVec3) -> impl Fn(IVec3) -> Coat {
        let own = self.coats.chunk(chunk * CHUNK);
        move |cell| match own {
            _ if cell >> CHUNK_BITS != chunk => self.coat(cell),
            Found::Uniform(coat) => Coat(coat),
            Found::Varied(branch) => match Found::Varied(branch).child(cell, BRICK_BITS) {
                Found::Uniform(coat) => Coat(coat),
                Found::Varied(brick) => brick.coat(cell),
            },
        }
    }

    /// Overwrites the cells from `min` to `max`, all within the field, for which `new` has values.
    pub(crate) fn write(
        &mut self,
        min: IVec3,
        max: IVec3,
        new: impl Fn(IVec3) -> Option<(u8, Coat)>,
    ) {
        // The brick before `min` may repeat it.
        for brick in points((min - 1) >> BRICK_BITS, max >> BRICK_BITS) {
            let origin = brick * BRICK;
            let samples = gather(origin, |cell| {
                new(cell).map_or_else(|| self.density(cell), |(density, _)| density)
            });
            self.densities
                .set_brick(origin, DensityBrick::node(&samples));
        }
        for brick in points(min >> BRICK_BITS, max >> BRICK_BITS) {
            let origin = brick * BRICK;
            let coats = gather(origin, |cell| {
                new(cell).map_or_else(|| self.coat(cell), |(_, coat)| coat)
            });
            self.coats.set_brick(origin, CoatBrick::node(&coats));
        }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut field = formatter.debug_struct("Field");
        field.field("size", &self.size).finish_non_exhaustive()
    }
}
