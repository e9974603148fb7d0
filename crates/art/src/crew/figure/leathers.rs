//! Work gloves and hobnailed boots.

use std::convert::identity;

use glam::{Vec3, vec3, vec4};

use super::mould;
use crate::{
    Model,
    crew::skeleton::{KNUCKLES, WRIST, on_arm},
    finish::{DUST, leather, shade},
    grain::{grain, mottle, ramp},
    sculpt::{
        Feature::{self, *},
        Sculpt,
    },
};

/// From the wrist: down the hand, toward its back, and away from the thumb.
#[rustfmt::skip]
const GLOVE: &[Feature] = &[
    Cord(8, &[[-50, 0, 0, 34], [0, 0, 0, 28]]),
    Cord(12, &[[14, 0, -10, 21], [92, 0, -30, 14]]),
    Cord(12, &[[14, 0, 0, 21], [96, 1, 0, 14]]),
    Cord(12, &[[14, -2, 12, 21], [88, -2, 31, 13]]),
    // Four fingers, half curled, and the thumb.
    Cord(3, &[[94, 0, -34, 12], [134, -24, -35, 12], [136, -66, -34, 10]]),
    Cord(3, &[[97, 1, -11, 12], [138, -25, -11, 12], [140, -71, -11, 10]]),
    Cord(3, &[[95, 0, 12, 12], [135, -25, 12, 12], [136, -68, 12, 10]]),
    Cord(3, &[[89, -2, 33, 11], [126, -23, 34, 11], [130, -56, 33, 9]]),
    Cord(10, &[[18, -10, -20, 20], [42, -34, -42, 14], [56, -56, -42, 12], [70, -66, -30, 11]]),
];

#[rustfmt::skip]
const BOOT: &[Feature] = &[
    Cord(10, &[[131, 240, 14, 53], [134, 150, 18, 47], [135, 70, 28, 47]]),
    Cord(25, &[[135, 85, -5, 42], [135, 52, -80, 39], [133, 44, -145, 33]]),
    Cord(20, &[[152, 38, -40, 27], [158, 36, -115, 27]]),
    Cord(20, &[[118, 38, -40, 27], [112, 36, -125, 27]]),
    // Sole and heel.
    Cord(3, &[[135, 15, -150, 15], [135, 22, 40, 15]]),
    Block(3, [135, 12, -105], [55, 12, 82], 11),
    Block(3, [135, 17, 38], [45, 17, 44], 11),
    // Laces.
    Cord(2, &[[118, 88, -62, 5], [135, 96, -68, 5], [152, 88, -62, 5]]),
    Cord(2, &[[118, 116, -36, 5], [135, 122, -43, 5], [152, 116, -36, 5]]),
    Cord(2, &[[117, 150, -27, 5], [134, 152, -33, 5], [151, 150, -27, 5]]),
    Cord(2, &[[116, 184, -29, 5], [133, 185, -34, 5], [150, 184, -29, 5]]),
];

pub(super) fn gloves() -> Model {
    let mut glove = Sculpt::new((), |_| 0.0);
    glove.grow((), |p| on_arm(WRIST + p.x, p.y, p.z), GLOVE);
    let mould = mould([0.41, 0.77, -0.09], [0.66, 1.09, 0.09], 0.0042, 700);
    let paint = |p: Vec3, normal| {
        let from_knuckles = KNUCKLES.map(|at| p.with_z(at.z).distance(at));
        let rubbed = ramp(0.03, 0.01, from_knuckles[0].min(from_knuckles[1]));
        shade(leather(p, normal), 1.8).lerp(vec4(0.14, 0.11, 0.075, 0.85), 0.5 * rubbed)
    };
    glove.cast(mould).painted(paint).paired()
}

pub(crate) fn boots() -> Model {
    let wrinkles = |p: Vec3| 0.003 * grain(p * vec3(20.0, 55.0, 20.0)) * ramp(0.06, 0.12, p.y);
    let mut boot = Sculpt::new((), wrinkles);
    boot.grow((), identity, BOOT);
    let mould = mould([0.04, -0.04, -0.23], [0.23, 0.3, 0.12], 0.0055, 750);
    let paint = |p: Vec3, normal| {
        let muddy = ramp(0.12, 0.0, p.y + 0.1 * mottle(p * 25.0));
        let upper = leather(p, normal).lerp(DUST, 0.3 * muddy);
        shade(upper, 1.0 - 0.6 * ramp(0.03, 0.022, p.y))
    };
    boot.cast(mould).painted(paint).paired()
}
