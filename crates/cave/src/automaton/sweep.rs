//! Several cycles in one pass along x. Each cycle follows a plane behind the one before it, so a
//! plane comes from memory once and goes through all of them in the cache.

use std::mem;

use fearless_simd::{f32x16, prelude::*};

use super::{
    ROCK,
    plane::{LANES, Plane},
};

const NEIGHBOURS: f32 = 26.0;

/// Planes to be smoothed, and a plane on each side for each cycle, or as many as the grid has.
pub struct Slab<'a> {
    pub before: &'a [f32],
    pub own: &'a mut [f32],
    pub after: &'a [f32],
    pub rows: usize,
    pub width: usize,
}

impl Slab<'_> {
    #[inline(always)]
    pub fn sweep<S: Simd>(self, simd: S, cycles: usize) {
        let area = self.rows * self.width;
        let planes = |cells: &[f32]| (cells.len() / area) as isize;
        let (thickness, depth) = (planes(self.own), cycles as isize);
        let known = -planes(self.before)..thickness + planes(self.after);
        let [mut plane, mut next] = [(); 2].map(|()| Plane::rock(self.rows, self.width));
        let in_rock = |_| vec![Sums::in_rock(simd); plane.vector_count()];
        let mut cycles: Vec<_> = (0..cycles).map(in_rock).collect();

        for front in known.start..thickness + depth {
            if known.contains(&front) {
                let (cells, x) = match front {
                    ..0 => (self.before, front - known.start),
                    _ if front < thickness => (&*self.own, front),
                    _ => (self.after, front - thickness),
                };
                plane.load(&cells[x as usize * area..][..area]);
            } else {
                plane.fill_with_rock();
            }
            // Rock also stands in for what lies beyond a margin. That error moves in by a plane
            // in each cycle, and so stops short of the slab's own.
            for (behind, sums) in (1..).zip(&mut cycles) {
                advance(simd, &plane, sums, &mut next);
                mem::swap(&mut plane, &mut next);
                let x = front - behind;
                if !known.contains(&x) {
                    plane.fill_with_rock();
                }
                if x < known.start {
                    break;
                }
            }
            if let Ok(x) = usize::try_from(front - depth) {
                plane.store(&mut self.own[x * area..][..area]);
            }
        }
    }
}

/// What one cycle remembers of the last two planes, for one vector of cells.
#[derive(Clone, Copy)]
struct Sums<S: Simd> {
    /// The 9 cells around each, in the last plane.
    square: f32x16<S>,
    /// The 17 neighbours of each cell of the last plane that have come so far.
    so_far: f32x16<S>,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn in_rock(simd: S) -> Self {
        Self {
            square: f32x16::splat(simd, 9.0 * ROCK),
            so_far: f32x16::splat(simd, 17.0 * ROCK),
        }
    }
}

/// Gives a cycle its next plane, which completes the means of the plane before that.
///
/// Every cave depends on the order of these additions.
#[inline(always)]
fn advance<S: Simd>(simd: S, plane: &Plane, sums: &mut [Sums<S>], means: &mut Plane) {
    let [below, level, above] = plane.shifted();
    let mut pairs = Window::new(
        load(simd, &below[0]) + load(simd, &above[0]),
        load(simd, &below[1]) + load(simd, &above[1]),
    );
    let mut cells = Window::new(load(simd, &level[0]), load(simd, &level[1]));
    let ahead = below[2..].iter().zip(&level[2..]).zip(&above[2..]);
    for ((sums, mean), ((below, level), above)) in
        sums.iter_mut().zip(means.vectors_mut()).zip(ahead)
    {
        let [left_pair, pair, right_pair] = pairs.step(load(simd, below) + load(simd, above));
        let [left, cell, right] = cells.step(load(simd, level));
        // Subtracting the cell from its square instead could round a mean to more than 1.
        let ring = left_pair + pair + right_pair + (left + right);
        let square = ring + cell;
        ((sums.so_far + square) / NEIGHBOURS).store_array(mean);
        *sums = Sums {
            square,
            so_far: sums.square + ring,
        };
    }
    means.mend_frame();
}

#[inline(always)]
fn load<S: Simd>(simd: S, cells: &[f32; LANES]) -> f32x16<S> {
    f32x16::load_array_ref(simd, cells)
}

/// Moves along a row a vector at a time.
struct Window<S: Simd> {
    behind: f32x16<S>,
    here: f32x16<S>,
}

impl<S: Simd> Window<S> {
    #[inline(always)]
    fn new(behind: f32x16<S>, here: f32x16<S>) -> Self {
        Self { behind, here }
    }

    /// The value before each lane, its own, and the one after it.
    #[inline(always)]
    fn step(&mut self, ahead: f32x16<S>) -> [f32x16<S>; 3] {
        let Self { behind, here } = *self;
        *self = Self::new(here, ahead);
        [
            behind.slide::<{ LANES - 1 }>(here),
            here,
            here.slide::<1>(ahead),
        ]
    }
}
