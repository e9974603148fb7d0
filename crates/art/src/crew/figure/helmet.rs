//! The helmet, its lamp, and the goggles under it.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3, vec2, vec3, vec4};

use crate::{
    Model,
    crew::skeleton::{EYE, LAMP},
    finish::{BRIGHT_STEEL, RUBBER, brass, iron, leather, shade},
    grain::{mottle, ramp},
    loft::{beam, circle, curve, lathe, loft, tube},
};

/// The middle of the band where the crown meets the brim, and its reach across and fore and aft.
const BAND: Vec3 = vec3(0.0, 1.7, 0.002);
const OVAL: Vec2 = vec2(0.094, 0.114);

/// A ribbed crown, and a brim that is drawn out to a peak in front.
pub(crate) fn shell() -> Model {
    // The share of the oval, the share of the brim, and the height.
    let profile = [
        [0.75, 0.0, 0.0],
        [1.0, 0.0, -0.004],
        [1.0, 0.95, -0.016],
        [1.0, 1.04, -0.012],
        [1.0, 0.92, -0.008],
        [1.0, 0.15, 0.002],
        [1.01, 0.0, 0.009],
        [1.0, 0.0, 0.024],
        [0.95, 0.0, 0.047],
        [0.85, 0.0, 0.069],
        [0.68, 0.0, 0.087],
        [0.44, 0.0, 0.099],
        [0.18, 0.0, 0.104],
    ];
    let ring = |[size, brim, y]: [f32; 3]| {
        let point = |on: Vec2| {
            let width = 0.024 + 0.032 * ramp(-0.4, -1.0, on.y) + 0.012 * ramp(0.3, 1.0, on.y);
            let level = on * (OVAL * size + brim * width);
            BAND + vec3(level.x, y - 0.012 * brim * on.y.max(0.0), level.y)
        };
        circle(28).map(point).collect()
    };
    let rib = |toward: Vec2| {
        let knot = |sign: f32, &[size, _, y]: &[f32; 3]| {
            let level = toward * OVAL * size * sign;
            (BAND + vec3(level.x, y - 0.002, level.y)).extend(0.008)
        };
        let up = profile[6..].iter().map(|at| knot(1.0, at));
        let down = profile[6..].iter().rev().map(|at| knot(-1.0, at));
        tube(&up.chain(down).collect::<Vec<_>>(), 6)
    };
    Model::from_iter([loft(profile.map(ring)), rib(Vec2::Y)]).painted(|p, normal| {
        let chipped = ramp(0.15, 0.5, mottle(p * 34.0) + 0.25 * ramp(1.71, 1.69, p.y));
        let paint = vec4(0.9, 0.9, 0.9, 0.42).lerp(vec4(0.3, 0.28, 0.26, 0.85), 0.8 * chipped);
        shade(paint, 1.0 - 0.7 * ramp(-0.2, -0.8, normal.y))
    })
}

pub(super) fn fittings() -> Model {
    Model::from_iter([lamp(), goggles()])
}

/// Turns what was lathed about +y to face ahead.
fn facing(model: Model, turned_out: f32, at: Vec3) -> Model {
    model.placed(
        Quat::from_rotation_y(-turned_out) * Quat::from_rotation_x(-FRAC_PI_2),
        at,
    )
}

pub(crate) fn lamp() -> Model {
    let case = [
        [0.016, -0.056],
        [0.027, -0.046],
        [0.034, -0.018],
        [0.04, -0.014],
        [0.04, 0.0],
        [0.034, 0.001],
        [0.033, -0.006],
    ];
    let glass = [[0.034, -0.007], [0.033, -0.002], [0.018, 0.003]];
    let lamp = Model::from_iter([
        lathe(&case, 14).painted(brass),
        lathe(&glass, 14).painted(|_, _| vec4(1.0, 0.95, 0.8, 0.15)),
    ]);
    let bracket = beam(
        vec3(0.0, 1.7, -0.117),
        vec3(0.0, 1.765, -0.1),
        Vec3::Z,
        vec2(0.04, 0.012),
        1.0,
    );
    let lead = [
        vec4(0.015, 1.76, -0.11, 0.005),
        vec4(0.028, 1.794, -0.05, 0.005),
        vec4(0.028, 1.8, 0.03, 0.005),
        vec4(0.024, 1.765, 0.098, 0.005),
        vec4(0.02, 1.71, 0.12, 0.005),
    ];
    Model::from_iter([
        facing(lamp, 0.0, LAMP + Vec3::Z * 0.018),
        bracket.painted(iron(40.0)),
        tube(&curve(&lead, 2), 5).painted(|_, _| RUBBER),
    ])
}

fn goggles() -> Model {
    let cup = [[0.029, -0.016], [0.027, 0.004], [0.024, 0.012]];
    let rim = [
        [0.0245, 0.008],
        [0.0255, 0.016],
        [0.021, 0.017],
        [0.02, 0.012],
    ];
    let glass = [[0.021, 0.011], [0.02, 0.014], [0.01, 0.016]];
    let eyepiece = Model::from_iter([
        lathe(&cup, 12).painted(leather),
        lathe(&rim, 12).painted(|_, _| BRIGHT_STEEL),
        lathe(&glass, 12).painted(|_, _| vec4(0.02, 0.035, 0.035, 0.12)),
    ]);
    let strap = [[0.0, -0.01], [0.004, -0.009], [0.004, 0.009], [0.0, 0.01]].map(|[out, y]| {
        let point = |on: Vec2| {
            vec3(
                on.x * (0.076 + out),
                EYE.y + 0.008 + y + 0.006 * on.y,
                0.004 + on.y * (0.095 + out),
            )
        };
        circle(18).map(point).collect()
    });
    let mut goggles = facing(eyepiece, 0.22, EYE + vec3(0.033, 0.001, -0.003)).paired();
    goggles.append(loft(strap).painted(leather));
    goggles
}
