//! Metalwork: muffled bells, grilles and fetters.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, vec3, vec4};

use super::mason::{FOOTING, Mason, behind, below};
use crate::{
    Model,
    finish::{hemp, iron, shade},
    grain::{Dice, mottle, ramp},
    lift::ironwork::{chain, strap},
    loft::{circle, curve, hoop, lathe, loft, tube},
};

const SACKING: Vec4 = vec4(0.3, 0.25, 0.17, 1.0);

/// Radius and height, for a bell 1 wide whose lip is at 0.
#[rustfmt::skip]
pub(super) const BELL: [[f32; 2]; 10] = [
    [0.44, 0.0], [0.48, 0.02], [0.45, 0.09], [0.36, 0.22], [0.3, 0.42],
    [0.285, 0.62], [0.3, 0.65], [0.27, 0.7], [0.2, 0.8], [0.06, 0.84],
];

fn bronze(p: Vec3, _: Vec3) -> Vec4 {
    let verdigris = ramp(-0.3, 0.35, mottle(p * vec3(7.0, 2.0, 7.0)));
    vec4(0.24, 0.14, 0.05, 0.35).lerp(vec4(0.08, 0.2, 0.16, 0.8), verdigris)
}

pub(super) fn bell(mason: &mut Mason) {
    const LIP: f32 = 0.3;
    let size = mason.size;
    let scale = size.x.min(size.y / 1.4);
    let mut bell = lathe(&BELL, 18).painted(bronze);
    bell.append(
        hoop(Vec2::splat(0.07), 0.04, 8)
            .placed(Quat::IDENTITY, Vec3::Y * 0.88)
            .painted(bronze),
    );
    bell.append(muffle(&mut mason.dice));
    let mut hung = bell.transformed(
        Affine3A::from_scale(Vec3::splat(scale)) * Affine3A::from_translation(Vec3::Y * LIP),
    );
    hung.append(chain(
        Vec3::Y * (LIP + 0.92) * scale,
        Vec3::Y * size.y,
        0.12 + 0.06 * scale,
    ));
    mason.put(Vec3::Y * (size.y + FOOTING), hung);
}

/// A sack drawn up over a bell's mouth, and roped to its crown.
fn muffle(dice: &mut Dice) -> Model {
    const FOLDS: usize = 22;
    // Radius, height, and how deep the folds are there.
    #[rustfmt::skip]
    const SACK: [[f32; 3]; 8] = [
        [0.07, -0.29, 0.5], [0.04, -0.2, 0.2], [0.28, -0.13, 0.16], [0.5, -0.01, 0.02],
        [0.51, 0.08, 0.04], [0.43, 0.22, 0.13], [0.345, 0.33, 0.02], [0.36, 0.42, 0.1],
    ];
    let folds: Vec<_> = (0..FOLDS)
        .map(|i| dice.between(0.3, 1.0) * [1.0, -1.0][i % 2])
        .collect();
    let ring = |[radius, y, depth]: [f32; 3]| {
        let point = |(on, fold): (Vec2, &f32)| {
            let on = on * radius * (1.0 + fold * depth);
            vec3(on.x, y + dice.spread(depth * 0.06), on.y)
        };
        circle(FOLDS).zip(&folds).map(point).collect()
    };
    let mut sack = loft(SACK.map(ring));
    for (colour, fold) in sack.colors.iter_mut().zip(folds.iter().cycle()) {
        *colour = shade(SACKING, 0.7 + 0.45 * fold).into();
    }
    let level = Quat::from_rotation_arc(Vec3::Z, Vec3::Y);
    let mut ropes = hoop(Vec2::splat(0.355), 0.035, 14).placed(level, Vec3::Y * 0.33);
    for on in circle(4) {
        let knots = [
            [0.05, -0.2],
            [0.32, -0.15],
            [0.52, 0.02],
            [0.37, 0.33],
            [0.31, 0.66],
            [0.2, 0.82],
            [0.04, 0.88],
        ];
        ropes.append(tube(
            &knots.map(|[radius, y]| vec4(on.x * radius, y, on.y * radius, 0.015)),
            4,
        ));
    }
    sack.append(ropes.painted(hemp).painted(|_, _| shade(Vec4::ONE, 0.6)));
    sack.painted(|p, _| shade(Vec4::ONE, 0.85 + 0.5 * mottle(p * 5.0)))
}

/// The bars of its middle were wrenched out from below.
pub(super) fn bars(mason: &mut Mason) {
    const GAP: f32 = 0.55;
    let (half, top) = (mason.size.x / 2.0, mason.size.y);
    let mut grille = strap(vec3(-half, 2.15, 0.0), vec3(half, 2.15, 0.0), Vec3::Z, 0.07);
    for side in [-1.0, 1.0] {
        for y in [0.25, 1.2] {
            grille.append(strap(
                vec3(half * side, y, 0.0),
                vec3(GAP * side, y, 0.0),
                Vec3::Z,
                0.06,
            ));
        }
    }
    for [left, right] in mason.spans([-half, half], 0.17, 0.0, 0) {
        let (x, dice) = (left.midpoint(right), &mut mason.dice);
        let end = match x.abs() < GAP {
            true => vec3(
                x + dice.spread(0.08),
                dice.between(1.85, 2.05),
                dice.spread(0.15),
            ),
            false => vec3(x, -0.03, 0.0),
        };
        let knots = [vec3(x, top, 0.0), vec3(x, 2.15, 0.0), end].map(|knot| knot.extend(0.018));
        grille.append(tube(&curve(&knots, 2), 5).painted(iron(5.0)));
    }
    mason.put(below(Vec3::ZERO), grille);
}

pub(super) fn chains(mason: &mut Mason) {
    mason.face_wall();
    let size = mason.size;
    for side in [-1.0, 1.0] {
        let staple = vec3(side * size.x * 0.35, size.y - 0.08, 0.08);
        let cuff = staple - Vec3::Y * size.y * mason.dice.between(0.45, 0.8);
        let mut fetter = chain(staple, cuff, 0.1);
        fetter.append(strap(
            staple.with_z(0.05) + Vec3::Y * 0.1,
            staple.with_z(0.05) - Vec3::Y * 0.06,
            Vec3::Z,
            0.12,
        ));
        let turn = Quat::from_rotation_y(mason.dice.spread(0.6));
        fetter.append(
            hoop(Vec2::splat(0.06), 0.028, 8)
                .placed(turn, cuff - Vec3::Y * 0.05)
                .painted(iron(8.0)),
        );
        mason.put(behind(staple), fetter);
    }
}
