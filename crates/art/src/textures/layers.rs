//! The heights of each kind of surface, built up from marks at several scales.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{FloatExt, Vec2, vec2};

use super::{
    SPAN,
    marks::{Cracks, blows, flakes, knobs, pebbles, scallops},
    sheet::Sheet,
    swell::{Warp, swell},
};
use crate::grain::{Dice, ramp};

/// The sandy tooth of stone, about a millimetre high.
fn tooth(dice: &mut Dice) -> Sheet {
    swell(dice, [48, 48], 4, 0.75)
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
    let [water, parted, etched] = [[4, 5], [4, 9], [7, 7]].map(|cells| swell(dice, cells, 3, 0.5));
    let slabs = flakes(dice, 190, [0.14, 0.45], 1.7, 0.17);
    let chips = flakes(dice, 2600, [0.03, 0.12], 1.5, 0.2);
    let hollows = scallops(dice, 1700, [0.04, 0.12]);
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
        let (ledge, bed) = beds(bent.y + 0.05 * water.near(p));
        // Each bed broke by itself, so its fractures do not line up with its neighbours'.
        let in_bed = q + Vec2::X * bed * 0.83;
        let parting = ramp(-0.6, 0.5, parted.near(p));
        let worn = ramp(-0.05, 0.45, water.near(p));
        let broken = chips.sample(in_bed) + 0.0013 * laminae.sample(bent) - 0.006;
        slabs.sample(q)
            + 0.011 * ledge * parting
            + broken.lerp(hollows.sample(q) * 0.9, worn)
            + cracks.sample(q)
            - pits.near(p)
            + 0.0009 * tooth.near(p) * (1.0 - 0.55 * worn)
    })
}

pub(super) fn floor() -> Sheet {
    let dice = &mut Dice::new(2);
    let (warp, tooth) = (Warp::new(dice, 24), tooth(dice));
    let (ground, drifts) = (swell(dice, [7, 7], 4, 0.45), swell(dice, [5, 5], 3, 0.6));
    let mut sheet = Sheet::from_fn(|p| 0.008 * ground.near(p));
    pebbles(&mut sheet, dice, 30_000, [0.005, 0.014], &drifts);
    pebbles(&mut sheet, dice, 3_000, [0.014, 0.05], &drifts);
    pebbles(&mut sheet, dice, 70, [0.06, 0.15], &drifts);
    Sheet::from_fn(|p| sheet.sample(warp.bend(p, 0.8)) + 0.0007 * tooth.near(p))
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
        slabs.sample(q) + chips.sample(q) + cracks.sample(q) + growth + 0.0008 * tooth.near(p)
    })
}

pub(super) fn clay() -> Sheet {
    let dice = &mut Dice::new(4);
    let (warp, tooth) = (Warp::new(dice, 9), tooth(dice));
    let (lumps, damp) = (swell(dice, [7, 7], 5, 0.42), swell(dice, [4, 4], 2, 0.5));
    let cracks = cracked(
        dice,
        &[
            (34, 2.6, 0.011, 0.0, PI),
            (150, 1.2, 0.006, 0.0, PI),
            (260, 0.4, 0.002, 0.0, PI),
        ],
    );
    let drips = knobs(dice, 900, [0.008, 0.03], 0.22, &damp);
    Sheet::from_fn(|p| {
        let q = warp.bend(p, 3.0);
        // Plates curl up toward their edges as they dry.
        let around =
            (0..8).map(|i| cracks.sample(q + Vec2::from_angle(i as f32 * PI / 4.0) * 0.016));
        let dry = ramp(0.9, -0.1, damp.near(p));
        let plates = cracks.sample(q) - 0.04 * around.sum::<f32>();
        0.006 * lumps.near(p) + plates * dry - drips.near(p) + 0.00025 * tooth.near(p)
    })
}

pub(super) fn flowstone() -> Sheet {
    let dice = &mut Dice::new(5);
    let (warp, tooth) = (Warp::new(dice, 6), tooth(dice));
    let (ribs, runnels) = (swell(dice, [13, 2], 2, 0.3), swell(dice, [44, 5], 1, 1.0));
    let (lobes, rippled) = (swell(dice, [34, 16], 3, 0.45), swell(dice, [7, 4], 2, 0.5));
    let beads = knobs(dice, 2500, [0.008, 0.024], 0.3, &rippled);
    let rounded = |wave: f32| (wave * wave + 0.004).sqrt().powf(0.7);
    // A slow rise and a sudden lip, `count` times up the sheet.
    let terraces = |v: f32, count: f32| {
        let t = (v / SPAN * count).rem_euclid(1.0);
        ramp(0.0, 0.22, t) - t
    };
    Sheet::from_fn(|p| {
        let q = p + (warp.bend(p, 5.0) - p) * vec2(0.6, 1.0);
        let (rib, runnel) = (rounded(ribs.sample(q)), rounded(runnels.sample(q)));
        let sag = q.y + 0.16 * rib + 0.04 * runnel;
        let ripples =
            terraces(sag + 0.025 * lobes.near(p), 62.0) * ramp(-0.6, 0.5, rippled.near(p));
        0.036 * rib
            + 0.007 * runnel
            + 0.012 * terraces(sag + 0.12 * rippled.near(p), 6.0)
            + 0.0032 * ripples
            + beads.near(p)
            + 0.0002 * tooth.near(p)
    })
}

pub(super) fn cut() -> Sheet {
    let dice = &mut Dice::new(6);
    let (warp, tooth) = (Warp::new(dice, 14), tooth(dice));
    let mut face = flakes(dice, 800, [0.07, 0.22], 1.0, 0.3);
    blows(&mut face, dice, 190);
    let chips = flakes(dice, 4000, [0.02, 0.07], 1.0, 0.16);
    Sheet::from_fn(|p| {
        let q = warp.bend(p, 1.0);
        face.sample(q) + chips.sample(q) + 0.0006 * tooth.near(p)
    })
}
