//! Rectangles of the ground plan, and a value for each of its squares.

use std::{
    array,
    ops::{Index, IndexMut},
    sync::Arc,
};

use glam::IVec2;
use rayon::prelude::*;

/// The eight squares round a square.
pub(super) const AROUND: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];

/// The squares from `min` to `max`, inclusive.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub fn new(min: IVec2, max: IVec2) -> Self {
        Self { min, max }
    }

    pub fn around(centre: IVec2, reach: i32) -> Self {
        Self::new(centre, centre).grown(reach)
    }

    pub fn grown(self, by: i32) -> Self {
        let by = IVec2::splat(by);
        Self::new(self.min.saturating_sub(by), self.max.saturating_add(by))
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub fn squares(self) -> impl Iterator<Item = IVec2> {
        (self.min.x..=self.max.x)
            .flat_map(move |x| (self.min.y..=self.max.y).map(move |y| IVec2::new(x, y)))
    }
}

/// The side of a page, in squares.
const PAGE: i32 = 8;

/// A list for each square of a plan. Squares beyond its edge read as empty.
///
/// A clone shares its pages until they are written to.
#[derive(Clone, PartialEq)]
pub(super) struct Lattice<T> {
    size: IVec2,
    pages: Vec<Arc<[Vec<T>; (PAGE * PAGE) as usize]>>,
}

impl<T: Clone> Lattice<T> {
    pub fn new(size: IVec2) -> Self {
        let blank = Arc::new(array::from_fn(|_| Vec::new()));
        let pages = vec![blank; ((size + PAGE - 1) / PAGE).element_product() as usize];
        Self { size, pages }
    }

    pub fn set(&mut self, square: IVec2, list: Vec<T>) {
        if let Some(old) = self.list_mut(square) {
            *old = list;
        }
    }

    fn list_mut(&mut self, square: IVec2) -> Option<&mut Vec<T>> {
        let (page, line) = self.slot(square)?;
        Some(&mut Arc::make_mut(&mut self.pages[page])[line])
    }
}

impl<T> Lattice<T> {
    /// The part of `area` that lies on the plan.
    pub fn clip(&self, area: Area) -> Area {
        Area::new(area.min.max(IVec2::ZERO), area.max.min(self.size - 1))
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Works out something for each square of `area`, in parallel when there are many.
    pub fn map<U: Send>(&self, area: Area, work: impl Fn(IVec2) -> U + Sync) -> Vec<(IVec2, U)> {
        /// Enough that the update after one dig never waits for a thread pool.
        const BATCH: usize = 1024;

        let squares: Vec<_> = self.clip(area).squares().collect();
        let squares = squares.into_par_iter().with_min_len(BATCH);
        squares.map(|square| (square, work(square))).collect()
    }

    fn slot(&self, square: IVec2) -> Option<(usize, usize)> {
        let inside = square.cmpge(IVec2::ZERO).all() && square.cmplt(self.size).all();
        let (page, line) = (square / PAGE, square % PAGE);
        let page = page.x * ((self.size.y + PAGE - 1) / PAGE) + page.y;
        inside.then_some((page as usize, (line.x * PAGE + line.y) as usize))
    }
}

impl<T> Index<IVec2> for Lattice<T> {
    type Output = [T];

    fn index(&self, square: IVec2) -> &[T] {
        (self.slot(square)).map_or(&[], |(page, line)| &self.pages[page][line])
    }
}

impl<T: Clone> IndexMut<IVec2> for Lattice<T> {
    fn index_mut(&mut self, square: IVec2) -> &mut [T] {
        self.list_mut(square).map_or(&mut [], |list| list)
    }
}
