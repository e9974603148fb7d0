//! A starved trunk: ribs, spine, hips, shoulders and the cords of the neck.

use std::{convert::identity, f32::consts::PI};

use glam::{Vec3, vec3, vec4};

use super::{Flesh, Part};
use crate::{
    grain::{grain, ramp},
    loft::{curve, fractions},
    sculpt::{
        Feature::{self, *},
        Shape,
    },
};

/// The egg that the ribs lie on.
const BARREL_CENTRE: Vec3 = vec3(0.0, 1.885, -0.008);
const BARREL: Vec3 = vec3(0.168, 0.31, 0.14);

#[rustfmt::skip]
const BELLY_AND_HIPS: &[Feature] = &[
    // The belly has fallen in under the arch of the ribs.
    Hollow(20, &[[0, 1800, -160, 45], [35, 1690, -125, 75], [125, 1590, -50, 85], [110, 1600, 90, 60]]),
    Egg(45, [0, 1600, 32], [88, 230, 56]),
    // The flank, slung from the last rib to the hip.
    Cord(25, &[[118, 1740, 20, 20], [84, 1600, 25, 16], [112, 1490, 20, 18]]),
    // The pelvis, the blade of the hip, its crest, and the crease of the groin.
    Egg(30, [0, 1400, 22], [116, 98, 64]),
    Web(25, [[30, 1440, 68], [136, 1480, 8], [105, 1350, 20]], 16),
    Web(25, [[120, 1445, -42], [134, 1480, 8], [60, 1360, -10]], 13),
    Cord(16, &[[30, 1450, 80, 11], [92, 1497, 56, 11], [142, 1488, 2, 12], [128, 1445, -52, 14]]),
    Cord(24, &[[124, 1440, -46, 6], [74, 1368, -34, 6], [10, 1322, -26, 13]]),
    // What is left of the muscles of the belly, and the navel.
    Cord(20, &[[40, 1800, -80, 9], [28, 1620, -22, 10], [16, 1400, -34, 7]]),
    Hollow(8, &[[0, 1535, -36, 6], [0, 1520, -36, 5]]),
];

#[rustfmt::skip]
const NECK: &[Feature] = &[
    Cord(30, &[[0, 2120, 20, 58], [0, 2270, 22, 35], [0, 2440, 30, 42]]),
    // The windpipe, and the long tendon from the breastbone to behind the ear.
    Cord(14, &[[0, 2130, -38, 12], [0, 2260, -8, 12], [0, 2370, -12, 14]]),
    Egg(10, [0, 2212, -26], [11, 16, 12]),
    Web(14, [[17, 2120, -66], [48, 2420, 30], [30, 2150, 20]], 5),
    Cord(10, &[[16, 2115, -80, 7], [32, 2255, -20, 8], [52, 2430, 30, 11]]),
    // The nape, spreading to the shoulders.
    Web(25, [[10, 2270, 48], [150, 2135, 35], [20, 2090, 80]], 14),
    Cord(14, &[[22, 2440, 75, 10], [20, 2320, 52, 8], [62, 2212, 48, 9], [150, 2146, 35, 9]]),
];

#[rustfmt::skip]
const SHOULDERS: &[Feature] = &[
    Cord(35, &[[100, 2085, 15, 54], [212, 2100, 20, 38]]),
    // The collar bone, and the skin that sags behind it.
    Web(16, [[20, 2100, -84], [200, 2122, 0], [50, 2125, 30]], 10),
    Cord(11, &[[22, 2112, -98, 13], [90, 2126, -82, 10], [165, 2142, -30, 10], [232, 2142, 10, 15]]),
    // The breast and the back, drawn out into the folds of the armpit.
    Web(22, [[40, 2090, -88], [245, 2080, -4], [135, 1985, -62]], 11),
    Web(22, [[120, 2080, 70], [245, 2075, 36], [146, 1940, 48]], 13),
    Cord(30, &[[150, 2000, 0, 26], [215, 2075, 15, 28]]),
    // The shoulder blade stands off the ribs like the stump of a wing.
    Web(22, [[74, 2090, 112], [195, 2110, 52], [98, 1935, 124]], 11),
    Cord(14, &[[96, 1930, 128, 10], [70, 2020, 130, 8], [84, 2092, 118, 9], [224, 2134, 46, 11]]),
];

pub(super) fn sculpt(flesh: &mut Flesh) {
    flesh.part = Part::Trunk;
    flesh.add(0.01, Shape::egg(BARREL_CENTRE, BARREL));
    flesh.grow(Part::Trunk, identity, BELLY_AND_HIPS);
    flesh.grow(Part::Trunk, identity, NECK);
    ribs(flesh);
    backbone(flesh);
    flesh.grow(Part::Shoulder, identity, SHOULDERS);
}

/// A point of the rib cage, `around` radians from the spine.
fn on_barrel(y: f32, around: f32) -> Vec3 {
    let girth = (1.0 - ((y - BARREL_CENTRE.y) / BARREL.y).powi(2)).sqrt();
    (BARREL_CENTRE + BARREL * vec3(around.sin(), 0.0, around.cos()) * girth).with_y(y)
}

fn ribs(flesh: &mut Flesh) {
    let mut arch = Vec::new();
    for down in fractions(9) {
        // The lower ribs stop short of the breastbone, at the arch.
        let end = 3.0 - 1.15 * ramp(0.5, 1.15, down);
        let knot = |t: f32| {
            let around = 0.25 + (end - 0.25) * t;
            let droop = 0.1 * ramp(0.0, 2.3, around) - 0.07 * down * ramp(2.2, 3.1, around);
            let uneven = 0.005 * grain(vec3(down * 9.0, t * 2.0, 0.0));
            let p = on_barrel(2.145 - 0.345 * down - droop + uneven, around);
            p.extend(0.006 + 0.005 * (t * 2.7).sin())
        };
        let knots: Vec<_> = fractions(5).map(knot).collect();
        flesh.add_cords(0.007, &knots);
        if down > 0.55 {
            arch.push(knots[4]);
        }
    }
    flesh.add_cords(0.014, &arch);
    let breastbone = [(2.10, 0.012), (2.0, 0.006), (1.9, 0.007), (1.84, 0.004)];
    let knots = breastbone.map(|(y, radius)| on_barrel(y, PI).extend(radius));
    flesh.add(0.018, Shape::cord(&knots));
}

fn backbone(flesh: &mut Flesh) {
    let line = [
        vec4(0.0, 1.36, 0.078, 0.011),
        vec4(0.0, 1.48, 0.08, 0.013),
        vec4(0.0, 1.62, 0.09, 0.015),
        vec4(0.0, 1.77, 0.12, 0.015),
        vec4(0.0, 1.92, 0.132, 0.016),
        vec4(0.0, 2.07, 0.114, 0.016),
        vec4(0.0, 2.20, 0.072, 0.013),
        vec4(0.0, 2.35, 0.05, 0.008),
    ];
    flesh.add(0.03, Shape::cord(&line));
    for knot in curve(&line, 3) {
        let centre = knot.truncate() + Vec3::Z * knot.w * 0.8;
        let size = knot.w * (1.0 + 0.25 * grain(centre * 25.0));
        flesh.add(0.011, Shape::egg(centre, vec3(0.7, 0.8, 1.45) * size));
    }
}
