//! Building a field from upright runs of cells, without ever holding the rock between them.

use std::ops::Range;

use glam::{IVec2, IVec3, UVec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{
    Field,
    brick::{BRICK, CoatBrick, DensityBrick, SAMPLES},
    dense::quantize,
    tree::{BRICK_BITS, Block, Node, Tree},
};
use crate::{Grid, Material, material::Coat};

const SIDE: usize = BRICK as usize;

impl Field {
    /// Solid `bedrock`, but for the runs at each x and z: the y of a first cell, and from there up
    /// the densities from 0 to 1, or the materials. Any that are beyond the top must be solid.
    pub(crate) fn from_columns<D, M>(
        size: UVec3,
        bedrock: Material,
        densities: impl Fn(IVec2) -> Option<(i32, D)> + Sync,
        materials: impl Fn(IVec2) -> Option<(i32, M)> + Sync,
    ) -> Self
    where
        D: ExactSizeIterator<Item = f32>,
        M: ExactSizeIterator<Item = Material>,
    {
        let last = size.as_ivec3() - 1;
        let fill = |tower: &mut Tower<_, SAMPLES>, corner: IVec2| {
            for at in footprint(SAMPLES) {
                if let Some((first, run)) = densities(corner + at) {
                    tower.set(at, first, run.map(quantize));
                }
            }
        };
        let (min, solid) = (IVec3::NEG_ONE, Tower::new(size.y, u8::MAX));
        let densities = tree(min, last, u8::MAX, solid, fill, DensityBrick::node);

        let (plain, top) = (Coat::default(), last.y | (BRICK - 1));
        let fill = |tower: &mut Tower<_, SIDE>, corner: IVec2| {
            for at in footprint(SIDE) {
                if let Some((first, run)) = materials(corner + at) {
                    tower.set(at, first, run.map(Coat::weathered));
                }
                // What lies beyond a field is limestone, even in a brick that is partly within it.
                let is_beside = (corner + at).cmpgt(last.xz()).any();
                let first = if is_beside { 0 } else { last.y + 1 };
                tower.set(at, first, (first..top + 1).map(|_| plain));
            }
        };
        let deep = Tower::new(size.y, Coat::weathered(bedrock));
        let coats = tree(IVec3::ZERO, last, plain.0, deep, fill, CoatBrick::node);
        Self {
            size,
            open: None,
            densities,
            coats,
        }
    }
}

/// The tree over the cells from `min` to `max`, from a tower at each corner that `fill` is given.
fn tree<B: Block, V: Copy + PartialEq + Send, const N: usize>(
    min: IVec3,
    max: IVec3,
    beyond: u8,
    blank: Tower<V, N>,
    fill: impl Fn(&mut Tower<V, N>, IVec2) + Sync,
    node: impl Fn(&[[[V; N]; N]; N]) -> Node<B> + Sync,
) -> Tree<B> {
    let first = min >> BRICK_BITS;
    let size = (max >> BRICK_BITS) - first + 1;
    let untouched = node(&[[[blank.blank; N]; N]; N]);
    let towers = size.xzy().as_uvec3();
    let mut bricks = Grid::new(towers, untouched);
    let towers = bricks.as_mut_slice().par_chunks_mut(size.y as usize);
    towers
        .enumerate()
        .for_each_with(blank, |tower, (index, bricks)| {
            let place = IVec2::new(index as i32 / size.z, index as i32 % size.z);
            fill(tower, (first.xz() + place) * BRICK);
            for (storey, brick) in (first.y..).zip(bricks) {
                if let Some(cube) = tower.cube(storey * BRICK) {
                    *brick = node(&cube);
                }
            }
            tower.clear();
        });
    Tree::new(min, max, beyond, |origin| {
        bricks[((origin >> BRICK_BITS) - first).xzy().as_uvec3()].clone()
    })
}

fn footprint(side: usize) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| IVec2::new((index / side) as i32, (index % side) as i32))
}

/// The `N` by `N` columns of the bricks that stand on one another, from a brick under the field.
#[derive(Clone)]
struct Tower<V, const N: usize> {
    /// By x, z and then y.
    cells: Vec<V>,
    height: usize,
    blank: V,
    /// The cells of each column beyond these are blank.
    touched: Option<Range<usize>>,
}

impl<V: Copy + PartialEq, const N: usize> Tower<V, N> {
    fn new(field_height: u32, blank: V) -> Self {
        let height = (field_height as usize).next_multiple_of(SIDE) + SIDE + N;
        Self {
            cells: vec![blank; N * N * height],
            height,
            blank,
            touched: None,
        }
    }

    #[inline]
    fn set(&mut self, at: IVec2, first: i32, run: impl ExactSizeIterator<Item = V>) {
        if run.len() == 0 {
            return;
        }
        let start = (first + BRICK) as usize;
        let end = self.height.min(start + run.len());
        let column = &mut self.cells[(at.x as usize * N + at.y as usize) * self.height..];
        for (cell, value) in column[start..end].iter_mut().zip(run) {
            *cell = value;
        }
        let touched = self.touched.get_or_insert(start..end);
        *touched = touched.start.min(start)..touched.end.max(end);
    }

    /// The cells from `y` up by x, y and z, unless all are blank.
    fn cube(&self, y: i32) -> Option<[[[V; N]; N]; N]> {
        let (start, touched) = ((y + BRICK) as usize, self.touched.as_ref()?);
        let columns = self.cells.chunks_exact(self.height);
        let columns = columns.map(|column| &column[start..start + N]);
        let is_touched = start < touched.end && touched.start < start + N;
        if !is_touched || columns.clone().all(|column| column == [self.blank; N]) {
            return None;
        }
        let mut cube = [[[self.blank; N]; N]; N];
        for (index, column) in columns.enumerate() {
            for (row, &value) in cube[index / N].iter_mut().zip(column) {
                row[index % N] = value;
            }
        }
        Some(cube)
    }

    fn clear(&mut self) {
        if self.touched.take().is_some() {
            self.cells.fill(self.blank);
        }
    }
}
