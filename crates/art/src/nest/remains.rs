//! The bones of a miner of an earlier crew.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3, Vec4, vec3, vec4};

use crate::{
    Model,
    crew::figure::helmet,
    grain::Dice,
    loft::{curve, fractions, lathe, tube},
    ruin::litter::{BONE, aged, skull},
};

/// The helmet's brim is this high on a standing miner.
const BRIM: f32 = 1.68;
const FADED_PAINTS: [Vec4; 3] = [
    vec4(0.4, 0.27, 0.05, 1.0),
    vec4(0.3, 0.07, 0.04, 1.0),
    vec4(0.1, 0.19, 0.22, 1.0),
];

/// A skeleton on its back, with its helmet beside it. It lies on y = 0 within 1.2 m of the origin.
/// Each variant sprawls differently.
pub fn remains(variant: u32) -> Model {
    let dice = &mut Dice::new(variant);
    let mut bones = trunk(dice);
    for side in [-1.0, 1.0] {
        let (arm, leg) = (dice.between(0.3, 2.2), dice.between(0.05, 0.6));
        let shoulder = vec3(0.19 * side, 0.03, -0.5);
        bones.append(limb(shoulder, side * arm, [0.3, 0.25], 0.8, dice));
        let hip = vec3(0.1 * side, 0.035, 0.06);
        bones.append(limb(hip, side * leg, [0.43, 0.37], 1.15, dice));
    }
    let mut whole = bones.painted(aged(BONE, dice));
    let lolling = Quat::from_rotation_z(dice.spread(0.7)) * Quat::from_rotation_x(-1.1);
    whole.append(skull(dice).placed(lolling, vec3(0.0, 0.06, -0.6)));

    let paint = aged(FADED_PAINTS[variant as usize % FADED_PAINTS.len()], dice);
    let helmet = Model::from_iter([helmet::shell().painted(paint), helmet::lamp()]);
    let turn = Quat::from_rotation_y(dice.angle()) * Quat::from_rotation_z(0.2);
    let rest = vec3(0.34_f32.copysign(dice.spread(1.0)), 0.02, -0.88);
    whole.append(helmet.placed(turn, rest - turn * Vec3::Y * BRIM));
    whole.placed(Quat::from_rotation_y(dice.angle()), Vec3::ZERO)
}

/// The spine, the hips, and the ribs, of which some are snapped.
fn trunk(dice: &mut Dice) -> Model {
    let vertebra = |(index, t): (usize, f32)| {
        let radius = if index % 2 == 0 { 0.013 } else { 0.024 };
        vec4(0.0, 0.025, 0.04 - 0.66 * t, radius)
    };
    let spine: Vec<_> = fractions(33).enumerate().map(vertebra).collect();
    let mut trunk = tube(&spine, 5);
    for side in [-1.0, 1.0] {
        for t in fractions(7) {
            let (width, z) = (side * (0.155 - 0.16 * (t - 0.6).powi(2)), 0.28 * t - 0.5);
            let knots = [
                [0.0, 0.03],
                [0.8, 0.025],
                [1.0, 0.1],
                [0.7, 0.17],
                [0.2, 0.19],
            ];
            let knots = knots.map(|[out, y]| vec4(out * width, y, z + 0.35 * y, 0.008));
            let kept = dice.between(3.0, 8.0).min(5.0) as usize;
            trunk.append(tube(&curve(&knots[..kept], 2), 4));
        }
        let blade = lathe(&[[0.02, -0.012], [0.075, 0.02], [0.02, 0.0]], 8).creased();
        let flare = Quat::from_rotation_z(side * 0.45 * FRAC_PI_2);
        let pose = Affine3A::from_rotation_translation(flare, vec3(0.075 * side, 0.05, 0.0));
        trunk.append(blade.transformed(pose));
    }
    trunk
}

/// Two long bones and a fan of small ones, splayed from +z by an angle.
fn limb(mut joint: Vec3, mut splay: f32, lengths: [f32; 2], girth: f32, dice: &mut Dice) -> Model {
    const SHAPE: [[f32; 2]; 6] = [
        [0.02, 0.016],
        [0.08, 0.028],
        [0.2, 0.014],
        [0.82, 0.012],
        [0.93, 0.025],
        [0.98, 0.015],
    ];
    let bone = |from: Vec3, splay: f32, length: f32, girth: f32| {
        let along = Quat::from_rotation_y(splay) * Vec3::Z * length;
        let knots = SHAPE.map(|[t, radius]| (from + along * t).extend(radius * girth));
        (tube(&knots, 5), from + along)
    };
    let mut limb = Model::default();
    for length in lengths {
        let (model, end) = bone(joint, splay, length, girth);
        limb.append(model);
        (joint, splay) = (end, splay + dice.spread(0.8));
    }
    let digits = fractions(4).map(|t| bone(joint.with_y(0.012), splay + t - 0.5, 0.13, 0.38).0);
    limb.extend(digits);
    limb
}
