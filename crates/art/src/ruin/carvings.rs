//! What the builders carved: the ear that they feared, and faces that keep silent.
//!
//! Each is sculpted once, and then fitted to a unit box: x from -0.5 to 0.5, y and z from 0 to 1.

use std::sync::LazyLock;

use glam::{Affine3A, Vec3, vec3, vec4};

use super::{
    mason::{Mason, behind, below},
    stone::{DARK, GREY, PALE},
};
use crate::{
    Model,
    finish::shade,
    sculpt::{
        Feature::{self, Block, Cord, Egg, Hollow},
        Mould, Sculpt, Shape,
    },
};

pub(super) static EAR: LazyLock<Model> = LazyLock::new(ear);
pub(super) static MASK: LazyLock<Model> =
    LazyLock::new(|| carved(FACE, vec3(0.2, 0.42, 0.14), 0.005, 900));
pub(super) static SKULL: LazyLock<Model> =
    LazyLock::new(|| carved(CRANIUM, vec3(0.09, 0.21, 0.12), 0.005, 150));
static MOURNER: LazyLock<Model> =
    LazyLock::new(|| carved(FIGURE, vec3(0.21, 0.95, 0.21), 0.007, 2000));

/// Shut eyes, great ears, and a stone bound into the mouth.
#[rustfmt::skip]
const FACE: &[Feature] = &[
    Egg(10, [0, 215, 0], [112, 185, 78]),
    Egg(30, [0, 100, 10], [86, 82, 60]),
    Cord(25, &[[58, 195, 44, 27], [80, 215, 28, 22]]),
    Hollow(20, &[[36, 248, 86, 23], [62, 248, 76, 21]]),
    Hollow(30, &[[84, 150, 76, 22], [70, 115, 76, 16]]),
    Cord(14, &[[10, 278, 68, 13], [48, 288, 62, 14], [88, 268, 38, 11]]),
    Cord(3, &[[30, 246, 53, 11], [48, 243, 53, 16], [66, 246, 45, 10]]),
    Hollow(2, &[[26, 241, 65, 3], [48, 233, 68, 4], [72, 241, 53, 3]]),
    Cord(10, &[[0, 268, 72, 10], [0, 190, 96, 15]]),
    Cord(6, &[[8, 184, 88, 11], [19, 183, 78, 11]]),
    Cord(8, &[[0, 152, 72, 12], [36, 140, 64, 12], [44, 115, 58, 12], [30, 88, 58, 12], [0, 80, 62, 12]]),
    Block(2, [0, 116, 80], [29, 24, 28], 6),
    Cord(2, &[[0, 118, 106, 9], [40, 120, 88, 9], [78, 130, 42, 9], [104, 146, 0, 9]]),
    Cord(6, &[[108, 270, 10, 13], [140, 318, 16, 13], [170, 280, 18, 13], [156, 205, 14, 12], [116, 165, 10, 15]]),
    Cord(10, &[[130, 275, -6, 28], [122, 205, -6, 22]]),
    Cord(3, &[[0, 338, 56, 11], [52, 334, 44, 11], [88, 322, 4, 11]]),
];

const CRANIUM: &[Feature] = &[
    Egg(10, [0, 118, -8], [68, 70, 84]),
    Egg(20, [0, 58, 42], [38, 46, 36]),
    Cord(12, &[[48, 78, 48, 15], [58, 80, 10, 9]]),
    Hollow(8, &[[29, 102, 74, 23], [26, 102, 46, 17]]),
    Hollow(5, &[[0, 66, 80, 14], [0, 74, 58, 10]]),
];

/// Robed and hooded, with its head bowed and both hands pressed over its mouth.
#[rustfmt::skip]
const FIGURE: &[Feature] = &[
    Egg(10, [0, 70, 0], [150, 330, 130]),
    Egg(90, [0, 500, -8], [102, 220, 82]),
    Cord(40, &[[0, 690, -10, 52], [92, 665, -8, 44]]),
    Hollow(14, &[[0, 440, 94, 10], [0, 200, 132, 17], [0, 10, 140, 22]]),
    Hollow(14, &[[44, 430, 82, 10], [62, 200, 118, 17], [76, 10, 122, 22]]),
    Hollow(14, &[[88, 400, 50, 10], [122, 200, 72, 16], [138, 10, 70, 21]]),
    Hollow(14, &[[104, 400, -28, 10], [138, 200, -30, 16], [152, 10, -32, 20]]),
    Hollow(14, &[[40, 560, -94, 10], [56, 250, -112, 16], [70, 10, -126, 21]]),
    Cord(4, &[[0, 452, 82, 9], [70, 456, 58, 9], [102, 460, -4, 9], [66, 462, -68, 9], [0, 462, -88, 9]]),
    Egg(24, [0, 800, 12], [76, 98, 86]),
    Cord(30, &[[0, 868, 6, 30], [0, 880, 56, 14]]),
    Hollow(10, &[[0, 816, 88, 46], [0, 766, 88, 48]]),
    Egg(3, [0, 792, 44], [40, 56, 42]),
    Hollow(6, &[[16, 802, 88, 11], [24, 802, 82, 10]]),
    Cord(4, &[[0, 806, 84, 5], [0, 784, 92, 7]]),
    Cord(10, &[[104, 660, -4, 40], [132, 545, 44, 38]]),
    Cord(8, &[[132, 545, 48, 37], [56, 665, 100, 28]]),
    Cord(20, &[[100, 580, 76, 24], [108, 450, 66, 10]]),
    Cord(4, &[[48, 676, 102, 15], [24, 728, 104, 19], [8, 764, 98, 13]]),
];

fn carved(features: &[Feature], reach: Vec3, cell: f32, triangles: usize) -> Model {
    let mut sculpt = Sculpt::new((), |_| 0.0);
    sculpt.grow((), |p| p, features);
    fitted(&sculpt, (-reach).with_y(0.0), reach, cell, triangles)
}

fn fitted(sculpt: &Sculpt, min: Vec3, max: Vec3, cell: f32, triangles: usize) -> Model {
    let model = sculpt.cast(Mould {
        min,
        max,
        cell,
        triangles,
    });
    let (min, max) = (model.points()).fold((Vec3::MAX, Vec3::MIN), |(min, max), p| {
        (min.min(p), max.max(p))
    });
    let origin = min.with_x(min.x.midpoint(max.x));
    model.transformed(Affine3A::from_scale(1.0 / (max - min)) * Affine3A::from_translation(-origin))
}

fn ear() -> Model {
    let mut ear = Sculpt::new((), |_| 0.0);
    let cord = |knots: &[[f32; 4]]| {
        Shape::cord(
            &knots
                .iter()
                .map(|&[x, y, z, r]| vec4(x, y, z, r) / 1000.0)
                .collect::<Vec<_>>(),
        )
    };
    ear.add(
        0.01,
        Shape::egg(vec3(0.015, 0.27, 0.0), vec3(0.105, 0.115, 0.026)),
    );
    ear.add(
        0.03,
        Shape::egg(vec3(-0.005, 0.14, 0.0), vec3(0.08, 0.11, 0.026)),
    );
    let antihelix = [
        [-22., 118., 32., 17.],
        [32., 145., 34., 14.],
        [58., 215., 38., 16.],
        [48., 280., 34., 15.],
        [14., 325., 24., 11.],
    ];
    ear.add(0.014, cord(&antihelix));
    ear.add(
        0.012,
        cord(&[
            [54., 230., 36., 13.],
            [10., 270., 32., 10.],
            [-42., 278., 24., 8.],
        ]),
    );
    ear.cut(
        0.012,
        Shape::egg(vec3(-0.012, 0.185, 0.03), vec3(0.048, 0.052, 0.034)),
    );
    #[rustfmt::skip]
    let helix = [
        [0., 208., 8., 7.], [-58., 236., 28., 14.], [-76., 300., 38., 17.], [-36., 362., 42., 18.],
        [40., 372., 42., 18.], [102., 312., 42., 17.], [112., 222., 38., 15.], [76., 128., 30., 14.], [24., 66., 22., 16.],
    ];
    ear.add(0.005, cord(&helix));
    ear.add(
        0.02,
        Shape::egg(vec3(-0.022, 0.058, 0.018), vec3(0.048, 0.048, 0.026)),
    );
    ear.add(
        0.01,
        cord(&[
            [-78., 205., 14., 13.],
            [-64., 168., 32., 18.],
            [-70., 115., 14., 13.],
        ]),
    );
    ear.cut(0.006, Shape::ball(vec3(-0.03, 0.172, 0.0), 0.02));
    fitted(
        &ear,
        vec3(-0.13, -0.01, -0.04),
        vec3(0.15, 0.41, 0.08),
        0.004,
        640,
    )
}

/// A carving on a dark tablet, with a sill and a hood.
pub(super) fn relief(mason: &mut Mason, carving: &Model) {
    mason.face_wall();
    let size = mason.size;
    let (half, ledge, face) = (size.x / 2.0, 0.05 + size.y * 0.035, 0.09);
    for [low, high] in mason.spans([ledge, size.y - ledge], 0.8, 0.1, 0) {
        mason.lay_on_wall(
            shade(DARK, 0.8),
            vec3(0.04 - half, low, -0.05),
            vec3(half - 0.04, high, face),
        );
    }
    for low in [0.0, size.y - ledge] {
        mason.lay_on_wall(
            GREY,
            vec3(-half, low, -0.05),
            vec3(half, low + ledge, size.z * 0.8 + 0.03),
        );
    }
    // Its back is sunk in the tablet.
    let scale = vec3(size.x * 0.8, size.y - 3.0 * ledge, size.x * 0.36);
    let pose = Affine3A::from_translation(vec3(0.0, 1.5 * ledge, face - scale.z * 0.3))
        * Affine3A::from_scale(scale);
    mason.lay(
        &[behind(Vec3::Y * size.y / 2.0)],
        shade(PALE, 1.2),
        carving.clone().transformed(pose),
    );
}

pub(super) fn statue(mason: &mut Mason) {
    let size = mason.size;
    let pose =
        Affine3A::from_translation(vec3(0.0, -0.02, -size.z / 2.0)) * Affine3A::from_scale(size);
    mason.lay(
        &[below(Vec3::ZERO)],
        shade(PALE, 1.15),
        MOURNER.clone().transformed(pose),
    );
}
