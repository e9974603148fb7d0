//! Laid rope: coiled on a piton, hanging in a shaft, and tied round a pair of wrists.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};

use super::stock::{gunmetal, mm, turned, whipping};
use crate::{
    Model,
    finish::{hemp, shade},
    grain::{grain, ramp},
    loft::{circle, fractions, hoop, loft},
};

const RADIUS: f32 = 0.013;
/// The length of rope between two rings of vertices.
const SPACING: f32 = 0.022;

/// Three strands twisted along `path`, which gives a place and a radius for each fraction of
/// `length`.
fn laid(length: f32, path: impl Fn(f32) -> Vec4) -> Model {
    let count = 2 + (length / SPACING) as usize;
    let mut frame = Quat::IDENTITY;
    let mut rope = loft(fractions(count).map(|t| {
        let (knot, step) = (path(t), 0.5 / count as f32);
        let along = (path(t + step) - path(t - step)).truncate().normalize();
        frame =
            Quat::from_rotation_arc(frame * Vec3::Z, along) * frame * Quat::from_rotation_z(0.8);
        frame = frame.normalize();
        let point = |(i, on): (usize, Vec2)| {
            knot.truncate() + frame * (on * knot.w * [1.15, 0.75][i % 2]).extend(0.0)
        };
        circle(6).enumerate().map(point).collect()
    }));
    // Every other vertex lies in a groove between two strands.
    for color in rope.colors.iter_mut().skip(1).step_by(2) {
        *color = [0.3, 0.3, 0.3, 1.0];
    }
    rope.painted(|p, normal| shade(hemp(p, normal), 1.5))
}

/// A piton with a coil of rope on its ring. The origin is where it enters the rock, its spike runs
/// toward -z, and the coil hangs 0.45 m down -y.
pub fn piton() -> Model {
    const TURNS: f32 = 6.0;
    let spike = turned(
        &[
            [1, -150],
            [7, -110],
            [10, 0],
            [11, 44],
            [19, 50],
            [20, 57],
            [13, 62],
        ],
        6,
    );
    let ring = hoop(Vec2::splat(0.034), 0.011, 14);
    let coil = |t: f32| {
        let (sin, cos) = (t * TURNS * TAU).sin_cos();
        let slack = ramp(1.0, -0.6, cos);
        let drop = 0.165 + 0.025 * (t * 2.3 * TAU).sin();
        let wide = (0.1 + 0.045 * grain(Vec3::X * t * 9.0)) * (0.3 + 0.7 * slack);
        let z = 0.04 + (t - 0.5) * (0.025 + 0.04 * slack);
        vec4(
            sin * wide,
            -0.05 - drop * (1.0 - cos) + 0.01 * (t * 14.0).sin(),
            z,
            0.8 * RADIUS,
        )
    };
    let mut piton = Model::from_iter([
        spike.faceted().pointed(Vec3::Z, Vec3::ZERO),
        ring.placed(Quat::from_rotation_y(0.5), mm(0, -20, 34)),
    ])
    .painted(gunmetal);
    piton.extend([
        laid(TURNS * 0.85, coil),
        whipping(-0.125, 6, vec2(0.05, 0.03)).placed(Quat::IDENTITY, mm(0, 0, 40)),
    ]);
    piton
}

/// A knotted rope that hangs down -y from the origin. `height` is held to between 0.5 and 100 m.
pub fn rope(height: f32) -> Model {
    const KNOTS_APART: f32 = 0.7;
    let height = if height > 0.5 { height.min(100.0) } else { 0.5 };
    laid(height, |t| {
        let down = t * height;
        let from_knot =
            (height - down + KNOTS_APART / 2.0 - 0.1).rem_euclid(KNOTS_APART) - KNOTS_APART / 2.0;
        let knot = ramp(0.055, 0.015, from_knot.abs());
        let kink = vec3(
            grain(Vec3::X * down * 1.3),
            0.0,
            grain(Vec3::Z * down * 1.3),
        ) * 0.012
            * ramp(0.0, 0.4, down);
        (kink - Vec3::Y * down).extend(RADIUS * (1.0 + 1.1 * knot))
    })
}

/// The cord round the wrists of a [`Bound`](crate::crew::Pose::Bound) miner. The origin is between
/// the wrists, and the hands point toward -z.
pub fn bonds() -> Model {
    const TURNS: f32 = 4.0;
    laid(1.6, |t| {
        let on = Vec2::from_angle(t * TURNS * TAU + 1.2);
        let pinched = 0.04 + 0.016 * on.x.abs();
        let loose_end = 0.12 * ramp(0.93, 1.05, t);
        vec4(
            on.x * 0.084,
            on.y * pinched + loose_end,
            0.05 * t - 0.015 + 0.006 * on.x,
            0.009,
        )
    })
    .painted(|_, _| vec4(1.5, 1.6, 1.7, 1.0))
}
