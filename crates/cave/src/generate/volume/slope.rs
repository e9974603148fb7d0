//! Making the volume's values true distances.

use std::ops::RangeInclusive;

use fearless_simd::{dispatch, prelude::*};
use glam::IVec2;

use super::{Column, Distances, RAMP, Volume};
use crate::{
    CELL,
    generate::lanes::{LANES, Lanes},
};

const SLOPES: RangeInclusive<f32> = 0.5..=6.0;

impl Volume {
    /// Divides each value by the slope around it, which leaves the surface in place and makes the
    /// values true distances near it, however the shapes were combined.
    pub fn even_out(&mut self) {
        self.redraft(|volume, column, draft| {
            dispatch!(volume.level, simd => even(simd, volume, column, draft));
        });
    }
}

#[inline(always)]
fn even<S: Simd>(simd: S, volume: &Volume, column: &Column, draft: &mut Distances) {
    let place = column.place();
    let beside = |step| volume.column(place + step).unwrap_or(column);
    let (east, west) = (beside(IVec2::X), beside(IVec2::NEG_X));
    let (south, north) = (beside(IVec2::Y), beside(IVec2::NEG_Y));
    for stack in column.stacks(column.kept()) {
        let air = column.read(simd, stack);
        let Some(near) = stack.only(air.abs().simd_le(3.0 * RAMP)) else {
            continue;
        };
        let below = column
            .read(simd, stack.above(-1))
            .slide::<{ LANES - 1 }>(air);
        let above = air.slide::<1>(column.read(simd, stack.above(1)));
        let x = fall(air, east.read(simd, stack), west.read(simd, stack));
        let y = fall(air, below, above);
        let z = fall(air, south.read(simd, stack), north.read(simd, stack));
        let slope = (x * x + y * y + z * z).sqrt() / CELL;
        column.draft(
            draft,
            near,
            air / slope.max(*SLOPES.start()).min(*SLOPES.end()),
        );
    }
}

/// Only the fall toward the surface counts, since the two sides of a ridge cancel.
#[inline(always)]
fn fall<S: Simd>(air: Lanes<S>, before: Lanes<S>, after: Lanes<S>) -> Lanes<S> {
    let sign = Lanes::splat(air.simd, 1.0).copysign(air);
    ((air - before) * sign).max((air - after) * sign).max(0.0)
}
