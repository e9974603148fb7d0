//! The head: blank from the crown to the nostrils, with thin lips over too many teeth.

use std::convert::identity;

use glam::{Quat, Vec3, vec3, vec4};

use super::{Flesh, Part};
use crate::{
    Model,
    grain::{Dice, grain, ramp},
    listener::skeleton::{JAW_HINGE, REST_GAPE},
    loft::{curve, fractions, tube},
    sculpt::{
        Feature::{self, *},
        Shape,
    },
};

/// The height at which the teeth would meet.
const BITE: f32 = 2.378;
/// From the bite to the line of the gums.
const TOOTH: f32 = 0.026;
/// The middle of the right eye socket's floor.
pub(super) const SOCKET: Vec3 = vec3(0.035, 2.484, -0.09);
/// The middle of the right nostril.
pub(super) const NOSTRIL: Vec3 = vec3(0.008, 2.447, -0.108);

#[rustfmt::skip]
const SKULL: &[Feature] = &[
    // The back of the head, the forehead, the face and the upper jaw.
    Egg(20, [0, 2522, 38], [74, 82, 100]),
    Egg(30, [0, 2528, -32], [66, 68, 70]),
    Egg(20, [0, 2465, -45], [55, 62, 60]),
    Egg(18, [0, 2422, -72], [39, 28, 46]),
    // The temple and the cheek have sunk, and the brow and cheekbone stand out from them.
    Hollow(22, &[[94, 2502, -42, 28], [102, 2512, -5, 26]]),
    Hollow(16, &[[66, 2424, -78, 20], [74, 2428, -40, 22]]),
    Cord(20, &[[10, 2514, -93, 5], [36, 2515, -85, 6], [56, 2498, -62, 6]]),
    Cord(13, &[[28, 2452, -90, 6], [52, 2460, -66, 9], [68, 2464, -5, 6]]),
    // Skin is drawn tight over the socket, and barely dips there.
    Hollow(14, &[[30, 2488, -122, 22], [42, 2484, -114, 22]]),
    // The stump of the nose, and the slits beneath it.
    Cord(14, &[[0, 2500, -96, 4], [0, 2452, -109, 4]]),
    Hollow(3, &[[5, 2464, -110, 3], [9, 2440, -114, 3]]),
    // A vein at the temple.
    Cord(4, &[[68, 2490, -8, 2], [65, 2528, -30, 3], [56, 2552, -52, 3], [38, 2578, -56, 2]]),
    // The root that the ear grows from.
    Cord(16, &[[62, 2515, 12, 10], [72, 2475, 16, 12], [58, 2435, 12, 10]]),
];

/// As it would lie if shut.
#[rustfmt::skip]
const JAW: &[Feature] = &[
    Cord(14, &[[54, 2440, -10, 9], [51, 2368, -14, 10], [34, 2336, -70, 9], [7, 2314, -112, 11]]),
    Web(12, [[48, 2368, -45], [46, 2362, -14], [12, 2330, -108]], 6),
    Cord(20, &[[0, 2335, -92, 17], [0, 2362, -30, 27]]),
];

/// In the open mouth's place. They are split between the skull and the jaw, and so stretch.
#[rustfmt::skip]
const CHEEKS: [&[Feature]; 2] = [
    &[
        Web(9, [[56, 2450, -56], [54, 2440, -6], [47, 2376, -34]], 3),
        Cord(5, &[[47, 2418, -74, 5], [46, 2394, -60, 3], [45, 2376, -54, 2]]),
    ],
    &[
        Web(9, [[43, 2345, -22], [50, 2385, 12], [47, 2380, -34]], 3),
        Cord(5, &[[41, 2332, -40, 5], [44, 2356, -46, 3], [45, 2376, -54, 2]]),
    ],
];

pub(super) fn sculpt(flesh: &mut Flesh) {
    flesh.grow(Part::Skull, identity, SKULL);
    flesh.grow(Part::Jaw, drop_jaw, JAW);
    flesh.cut(0.008, mouth());
    for (part, lower) in [(Part::Skull, false), (Part::Jaw, true)] {
        flesh.part = part;
        flesh.add(if lower { 0.01 } else { 0.02 }, lip(lower));
    }
    flesh.grow(Part::Skull, identity, CHEEKS[0]);
    flesh.grow(Part::Jaw, identity, CHEEKS[1]);
}

/// The hollow between the jaws, running back into the throat.
pub(super) fn mouth() -> Shape {
    Shape::cord(&[
        vec4(0.0, 2.352, -0.098, 0.04),
        vec4(0.0, 2.374, -0.05, 0.034),
        vec4(0.0, 2.385, 0.0, 0.019),
    ])
}

/// Moves a point of the shut jaw to where it is modelled.
fn drop_jaw(p: Vec3) -> Vec3 {
    JAW_HINGE + Quat::from_rotation_x(-REST_GAPE) * (p - JAW_HINGE)
}

/// A point of the arch that the teeth follow. `around` runs from -1 at the left to 1 at the right.
pub(super) fn arch(around: f32, from_bite: f32, lower: bool) -> Vec3 {
    let (sin, cos) = (around * 1.5).sin_cos();
    let grin = 0.012 * around * around;
    let p = vec3(0.043 * sin, BITE + grin, -0.048 - 0.068 * cos);
    if lower {
        drop_jaw(p + vec3(-0.003 * sin, -from_bite, 0.004))
    } else {
        p + Vec3::Y * from_bite
    }
}

/// It hides the roots of the teeth, and runs back much farther than a mouth should.
pub(super) fn lip(lower: bool) -> Shape {
    let knot = |t: f32| {
        let around = 2.0 * t - 1.0;
        let outward = vec3((around * 1.5).sin(), 0.0, -(around * 1.5).cos());
        let torn = 0.003 * grain(vec3(t * 7.0, f32::from(lower) * 5.0, 0.0));
        (arch(around, 0.023 + torn, lower) + outward * 0.004).extend(0.006)
    };
    Shape::cord(&fractions(9).map(knot).collect::<Vec<_>>())
}

/// How far round the arch each tooth stands.
fn sockets(lower: bool) -> impl Iterator<Item = f32> {
    fractions(if lower { 17 } else { 18 }).map(|t| (2.0 * t - 1.0) * 0.88)
}

/// One jaw's teeth: long, crowded and crooked, some snapped, and stained toward the root.
pub(super) fn teeth(lower: bool) -> Model {
    let mut dice = Dice::new(u32::from(lower) + 4);
    let tooth = |around: f32| {
        let snapped = dice.between(0.0, 1.0) < 0.2;
        let length = TOOTH
            * if snapped {
                0.65
            } else {
                dice.between(0.95, 1.4)
            };
        let root = arch(around, TOOTH, lower);
        let tip =
            arch(around + dice.spread(0.04), TOOTH - length, lower) + dice.direction() * 0.003;
        let belly = root.lerp(tip, 0.55) + vec3(around, 0.0, around.abs() - 1.0) * 0.003;
        let width = dice.between(0.0034, 0.0046);
        let point = if snapped { width * 0.7 } else { 0.0014 };
        let knots = [
            root.extend(width),
            belly.extend(width * 0.9),
            tip.extend(point),
        ];
        let rot = dice.between(0.0, 0.35);
        tube(&curve(&knots, 2), 5).painted(|p, _| {
            let clean = ramp(
                0.2,
                0.9,
                p.distance(root) / length + 0.3 * grain(p * 90.0) - rot,
            );
            vec4(0.09, 0.045, 0.018, 0.35).lerp(vec4(0.3, 0.28, 0.21, 0.2), clean)
        })
    };
    sockets(lower).map(tooth).collect()
}
