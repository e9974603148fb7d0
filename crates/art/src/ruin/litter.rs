//! Small things that were left on floors and shelves. A heap leaves its middle clear for a relic.

use glam::{Affine3A, Quat, Vec3, Vec4, vec3, vec4};

use super::{
    carvings::SKULL,
    hewn::{block, corners},
    mason::{Mason, below},
    stone::{GREY, PALE},
};
use crate::{
    Model,
    finish::{hemp, shade},
    grain::{Dice, grain, ramp},
    loft::{curve, lathe, tube},
    props::chip,
};

pub(crate) const BONE: Vec4 = vec4(0.47, 0.4, 0.27, 0.7);
const POTTERY: Vec4 = vec4(0.23, 0.13, 0.08, 0.8);
const WAX: Vec4 = vec4(0.52, 0.44, 0.27, 0.35);
const PARCHMENT: Vec4 = vec4(0.4, 0.31, 0.18, 0.9);

/// Places round the rim of a heap.
fn round_about(mason: &mut Mason, count: usize) -> Vec<Vec3> {
    let (start, radius) = (mason.dice.angle(), mason.size.x / 2.0);
    let place = |i: usize| {
        let turn =
            start + std::f32::consts::TAU * (i as f32 + mason.dice.spread(0.2)) / count as f32;
        Quat::from_rotation_y(turn) * Vec3::X * radius * mason.dice.between(0.7, 0.95)
    };
    (0..count).map(place).collect()
}

pub(crate) fn aged(colour: Vec4, dice: &mut Dice) -> impl Fn(Vec3, Vec3) -> Vec4 + use<> {
    let (tone, seed) = (dice.between(0.6, 1.1), dice.direction() * 30.0);
    move |p, _| shade(colour, tone * (1.0 + 0.45 * grain(seed + p * 9.0)))
}

pub(crate) fn skull(dice: &mut Dice) -> Model {
    let size = vec3(0.16, 0.2, 0.2) * dice.between(0.9, 1.1);
    let turn = Quat::from_rotation_y(dice.spread(0.45)) * Quat::from_rotation_z(dice.spread(0.2));
    let socket = |p: Vec3| {
        ramp(
            0.1,
            0.24,
            (p.with_x(p.x.abs()) - vec3(0.2, 0.5, 0.74)).length(),
        )
    };
    (SKULL
        .clone()
        .painted(|p, _| shade(Vec4::ONE, 0.05 + 0.95 * socket(p))))
    .transformed(Affine3A::from_scale_rotation_translation(
        size,
        turn,
        turn * Vec3::NEG_Z * size.z / 2.0,
    ))
    .painted(aged(BONE, dice))
}

pub(super) fn skulls(dice: &mut Dice, width: f32) -> Model {
    let count = (width / 0.22) as usize;
    let place = |i: usize| {
        let at = Vec3::X * width * ((i as f32 + 0.5) / count as f32 - 0.5);
        (dice.between(0.0, 1.0) < 0.8).then(|| skull(dice).placed(Quat::IDENTITY, at))
    };
    (0..count).filter_map(place).collect()
}

/// Clay tablets on edge, and heaps of scrolls.
pub(super) fn writings(dice: &mut Dice, width: f32) -> Model {
    let (mut row, mut x) = (Model::default(), 0.06 - width / 2.0);
    while x < width / 2.0 - 0.22 {
        if dice.between(0.0, 1.0) < 0.3 {
            for [across, up] in [[0.04, 0.04], [0.12, 0.04], [0.08, 0.108]] {
                let scroll = lathe(
                    &[
                        [0.04, -0.08],
                        [0.04, dice.between(0.07, 0.13)],
                        [0.012, 0.06],
                    ],
                    6,
                );
                row.append(
                    scroll
                        .painted(aged(PARCHMENT, dice))
                        .pointed(Vec3::Z, vec3(x + across, up, 0.0)),
                );
            }
            x += 0.2;
        } else {
            let size = vec3(dice.between(0.05, 0.08), dice.between(0.2, 0.3), 0.17);
            let tablet = block(corners(Vec3::ZERO, size), 0.008, dice);
            let colour = POTTERY.lerp(PARCHMENT, dice.between(0.0, 0.8));
            let lean = Quat::from_rotation_z(dice.spread(0.1));
            row.append(
                tablet
                    .painted(aged(colour, dice))
                    .placed(lean, vec3(x, 0.0, -0.08)),
            );
            x += size.x + dice.size(0.012, 0.25);
        }
    }
    row
}

/// Every whole one has its mouth stopped with a cloth.
pub(super) fn urns(mason: &mut Mason) {
    const BELLY: [[f32; 2]; 4] = [[0.13, 0.0], [0.12, 0.05], [0.22, 0.3], [0.27, 0.55]];
    const NECK: [[f32; 2]; 4] = [[0.24, 0.72], [0.12, 0.85], [0.11, 0.92], [0.14, 0.96]];
    const INSIDE: [[f32; 2]; 2] = [[0.24, 0.55], [0.1, 0.1]];
    const CLOTH: [[f32; 2]; 4] = [[0.17, 0.84], [0.12, 0.9], [0.155, 0.96], [0.1, 1.03]];
    for at in round_about(mason, 3) {
        let dice = &mut mason.dice;
        let scale = Vec3::splat(mason.size.y * dice.between(0.6, 1.0));
        let (urn, tip, lift) = if mason.is_broken {
            (
                jagged(lathe(&[&BELLY[..], &INSIDE].concat(), 10), dice),
                1.15,
                0.12,
            )
        } else {
            let glaze =
                |p: Vec3, _| shade(Vec4::ONE, 1.0 - 0.7 * ramp(0.12, 0.05, (p.y - 0.55).abs()));
            (lathe(&[BELLY, NECK].concat(), 10).painted(glaze), 0.0, 0.0)
        };
        let turn = Quat::from_rotation_y(dice.angle()) * Quat::from_rotation_x(tip);
        let pose =
            Affine3A::from_scale_rotation_translation(scale, turn, at.with_y(lift * scale.y));
        mason.lay(&[below(at)], POTTERY, urn.transformed(pose));
        if !mason.is_broken {
            mason.put(below(at), lathe(&CLOTH, 10).painted(hemp).transformed(pose));
        }
    }
}

/// Snaps off the top of a hollow pot.
fn jagged(mut pot: Model, dice: &mut Dice) -> Model {
    let seed = dice.direction() * 30.0;
    for p in pot.positions.iter_mut().filter(|p| p[1] > 0.5) {
        p[1] -= 0.1
            + 0.14 * grain(seed + Vec3::from(*p).with_y(0.0).normalize() * 2.5).clamp(-1.0, 1.0);
    }
    pot
}

pub(super) fn bones(mason: &mut Mason) {
    for (number, at) in round_about(mason, 9).into_iter().enumerate() {
        let dice = &mut mason.dice;
        let half = dice.between(0.12, 0.22);
        let knots = match number % 3 {
            0 => [-1.0, -0.5, 0.5, 1.0]
                .map(|t| vec4(t * 0.12, 0.1 - 0.09 * t * t, 0.05 * t * t, 0.009))
                .to_vec(),
            _ => [
                (-1.0, 0.018),
                (-0.88, 0.03),
                (-0.65, 0.014),
                (0.7, 0.013),
                (0.9, 0.026),
                (1.0, 0.016),
            ]
            .map(|(t, radius)| vec4(t * half, 0.03, 0.0, radius))
            .to_vec(),
        };
        let bone = match number {
            0 => skull(dice),
            _ => tube(&curve(&knots, 1), 5).painted(aged(BONE, dice)),
        };
        mason.stand(at, bone);
    }
}

pub(super) fn candles(mason: &mut Mason) {
    for at in round_about(mason, 8) {
        let dice = &mut mason.dice;
        let (radius, top) = (
            dice.between(0.022, 0.04),
            mason.size.y * dice.between(0.2, 0.9),
        );
        let profile = [
            [3.0, -0.03],
            [2.6, 0.02],
            [1.2, 0.035],
            [1.0, top - 0.015],
            [1.1, top],
            [0.5, top - 0.012],
        ];
        let mut candle =
            lathe(&profile.map(|[girth, y]| [girth * radius, y]), 6).painted(aged(WAX, dice));
        candle
            .append(lathe(&[[0.003, top - 0.02], [0.002, top + 0.02]], 3).painted(|_, _| Vec4::W));
        mason.stand(at, candle);
    }
}

pub(super) fn rubble(mason: &mut Mason) {
    let radius = mason.size.x / 2.0;
    for number in 0..7 {
        let dice = &mut mason.dice;
        let at = dice.direction().with_y(0.0) * radius * if number < 3 { 0.65 } else { 1.0 };
        let turn = Quat::from_rotation_y(dice.angle()) * Quat::from_rotation_x(dice.spread(0.45));
        let half = vec3(
            dice.between(0.14, 0.3),
            dice.between(0.08, 0.13),
            dice.between(0.11, 0.18),
        );
        let (stone, shape, lift) = if number < 3 {
            let broken = corners(-half, half).map(|corner| corner + dice.direction() * 0.035);
            (
                PALE.lerp(GREY, 0.5),
                block(broken, 0.025, dice),
                half.y * 0.8,
            )
        } else {
            let flake = chip(dice.between(0.0, 1e6) as u32);
            (
                Vec4::splat(0.8),
                flake.transformed(Affine3A::from_scale(Vec3::splat(half.x * 0.4))),
                0.03,
            )
        };
        mason.lay(&[below(at)], stone, shape.placed(turn, at.with_y(lift)));
    }
}
