//! The cave while it is being made: columns of signed distances, kept only near the plan's air.

mod column;
mod coverage;
mod derive;
mod slope;
mod stack;

use std::ops::Range;

use fearless_simd::Level;
use glam::{IVec2, IVec3, UVec3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use underhush_ruins::Bounds;

use super::curves::{Disc, Plot, raised};
use crate::{CELL, Field, Material};

use coverage::{Coverage, chord};

pub use column::{Cell, Column, Distances};

/// How far from the surface the field's ramp runs, in metres.
pub const RAMP: f32 = 1.0;

/// Rows differ widely in their work, so long jobs would leave threads idle at the end of a pass.
const ROWS_PER_JOB: usize = 4;

pub struct Volume {
    level: Level,
    size: UVec3,
    /// In rows of constant x.
    columns: Vec<Option<Box<Column>>>,
}

impl Volume {
    /// Solid rock, kept over each disc at its heights.
    pub fn new(level: Level, size: UVec3, plots: &[(Disc, Range<f32>)]) -> Self {
        let coverage = Coverage::new(size.x, plots, |(disc, _)| *disc);
        let mut columns = vec![None; size.xz().element_product() as usize];
        let rows = columns.par_chunks_mut(size.z as usize).enumerate();
        rows.with_max_len(ROWS_PER_JOB).for_each(|(x, row)| {
            let mut spans = vec![(size.y as i32, 0); size.z as usize];
            for ((_, heights), disc) in coverage.near(x) {
                let (low, high) = ((heights.start / CELL) as i32, (heights.end / CELL) as i32);
                for span in chord(disc, x, &mut spans) {
                    *span = (span.0.min(low), span.1.max(high));
                }
            }
            for ((z, column), (low, high)) in (0..).zip(row).zip(spans) {
                let (place, kept) = (IVec2::new(x as i32, z), low.max(0)..high.min(size.y as i32));
                *column = (!kept.is_empty()).then(|| Box::new(Column::new(place, kept)));
            }
        });
        Self {
            level,
            size,
            columns,
        }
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
        self.columns[self.index(place)?].as_deref()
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
        if let Some(index) = self.index(cell.xz())
            && let Some(column) = &mut self.columns[index]
        {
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
        let rows = self.columns.par_chunks_mut(self.size.z as usize);
        rows.with_max_len(ROWS_PER_JOB)
            .for_each(|row| row.iter_mut().flatten().for_each(|column| change(column)));
    }

    /// Changes every cell within a box, whether or not the volume kept it before.
    pub fn work_in(&mut self, bounds: Bounds, change: impl Fn(Vec3, &mut Cell) + Sync) {
        let min = (bounds.min / CELL).ceil().as_ivec3().max(IVec3::ZERO);
        let end = ((bounds.max / CELL).as_ivec3() + 1).min(self.size.as_ivec3());
        let rows = self.columns.par_chunks_mut(self.size.z as usize);
        let rows = rows.enumerate().take(end.x as usize).skip(min.x as usize);
        rows.for_each(|(x, row)| {
            for z in min.z..end.z {
                let blank = || Box::new(Column::new(IVec2::new(x as i32, z), min.y..end.y));
                let column = row[z as usize].get_or_insert_with(blank);
                column.keep(min.y..end.y);
                column.change(min.y..end.y, &change);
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
        self.stamp_rows(items, disc, |item, columns| {
            columns
                .iter_mut()
                .flatten()
                .for_each(|column| apply(item, column));
        });
    }

    /// Like [`Self::stamp`], with all of an item's columns of one row at once.
    pub fn stamp_rows<T: Sync>(
        &mut self,
        items: &[T],
        disc: impl Fn(&T) -> Disc,
        apply: impl Fn(&T, &mut [Option<Box<Column>>]) + Sync,
    ) {
        let coverage = Coverage::new(self.size.x, items, disc);
        let rows = self.columns.par_chunks_mut(self.size.z as usize);
        rows.with_max_len(ROWS_PER_JOB)
            .enumerate()
            .for_each(|(x, row)| {
                for (item, disc) in coverage.near(x) {
                    let columns = chord(disc, x, row);
                    if !columns.is_empty() {
                        apply(item, columns);
                    }
                }
            });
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
            let materials = column.materials.iter();
            Some((
                column.base(),
                materials.map(|material| material.unwrap_or(bedrock)),
            ))
        };
        Field::from_columns(self.size, bedrock, densities, materials)
    }

    #[inline]
    fn index(&self, place: IVec2) -> Option<usize> {
        let place = place.as_uvec2();
        let inside = place.cmplt(self.size.xz()).all();
        inside.then(|| (place.x * self.size.z + place.y) as usize)
    }
}
