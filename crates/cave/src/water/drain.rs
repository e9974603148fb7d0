//! What is left of a pool when the rock that held it has been dug.

use std::iter::once;

use glam::{Vec2, Vec3};

use super::{Cascade, Pool, Waters};
use crate::{CELL, Change, Field};

/// What [`Field::sample`] gives on the surface.
const SURFACE: f32 = 0.5;

impl Waters {
    /// These waters, as generated, in the field as it is now.
    ///
    /// Each pool is lowered to the lowest air on the sides or the bottom of its box, and keeps its
    /// place in the list even when it [is dry](Pool::is_dry). Cascades follow it down.
    pub fn drained(&self, field: &Field) -> Self {
        let mut drained = Self {
            table: self.table,
            pools: self.pools.iter().map(|pool| pool.drained(field)).collect(),
            cascades: self.cascades.clone(),
        };
        for (full, left) in self.pools.iter().zip(&drained.pools) {
            let feeds = |cascade: &&mut Cascade| full.holds(cascade.foot - Vec3::Y * CELL / 2.0);
            for cascade in drained.cascades.iter_mut().filter(feeds) {
                let fallen = full.max.y - left.max.y;
                let floor = field.raycast(cascade.foot, Vec3::NEG_Y, fallen);
                let fallen = floor.map_or(fallen, |floor| floor.distance);
                cascade.foot.y -= fallen;
                cascade.height += fallen;
            }
        }
        drained
    }

    /// Whether [`drained`](Self::drained) may give another answer after this change.
    pub fn is_touched_by(&self, change: &Change) -> bool {
        // A sample bears on the rock up to a cell away.
        let [min, max] = [change.min - 1, change.max + 1].map(|cell| cell.as_vec3() * CELL);
        !change.chunks.is_empty() && self.pools.iter().any(|pool| pool.meets(min, max))
    }
}

impl Pool {
    fn drained(&self, field: &Field) -> Self {
        let [xs, ys, zs] = [0, 1, 2].map(|axis| stations(self.min[axis], self.max[axis]));
        let row = |x: f32| zs.iter().map(move |&z| Vec2::new(x, z));
        let at = |column: Vec2, y: f32| Vec3::new(column.x, y, column.y);
        let mut bottom = xs.iter().flat_map(|&x| row(x));
        let level = if bottom.any(|column| !field.is_rock(at(column, self.min.y))) {
            self.min.y
        } else {
            let ends = |&x: &f32| [self.min.z, self.max.z].map(|z| Vec2::new(x, z));
            let sides = row(self.min.x).chain(row(self.max.x));
            let breaches = sides.chain(xs.iter().flat_map(ends)).filter_map(|column| {
                let air = ys.iter().position(|&y| !field.is_rock(at(column, y)))?;
                let heights = [ys[air - 1], ys[air]];
                let [below, above] = heights.map(|y| field.sample(at(column, y)));
                let share = ((below - SURFACE) / (below - above)).clamp(0.0, 1.0);
                Some(heights[0] + (heights[1] - heights[0]) * share)
            });
            breaches.fold(self.max.y, f32::min)
        };
        Self {
            max: self.max.with_y(level),
            ..*self
        }
    }
}

/// Both ends of a span and the samples between them. Density is linear from each to the next, so
/// no hole can hide there.
fn stations(from: f32, to: f32) -> Vec<f32> {
    let samples = (from / CELL).floor() as i32 + 1..(to / CELL).ceil() as i32;
    let between = samples.map(|sample| sample as f32 * CELL);
    once(from).chain(between).chain(once(to)).collect()
}
