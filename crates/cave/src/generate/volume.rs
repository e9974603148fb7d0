//! The cave while it is being made: columns of signed distances, kept only near the plan's air.

mod column;
mod coverage;
mod derive;
mod pile;
mod row;
mod slope;
mod stack;

use std::ops::Range;

use fearless_simd::Level;
use glam::{IVec2, IVec3, UVec3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use underhush_ruins::Bounds;

use super::curves::{Disc, Plot, raised};
use crate::{CELL, Field, Material};

pub use column::{Cell, Column, Distances};
pub use coverage::Coverage;
pub use row::{Row, Strip};

/// How far from the surface the field's ramp runs, in metres.
pub const RAMP: f32 = 1.0;

/// Rows differ widely in their work, so long jobs would leave threads idle at the end of a pass.
const ROWS_PER_JOB: usize = 4;

pub struct Volume {
    level: Level,
    size: UVec3,
    /// By x.
    rows: Vec<Row>,
}

impl Volume {
    /// Solid rock, kept over each disc at its heights.
    pub fn new(level: Level, size: UVec3, plots: &[(Disc, Range<f32>)]) -> Self {
        Self::shaped(level, size, plots, |_| {})
    }

    /// Like [`Self::new`], but each row is given to `shape` while it is still in the cache.
    pub fn shaped(
        level: Level,
        size: UVec3,
        plots: &[(Disc, Range<f32>)],
        shape: impl Fn(&mut Row) + Sync,
    ) -> Self {
        let coverage = Coverage::new(size, plots, |(disc, _)| *disc);
        let (width, height) = (size.z as usize, size.y as i32);
        let row = |x: usize| {
            let mut spans = vec![(height, 0); width];
            for ((_, heights), chord) in coverage.chords(x) {
                let (low, high) = ((heights.start / CELL) as i32, (heights.end / CELL) as i32);
                for span in &mut spans[chord] {
                    *span = (span.0.min(low), span.1.max(high));
                }
            }
            let mut row = Row::new(x as i32, width);
            for (z, (low, high)) in spans.into_iter().enumerate() {
                let kept = low.max(0)..high.min(height);
                if !kept.is_empty() {
                    row.keep(z, kept);
                }
            }
            shape(&mut row);
            row
        };
        let rows = (0..size.x as usize).into_par_iter();
        let rows = rows.with_max_len(ROWS_PER_JOB).map(row).collect();
        Self { level, size, rows }
    }

    /// The vector instructions that work on it is to use.
    pub fn level(&self) -> Level {
        self.level
    }

    pub fn size(&self) -> UVec3 {
        self.size
    }

    /// The column at `x` and `z` in cells.
    #[inline]
    pub fn column(&self, place: IVec2) -> Option<&Column> {
        self.rows.get(place.x as usize)?.get(place.y as usize)
    }

    pub fn column_mut(&mut self, place: IVec2) -> Option<&mut Column> {
        self.rows
            .get_mut(place.x as usize)?
            .get_mut(place.y as usize)
    }

    /// The column nearest a point of the plan.
    pub fn nearest(&self, at: Vec2) -> Option<&Column> {
        self.column((at / CELL + 0.5).as_ivec2())
    }

    pub fn cell(&self, cell: IVec3) -> Cell {
        let column = self.column(cell.xz());
        column.map_or(Cell::DEEP, |column| column.cell(cell.y))
    }

    /// Changes a cell's distance, if the volume keeps it.
    pub fn change_air(&mut self, cell: IVec3, change: impl Fn(f32) -> f32) {
        if let Some(column) = self.column_mut(cell.xz()) {
            column.change(cell.y..cell.y + 1, |_, cell| cell.air = change(cell.air));
        }
    }

    /// The distance to rock, in the nearest column.
    pub fn air(&self, p: Vec3) -> f32 {
        let column = self.nearest(p.xz());
        column.map_or(Cell::DEEP.air, |column| column.air(p.y))
    }

    /// The first rock from a point along a unit direction.
    pub fn wall(&self, mut p: Vec3, direction: Vec3) -> Vec3 {
        while self.air(p) > 0.0 {
            p += direction * 0.25;
        }
        p
    }

    /// The height of the roof over a point of the floor.
    pub fn roof(&self, floor: Vec3) -> f32 {
        self.wall(floor + Vec3::Y * 1.8, Vec3::Y).y - floor.y
    }

    /// Metres from the edge of the walking line; negative on it.
    pub fn aside(&self, at: Vec2) -> f32 {
        self.nearest(at).map_or(0.0, |column| column.ground.aside)
    }

    /// The point of the floor under a point of the plan's air.
    pub fn floor(&self, at: Vec2) -> Vec3 {
        let (corner, t) = ((at / CELL).as_ivec2(), (at / CELL).fract_gl());
        let height = |x, z| {
            let column = self.column(corner + IVec2::new(x, z));
            column.map_or(0.0, |column| column.ground.floor)
        };
        let edge = |x| height(x, 0) + (height(x, 1) - height(x, 0)) * t.y;
        raised(at, edge(0) + (edge(1) - edge(0)) * t.x)
    }

    /// The heights between which it keeps any cell over a plot.
    pub fn heights_over(&self, plot: Plot) -> Option<Range<f32>> {
        let kept = plot
            .places()
            .filter_map(|place| Some(self.column(place)?.kept()));
        let all = kept.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
        Some(all.start as f32 * CELL..all.end as f32 * CELL)
    }

    /// Changes every column, in parallel.
    pub fn each(&mut self, change: impl Fn(&mut Column) + Sync) {
        self.each_row(|row| row.columns_mut().for_each(&change));
    }

    /// The volume is larger than the cache, so steps that can share a pass over it are quicker.
    pub fn each_row(&mut self, change: impl Fn(&mut Row) + Sync) {
        let rows = self.rows.par_iter_mut();
        rows.with_max_len(ROWS_PER_JOB).for_each(&change);
    }

    /// Changes every cell within a box, whether or not the volume kept it before.
    pub fn work_in(&mut self, bounds: Bounds, change: impl Fn(Vec3, &mut Cell) + Sync) {
        self.work_through(bounds, |column, cells| column.change(cells, &change));
    }

    /// Like [`Self::work_in`], given each column and the y of its cells that are within the box.
    pub fn work_through(
        &mut self,
        bounds: Bounds,
        change: impl Fn(&mut Column, Range<i32>) + Sync,
    ) {
        let min = (bounds.min / CELL).ceil().as_ivec3().max(IVec3::ZERO);
        let end = ((bounds.max / CELL).as_ivec3() + 1).min(self.size.as_ivec3());
        let rows = self
            .rows
            .par_iter_mut()
            .take(end.x as usize)
            .skip(min.x as usize);
        rows.with_max_len(ROWS_PER_JOB).for_each(|row| {
            for z in min.z..end.z {
                change(row.keep(z as usize, min.y..end.y), min.y..end.y);
            }
        });
    }

    /// Applies each item to the columns within its disc. A column meets the items in order.
    pub fn stamp<T: Sync>(
        &mut self,
        items: &[T],
        disc: impl Fn(&T) -> Disc,
        apply: impl Fn(&T, &mut Column) + Sync,
    ) {
        let coverage = Coverage::new(self.size, items, disc);
        self.each_row(|row| {
            for (item, chord) in coverage.chords(row.x()) {
                for z in chord {
                    if let Some(column) = row.get_mut(z) {
                        apply(item, column);
                    }
                }
            }
        });
    }

    /// Frees it on every thread, since that reads each column.
    pub fn discard(self) {
        self.rows.into_par_iter().for_each(drop);
    }

    pub fn to_field(&self, bedrock: Material) -> Field {
        let density = |&air: &f32| {
            // Rounding must not turn the faintest air back into rock.
            let air = if air > 0.0 && air < 1e-3 { 1e-3 } else { air };
            0.5 - air / (2.0 * RAMP)
        };
        let densities = |place| {
            let column = self.column(place)?;
            Some((
                column.base(),
                column.distances.as_flattened().iter().map(density),
            ))
        };
        let materials = |place| {
            let column = self.column(place)?;
            let materials = column.materials.as_flattened().iter();
            Some((
                column.base(),
                materials.map(|material| material.unwrap_or(bedrock)),
            ))
        };
        Field::from_columns(self.size, bedrock, densities, materials)
    }
}
