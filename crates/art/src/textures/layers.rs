//! The heights of each kind of surface, built up from marks at several scales.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{FloatExt, Vec2, vec2};

use super::{
    SPAN,
    marks::{Cracks, blows, drapes, flakes, knobs, pebbles, plates, scallops, tooling},
    sheet::Sheet,
    swell::{Warp, swell},
};
use crate::grain::{Dice, ramp};

/// The sandy tooth of stone, about a millimetre high.
pub(super) fn tooth(dice: &mut Dice) -> Sheet {
    swell(dice, [64, 64], 4, 0.85)
}

fn cracked(dice: &mut Dice, families: &[(usize, f32, f32, f32, f32)]) -> Sheet {
    let mut sheet = Sheet::flat(0.0);
    for &(count, length, width, bearing, scatter) in families {
        Cracks {
            count,
            length,
            width,
            bearing,
            scatter,
        }
        .cut(&mut sheet, dice);
    }
    sheet
}

/// Beds of uneven thickness up the sheet: how far each stands out, worn back at its partings.
fn bedding(dice: &mut Dice) -> impl Fn(f32) -> (f32, f32) + use<> {
    const PARTINGS: [f32; 9] = [0.0, 0.42, 0.53, 1.08, 1.36, 1.44, 1.55, 2.2, SPAN];
    let stands = PARTINGS.map(|_| dice.spread(1.0));
    move |v| {
        let v = v.rem_euclid(SPAN);
        let bed = PARTINGS[1..8].partition_point(|&parting| parting <= v);
        let edge = (v - PARTINGS[bed]).min(PARTINGS[bed + 1] - v);
        (
            stands[bed] * ramp(0.0, 0.02, edge) - 1.6 * (-edge / 0.012).exp(),
            bed as f32,
        )
    }
}

pub(super) fn wall() -> Sheet {
    let dice = &mut Dice::new(1);
    let (warp, beds) = (Warp::new(dice, 7), bedding(dice));
    let [water, parted, etched] = [[6, 7], [4, 9], [7, 7]].map(|cells| swell(dice, cells, 3, 0.5));
    let slabs = flakes(dice, 190, [0.14, 0.45], 1.7, 0.17);
    let chips = flakes(dice, 2600, [0.03, 0.12], 1.5, 0.2);
    let hollows = scallops(dice, 2000, [0.04, 0.11]);
    let pits = knobs(dice, 9000, [0.005, 0.018], 0.5, &etched);
    let cracks = cracked(
        dice,
        &[
            (7, 1.7, 0.008, FRAC_PI_2, 0.45),
            (34, 0.6, 0.0035, 1.0, 1.2),
        ],
    );
    let (laminae, tooth) = (swell(dice, [5, 70], 2, 0.7), tooth(dice));
    Sheet::from_fn(|p| {
        let (q, bent) = (warp.bend(p, 3.0), warp.bend(p, 6.0));
        let (ledge, bed) = beds(bent.y + 0.03 * water.near(p));
        // Each bed broke by itself, so its fractures do not line up with its neighbours'.
        let in_bed = q + Vec2::X * bed * 0.83;
        let parting = ramp(-0.6, 0.5, parted.near(p));
        let worn = ramp(-0.3, 0.25, water.near(p));
        let broken = chips.sample(in_bed) + 0.0013 * laminae.sample(bent) - 0.006;
        slabs.sample(q) * (1.0 - 0.55 * worn)
            + 0.011 * ledge * parting
            + broken.lerp(hollows.sample(q) * 1.35 + 0.008, worn)
            + cracks.sample(q)
            - pits.near(p)
            + 0.002 * tooth.near(p) * (1.0 - 0.45 * worn)
    })
}

pub(super) fn floor() -> Sheet {
    let dice = &mut Dice::new(2);
    let (warp, tooth) = (Warp::new(dice, 24), tooth(dice));
    let (ground, drifts) = (swell(dice, [7, 7], 4, 0.45), swell(dice, [11, 11], 3, 0.6));
    let crust = flakes(dice, 900, [0.05, 0.2], 1.0, 0.09);
    let mut sheet = Sheet::from_fn(|p| 0.008 * ground.near(p) + crust.sample(warp.bend(p, 3.0)));
    pebbles(&mut sheet, dice, 45_000, [0.005, 0.015], &drifts);
    pebbles(&mut sheet, dice, 4_200, [0.014, 0.055], &drifts);
    pebbles(&mut sheet, dice, 80, [0.06, 0.13], &drifts);
    Sheet::from_fn(|p| sheet.sample(warp.bend(p, 0.8)) + 0.0012 * tooth.near(p))
}

pub(super) fn ceiling() -> Sheet {
    let dice = &mut Dice::new(3);
    let (warp, tooth) = (Warp::new(dice, 8), tooth(dice));
    let seeps = swell(dice, [6, 6], 3, 0.6);
    let slabs = flakes(dice, 150, [0.16, 0.5], 1.0, 0.2);
    let chips = flakes(dice, 1800, [0.035, 0.13], 1.0, 0.18);
    let bosses = knobs(dice, 900, [0.03, 0.09], 0.4, &seeps);
    let popcorn = knobs(dice, 12_000, [0.008, 0.026], 0.45, &seeps);
    let cracks = cracked(
        dice,
        &[
            (7, 2.4, 0.012, 0.5, 0.3),
            (14, 1.2, 0.007, 2.0, 0.4),
            (30, 0.5, 0.003, 0.0, PI),
        ],
    );
    Sheet::from_fn(|p| {
        let q = warp.bend(p, 4.0);
        let growth = bosses.sample(q) + popcorn.near(p);
        slabs.sample(q) + chips.sample(q) + cracks.sample(q) + growth + 0.0014 * tooth.near(p)
    })
}

pub(super) fn clay() -> Sheet {
    let dice = &mut Dice::new(4);
    let (warp, tooth) = (Warp::new(dice, 9), tooth(dice));
    let (lumps, damp) = (swell(dice, [7, 7], 5, 0.42), swell(dice, [7, 7], 2, 0.5));
    let ragged = Warp::new(dice, 40);
    let (wide, fine) = (plates(dice, 13), plates(dice, 31));
    let drips = knobs(dice, 900, [0.008, 0.03], 0.22, &damp);
    Sheet::from_fn(|p| {
        let q = ragged.bend(warp.bend(p, 5.0), 1.3);
        let dry = ramp(0.6, -0.5, damp.near(p));
        // Plates curl up toward their edges as they dry.
        let crack = |edge: f32, width: f32| {
            0.5 * width * (-edge / 0.03).exp() - 1.3 * width * ramp(width + 0.002, 0.0, edge)
        };
        let cracks =
            crack(wide(q), 0.009 * dry) + crack(fine(q), 0.003 * ramp(-0.1, 0.6, lumps.near(p)));
        0.008 * lumps.near(p) + cracks - drips.near(p) + 0.0007 * tooth.near(p)
    })
}

pub(super) fn flowstone() -> Sheet {
    let dice = &mut Dice::new(5);
    let (warp, tooth) = (Warp::new(dice, 6), tooth(dice));
    let (runnels, lobes) = (swell(dice, [52, 7], 1, 1.0), swell(dice, [34, 16], 3, 0.45));
    let rippled = swell(dice, [9, 6], 2, 0.5);
    let flows = drapes(dice, 520, [0.035, 0.16]).blurred(1);
    let beads = knobs(dice, 3500, [0.007, 0.02], 0.3, &rippled);
    Sheet::from_fn(|p| {
        let q = p + (warp.bend(p, 5.0) - p) * vec2(0.7, 1.0);
        let (flow, runnel) = (flows.sample(q), runnels.sample(q).abs());
        // Tiny dams sag over whatever stands out: each a sudden lip, then a slow fall.
        let dam = ((q.y + 2.0 * flow + 0.02 * lobes.near(p)) / SPAN * 70.0).rem_euclid(1.0);
        let ripples = (ramp(0.0, 0.3, dam) - dam) * ramp(-0.5, 0.6, rippled.near(p));
        flow + 0.005 * runnel + 0.003 * ripples + beads.near(p) + 0.0003 * tooth.near(p)
    })
}

pub(super) fn cut() -> Sheet {
    let dice = &mut Dice::new(6);
    let (warp, tooth) = (Warp::new(dice, 14), tooth(dice));
    let mut face = flakes(dice, 600, [0.08, 0.24], 1.0, 0.2);
    blows(&mut face, dice, 170);
    let chips = flakes(dice, 4000, [0.02, 0.07], 1.0, 0.1);
    Sheet::from_fn(|p| {
        let q = warp.bend(p, 1.0);
        face.sample(q) + chips.sample(q) + 0.0013 * tooth.near(p)
    })
}

pub(super) fn dressed() -> Sheet {
    let dice = &mut Dice::new(7);
    let (warp, tooth) = (Warp::new(dice, 16), tooth(dice));
    let [worn, etched] = [[7, 7], [9, 9]].map(|cells| swell(dice, cells, 3, 0.55));
    let furrows = tooling(dice, 900);
    let spalls = flakes(dice, 700, [0.03, 0.16], 1.2, 0.07);
    let pits = knobs(dice, 7000, [0.005, 0.02], 0.35, &etched);
    let cracks = cracked(dice, &[(16, 0.5, 0.002, 0.0, PI)]);
    Sheet::from_fn(|p| {
        let q = warp.bend(p, 1.2);
        furrows.sample(q) * ramp(0.7, -0.4, worn.near(p)) + spalls.sample(q) + cracks.sample(q)
            - pits.near(p)
            + 0.0012 * tooth.near(p)
    })
}
