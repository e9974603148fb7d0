//! The treasures of a people who prized silence.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, vec3, vec4};

use super::{
    carvings::{EAR, MASK},
    fittings::BELL,
};
use crate::{
    Model,
    grain::{mottle, ramp},
    loft::{circle, curve, fractions, hoop, lathe, tube},
};

const GARNET: Vec4 = vec4(0.5, 0.02, 0.03, 0.08);
const LAPIS: Vec4 = vec4(0.03, 0.12, 0.55, 0.12);
const JADE: Vec4 = vec4(0.1, 0.42, 0.24, 0.15);

/// About 25 cm tall, standing on its origin. Variants run through five kinds in three stones.
pub fn relic(variant: u32) -> Model {
    let stone = [GARNET, LAPIS, JADE][(variant / 5 % 3) as usize];
    match variant % 5 {
        0 => mounted(&EAR, vec3(0.125, 0.19, 0.04), stone),
        1 => mounted(&MASK, vec3(0.17, 0.19, 0.08), stone),
        2 => hand_bell(stone),
        3 => flask(stone),
        _ => ear_trumpet(stone),
    }
}

fn gold(p: Vec3, _: Vec3) -> Vec4 {
    vec4(0.85, 0.56, 0.13, 0.2).lerp(
        vec4(0.42, 0.24, 0.05, 0.4),
        ramp(0.0, 0.6, mottle(p * 45.0)),
    )
}

/// Gems set round the y axis.
fn studs(count: usize, radius: f32, y: f32, stone: Vec4) -> impl Iterator<Item = Model> {
    circle(count).map(move |on| {
        let out = vec3(on.x, 0.0, on.y);
        let gem = lathe(&[[0.011, -0.004], [0.011, 0.003], [0.005, 0.009]], 6).faceted();
        gem.painted(|_, _| stone)
            .pointed(out, out * radius + Vec3::Y * y)
    })
}

fn stand(stone: Vec4) -> Model {
    let profile = [
        [0.058, 0.0],
        [0.06, 0.004],
        [0.056, 0.028],
        [0.02, 0.036],
        [0.01, 0.05],
        [0.018, 0.06],
        [0.008, 0.08],
    ];
    let mut stand = lathe(&profile, 14).painted(gold);
    stand.extend(studs(7, 0.057, 0.016, stone));
    stand
}

fn mounted(carving: &Model, size: Vec3, stone: Vec4) -> Model {
    let pose =
        Affine3A::from_translation(vec3(0.0, 0.065, -size.z / 2.0)) * Affine3A::from_scale(size);
    let mut relic = stand(stone);
    relic.append(carving.clone().transformed(pose).painted(gold));
    relic
}

fn hand_bell(stone: Vec4) -> Model {
    let handle = [
        [0.008, 0.14],
        [0.016, 0.155],
        [0.008, 0.17],
        [0.013, 0.21],
        [0.007, 0.225],
    ];
    let profile: Vec<_> = BELL
        .iter()
        .map(|point| point.map(|part| part * 0.16))
        .chain(handle)
        .collect();
    let mut bell = lathe(&profile, 18).painted(gold);
    bell.extend(studs(8, 0.048, 0.07, stone));
    bell.append(
        lathe(&[[0.006, 0.222], [0.019, 0.24], [0.003, 0.262]], 6)
            .faceted()
            .painted(|_, _| stone),
    );
    bell
}

/// A held breath, under a seal.
fn flask(stone: Vec4) -> Model {
    let body = [
        [0.02, 0.05],
        [0.056, 0.08],
        [0.07, 0.12],
        [0.054, 0.16],
        [0.018, 0.185],
        [0.016, 0.22],
    ];
    let mut flask = lathe(&body, 16).painted(|_, _| stone);
    let mut mounts = lathe(
        &[[0.02, 0.205], [0.03, 0.225], [0.02, 0.245], [0.004, 0.26]],
        10,
    );
    mounts.append(
        hoop(Vec2::splat(0.071), 0.012, 16)
            .placed(Quat::from_rotation_arc(Vec3::Z, Vec3::Y), Vec3::Y * 0.12),
    );
    for on in circle(6) {
        mounts.append(tube(
            &curve(
                &body.map(|[radius, y]| vec4(on.x * radius, y, on.y * radius, 0.004)),
                2,
            ),
            4,
        ));
    }
    flask.extend([mounts.painted(gold), stand(stone)]);
    flask
}

/// Coiled like the inside of an ear, and plugged with a gem.
fn ear_trumpet(stone: Vec4) -> Model {
    let knot = |t: f32| {
        let on = Vec2::from_angle(t * 12.6 - 0.1) * (0.008 + 0.062 * t * t);
        vec4(on.x, 0.135 + on.y, 0.025 * (1.0 - t), 0.006 + 0.016 * t * t)
    };
    let mut path: Vec<_> = fractions(36).map(knot).collect();
    path.extend([vec4(0.068, 0.19, 0.0, 0.03), vec4(0.066, 0.22, 0.0, 0.048)]);
    let plug = lathe(&[[0.036, 0.215], [0.036, 0.228], [0.016, 0.246]], 8)
        .faceted()
        .painted(|_, _| stone);
    [
        tube(&path, 10).painted(gold),
        plug.placed(Quat::IDENTITY, Vec3::X * 0.066),
        stand(stone),
    ]
    .into_iter()
    .collect()
}
