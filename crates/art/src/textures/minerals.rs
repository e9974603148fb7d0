//! The heights of what grew or froze in place: crystal, basalt and ore.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::{
    SPAN,
    layers::tooth,
    marks::{anywhere, flakes, knobs, plates},
    sheet::Sheet,
    swell::{Warp, swell},
};
use crate::grain::{Dice, ramp};

pub(super) fn crystal() -> Sheet {
    let dice = &mut Dice::new(11);
    let everywhere = Sheet::flat(1.0);
    let mut sheet = flakes(dice, 500, [0.06, 0.25], 1.0, 0.15);
    prisms(&mut sheet, dice, 170, [0.07, 0.17], 3.0, &everywhere);
    prisms(&mut sheet, dice, 700, [0.03, 0.07], 2.6, &everywhere);
    let druse = swell(dice, [7, 7], 2, 0.5);
    let mut crust = Sheet::flat(0.0);
    prisms(&mut crust, dice, 2500, [0.018, 0.035], 1.3, &druse);
    Sheet::from_fn(|p| sheet.near(p) + 0.6 * crust.near(p))
}

pub(super) fn basalt() -> Sheet {
    let dice = &mut Dice::new(9);
    let (warp, ragged, tooth) = (Warp::new(dice, 6), Warp::new(dice, 36), tooth(dice));
    let [frothy, folded] = [[7, 7], [4, 4]].map(|cells| swell(dice, cells, 3, 0.5));
    let (folds, chips) = (ropes(dice, 110), flakes(dice, 900, [0.05, 0.22], 1.0, 0.13));
    let bubbles = knobs(dice, 9000, [0.007, 0.03], 0.5, &frothy);
    let (wide, fine) = (plates(dice, 5), plates(dice, 12));
    Sheet::from_fn(|p| {
        let (q, torn) = (warp.bend(p, 6.0), ragged.bend(p, 1.5));
        let skin = ramp(-0.35, 0.15, folded.near(p));
        let cracks = 0.014 * ramp(0.016, 0.0, wide(torn))
            + 0.004 * ramp(0.007, 0.0, fine(torn)) * (1.0 - skin);
        folds.sample(q) * skin + chips.sample(torn) * (1.0 - 0.8 * skin)
            - bubbles.near(p) * (1.0 - 0.7 * skin)
            - cracks
            + 0.0013 * tooth.near(p)
    })
}

pub(super) fn ore() -> Sheet {
    let dice = &mut Dice::new(10);
    let (warp, tooth) = (Warp::new(dice, 30), tooth(dice));
    let (rich, everywhere) = (swell(dice, [9, 9], 2, 0.5), Sheet::flat(1.0));
    let matrix = flakes(dice, 1500, [0.04, 0.15], 1.0, 0.16);
    // A clump shows only a metre or two of the tile, and every part of that must glint.
    let rich = Sheet::from_fn(|p| 0.3 + 0.4 * rich.near(p));
    let nuggets = knobs(dice, 1100, [0.035, 0.11], 0.4, &rich);
    let warts = knobs(dice, 9000, [0.012, 0.032], 0.35, &everywhere);
    let mut blocks = Sheet::flat(0.0);
    prisms(&mut blocks, dice, 500, [0.02, 0.06], 1.1, &everywhere);
    Sheet::from_fn(|p| {
        let nugget = nuggets.sample(warp.bend(p, 2.5));
        let metal = ramp(0.0, 0.012, nugget);
        let broken = matrix.sample(p) + blocks.near(p) + 0.0015 * tooth.near(p);
        nugget + warts.near(p) * metal + broken * (1.0 - 0.7 * metal)
    })
}

/// Grows pointed prisms, half sunk on their sides, wherever `thickets` is high. Their half-widths
/// run from `small` to `large`, and they are `stretch` times as long.
fn prisms(
    sheet: &mut Sheet,
    dice: &mut Dice,
    count: usize,
    [small, large]: [f32; 2],
    stretch: f32,
    thickets: &Sheet,
) {
    let bed = sheet.clone();
    for _ in 0..count {
        let (centre, width) = (anywhere(dice), dice.size(small, large));
        if thickets.near(centre) < dice.between(0.0, 0.7) {
            continue;
        }
        let (lie, length) = (Vec2::from_angle(dice.angle()), width * stretch);
        let tilt = vec2(dice.spread(0.1), dice.spread(0.2));
        let (base, pitch) = (bed.near(centre), dice.between(0.022, 0.04));
        let tall = width * dice.between(0.2, 0.34);
        sheet.stamp(centre, length + 2.0 * width, |offset, height| {
            let local = lie.rotate(offset);
            let Vec2 { x: end, y: side } = vec2(length, width) - local.abs();
            let flank = (0.6 * side).min(0.4 * end + 0.3 * (side - width));
            // A crystal grows in spurts, and each leaves a line across its faces.
            let spurts = local.x / pitch * TAU;
            let striae = 0.0009 * (spurts + 2.0 * (0.37 * spurts).sin()).sin();
            let face = flank.min(tall + local.dot(tilt) + striae);
            // Under its bed it falls away fast, so that the stamp's edge is buried.
            *height = height.max(base + face + 2.0 * flank.min(0.0));
        });
    }
}

/// Tongues of lava whose skin was dragged into curved folds, each lying over the last.
fn ropes(dice: &mut Dice, count: usize) -> Sheet {
    let mut sheet = Sheet::flat(0.0);
    for _ in 0..count {
        let (radius, pitch) = (dice.between(0.08, 0.18) * SPAN, dice.between(0.045, 0.085));
        let source = Vec2::from_angle(1.2 + dice.spread(1.0)) * radius * 1.1;
        sheet.stamp(anywhere(dice), radius, |offset, height| {
            let fold = offset.distance(source) / pitch;
            let twist = 0.12 * (offset.perp_dot(source) / radius * 70.0 + 9.0 * fold).sin();
            let rope = (fold * TAU / 2.0).sin().abs() * (1.0 + twist) * 0.16 * pitch;
            *height += (rope - *height) * ramp(radius, radius * 0.85, offset.length());
        });
    }
    sheet
}
