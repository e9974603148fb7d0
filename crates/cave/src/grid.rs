//! A dense three-dimensional array.

use std::ops::{Index, IndexMut};

use glam::{IVec3, UVec3};

/// A dense array in C order: z varies fastest, then y, then x.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    size: UVec3,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `fill` in every cell.
    pub fn new(size: UVec3, fill: T) -> Self
    where
        T: Clone,
    {
        Self::from_vec(size, vec![fill; cell_count(size)])
    }

    /// A grid of what `value` returns for each cell, called in storage order.
    pub fn from_fn(size: UVec3, mut value: impl FnMut(UVec3) -> T) -> Self {
        let mut cells = Vec::with_capacity(cell_count(size));
        for x in 0..size.x {
            for y in 0..size.y {
                cells.extend((0..size.z).map(|z| value(UVec3::new(x, y, z))));
            }
        }
        Self { size, cells }
    }

    /// Wraps cells that are already in C order.
    ///
    /// # Panics
    /// If their number does not match `size`.
    pub fn from_vec(size: UVec3, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), cell_count(size), "cells must fill {size}");
        Self { size, cells }
    }

    /// The number of cells along each axis.
    pub fn size(&self) -> UVec3 {
        self.size
    }

    /// The value of a cell, or `None` beyond the grid.
    #[inline]
    pub fn get(&self, cell: IVec3) -> Option<&T> {
        let cell = cell.as_uvec3();
        cell.cmplt(self.size).all().then(|| &self[cell])
    }

    /// The cells along z at `x` and `y`.
    #[inline]
    pub fn row(&self, x: u32, y: u32) -> &[T] {
        &self.cells[self.offset(UVec3::new(x, y, 0))..][..self.size.z as usize]
    }

    /// The cells along z at `x` and `y`.
    #[inline]
    pub fn row_mut(&mut self, x: u32, y: u32) -> &mut [T] {
        let start = self.offset(UVec3::new(x, y, 0));
        &mut self.cells[start..][..self.size.z as usize]
    }

    /// Every cell, in storage order.
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// Every cell, in storage order.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub(crate) fn into_vec(self) -> Vec<T> {
        self.cells
    }

    #[inline]
    fn offset(&self, cell: UVec3) -> usize {
        let (size, cell) = (self.size.as_usizevec3(), cell.as_usizevec3());
        (cell.x * size.y + cell.y) * size.z + cell.z
    }
}

impl<T> Index<UVec3> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: UVec3) -> &T {
        &self.cells[self.offset(cell)]
    }
}

impl<T> IndexMut<UVec3> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: UVec3) -> &mut T {
        let offset = self.offset(cell);
        &mut self.cells[offset]
    }
}

fn cell_count(size: UVec3) -> usize {
    size.as_usizevec3().element_product()
}

/// Every point from `min` to `max` inclusive, in C order.
pub fn points(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> {
    (min.x..=max.x).flat_map(move |x| {
        (min.y..=max.y).flat_map(move |y| (min.z..=max.z).map(move |z| IVec3::new(x, y, z)))
    })
}
