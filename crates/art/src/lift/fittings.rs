//! What the cage carries: its lever, bell, lantern, rack and cable.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};

use super::{
    BELL, HALF, HEIGHT, LANTERN, LEVER, RACK,
    ironwork::{chain, rivet, strap},
};
use crate::{
    Model,
    finish::{brass, hemp, iron, shade, timber},
    grain::ramp,
    loft::{beam, circle, curve, fractions, hoop, lathe, loft, tube},
};

/// The winch lever, upright. Its origin is its pivot, and it turns about x.
pub fn lever() -> Model {
    let handle = [
        [0.012, 0.5],
        [0.021, 0.51],
        [0.016, 0.54],
        [0.023, 0.62],
        [0.021, 0.67],
        [0.012, 0.685],
    ];
    let catch = [
        vec4(0.0, 0.27, 0.03, 0.006),
        vec4(0.0, 0.47, 0.03, 0.006),
        vec4(0.0, 0.53, 0.045, 0.008),
        vec4(0.0, 0.64, 0.07, 0.007),
    ];
    let hub = lathe(
        &[[0.02, -0.035], [0.05, -0.025], [0.05, 0.025], [0.02, 0.035]],
        12,
    );
    let mut lever = Model::from_iter([
        beam(
            Vec3::NEG_Y * 0.1,
            Vec3::Y * 0.52,
            Vec3::X,
            vec2(0.042, 0.02),
            0.08,
        ),
        tube(&curve(&catch, 3), 6),
        hub.placed(Quat::from_rotation_z(FRAC_PI_2), Vec3::ZERO),
    ])
    .painted(iron(18.0));
    let red_lead =
        |p, normal| timber(Vec3::Y, 1.0)(p, normal).lerp(vec4(0.36, 0.035, 0.02, 0.4), 0.7);
    lever.append(lathe(&handle, 12).painted(red_lead));
    lever
}

/// The signal bell, with its clapper and lanyard. Its origin is where it hangs.
pub fn bell() -> Model {
    // Down the outside, round the lip and up the inside.
    let profile = [
        [0.012, -0.04],
        [0.05, -0.05],
        [0.068, -0.08],
        [0.073, -0.095],
        [0.071, -0.102],
        [0.078, -0.16],
        [0.094, -0.205],
        [0.101, -0.21],
        [0.103, -0.22],
        [0.124, -0.25],
        [0.122, -0.262],
        [0.106, -0.258],
        [0.07, -0.18],
        [0.05, -0.08],
    ];
    let body = lathe(&profile, 22).painted(|p, normal| {
        let inside = ramp(0.0, -0.04, normal.dot(p.with_y(0.0)));
        shade(brass(p, normal), 1.0 - 0.75 * inside)
    });
    let clapper = lathe(
        &[
            [0.006, -0.08],
            [0.007, -0.22],
            [0.022, -0.24],
            [0.022, -0.265],
            [0.006, -0.285],
        ],
        8,
    );
    let crown = hoop(Vec2::splat(0.024), 0.014, 8).placed(Quat::IDENTITY, Vec3::NEG_Y * 0.02);
    let knot = lathe(
        &[
            [0.008, -0.62],
            [0.022, -0.635],
            [0.022, -0.655],
            [0.009, -0.67],
            [0.017, -0.73],
        ],
        8,
    );
    Model::from_iter([
        body,
        Model::from_iter([clapper, crown]).painted(iron(25.0)),
        Model::from_iter([
            rope(0.36, 0.011, 0.09).placed(Quat::IDENTITY, Vec3::NEG_Y * 0.63),
            knot,
        ])
        .painted(hemp),
    ])
}

/// Wire rope that runs `length` metres up from the origin.
pub fn cable(length: f32) -> Model {
    let socket = lathe(
        &[[0.03, -0.03], [0.052, 0.0], [0.052, 0.05], [0.034, 0.22]],
        8,
    );
    Model::from_iter([rope(length, 0.028, 0.8), socket]).painted(iron(7.0))
}

/// Three strands up +y that turn once in each `lay`, dark in the grooves between them.
fn rope(length: f32, radius: f32, lay: f32) -> Model {
    const MOST_RINGS: usize = 400;
    let rings = (2 + (length / lay * 9.0) as usize).min(MOST_RINGS);
    let strands = |side: usize| if side.is_multiple_of(2) { 1.0 } else { 0.55 };
    let ring = |(i, t): (usize, f32)| {
        let twist = Vec2::from_angle(i as f32 * TAU / 9.0);
        let point = |(side, on): (usize, Vec2)| {
            let on = twist.rotate(on) * radius * strands(side);
            vec3(on.x, length * t, on.y)
        };
        circle(6).enumerate().map(point).collect()
    };
    loft(fractions(rings).enumerate().map(ring))
        .painted(|p, _| shade(Vec4::ONE, (p.with_y(0.0).length() / radius).powi(2)))
}

/// The fittings that are part of the cage.
pub(super) fn fixed() -> Model {
    let wall = BELL.with_x(-HALF - 0.04);
    let bracket = [
        wall - Vec3::Y * 0.3,
        wall + vec3(0.08, -0.08, 0.0),
        BELL,
        BELL + vec3(0.05, 0.05, 0.0),
    ];
    Model::from_iter([
        tube(&curve(&bracket.map(|p| p.extend(0.011)), 3), 5).painted(iron(12.0)),
        strap(wall.with_y(1.0), wall.with_y(HEIGHT), Vec3::X, 0.06),
        quadrant(),
        lantern().placed(Quat::IDENTITY, LANTERN),
        chain(
            LANTERN + Vec3::Y * 0.22,
            LANTERN.with_y(HEIGHT + 0.02),
            0.065,
        ),
        rack(),
    ])
}

/// The toothed arc that the lever latches in, on its stand.
fn quadrant() -> Model {
    let pivot = LEVER + Vec3::X * 0.025;
    let rim = |angle: f32, radius: f32| pivot + Quat::from_rotation_x(angle) * Vec3::Y * radius;
    let angles = || fractions(9).map(|t| 1.7 * t - 0.85);
    let section = |angle: f32| {
        let corner = |(radius, x): (f32, f32)| rim(angle, radius) + Vec3::X * x;
        [(0.22, -0.01), (0.265, -0.01), (0.265, 0.01), (0.22, 0.01)]
            .map(corner)
            .to_vec()
    };
    let mut stand = loft(angles().map(section)).faceted();
    stand.extend(angles().map(|angle| {
        beam(
            rim(angle, 0.25),
            rim(angle, 0.29),
            Vec3::X,
            vec2(0.024, 0.018),
            1.0,
        )
    }));
    stand.append(beam(
        pivot,
        pivot.with_x(HALF + 0.05),
        Vec3::Y,
        Vec2::splat(0.05),
        1.0,
    ));
    let mut stand = stand.painted(iron(14.0));
    for side in [-1.0, 1.0] {
        let foot = (pivot + vec3(0.012, 0.0, side * 0.22)).with_y(0.0);
        stand.append(strap(pivot, rim(side * 0.85, 0.26), Vec3::X, 0.04));
        stand.append(strap(foot, pivot + Vec3::X * 0.012, Vec3::X, 0.055));
    }
    stand
}

/// A brass font and hood joined by guard wires, round an empty middle.
fn lantern() -> Model {
    let font = lathe(
        &[
            [0.05, -0.16],
            [0.07, -0.15],
            [0.07, -0.11],
            [0.05, -0.095],
            [0.015, -0.085],
            [0.012, -0.06],
        ],
        10,
    );
    let hood = lathe(
        &[
            [0.06, 0.1],
            [0.105, 0.085],
            [0.1, 0.1],
            [0.04, 0.15],
            [0.036, 0.185],
            [0.048, 0.19],
            [0.01, 0.225],
        ],
        10,
    );
    let wire = |on: Vec2| {
        let knot = |(radius, y): (f32, f32)| vec4(on.x * radius, y, on.y * radius, 0.003);
        tube(
            &[(0.06, -0.11), (0.085, -0.05), (0.085, 0.04), (0.065, 0.11)].map(knot),
            3,
        )
    };
    circle(4)
        .map(wire)
        .chain([font, hood])
        .collect::<Model>()
        .painted(brass)
}

/// A shelf on brackets, with an iron ring to seat each stone.
fn rack() -> Model {
    let shelf = RACK[2] - Vec3::Y * 0.235;
    let mut rack = beam(
        shelf.with_x(-HALF),
        shelf.with_x(HALF),
        Vec3::Y,
        vec2(0.44, 0.05),
        0.25,
    )
    .painted(timber(Vec3::X, 1.1));
    for x in [-0.8, 0.8] {
        let front = vec3(x, shelf.y - 0.02, shelf.z - 0.18);
        rack.append(strap(front, vec3(x, 0.35, HALF + 0.04), Vec3::X, 0.045));
        rack.append(rivet(front + Vec3::Y * 0.045, Vec3::Y));
    }
    let seat = |centre: Vec3| {
        let ring = hoop(Vec2::splat(0.125), 0.035, 12);
        ring.placed(
            Quat::from_rotation_x(FRAC_PI_2),
            centre.with_y(shelf.y + 0.04),
        )
        .painted(brass)
    };
    rack.extend(RACK.map(seat));
    rack
}
