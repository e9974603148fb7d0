//! Opening the plan's bores in the volume.
//!
//! A column meets dozens of bores, and finding a bore's section costs more than using it. So this
//! works across a strip, a level at a time, where one vector holds the sections of sixteen columns.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::UVec3;

use crate::{
    CELL,
    generate::{
        lanes::{LANES, Lanes, Mask},
        plan::Bore,
        volume::{Coverage, Row, Strip},
    },
};

/// What opens bores in a row, with true distances as far as `reach` into the rock around them.
pub fn cutter<'a>(
    level: Level,
    size: UVec3,
    bores: impl Iterator<Item = &'a Bore>,
    reach: f32,
) -> impl Fn(&mut Row) + Sync {
    let coverage = Coverage::new(size, bores, |bore| bore.bounds().grown(reach));
    move |row| {
        let mut levels = vec![[0.0; LANES]; size.y as usize];
        coverage.stamp(row, |strip, bores| {
            exchange(strip, &mut levels, |air, copy| *copy = *air);
            dispatch!(level, simd => open(simd, strip, bores, reach, &mut levels));
            exchange(strip, &mut levels, |air, copy| *air = *copy);
        });
    }
}

/// Gives `copy` each distance that a strip keeps, and its place in `levels`.
fn exchange(strip: &mut Strip, levels: &mut [[f32; LANES]], copy: impl Fn(&mut f32, &mut f32)) {
    for (lane, column) in strip.lanes() {
        let kept = column.kept();
        let levels = &mut levels[kept.start as usize..];
        for (air, level) in column.airs_mut(kept).iter_mut().zip(levels) {
            copy(air, &mut level[lane % LANES]);
        }
    }
}

/// `levels` holds the strip's distances by y.
#[inline(always)]
fn open<S: Simd>(
    simd: S,
    strip: &Strip,
    bores: &[(&Bore, u16)],
    reach: f32,
    levels: &mut [[f32; LANES]],
) {
    let bottom = strip.gather(simd, |column| column.kept().start as f32);
    let count = strip.gather(simd, |column| column.kept().len() as f32);
    for &(bore, within) in bores {
        let sections = bore.sections(strip.places(simd));
        let heights = sections.heights(reach);
        let start = above(heights.start, bottom, count);
        let end = above(heights.end, bottom, count);
        let is_near = Mask::from_bitmask(simd, within.into())
            & sections.inset().simd_gt(-reach)
            & start.simd_lt(end);
        if is_near.to_bitmask() == 0 {
            continue;
        }
        let start = is_near.select(start, Lanes::splat(simd, levels.len() as f32));
        let end = is_near.select(end, Lanes::splat(simd, 0.0));
        for y in start.reduce_min() as i32..end.reduce_max() as i32 {
            let (level, y) = (&mut levels[y as usize], y as f32);
            let old = Lanes::load_array_ref(simd, level);
            let new = old.max_precise(sections.air(y * CELL));
            let is_between = start.simd_le(y) & end.simd_gt(y);
            is_between.select(new, old).store_array(level);
        }
    }
}

/// The y of the first cell over each height, in columns of `count` cells from `bottom` up.
#[inline(always)]
fn above<S: Simd>(height: Lanes<S>, bottom: Lanes<S>, count: Lanes<S>) -> Lanes<S> {
    bottom + (height / CELL - bottom + 1.0).floor().max(0.0).min(count)
}
