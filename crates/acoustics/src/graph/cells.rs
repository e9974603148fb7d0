//! A set of cells within one block, a bit each, so that it floods a layer at a time.

use std::{array, iter, ops::BitAnd};

use glam::IVec3;

/// A block's side in cells.
pub(super) const BLOCK: i32 = 8;

/// The bits of a layer whose z is 0.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// One word for each x, one byte for each y, one bit for each z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cells([u64; BLOCK as usize]);

impl Cells {
    pub fn insert(&mut self, cell: IVec3) {
        self.0[cell.x as usize] |= Self::bit(cell);
    }

    pub fn contains(&self, cell: IVec3) -> bool {
        cell & (BLOCK - 1) == cell && self.0[cell.x as usize] & Self::bit(cell) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = IVec3> {
        (0..).zip(self.0).flat_map(|(x, mut layer)| {
            iter::from_fn(move || {
                let bit = (layer != 0).then(|| layer.trailing_zeros() as i32)?;
                layer &= layer - 1;
                Some(IVec3::new(x, bit / BLOCK, bit % BLOCK))
            })
        })
    }

    /// The pieces whose cells join face to face.
    pub fn pieces(mut self) -> impl Iterator<Item = Self> {
        iter::from_fn(move || {
            let piece = self.ripples(self.iter().next()?).last()?;
            self = Self(array::from_fn(|x| self.0[x] & !piece.0[x]));
            Some(piece)
        })
    }

    /// A shortest walk from `from` to `to`, face to face. Both must be in one piece.
    pub fn walk(self, from: IVec3, to: IVec3) -> Vec<IVec3> {
        let ripples = self.ripples(to).take_while(|near| !near.contains(from));
        let mut walk = vec![from];
        for nearer in ripples.collect::<Vec<_>>().into_iter().rev() {
            let step = Self::only(walk[walk.len() - 1]).grown() & nearer;
            walk.extend(step.iter().next());
        }
        walk
    }

    /// The cells within 0, 1, 2 and more steps of `start`, until its piece is full.
    fn ripples(self, start: IVec3) -> impl Iterator<Item = Self> {
        iter::successors(Some(Self::only(start)), move |&near| {
            Some(near.grown() & self).filter(|&wider| wider != near)
        })
    }

    fn grown(self) -> Self {
        let layer = |x: usize| self.0.get(x).copied().unwrap_or(0);
        Self(array::from_fn(|x| {
            let here = layer(x);
            let along_z = (here << 1) & !FIRST_COLUMN | (here & !FIRST_COLUMN) >> 1;
            here | along_z | here << BLOCK | here >> BLOCK | layer(x + 1) | layer(x.wrapping_sub(1))
        }))
    }

    fn only(cell: IVec3) -> Self {
        let mut cells = Self::default();
        cells.insert(cell);
        cells
    }

    fn bit(cell: IVec3) -> u64 {
        1 << (cell.y * BLOCK + cell.z)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|x| self.0[x] & other.0[x]))
    }
}
