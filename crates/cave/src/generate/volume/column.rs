//! An upright run of the volume's cells.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3};

use super::pile::Pile;
use crate::{
    CELL, Material,
    generate::{curves::raised, floor::Ground, lanes::LANES},
};

#[derive(Clone, Copy)]
pub struct Cell {
    /// Metres to the nearest rock; negative inside it.
    pub air: f32,
    /// `None` is the stratum's bedrock.
    pub material: Option<Material>,
}

impl Cell {
    /// What lies wherever the volume keeps nothing.
    pub const DEEP: Self = Self {
        air: -4.0,
        material: None,
    };

    pub fn is_air(self) -> bool {
        self.air > 0.0
    }
}

/// The distances of a column's cells, a vector at a time.
pub type Distances = [[f32; LANES]];

pub(super) const DEEP_STACK: [f32; LANES] = [Cell::DEEP.air; LANES];

/// The cells over one point of the plan.
#[derive(Clone)]
pub struct Column {
    pub at: Vec2,
    pub ground: Ground,
    /// The y of the cells that it keeps.
    kept: Range<i32>,
    /// The stacks that hold those cells, filled out with deep rock.
    pub(super) distances: Pile<[f32; LANES]>,
    /// One for each distance, or none until a cell is given a material.
    pub(super) materials: Pile<[Option<Material>; LANES]>,
}

impl Column {
    /// Deep rock at `heights`, over the cell `place`.
    #[inline]
    pub(super) fn new(place: IVec2, heights: Range<i32>) -> Self {
        Self {
            at: place.as_vec2() * CELL,
            ground: Ground::default(),
            distances: Pile::new(DEEP_STACK, storeys(&heights).len()),
            materials: Pile::new([None; LANES], 0),
            kept: heights,
        }
    }

    /// Its x and z in cells.
    #[inline]
    pub fn place(&self) -> IVec2 {
        (self.at / CELL).as_ivec2()
    }

    /// The y of the cells that it keeps.
    #[inline]
    pub fn kept(&self) -> Range<i32> {
        self.kept.clone()
    }

    /// The same, without the field's bottom layer, which carving leaves as it is.
    #[inline]
    pub fn inner(&self) -> Range<i32> {
        self.kept.start.max(1)..self.kept.end
    }

    /// The y of the cells that it keeps at `heights` in metres.
    #[inline]
    pub fn between(&self, heights: Range<f32>) -> Range<i32> {
        let Range { start, end } = self.kept;
        let above = |y: f32| {
            start
                + ((y / CELL - start as f32 + 1.0) as i32)
                    .max(0)
                    .min(end - start)
        };
        above(heights.start)..above(heights.end)
    }

    #[inline]
    pub fn cell(&self, y: i32) -> Cell {
        let index = self.index(y);
        let air = self.distances.as_flattened().get(index);
        Cell {
            air: air.copied().unwrap_or(Cell::DEEP.air),
            material: self.materials.as_flattened().get(index).copied().flatten(),
        }
    }

    /// The distance to rock at a height in metres.
    #[inline]
    pub fn air(&self, y: f32) -> f32 {
        let (below, y) = ((y / CELL) as i32, y / CELL);
        let (low, high) = (self.cell(below).air, self.cell(below + 1).air);
        low + (high - low) * (y - below as f32)
    }

    /// Changes those of `cells` that it keeps, one at a time, given the position of each.
    #[inline]
    pub fn change(&mut self, cells: Range<i32>, mut change: impl FnMut(Vec3, &mut Cell)) {
        for y in cells.start.max(self.kept.start)..cells.end.min(self.kept.end) {
            let (old, index) = (self.cell(y), self.index(y));
            let mut cell = old;
            change(raised(self.at, y as f32 * CELL), &mut cell);
            self.distances.as_flattened_mut()[index] = cell.air;
            if cell.material != old.material {
                self.materials_mut()[index] = cell.material;
            }
        }
    }

    /// The distances of `cells`, which it must keep.
    #[inline]
    pub fn airs_mut(&mut self, cells: Range<i32>) -> &mut [f32] {
        let first = self.index(cells.start);
        &mut self.distances.as_flattened_mut()[first..][..cells.len()]
    }

    /// Lowers the floor by `drop` with all that stands on it, and stretches the walls to follow.
    pub fn sink(&mut self, drop: f32) {
        /// The heights over the old floor that are stretched.
        const STRETCHED: Range<f32> = 0.7..2.4;
        let (floor, first) = (self.ground.floor, self.kept.start);
        self.keep((first - (drop / CELL) as i32 - 1).max(0)..first);
        let old = self.clone();
        self.change(self.kept(), |p, cell| {
            let share = (floor + STRETCHED.end - p.y) / (STRETCHED.end - STRETCHED.start + drop);
            let source = p.y + drop * share.clamp(0.0, 1.0);
            *cell = Cell {
                air: old.air(source),
                ..old.cell((source / CELL + 0.5) as i32)
            };
        });
        self.ground.floor -= drop;
    }

    /// Keeps the cells at `heights` too, which are deep rock if they are new.
    pub(super) fn keep(&mut self, heights: Range<i32>) {
        let old = storeys(&self.kept);
        self.kept = self.kept.start.min(heights.start)..self.kept.end.max(heights.end);
        let new = storeys(&self.kept);
        let added_below = (old.start - new.start) as usize;
        self.distances.grow(new.len(), DEEP_STACK);
        self.distances.rotate_right(added_below);
        if !self.materials.is_empty() {
            self.materials_mut().rotate_right(added_below * LANES);
        }
    }

    /// The y of the first distance.
    #[inline]
    pub(super) fn base(&self) -> i32 {
        self.kept.start & -(LANES as i32)
    }

    #[inline]
    pub(super) fn materials_mut(&mut self) -> &mut [Option<Material>] {
        self.materials.grow(self.distances.len(), [None; LANES]);
        self.materials.as_flattened_mut()
    }

    /// Out of bounds for a cell under the first stack.
    #[inline]
    pub(super) fn index(&self, y: i32) -> usize {
        y.wrapping_sub(self.base()) as usize
    }
}

/// Which stacks hold some cells, counted from the bottom of the field.
#[inline]
pub(super) fn storeys(cells: &Range<i32>) -> Range<i32> {
    const BITS: u32 = LANES.ilog2();
    cells.start >> BITS..((cells.end - 1) >> BITS) + 1
}
