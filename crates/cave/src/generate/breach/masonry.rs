//! Building the ruin into the rock, exactly as it is planned.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use glam::{Vec3, Vec3Swizzles};
use underhush_ruins::Bounds;

use super::{Breach, Hollows, prism::Prism};
use crate::{
    Material,
    generate::{
        plan::{Gate, Lift},
        volume::{Column, RAMP, Volume},
    },
};

/// How far behind each face the field's surface lies. The samples on a face are then just air,
/// which makes inner corners sharp and hides the surface behind the tiles.
pub(super) const SKIN: f32 = 0.03;

/// Fills the site with masonry, and cuts the ruin and its lift's shaft out of that.
pub fn build(volume: &mut Volume, gate: &Gate, breach: &Breach, hollows: &Hollows) {
    fill(volume, gate.walls);
    hollows.cut(volume);
    sink_shaft(volume, breach);
}

/// Makes a box solid masonry, whatever the cave had worn into it.
fn fill(volume: &mut Volume, bounds: Bounds) {
    let level = volume.level();
    volume.work_through(grown(bounds, RAMP), |column, cells| {
        dispatch!(level, simd => fill_column(simd, column, cells, bounds));
    });
}

#[inline(always)]
fn fill_column<S: Simd>(simd: S, column: &mut Column, cells: Range<i32>, bounds: Bounds) {
    let (block, Bounds { min, max }) = (Prism::from(bounds), bounds);
    let to_side = (column.at - min.xz())
        .min(max.xz() - column.at)
        .min_element();
    for stack in column.stacks(cells) {
        let p = column.points(simd, stack);
        let outside = block.distance(p);
        let inside = (p.y - min.y).min(max.y - p.y).min(to_side).max(0.0);
        column.write(stack, column.read(simd, stack).min(outside - inside + SKIN));
        column.paint(stack, outside.simd_eq(0.0), Material::Masonry);
    }
}

/// A lined well over the lift.
fn sink_shaft(volume: &mut Volume, Breach { lift, .. }: &Breach) {
    let (rim, top) = (
        Vec3::new(1.0, 0.0, 1.0) * Lift::SHAFT,
        lift.top + Lift::OVERHEAD,
    );
    let well = Bounds {
        min: lift.floor - rim,
        max: lift.floor.with_y(top) + rim,
    };
    volume.work_in(grown(well, RAMP), |p, cell| {
        let inside = Lift::SHAFT - p.xz().distance(lift.floor.xz());
        let between = (p.y - lift.floor.y + SKIN).min(top - p.y);
        cell.air = cell.air.max(inside.min(between));
        cell.material = Some(Material::Masonry);
    });
}

pub(super) fn grown(bounds: Bounds, margin: f32) -> Bounds {
    Bounds {
        min: bounds.min - margin,
        max: bounds.max + margin,
    }
}
