//! The octree that holds one byte per cell and stops at uniform space.
//!
//! A region is 4³ chunks and a chunk is 4³ bricks. Each of these branches is two levels of the
//! octree folded into one array, so that a lookup follows three pointers instead of five.

use std::{array, sync::Arc};

use glam::{IVec3, UVec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{Grid, grid::points};

/// The base-two logarithm of a brick's side in cells.
pub const BRICK_BITS: i32 = 3;
/// The same for a chunk.
pub const CHUNK_BITS: i32 = BRICK_BITS + 2;
/// The same for a region.
pub const REGION_BITS: i32 = CHUNK_BITS + 2;

/// Which of 4³ places hold rock.
#[derive(Clone, Copy, Default)]
pub struct Occupancy(pub u64);

impl Occupancy {
    /// The bit of the place that holds `cell`, when places are `1 << bits` cells wide.
    #[inline]
    pub fn place(cell: IVec3, bits: i32) -> usize {
        let place = (cell >> bits) & 3;
        (place.x << 4 | place.y << 2 | place.z) as usize
    }

    /// The logarithm of the side of the widest rock-free octant around `place`, in places.
    #[inline]
    pub fn clearance(self, place: usize) -> Option<i32> {
        const OCTANT: u64 = 0x0033_0033;
        let octant = OCTANT << (place & 0b10_10_10);
        (self.0 >> place & 1 == 0).then(|| i32::from(self.0 & octant == 0) + i32::from(self.0 == 0))
    }
}

/// The contents of a part of space that is not uniform.
pub trait Block: Clone + Send + Sync {
    /// Whether a ray could stop in it.
    fn holds_rock(&self) -> bool;

    /// The memory that it takes, with all that it points to.
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

/// A part of space: one value throughout, or a block that snapshots share.
#[derive(Clone)]
pub enum Node<T> {
    Uniform(u8),
    Varied(Arc<T>),
}

impl<T: Block> Node<T> {
    pub fn uniform(&self) -> Option<u8> {
        match self {
            Self::Uniform(value) => Some(*value),
            Self::Varied(_) => None,
        }
    }

    fn holds_rock(&self) -> bool {
        match self {
            Self::Uniform(value) => *value >= super::SOLID,
            Self::Varied(block) => block.holds_rock(),
        }
    }

    fn heap_bytes(&self) -> usize {
        const REFERENCE_COUNTS: usize = 2 * size_of::<usize>();
        match self {
            Self::Uniform(_) => 0,
            Self::Varied(block) => REFERENCE_COUNTS + block.bytes(),
        }
    }
}

/// 4³ nodes.
#[derive(Clone)]
pub struct Branch<T> {
    pub occupancy: Occupancy,
    pub children: [Node<T>; 64],
}

impl<T: Block> Block for Branch<T> {
    fn holds_rock(&self) -> bool {
        self.occupancy.0 != 0
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.children.iter().map(Node::heap_bytes).sum::<usize>()
    }
}

impl<T: Block> Node<Branch<T>> {
    /// Joins children under one node, which is uniform if they all agree.
    pub fn join(children: [Node<T>; 64]) -> Self {
        let first = children[0].uniform();
        if let Some(value) = first
            && children.iter().all(|child| child.uniform() == first)
        {
            return Self::Uniform(value);
        }
        let rock = children.iter().rev().map(Node::holds_rock);
        let occupancy = Occupancy(rock.fold(0, |bits, rock| bits << 1 | u64::from(rock)));
        Self::Varied(Arc::new(Branch {
            occupancy,
            children,
        }))
    }

    fn update(&mut self, place: usize, change: impl FnOnce(&mut Node<T>)) {
        let mut children = match std::mem::replace(self, Self::Uniform(0)) {
            Self::Uniform(value) => array::from_fn(|_| Node::Uniform(value)),
            Self::Varied(branch) => Arc::unwrap_or_clone(branch).children,
        };
        change(&mut children[place]);
        *self = Self::join(children);
    }
}

/// What a lookup finds.
pub enum Found<'a, T> {
    Uniform(u8),
    Varied(&'a T),
}

impl<'a, T> From<&'a Node<T>> for Found<'a, T> {
    #[inline]
    fn from(node: &'a Node<T>) -> Self {
        match node {
            Node::Uniform(value) => Self::Uniform(*value),
            Node::Varied(block) => Self::Varied(block),
        }
    }
}

impl<'a, T> Found<'a, Branch<T>> {
    #[inline]
    pub fn child(self, cell: IVec3, bits: i32) -> Found<'a, T> {
        match self {
            Self::Uniform(value) => Found::Uniform(value),
            Self::Varied(branch) => (&branch.children[Occupancy::place(cell, bits)]).into(),
        }
    }
}

type Region<B> = Node<Branch<Branch<B>>>;

/// The first cell of a child of the branch at `origin`, when children are `1 << bits` cells wide.
pub fn child(origin: IVec3, place: usize, bits: i32) -> IVec3 {
    origin + ((IVec3::splat(place as i32) >> IVec3::new(4, 2, 0) & 3) << bits)
}

/// Bricks of type `B` over a box of cells or scattered anywhere, with one value everywhere else.
#[derive(Clone)]
pub struct Tree<B> {
    first_region: IVec3,
    regions: Grid<Region<B>>,
    /// Regions outside the box. A cave has none, so its lookups never hash.
    scattered: FxHashMap<IVec3, Region<B>>,
    beyond: u8,
}

impl<B: Block> Tree<B> {
    /// Builds the bricks that hold cells `min` to `max`, from the first cell of each.
    pub fn new(
        min: IVec3,
        max: IVec3,
        beyond: u8,
        brick: impl Fn(IVec3) -> Node<B> + Sync,
    ) -> Self {
        let overlaps = |origin: IVec3, bits: i32| {
            origin.cmple(max).all() && (origin + (1 << bits)).cmpgt(min).all()
        };
        let chunk = |origin: IVec3| {
            if !overlaps(origin, CHUNK_BITS) {
                return Node::Uniform(beyond);
            }
            Node::join(array::from_fn(|place| {
                let origin = child(origin, place, BRICK_BITS);
                if overlaps(origin, BRICK_BITS) {
                    brick(origin)
                } else {
                    Node::Uniform(beyond)
                }
            }))
        };
        let region = |region: IVec3| {
            let chunks: Vec<_> = (0..64)
                .into_par_iter()
                .map(|place| chunk(child(region << REGION_BITS, place, CHUNK_BITS)))
                .collect();
            Node::join(array::from_fn(|place| chunks[place].clone()))
        };
        let (first_region, last_region) = (min >> REGION_BITS, max >> REGION_BITS);
        let regions: Vec<_> = points(first_region, last_region).collect();
        Self {
            first_region,
            regions: Grid::from_vec(
                (last_region - first_region + 1).as_uvec3(),
                regions.into_par_iter().map(region).collect(),
            ),
            scattered: FxHashMap::default(),
            beyond,
        }
    }

    /// A tree with no box.
    pub fn empty(beyond: u8) -> Self {
        Self {
            first_region: IVec3::ZERO,
            regions: Grid::from_vec(UVec3::ZERO, Vec::new()),
            scattered: FxHashMap::default(),
            beyond,
        }
    }

    /// The region that holds `cell`.
    #[inline]
    pub fn region(&self, cell: IVec3) -> Found<'_, Branch<Branch<B>>> {
        let region = self.regions.get((cell >> REGION_BITS) - self.first_region);
        let region = region.or_else(|| self.scattered_region(cell));
        region.map_or(Found::Uniform(self.beyond), Found::from)
    }

    // Out of line, to keep the lookup in a cave small enough to inline.
    #[cold]
    #[inline(never)]
    fn scattered_region(&self, cell: IVec3) -> Option<&Region<B>> {
        self.scattered.get(&(cell >> REGION_BITS))
    }

    /// The chunks outside the box that hold anything, in no order.
    pub fn scattered_chunks(&self) -> impl Iterator<Item = IVec3> {
        let regions = self.scattered.keys();
        regions
            .flat_map(|&region| (0..64).map(move |at| child(region << REGION_BITS, at, CHUNK_BITS)))
            .filter(|&cell| !matches!(self.chunk(cell), Found::Uniform(all) if all == self.beyond))
            .map(|cell| cell >> CHUNK_BITS)
    }

    /// The chunk that holds `cell`.
    #[inline]
    pub fn chunk(&self, cell: IVec3) -> Found<'_, Branch<B>> {
        self.region(cell).child(cell, CHUNK_BITS)
    }

    /// The brick that holds `cell`.
    #[inline]
    pub fn brick(&self, cell: IVec3) -> Found<'_, B> {
        self.chunk(cell).child(cell, BRICK_BITS)
    }

    /// Replaces the brick that holds `cell`.
    pub fn set_brick(&mut self, cell: IVec3, brick: Node<B>) {
        self.change_chunk(cell, |chunk| {
            chunk.update(Occupancy::place(cell, BRICK_BITS), |old| *old = brick);
        });
    }

    /// Changes the chunk that holds `cell`.
    pub fn change_chunk(&mut self, cell: IVec3, change: impl FnOnce(&mut Node<Branch<B>>)) {
        let (region, place) = (cell >> REGION_BITS, Occupancy::place(cell, CHUNK_BITS));
        let in_box = region - self.first_region;
        if self.regions.get(in_box).is_some() {
            return self.regions[in_box.as_uvec3()].update(place, change);
        }
        let blank = Node::Uniform(self.beyond);
        let node = self.scattered.entry(region).or_insert(blank);
        node.update(place, change);
        if node.uniform() == Some(self.beyond) {
            self.scattered.remove(&region);
        }
    }

    pub fn heap_bytes(&self) -> usize {
        let regions = self.regions.as_slice();
        let nodes = regions.iter().chain(self.scattered.values());
        size_of_val(regions)
            + self.scattered.capacity() * size_of::<(IVec3, Region<B>)>()
            + nodes.map(Node::heap_bytes).sum::<usize>()
    }
}
