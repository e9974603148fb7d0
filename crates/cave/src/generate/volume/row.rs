//! The columns that share an x, kept sixteen to a strip.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::IVec2;

use super::Column;
use crate::{
    CELL,
    generate::lanes::{LANES, Lanes, Places, counting},
};

/// Most of a row is solid rock, which has no strip.
pub struct Row {
    x: i32,
    strips: Vec<Option<Box<Strip>>>,
}

impl Row {
    pub fn new(x: i32, width: usize) -> Self {
        let strips = vec![None; width.div_ceil(LANES)];
        Self { x, strips }
    }

    pub fn x(&self) -> usize {
        self.x as usize
    }

    #[inline]
    pub fn get(&self, z: usize) -> Option<&Column> {
        self.strips.get(z / LANES)?.as_ref()?.columns[z % LANES].as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, z: usize) -> Option<&mut Column> {
        self.strips.get_mut(z / LANES)?.as_mut()?.columns[z % LANES].as_mut()
    }

    /// The column at `z`, which is made to keep the cells at `heights`.
    pub fn keep(&mut self, z: usize, heights: Range<i32>) -> &mut Column {
        let strip = self.strips[z / LANES].get_or_insert_with(|| {
            Box::new(Strip {
                first: IVec2::new(self.x, (z - z % LANES) as i32),
                columns: Default::default(),
            })
        });
        match &mut strip.columns[z % LANES] {
            Some(column) => {
                column.keep(heights);
                column
            }
            none => none.insert(Column::new(IVec2::new(self.x, z as i32), heights)),
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> + Clone {
        let strips = self.strips.iter().flatten();
        strips.flat_map(|strip| strip.columns.iter().flatten())
    }

    pub fn columns_mut(&mut self) -> impl Iterator<Item = &mut Column> {
        let strips = self.strips_mut();
        strips.flat_map(|strip| strip.columns.iter_mut().flatten())
    }

    pub fn strips_mut(&mut self) -> impl Iterator<Item = &mut Strip> {
        self.strips.iter_mut().flatten().map(Box::as_mut)
    }
}

/// Columns side by side along z, one to each lane of a vector.
#[derive(Clone)]
pub struct Strip {
    first: IVec2,
    columns: [Option<Column>; LANES],
}

impl Strip {
    /// A bit for each lane whose z is within `span`.
    #[inline]
    pub(super) fn lanes_in(&self, span: &Range<usize>) -> u16 {
        let under = |z: usize| (1_u32 << z.saturating_sub(self.first.y as usize).min(LANES)) - 1;
        (under(span.end) & !under(span.start)) as u16
    }

    /// Where its columns stand.
    #[inline(always)]
    pub fn places<S: Simd>(&self, simd: S) -> Places<S> {
        Places {
            x: self.first.x as f32 * CELL,
            z: (counting(simd) + self.first.y as f32) * CELL,
        }
    }

    /// A number from each column, and 0 where there is none.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, value: impl Fn(&Column) -> f32) -> Lanes<S> {
        let mut values = [0.0; LANES];
        for (lane, column) in values.iter_mut().zip(&self.columns) {
            *lane = column.as_ref().map_or(0.0, &value);
        }
        Lanes::load_array(simd, values)
    }

    /// Each column, with its lane.
    #[inline]
    pub fn lanes(&mut self) -> impl Iterator<Item = (usize, &mut Column)> {
        let lanes = self.columns.iter_mut().enumerate();
        lanes.filter_map(|(lane, column)| Some((lane, column.as_mut()?)))
    }
}
