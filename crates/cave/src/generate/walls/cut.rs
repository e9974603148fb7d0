//! Opening the plan's bores in the volume.
//!
//! A column meets dozens of bores, and finding a bore's section costs more than using it. So this
//! works across a strip, a level at a time, where one vector holds the sections of sixteen columns.

use fearless_simd::{dispatch, prelude::*};

use crate::{
    CELL,
    generate::{
        lanes::{LANES, Lanes, Mask},
        plan::Bore,
        volume::{Strip, Volume},
    },
};

/// Opens bores, with true distances as far as `reach` into the rock around them.
pub fn cut<'a>(volume: &mut Volume, bores: impl Iterator<Item = &'a Bore>, reach: f32) {
    let bores: Vec<_> = bores.copied().collect();
    let bounds = |bore: &Bore| bore.bounds().grown(reach);
    let (level, height) = (volume.level(), volume.size().y as usize);
    volume.stamp_strips(&bores, bounds, |strip, bores| {
        let mut levels = vec![[0.0; LANES]; height];
        for (lane, column) in strip.lanes() {
            let kept = column.kept();
            let levels = levels[kept.start as usize..].iter_mut();
            (levels.zip(column.airs_mut(kept))).for_each(|(level, air)| level[lane] = *air);
        }
        dispatch!(level, simd => open(simd, strip, bores, reach, &mut levels));
        for (lane, column) in strip.lanes() {
            let kept = column.kept();
            let levels = levels[kept.start as usize..].iter();
            (levels.zip(column.airs_mut(kept))).for_each(|(level, air)| *air = level[lane]);
        }
    });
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
