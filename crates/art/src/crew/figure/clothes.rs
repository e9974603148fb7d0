//! The canvas coat, the trousers and the scarf.

use std::convert::identity;

use glam::{FloatExt, Vec3, Vec4, vec3, vec4};

use super::mould;
use crate::{
    Model,
    crew::skeleton::{ELBOW, WRIST, arm, leg, on_arm},
    finish::{DUST, canvas, shade},
    grain::{grain, mottle, ramp},
    rig::Side,
    sculpt::{
        Feature::{self, *},
        Sculpt, Shape,
    },
};

pub(super) const BELT: f32 = 1.03;
const HEM: f32 = 0.81;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Body,
    Sleeve,
}

#[rustfmt::skip]
const COAT: &[Feature] = &[
    Cord(40, &[[62, 780, 8, 132], [58, 920, 10, 122], [50, 1030, 5, 104], [56, 1120, 2, 114], [66, 1310, 5, 116]]),
    Cord(45, &[[0, 1440, 25, 62], [90, 1425, 18, 60], [165, 1412, 10, 56]]),
    // The collar, its lapels, and the flap that buttons down the front.
    Cord(8, &[[52, 1455, -62, 14], [84, 1490, -5, 19], [62, 1512, 66, 21], [0, 1518, 90, 21]]),
    Web(4, [[40, 1455, -76], [112, 1432, -72], [62, 1372, -112]], 8),
    Cord(4, &[[0, 1340, -106, 13], [0, 1150, -110, 13], [0, 1030, -97, 13], [0, 920, -110, 13], [0, 800, -118, 13]]),
    // Patch pockets and their flaps.
    Block(5, [102, 895, -98], [48, 52, 22], 14),
    Block(3, [102, 940, -99], [52, 17, 25], 9),
];

/// Down the arm, toward the back of the hand, and behind.
#[rustfmt::skip]
const SLEEVE: &[Feature] = &[
    Cord(22, &[[5, -4, 0, 64], [140, 0, 0, 60], [295, 0, 5, 54], [410, 0, 0, 51], [490, 0, 0, 44]]),
    Cord(4, &[[495, 0, 0, 41], [512, 0, 0, 40]]),
];

#[rustfmt::skip]
const TROUSERS: &[Feature] = &[
    Cord(10, &[[70, 900, 8, 92], [98, 740, 0, 92], [115, 510, -14, 72], [126, 370, 8, 68], [130, 305, 12, 66]]),
    Cord(15, &[[130, 300, 12, 50], [132, 230, 15, 40]]),
    // Knee patches.
    Cord(5, &[[113, 545, -42, 50], [117, 470, -40, 48]]),
];

#[rustfmt::skip]
const SCARF: &[Feature] = &[
    Cord(6, &[[0, 1492, -62, 22], [50, 1506, -36, 21], [62, 1522, 20, 19], [36, 1534, 64, 17], [0, 1536, 72, 17]]),
    Cord(6, &[[0, 1462, -78, 19], [46, 1478, -56, 18], [66, 1500, -5, 16]]),
    Egg(6, [0, 1440, -100], [24, 21, 19]),
    Web(6, [[6, 1430, -106], [44, 1372, -124], [22, 1325, -130]], 7),
];

/// Sharp valleys between round ridges, from about -0.5 to 0.35.
fn creases(p: Vec3) -> f32 {
    grain(p).abs().min(0.6) * 1.4 - 0.45
}

/// Cloth is gathered under the belt, and rucked at the elbows and cuffs.
pub(crate) fn coat_folds(p: Vec3) -> f32 {
    let arm = arm(Side::Right);
    let along = (p.with_x(p.x.abs()) - arm.root).dot(arm.forward);
    if p.x.abs() > 0.21 && p.y > 0.9 + (0.3 - p.x.abs()).max(0.0) * 3.0 {
        let rucked = ramp(0.2, 0.0, (along - ELBOW).abs()).max(ramp(0.35, 0.45, along));
        let depth = 0.5.lerp(1.0, rucked)
            * ramp(0.21, 0.26, p.x.abs())
            * ramp(WRIST - 0.06, WRIST - 0.09, along);
        depth * creases(vec3(p.x * 6.0, (along + 0.5 * p.z) * 19.0, p.z * 7.0))
    } else {
        let from_belt = (p.y - BELT).abs();
        let gathered = ramp(0.015, 0.05, from_belt) * 0.35.lerp(1.0, ramp(0.3, 0.08, from_belt));
        gathered
            * creases(vec3(
                p.x * 17.0 + p.y * p.x.signum() * 4.0,
                p.y * 3.5,
                p.z * 17.0,
            ))
    }
}

pub(super) fn coat() -> Sculpt<Part> {
    let mut coat = Sculpt::new(Part::Body, |p| 0.011 * coat_folds(p));
    coat.grow(Part::Body, identity, COAT);
    coat.cut(
        0.008,
        Shape::block(Vec3::Y * (HEM - 0.2), vec3(0.4, 0.2, 0.4), 0.0),
    );
    coat.grow(Part::Sleeve, |p| on_arm(p.x, p.y, p.z), SLEEVE);
    coat
}

pub(super) fn cast_coat(coat: &Sculpt<Part>) -> Model {
    let mould = mould([-0.6, 0.76, -0.19], [0.6, 1.58, 0.2], 0.0075, 5_600);
    coat.cast(mould).painted(|p, normal| {
        let elbow = p.with_x(p.x.abs()).distance(on_arm(ELBOW, 0.0, 0.05));
        let rubbed = ramp(0.1, 0.02, elbow)
            .max(ramp(0.92, HEM, p.y))
            .max(ramp(0.5, 1.0, normal.y));
        soiled(
            shade(canvas(p * 0.4, normal), 1.5),
            p,
            rubbed,
            coat_folds(p),
        )
    })
}

/// Long drapes down the thigh give way to rings at the knee and over the boot.
fn trouser_folds(p: Vec3) -> f32 {
    let bunched = ramp(0.68, 0.5, p.y);
    let drapes = creases(vec3(p.x * 14.0 + p.y * 5.0, p.y * 4.0, p.z * 14.0));
    let rings = creases(vec3(p.x * 7.0, (p.y + 0.5 * p.z) * 16.0, p.z * 7.0));
    drapes.lerp(rings, bunched) * ramp(0.88, 0.76, p.y)
}

pub(crate) fn trousers() -> Model {
    let mut trousers = Sculpt::new((), |p| 0.013 * trouser_folds(p));
    trousers.grow((), identity, TROUSERS);
    let mould = mould([-0.25, 0.17, -0.15], [0.25, 0.95, 0.15], 0.008, 2_600);
    trousers.cast(mould).painted(|p, _| {
        let knee = p
            .with_x(p.x.abs())
            .distance(leg(Side::Right).middle - Vec3::Z * 0.07);
        let rubbed = ramp(0.12, 0.04, knee).max(0.7 * ramp(0.45, 0.25, p.y));
        let under_the_coat = 0.35.lerp(1.0, ramp(HEM + 0.01, HEM - 0.08, p.y));
        let cloth = soiled(vec4(0.07, 0.052, 0.034, 0.95), p, rubbed, trouser_folds(p));
        shade(cloth, under_the_coat)
    })
}

/// Dust clings to ridges and wherever cloth is `rubbed`, and the valleys stay dark.
pub(crate) fn soiled(cloth: Vec4, p: Vec3, rubbed: f32, fold: f32) -> Vec4 {
    let dust = 0.4 * rubbed * ramp(-0.6, 0.5, mottle(p * 14.0));
    shade(cloth.lerp(DUST, dust), 1.0 + 0.9 * fold)
}

pub(super) fn scarf() -> Model {
    let fold = |p: Vec3| creases(vec3(p.x * 14.0, (p.y - 0.35 * p.z) * 55.0, p.z * 14.0));
    let mut scarf = Sculpt::new((), |p| 0.002 * grain(p * 40.0));
    scarf.grow((), identity, SCARF);
    let mould = mould([-0.12, 1.28, -0.18], [0.12, 1.59, 0.13], 0.005, 700);
    (scarf.cast(mould)).painted(|p, _| shade(vec4(0.75, 0.75, 0.75, 0.95), 1.0 + 0.6 * fold(p)))
}
