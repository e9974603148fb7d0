//! Halls of six-sided columns, and between them tubes that the lava left smooth.

use fearless_simd::{dispatch, prelude::*};
use glam::Vec2;

use super::nearness;
use crate::{
    CELL,
    generate::{
        curves::ease,
        honeycomb::{Honeycomb, whim},
        lanes::{Lanes, Mask, Points, lerp},
        noise::Noises,
        plan::Plan,
        random::Streams,
        volume::{Column, Distances, RAMP, Volume},
    },
};

/// The farthest that a distance is measured.
const FAR: f32 = 1.5 * RAMP;

pub fn joint(volume: &mut Volume, plan: &Plan, noises: &Noises, _: &Streams) {
    volume.redraft(|volume, column, draft| {
        let scale = plan.site.scale;
        dispatch!(volume.level(), simd => crack(simd, volume, column, draft, scale, noises));
    });
}

#[inline(always)]
fn crack<S: Simd>(
    simd: S,
    volume: &Volume,
    column: &Column,
    draft: &mut Distances,
    scale: f32,
    noises: &Noises,
) {
    let ground = column.ground;
    let in_hall = ease(0.62, 0.85, ground.freedom / scale);
    let mut cracked = None;
    for stack in column.stacks(column.kept()) {
        let (y, air) = (column.points(simd, stack).y, column.read(simd, stack));
        let share = nearness(air);
        let Some(stack) = stack.only(share.simd_gt(0.0)) else {
            continue;
        };
        let (honeycomb, [own, second, third]) = cracked.get_or_insert_with(|| {
            let honeycomb = Honeycomb::around(column.at);
            let prisms = honeycomb
                .centres
                .map(|centre| Prism::new(volume, centre, ground.freedom));
            (honeycomb, prisms)
        });
        // The lava stood at one level after another as it drained, and each left a ridge.
        let level = Points {
            at: 0.04 * column.at,
            y: y - ground.floor,
        };
        let lined = air + 0.3 * ground.freedom * noises.grain.along(level, 2.4);
        let columned = honeycomb.air_along([own.air(y), second.air(y), third.air(y)]);
        column.draft(
            draft,
            stack,
            lerp(air, lerp(lined, columned, in_hall), share),
        );
    }
}

/// One column, which is whole or broken away right across: the heights at which it changes
/// between rock and air, from the bottom up.
struct Prism(Vec<f32>);

impl Prism {
    fn new(volume: &Volume, centre: Vec2, freedom: f32) -> Self {
        let Some(column) = volume.nearest(centre) else {
            return Self(Vec::new());
        };
        let (mut breaks, ragged) = (Vec::new(), 0.8 * freedom * whim(centre));
        let cross = |y: i32| {
            let (below, above) = (column.cell(y - 1).air, column.cell(y).air);
            breaks.push(((y - 1) as f32 + below / (below - above)) * CELL + ragged);
        };
        dispatch!(volume.level(), simd => column.crossings(simd, cross));
        Self(breaks)
    }

    /// The distance to rock, straight up or down.
    #[inline(always)]
    fn air<S: Simd>(&self, y: Lanes<S>) -> Lanes<S> {
        let (mut distance, mut is_air) = (Lanes::splat(y.simd, FAR), Mask::splat(y.simd, false));
        for &at in &self.0 {
            distance = distance.min((at - y).abs());
            is_air ^= y.simd_gt(at);
        }
        is_air.select(distance, -distance)
    }
}
