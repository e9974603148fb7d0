//! The cave while it is being made: columns of signed distances, kept only near the plan's air.

mod column;

use std::ops::{Range, RangeInclusive};

use glam::{IVec2, IVec3, UVec3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use underhush_ruins::Bounds;

use super::curves::{Disc, raised};
use crate::{CELL, Field, Material};

pub use column::{Cell, Column};

/// How far from the surface the field's ramp runs, in metres.
pub const RAMP: f32 = 1.0;

pub struct Volume {
    size: UVec3,
    /// In rows of constant x.
    columns: Vec<Option<Box<Column>>>,
}

impl Volume {
    /// Solid rock, kept over each disc at its heights.
    pub fn new(size: UVec3, plots: &[(Disc, Range<f32>)]) -> Self {
        let row = |x: u32| {
            let mut spans = vec![(size.y as i32, 0); size.z as usize];
            for (disc, heights) in plots {
                let (low, high) = ((heights.start / CELL) as i32, (heights.end / CELL) as i32);
                for span in chord(*disc, x as usize, &mut spans) {
                    *span = (span.0.min(low), span.1.max(high));
                }
            }
            (0..).zip(spans).map(move |(z, (low, high))| {
                let (first, end) = (low.max(0), high.min(size.y as i32));
                (first < end).then(|| Box::new(Column::new(IVec2::new(x as i32, z), first..end)))
            })
        };
        let columns = (0..size.x).into_par_iter().flat_map_iter(row).collect();
        Self { size, columns }
    }

    pub fn size(&self) -> UVec3 {
        self.size
    }

    /// The column at `x` and `z` in cells.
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

    pub fn cell_mut(&mut self, cell: IVec3) -> Option<&mut Cell> {
        let index = self.index(cell.xz())?;
        let column = self.columns[index].as_mut()?;
        column.cells.get_mut((cell.y - column.first) as usize)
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

    /// Changes every column, in parallel.
    pub fn each(&mut self, change: impl Fn(&mut Column) + Sync) {
        let columns = self.columns.par_iter_mut().flatten();
        columns.for_each(|column| change(column));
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
                for y in min.y..end.y {
                    let cell = &mut column.cells[(y - column.first) as usize];
                    change(raised(column.at, y as f32 * CELL), cell);
                }
            }
        });
    }

    /// Works out something for every column from the whole volume, and then stores it.
    pub fn derive<T: Send>(
        &mut self,
        work_out: impl Fn(&Self, IVec2, &Column) -> T + Sync,
        store: impl Fn(&mut Column, T) + Sync,
    ) {
        let of = |column: &Column| work_out(self, (column.at / CELL).as_ivec2(), column);
        let columns = self.columns.par_iter();
        let results: Vec<_> = columns.map(|column| column.as_deref().map(of)).collect();
        self.columns.par_iter_mut().zip(results).for_each(|pair| {
            if let (Some(column), Some(result)) = pair {
                store(column, result);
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
        let discs: Vec<_> = items.iter().map(disc).collect();
        let rows = self.columns.par_chunks_mut(self.size.z as usize);
        rows.enumerate().for_each(|(x, row)| {
            for (item, &disc) in items.iter().zip(&discs) {
                for column in chord(disc, x, row).iter_mut().flatten() {
                    apply(item, column);
                }
            }
        });
    }

    /// Divides each value by the slope around it, which leaves the surface in place and makes the
    /// values true distances near it, however the shapes were combined.
    pub fn even_out(&mut self) {
        const SLOPES: RangeInclusive<f32> = 0.5..=6.0;
        let even = |volume: &Self, place: IVec2, column: &Column| -> Vec<f32> {
            let beside = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y]
                .map(|step| volume.column(place + step).unwrap_or(column));
            let even = |(y, cell): (i32, &Cell)| {
                if cell.air.abs() > 3.0 * RAMP {
                    return cell.air;
                }
                let [east, west, south, north] = beside.map(|other| other.cell(y));
                let stacked = [column.cell(y - 1), column.cell(y + 1)];
                // Only the fall toward the surface counts, since the two sides of a ridge cancel.
                let fall = |other: Cell| (cell.air - other.air) * cell.air.signum();
                let falls = [[east, west], stacked, [south, north]]
                    .map(|[a, b]| fall(a).max(fall(b)).max(0.0));
                let slope = Vec3::from(falls).length() / CELL;
                cell.air / slope.clamp(*SLOPES.start(), *SLOPES.end())
            };
            (column.first..).zip(&column.cells).map(even).collect()
        };
        self.derive(even, |column, distances| {
            for (cell, air) in column.cells.iter_mut().zip(distances) {
                cell.air = air;
            }
        });
    }

    pub fn to_field(&self, bedrock: Material) -> Field {
        Field::from_columns(self.size, bedrock, |place| {
            let column = self.column(place)?;
            let store = move |cell: &Cell| {
                // Rounding must not turn the faintest air back into rock.
                let air = if cell.is_air() {
                    cell.air.max(1e-3)
                } else {
                    cell.air
                };
                (0.5 - air / (2.0 * RAMP), cell.material.unwrap_or(bedrock))
            };
            Some((column.first, column.cells.as_slice(), store))
        })
    }

    fn index(&self, place: IVec2) -> Option<usize> {
        let place = place.as_uvec2();
        let inside = place.cmplt(self.size.xz()).all();
        inside.then(|| (place.x * self.size.z + place.y) as usize)
    }
}

/// The part of row `x` that lies within a disc.
fn chord<T>(disc: Disc, x: usize, row: &mut [T]) -> &mut [T] {
    let aside = x as f32 * CELL - disc.centre.x;
    let squared = disc.radius * disc.radius - aside * aside;
    if squared <= 0.0 {
        return &mut [];
    }
    let index = |z: f32| ((z / CELL + 1.0) as usize).min(row.len());
    let (start, end) = (
        disc.centre.y - squared.sqrt(),
        disc.centre.y + squared.sqrt(),
    );
    let range = index(start)..index(end);
    &mut row[range]
}
