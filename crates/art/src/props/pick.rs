//! The miner's pick: a forged head, wedged on a worn ash haft.

use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};

use super::stock::whipping;
use crate::{
    Model,
    finish::{BRIGHT_STEEL, DUST, iron, shade, timber},
    grain::{grain, mottle, ramp},
    loft::{beam, bevelled, circle, curve, loft},
};

/// The height of the head's middle above the grip.
const HEAD: f32 = 0.42;
/// Up the haft: the height, and half the thickness from side to side and from front to back.
const HAFT: [Vec4; 8] = [
    vec4(-0.15, 0.012, 0.015, 0.0),
    vec4(-0.138, 0.019, 0.025, 0.0),
    vec4(-0.09, 0.016, 0.02, 0.0),
    vec4(0.03, 0.015, 0.018, 0.0),
    vec4(0.18, 0.0135, 0.018, 0.0),
    vec4(0.32, 0.015, 0.022, 0.0),
    vec4(0.41, 0.016, 0.025, 0.0),
    vec4(HEAD + 0.042, 0.016, 0.026, 0.0),
];

/// The pick. The origin is at the grip, the haft runs along +y and the point is toward -z.
pub fn pick() -> Model {
    let wedge = beam(
        Vec3::Y * HEAD,
        Vec3::Y * (HEAD + 0.048),
        Vec3::X,
        vec2(0.036, 0.006),
        1.0,
    );
    Model::from_iter([
        haft(),
        head(),
        eye(),
        wedge.painted(iron(60.0)),
        whipping(0.305, 9, vec2(0.016, 0.023)),
        whipping(-0.095, 5, vec2(0.0165, 0.0205)),
    ])
}

fn haft() -> Model {
    let ring = |station: Vec4| {
        let point = |on: Vec2| {
            let p = vec3(on.x * station.y, station.x, on.y * station.z);
            p + vec3(on.x, 0.0, on.y) * 0.0007 * grain(p * vec3(170.0, 14.0, 170.0))
        };
        circle(22).map(point).collect()
    };
    let wood = timber(Vec3::Y, 0.85);
    loft(curve(&HAFT, 4).into_iter().map(ring)).painted(|p, normal| {
        let handled = ramp(0.2, 0.03, p.y.abs());
        let worn = wood(p * 1.6, normal).lerp(vec4(0.07, 0.04, 0.022, 0.35), 0.6 * handled);
        shade(
            worn,
            1.0 - 0.6 * ramp(0.33, 0.39, p.y) * ramp(HEAD + 0.04, HEAD, p.y),
        )
    })
}

/// One bar, drawn out to a square point in front and spread to a chisel behind.
fn head() -> Model {
    // Along z: the drop below the eye, and half the width and height.
    let stations = [
        vec4(-0.29, -0.075, 0.0012, 0.0012),
        vec4(-0.25, -0.053, 0.0065, 0.007),
        vec4(-0.16, -0.019, 0.0105, 0.013),
        vec4(-0.07, -0.002, 0.014, 0.019),
        vec4(0.0, 0.0, 0.017, 0.025),
        vec4(0.06, -0.002, 0.015, 0.017),
        vec4(0.12, -0.013, 0.019, 0.01),
        vec4(0.185, -0.036, 0.026, 0.0014),
    ];
    let ring = |station: Vec4| {
        let half = vec2(station.z, station.w);
        let corners: Vec<_> = bevelled(half, half.min_element() * 0.3).collect();
        let outline = (0..corners.len()).flat_map(|i| {
            let next = corners[(i + 1) % corners.len()];
            [0.12, 0.88].map(|t| corners[i].lerp(next, t))
        });
        let point = |on: Vec2| {
            let hammered = 1.0 + 0.06 * grain(on.extend(station.x) * 70.0);
            (on * hammered + Vec2::Y * (HEAD + station.y)).extend(station.x)
        };
        outline.map(point).collect()
    };
    loft(curve(&stations, 5).into_iter().map(ring)).painted(forged)
}

/// The socket that the haft passes through.
fn eye() -> Model {
    let profile = [
        [-0.05, 0.7],
        [-0.05, 0.88],
        [-0.044, 0.94],
        [-0.03, 0.9],
        [-0.012, 1.0],
        [0.012, 1.04],
        [0.028, 0.98],
        [0.032, 0.9],
        [0.032, 0.7],
    ];
    let ring = |[y, size]: [f32; 2]| {
        let point = |on: Vec2| {
            let p = vec3(on.x * 0.0235 * size, HEAD + y, on.y * 0.037 * size);
            p + vec3(on.x, 0.0, on.y) * 0.0008 * grain(p * 80.0)
        };
        circle(20).map(point).collect()
    };
    loft(profile.map(ring)).painted(forged)
}

/// Black from the forge, ground bright at the ends and edges, and dusty from the rock.
fn forged(p: Vec3, normal: Vec3) -> Vec4 {
    let scuffs = mottle(p * 60.0);
    let ground =
        ramp(-0.17, -0.25, p.z + 0.03 * scuffs).max(ramp(0.13, 0.175, p.z + 0.02 * scuffs));
    let edge = ramp(0.25, 0.5, (normal.x * normal.y).abs() + 0.3 * scuffs);
    iron(35.0)(p, normal)
        .lerp(vec4(0.03, 0.032, 0.038, 0.42), 0.7)
        .lerp(BRIGHT_STEEL, ground.max(0.55 * edge))
        .lerp(DUST, 0.5 * ramp(0.2, 0.6, mottle(p * 25.0 + 3.0)))
}
