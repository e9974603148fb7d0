//! A shrunken face with empty sockets, and ears stopped with pegs and sealing wax.

use std::convert::identity;

use glam::{Vec3, Vec4, vec3, vec4};

use super::flesh::{tanned, wrinkles};
use crate::{
    Model,
    crew::figure::{binding::MOUTH, mould},
    finish::{shade, timber},
    grain::{Dice, grain, ramp},
    loft::{fractions, lathe, tube},
    sculpt::{
        Feature::{self, *},
        Sculpt,
    },
};

#[rustfmt::skip]
const SKULL: &[Feature] = &[
    Egg(10, [0, 1672, 5], [70, 76, 90]),
    Egg(16, [0, 1612, -36], [44, 52, 50]),
    Cord(16, &[[0, 1460, 20, 32], [0, 1600, 20, 30]]),
    // The cords of the neck, and the windpipe.
    Cord(8, &[[12, 1440, -40, 7], [28, 1530, -2, 7], [50, 1620, 22, 9]]),
    Cord(8, &[[0, 1450, -22, 10], [0, 1515, -20, 13], [0, 1560, -20, 10]]),
    // The cheek and temple have fallen in between the jaw, cheekbone and brow.
    Hollow(14, &[[62, 1600, -52, 22], [70, 1602, -22, 22]]),
    Hollow(14, &[[88, 1672, -42, 24], [92, 1676, -20, 22]]),
    Cord(10, &[[52, 1615, 4, 7], [47, 1570, -4, 9], [32, 1552, -46, 9], [9, 1546, -76, 11]]),
    Cord(10, &[[64, 1636, -6, 6], [54, 1632, -54, 10], [26, 1626, -76, 7]]),
    Cord(14, &[[54, 1662, -54, 6], [34, 1675, -74, 7], [8, 1682, -82, 6]]),
    // The socket, what is left of the nose, and the mouth.
    Hollow(12, &[[28, 1655, -98, 20], [38, 1650, -92, 18]]),
    Hollow(3, &[[19, 1656, -72, 7], [31, 1652, -69, 9], [43, 1645, -63, 6]]),
    Cord(9, &[[0, 1664, -82, 5], [0, 1640, -94, 5], [0, 1626, -96, 6]]),
    Hollow(3, &[[6, 1626, -94, 4], [8, 1615, -86, 5]]),
    Hollow(4, &[[0, 1583, -86, 11], [14, 1583, -78, 10], [25, 1583, -64, 5]]),
    Hollow(4, &[[0, 1583, -70, 13], [0, 1583, -40, 12]]),
];

const WAX: Vec4 = vec4(0.085, 0.012, 0.01, 0.4);

pub(super) fn skull() -> Model {
    let mut skull = Sculpt::new((), |p| 0.7 * wrinkles(p));
    skull.grow((), identity, SKULL);
    let mould = mould([-0.11, 1.41, -0.14], [0.11, 1.76, 0.125], 0.003, 3_600);
    tanned(skull.cast(mould)).painted(|p, _| {
        let near = |place: Vec3, radius: f32| {
            ramp(radius, 0.6 * radius, p.with_x(p.x.abs()).distance(place))
        };
        let pit = near(vec3(0.031, 1.651, -0.062), 0.026)
            .max(near(vec3(0.007, 1.618, -0.084), 0.012))
            .max(near(vec3(0.0, MOUTH, -0.045), 0.045) * ramp(0.018, 0.012, (p.y - MOUTH).abs()));
        Vec4::ONE.lerp(vec4(0.02, 0.02, 0.02, 1.5), pit)
    })
}

/// One jaw's teeth, with some missing.
pub(super) fn teeth(lower: bool) -> Model {
    let mut dice = Dice::new(u32::from(lower) + 2);
    let up = if lower { -1.0 } else { 1.0 };
    let tooth = |t: f32| {
        let (sin, cos) = ((t - 0.5) * 1.8).sin_cos();
        let root = vec3(0.026 * sin, MOUTH + 0.014 * up, -0.05 - 0.03 * cos);
        let tip = root - Vec3::Y * up * dice.between(0.008, 0.013) + dice.direction() * 0.0015;
        let path = [
            root.extend(0.0028),
            root.lerp(tip, 0.6).extend(0.003),
            tip.extend(0.002),
        ];
        let tone = dice.between(0.3, 1.0);
        (tone > 0.45)
            .then(|| tube(&path, 5).painted(|_, _| shade(vec4(0.26, 0.21, 0.12, 0.45), tone)))
    };
    fractions(10).filter_map(tooth).collect()
}

/// Wisps of a grey moustache.
pub(super) fn whiskers() -> Model {
    let mut dice = Dice::new(9);
    let wisp = |t: f32| {
        let (sin, cos) = ((t - 0.5) * 2.2).sin_cos();
        let root = vec3(0.028 * sin, 1.607 - 0.008 * sin * sin, -0.052 - 0.031 * cos);
        let length = (0.012 + 0.05 * sin * sin) * dice.between(0.6, 1.4);
        let bow = root + vec3(0.009 * sin, -0.3 * length, -0.006);
        let tip = bow + vec3(dice.spread(0.005), -0.7 * length, dice.spread(0.004));
        tube(
            &[root.extend(0.001), bow.extend(0.0009), tip.extend(0.0003)],
            3,
        )
    };
    fractions(34)
        .map(wisp)
        .collect::<Model>()
        .painted(|_, _| vec4(0.16, 0.155, 0.14, 0.9))
}

/// They did this to themselves, so as not to hear the stones.
pub(super) fn plugs() -> Model {
    let ear = vec3(0.06, 1.636, 0.012);
    let out = vec3(1.0, -0.12, -0.1).normalize();
    let mut seal = lathe(
        &[
            [0.026, -0.004],
            [0.028, 0.008],
            [0.022, 0.017],
            [0.011, 0.022],
        ],
        12,
    );
    for p in &mut seal.positions {
        *p = (Vec3::from(*p) * (1.0 + 0.3 * grain(Vec3::from(*p) * 50.0))).into();
    }
    let run = |z: f32, length: f32| {
        let knot = |(t, radius): (f32, f32)| {
            (ear + vec3(0.008 - 0.3 * length * t, -0.015 - length * t, z)).extend(radius)
        };
        tube(
            &[(0.0, 0.007), (0.7, 0.004), (0.92, 0.006), (1.0, 0.003)].map(knot),
            6,
        )
    };
    let wax = Model::from_iter([
        seal.pointed(out, ear),
        run(-0.012, 0.055),
        run(0.008, 0.035),
    ]);
    let peg = lathe(
        &[[0.007, 0.0], [0.011, 0.055], [0.013, 0.06], [0.01, 0.064]],
        7,
    );
    Model::from_iter([
        wax.painted(|_, _| WAX),
        peg.pointed(out, ear).painted(timber(out, 1.3)),
    ])
    .paired()
}
