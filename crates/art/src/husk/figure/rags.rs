//! A miner's clothes, gone slack, bleached and rotten.

use std::convert::identity;

use glam::{Vec3, Vec4, vec3, vec4};

use crate::{
    Model,
    crew::{
        figure::{
            clothes::{self, Part, coat_folds, soiled},
            leathers, mould,
        },
        skeleton::{leg, on_arm},
    },
    finish::DUST,
    grain::{Dice, mottle, ramp},
    loft::circle,
    rig::Side,
    sculpt::{
        Feature::{self, *},
        Sculpt, Shape,
    },
};

#[rustfmt::skip]
const COAT: &[Feature] = &[
    Cord(30, &[[56, 790, 8, 108], [50, 930, 10, 102], [34, 1040, 10, 82], [40, 1140, 12, 84], [52, 1310, 14, 96]]),
    Cord(35, &[[0, 1425, 32, 54], [90, 1420, 18, 48], [170, 1412, 10, 44]]),
    Cord(8, &[[66, 1440, -40, 12], [72, 1478, 5, 14], [52, 1496, 60, 16], [0, 1500, 80, 16]]),
    // The belt, drawn in to its last hole.
    Cord(3, &[[0, 1030, -78, 13], [72, 1034, -62, 13], [116, 1038, 10, 13], [72, 1040, 82, 13], [0, 1040, 94, 13]]),
];

#[rustfmt::skip]
const SLEEVE: &[Feature] = &[
    Cord(18, &[[5, -4, 0, 48], [140, -4, 0, 42], [290, -6, 4, 44]]),
];

/// It has rotted open down the breast, and away at the hem and the left elbow.
pub(super) fn coat() -> Sculpt<Part> {
    let mut coat = Sculpt::new(Part::Body, |p| 0.015 * coat_folds(p * vec3(1.3, 1.0, 1.3)));
    coat.grow(Part::Body, identity, COAT);
    coat.grow(Part::Sleeve, |p| on_arm(p.x, p.y, p.z), SLEEVE);
    let mut dice = Dice::new(8);
    let rent = [
        vec4(-0.005, 1.47, -0.03, 0.08),
        vec4(-0.02, 1.33, -0.1, 0.098),
        vec4(-0.03, 1.2, -0.09, 0.075),
        vec4(-0.02, 1.09, -0.09, 0.035),
    ];
    coat.cut(0.004, Shape::cord(&rent));
    let mut fray = |from: Vec3, to: Vec3, width: f32| {
        let to = from.lerp(to, dice.between(0.4, 1.0));
        coat.cut(
            0.003,
            Shape::cord(&[from.extend(width), to.extend(0.25 * width)]),
        );
    };
    for on in circle(15) {
        let hem = vec3(0.15 * on.x, 0.72, 0.008 + 0.11 * on.y);
        fray(hem, hem.with_y(0.95), 0.05);
    }
    for on in circle(6).map(|on| on * 0.036) {
        let [from, to] = [0.31, 0.13].map(|along| Side::Left.of(on_arm(along, on.x - 0.005, on.y)));
        fray(from, to, 0.036);
    }
    coat.cut(
        0.006,
        Shape::block(Vec3::Y * 0.57, vec3(0.3, 0.2, 0.3), 0.0),
    );
    coat
}

pub(super) fn cast_coat(coat: &Sculpt<Part>) -> Model {
    let mould = mould([-0.46, 0.72, -0.16], [0.46, 1.56, 0.17], 0.0065, 4_500);
    coat.cast(mould).painted(|p, normal| {
        let cloth = soiled(
            vec4(0.024, 0.028, 0.03, 1.0),
            p,
            ramp(-0.5, 1.0, normal.y),
            coat_folds(p * vec3(1.3, 1.0, 1.3)),
        );
        mouldy(cloth, p)
    })
}

fn mouldy(cloth: Vec4, p: Vec3) -> Vec4 {
    let streaks = mottle(p * vec3(22.0, 6.0, 22.0));
    cloth
        .lerp(
            vec4(0.012, 0.011, 0.008, 0.9),
            0.8 * ramp(0.0, -0.4, streaks),
        )
        .lerp(DUST, 0.6 * ramp(0.1, 0.6, streaks + 1.2 * p.x))
}

/// The crew's own, with less inside them.
pub(super) fn trousers() -> Model {
    aged(clothes::trousers(), |y| 0.78 + 0.1 * ramp(0.7, 0.9, y))
}

pub(super) fn boots() -> Model {
    aged(leathers::boots(), |y| 1.0 - 0.2 * ramp(0.1, 0.2, y))
}

/// `girth` is the share of its thickness that a leg keeps at each height.
fn aged(mut model: Model, girth: fn(f32) -> f32) -> Model {
    let leg = leg(Side::Right);
    for (place, color) in model.positions.iter_mut().zip(&mut model.colors) {
        let p = Vec3::from(*place);
        let bone = leg
            .end
            .lerp(leg.root, (p.y - leg.end.y) / (leg.root.y - leg.end.y));
        let bone = bone.with_x(bone.x * (p.x / 0.04).clamp(-1.0, 1.0));
        *place = bone.lerp(p, girth(p.y)).into();
        *color = mouldy((*color).into(), p).into();
    }
    model
}
