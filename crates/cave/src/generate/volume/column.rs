//! An upright run of the volume's cells.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3};

use crate::{
    CELL, Material,
    generate::{curves::raised, floor::Ground},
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

/// The cells over one point of the plan.
pub struct Column {
    pub at: Vec2,
    pub ground: Ground,
    /// The y of `cells[0]`, in cells.
    pub first: i32,
    pub cells: Vec<Cell>,
}

impl Column {
    /// Deep rock at `heights`, over the cell `place`.
    pub(super) fn new(place: IVec2, heights: Range<i32>) -> Self {
        Self {
            at: place.as_vec2() * CELL,
            ground: Ground::default(),
            first: heights.start,
            cells: vec![Cell::DEEP; heights.len()],
        }
    }

    pub fn cell(&self, y: i32) -> Cell {
        let cell = self.cells.get((y - self.first) as usize);
        cell.copied().unwrap_or(Cell::DEEP)
    }

    /// The distance to rock at a height in metres.
    pub fn air(&self, y: f32) -> f32 {
        let (below, y) = ((y / CELL) as i32, y / CELL);
        let (low, high) = (self.cell(below).air, self.cell(below + 1).air);
        low + (high - low) * (y - below as f32)
    }

    /// Every cell, with its position.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Vec3, &mut Cell)> {
        self.between(0.0..f32::INFINITY)
    }

    /// The cells at `heights` in metres, with their positions.
    pub fn between(&mut self, heights: Range<f32>) -> impl Iterator<Item = (Vec3, &mut Cell)> {
        let index = |y: f32| ((y / CELL - self.first as f32 + 1.0) as usize).min(self.cells.len());
        let (start, end, at) = (index(heights.start), index(heights.end), self.at);
        let cells = (self.first + start as i32..).zip(&mut self.cells[start..end.max(start)]);
        cells.map(move |(y, cell)| (raised(at, y as f32 * CELL), cell))
    }

    /// Lowers the floor by `drop` with all that stands on it, and stretches the walls to follow.
    pub fn sink(&mut self, drop: f32) {
        /// The heights over the old floor that are stretched.
        const STRETCHED: Range<f32> = 0.7..2.4;
        let floor = self.ground.floor;
        self.keep((self.first - (drop / CELL) as i32 - 1).max(0)..self.first);
        let sunk = |y: i32| {
            let y = y as f32 * CELL;
            let share = (floor + STRETCHED.end - y) / (STRETCHED.end - STRETCHED.start + drop);
            let source = y + drop * share.clamp(0.0, 1.0);
            Cell {
                air: self.air(source),
                ..self.cell((source / CELL + 0.5) as i32)
            }
        };
        self.cells = (self.first..).take(self.cells.len()).map(sunk).collect();
        self.ground.floor -= drop;
    }

    /// Keeps the cells at `heights` too, which are deep rock if they are new.
    pub(super) fn keep(&mut self, heights: Range<i32>) {
        let first = self.first.min(heights.start);
        let end = heights.end.max(self.first + self.cells.len() as i32);
        self.cells = (first..end).map(|y| self.cell(y)).collect();
        self.first = first;
    }
}
