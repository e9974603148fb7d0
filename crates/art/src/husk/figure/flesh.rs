//! What shows through the rags: ribs, one arm and one hand, in skin dried to leather.

use std::convert::identity;

use glam::{Vec3, Vec4, vec3, vec4};

use crate::{
    Model,
    crew::{
        figure::{clothes::Part, mould},
        skeleton::{WRIST, on_arm},
    },
    finish::shade,
    grain::{grain, mottle, ramp},
    loft::fractions,
    sculpt::{
        Feature::{self, *},
        Sculpt,
    },
};

#[rustfmt::skip]
const TRUNK: &[Feature] = &[
    Egg(10, [0, 1300, 6], [104, 150, 78]),
    Cord(30, &[[0, 1000, 10, 50], [0, 1150, 20, 44]]),
    Cord(25, &[[0, 1400, 15, 50], [0, 1490, 20, 30]]),
    Cord(20, &[[0, 1405, -5, 42], [105, 1415, 4, 34]]),
    // The breastbone, the collar bone, and the arch of the ribs.
    Cord(8, &[[0, 1420, -52, 10], [0, 1330, -76, 8], [0, 1250, -74, 6]]),
    Cord(8, &[[12, 1432, -50, 9], [70, 1446, -36, 7], [150, 1445, 0, 9]]),
    Cord(8, &[[6, 1250, -72, 6], [40, 1195, -54, 7], [76, 1170, -14, 7]]),
];

/// Down the arm, toward the back of the hand, and behind.
#[rustfmt::skip]
const ARM: &[Feature] = &[
    Cord(10, &[[60, 0, 0, 26], [210, 0, 0, 18], [295, 0, 4, 25]]),
    Cord(8, &[[295, 0, 12, 16], [420, 0, 13, 10], [555, 0, 12, 11]]),
    Cord(8, &[[290, 0, -8, 14], [350, 3, -14, 17], [460, 0, -12, 9], [555, 0, -11, 12]]),
];

/// From the wrist: down the hand, toward its back, and away from the thumb.
#[rustfmt::skip]
const HAND: &[Feature] = &[
    Cord(8, &[[-30, 0, 0, 13], [5, 0, 0, 17]]),
    Web(6, [[10, 0, 0], [90, 0, -28], [86, 0, 28]], 6),
    Cord(4, &[[10, 4, -8, 7], [55, 4, -20, 5], [95, 0, -32, 9], [116, -12, -35, 5], [135, -25, -37, 7], [146, -72, -38, 4]]),
    Cord(4, &[[10, 5, -2, 7], [55, 5, -7, 5], [97, 1, -11, 9], [118, -12, -12, 5], [139, -25, -12, 7], [152, -78, -12, 4]]),
    Cord(4, &[[10, 5, 3, 7], [55, 5, 7, 5], [95, 0, 11, 9], [116, -12, 12, 5], [135, -25, 13, 7], [146, -74, 14, 4]]),
    Cord(4, &[[10, 3, 9, 7], [52, 2, 20, 5], [89, -2, 31, 8], [108, -12, 34, 5], [126, -23, 37, 6], [134, -58, 39, 4]]),
    Cord(6, &[[8, -4, -12, 10], [40, -22, -40, 8], [62, -42, -52, 7], [84, -58, -48, 4]]),
];

pub(super) fn wrinkles(p: Vec3) -> f32 {
    0.0022 * (grain(p * vec3(70.0, 34.0, 70.0)).abs() - 0.3)
}

/// Paints a cast, whose crevices are darkened further.
pub(super) fn tanned(mut model: Model) -> Model {
    for color in &mut model.colors {
        *color = shade((*color).into(), color[0] * color[0]).into();
    }
    model.painted(|p, _| hide(p))
}

fn hide(p: Vec3) -> Vec4 {
    vec4(0.17, 0.13, 0.09, 0.7)
        .lerp(
            vec4(0.06, 0.04, 0.025, 0.6),
            ramp(-0.2, 0.6, mottle(p * 32.0)),
        )
        .lerp(
            vec4(0.27, 0.26, 0.21, 0.95),
            0.7 * ramp(0.25, 0.6, mottle(p * 17.0 + 5.0)),
        )
}

pub(super) fn body() -> Sculpt<Part> {
    let mut body = Sculpt::new(Part::Body, wrinkles);
    body.grow(Part::Body, identity, TRUNK);
    for y in fractions(6).map(|down| 1.405 - 0.16 * down) {
        let rib = fractions(4).map(|t| {
            let (sin, cos) = (0.15 + 1.3 * t).sin_cos();
            let inside = Vec3::Y * (y - 0.03 * (t * 2.6).sin());
            let out = vec3(sin, 0.0, -cos);
            body.land_along(inside + out * 0.115, -out).extend(0.006)
        });
        body.add_cords(0.004, &rib.collect::<Vec<_>>());
    }
    body.grow(Part::Sleeve, |p| on_arm(p.x, p.y, p.z), ARM);
    body
}

/// The right arm is left out, since stone hides it.
pub(super) fn cast_body(body: &Sculpt<Part>) -> Model {
    tanned(body.cast(mould(
        [-0.58, 0.92, -0.13],
        [0.12, 1.55, 0.1],
        0.0048,
        3_000,
    )))
}

/// The left hand.
pub(super) fn hand() -> Model {
    let mut hand = Sculpt::new((), |_| 0.0);
    hand.grow((), |p| on_arm(WRIST + p.x, p.y, p.z), HAND);
    tanned(hand.cast(mould(
        [-0.66, 0.75, -0.09],
        [-0.43, 1.06, 0.1],
        0.003,
        1_000,
    )))
}
