//! What is strapped on: belt, battery, pack, rope and blanket.

use std::{
    convert::identity,
    f32::consts::{FRAC_PI_2, TAU},
};

use glam::{Quat, Vec2, Vec3, vec2, vec3, vec4};

use super::{
    clothes::{BELT, Part, soiled},
    mould,
};
use crate::{
    Model,
    crew::skeleton::BLANKET_AT,
    finish::{RUBBER, brass, hemp, iron, leather, shade},
    grain::{grain, ramp},
    loft::{beam, circle, curve, fractions, lathe, loft, tube},
    sculpt::{
        Feature::{self, *},
        Sculpt,
    },
};

#[rustfmt::skip]
const PACK: &[Feature] = &[
    Block(10, [0, 1255, 185], [132, 160, 68], 50),
    Egg(30, [0, 1190, 200], [130, 90, 76]),
    // The lid, and a pocket on each side.
    Block(4, [0, 1380, 192], [138, 48, 76], 36),
    Block(5, [140, 1200, 190], [26, 66, 44], 20),
];

/// A leather band `width` wide through points, each with the way that the band faces there.
fn strap(path: impl Iterator<Item = (Vec3, Vec3)>, width: f32) -> Model {
    let path: Vec<_> = path.collect();
    let ring = |(i, &(at, out)): (usize, &(Vec3, Vec3))| {
        let along = path[(i + 1).min(path.len() - 1)].0 - path[i.saturating_sub(1)].0;
        let across = along.cross(out).normalize() * width / 2.0;
        let corners = [(1.1, -0.008), (0.9, 0.007), (-0.9, 0.007), (-1.1, -0.008)];
        corners
            .map(|(side, height)| at + across * side + out * height)
            .to_vec()
    };
    loft(path.iter().enumerate().map(ring))
        .painted(|p, normal| leather(p, normal).lerp(vec4(0.13, 0.06, 0.025, 0.5), 0.55))
}

/// The point of a form that lies toward `out` from `inside`, and that direction.
fn upon<P: Copy>(form: &Sculpt<P>, inside: Vec3, out: Vec3) -> (Vec3, Vec3) {
    (form.land_along(inside + out * 0.2, -out), out)
}

fn buckle((at, out): (Vec3, Vec3), size: Vec2) -> Model {
    let half = Vec3::Y * size.y / 2.0;
    let at = at + out * 0.007;
    beam(at - half, at + half, out, vec2(size.x, 0.01), 1.0).painted(brass)
}

/// Everything that lies on the coat and bends with it.
pub(super) fn harness(coat: &Sculpt<Part>) -> Model {
    let round = |t: f32| {
        upon(
            coat,
            Vec3::Y * BELT,
            Quat::from_rotation_y(t * TAU) * Vec3::Z,
        )
    };
    // Up the breast, and over the shoulder to the pack.
    let over = |t: f32| {
        let turn = ((t - 0.4) / 0.6).max(0.0) * 2.5;
        let inside = vec3(
            0.085 + 0.035 * ramp(0.0, 0.6, t),
            BELT + 0.32 * (t / 0.4).min(1.0),
            0.01,
        );
        upon(coat, inside, Quat::from_rotation_x(turn) * Vec3::NEG_Z)
    };
    let button = |y: f32| {
        let (at, out) = upon(coat, Vec3::Y * y, Vec3::NEG_Z);
        let button = lathe(&[[0.01, -0.003], [0.01, 0.003], [0.006, 0.005]], 7).painted(brass);
        button.placed(Quat::from_rotation_arc(Vec3::Y, out), at)
    };
    let (hip, out) = round(0.72);
    let hip = hip + out * 0.028;
    let battery = beam(
        hip - Vec3::Y * 0.1,
        hip + Vec3::Y * 0.03,
        out,
        vec2(0.1, 0.045),
        0.05,
    );
    let lead = [
        hip,
        hip + vec3(0.0, 0.08, 0.03),
        vec3(-0.15, 1.12, 0.12),
        vec3(-0.1, 1.2, 0.14),
    ];

    let mut harness = Model::from_iter([
        strap(fractions(18).map(over), 0.038),
        buckle(over(0.27), vec2(0.044, 0.024)),
    ])
    .paired();
    harness.extend([
        strap(fractions(29).map(round), 0.052),
        buckle(round(0.5), vec2(0.06, 0.056)),
        battery.painted(iron(25.0)),
        tube(&curve(&lead.map(|p| p.extend(0.005)), 2), 5).painted(|_, _| RUBBER),
    ]);
    harness.extend([0.87, 0.96, 1.12, 1.21, 1.3].map(button));
    harness
}

/// A canvas pack, with a coil of rope hung on it.
pub(super) fn pack() -> Model {
    fn sag(p: Vec3) -> f32 {
        grain(p * vec3(18.0, 9.0, 18.0))
    }
    let mut pack = Sculpt::new((), |p| 0.006 * sag(p));
    pack.grow((), identity, PACK);
    let mould = mould([-0.21, 1.05, 0.07], [0.21, 1.47, 0.32], 0.008, 900);
    let mut model = pack.cast(mould).painted(|p, normal| {
        soiled(
            vec4(0.1, 0.09, 0.05, 0.95),
            p,
            ramp(0.2, 1.0, normal.y.abs()),
            0.5 * sag(p),
        )
    });
    let down = |t: f32| {
        let out = Quat::from_rotation_x(-1.7 * (1.0 - t / 0.4).max(0.0)) * Vec3::Z;
        upon(&pack, vec3(0.07, 1.37 - 0.4 * (t - 0.4).max(0.0), 0.2), out)
    };
    model.extend([strap(fractions(11).map(down), 0.026).paired(), rope()]);
    model
}

fn rope() -> Model {
    const TURNS: usize = 5;
    let knot = |t: f32| {
        let on = Vec2::from_angle(t * TURNS as f32 * TAU + FRAC_PI_2);
        let loose = ramp(1.0, -0.5, on.y);
        let wander = 0.02 * loose * grain(Vec3::X * t * 11.0);
        let size = vec2(0.075, 0.105) + 0.016 * (t * 2.0 * TAU).sin() + wander;
        vec4(
            on.x * size.x,
            1.25 + on.y * size.y,
            0.277 + 0.03 * t,
            0.0095,
        )
    };
    let coil = tube(&fractions(TURNS * 14).map(knot).collect::<Vec<_>>(), 5);
    let tie = lathe(
        &[[0.02, -0.02], [0.032, -0.015], [0.032, 0.015], [0.02, 0.02]],
        8,
    );
    Model::from_iter([
        coil.painted(|p, normal| shade(hemp(p, normal), 1.0 + 0.5 * normal.z)),
        tie.placed(Quat::from_rotation_z(FRAC_PI_2), vec3(0.0, 1.355, 0.288))
            .painted(leather),
    ])
}

/// Rolled, tied in two places, and hung under the pack.
pub(super) fn blanket() -> Model {
    let tied = |x: f32| ramp(0.025, 0.008, (x.abs() - 0.1).abs());
    let half = [
        (0.03, 0.06),
        (0.075, 0.06),
        (0.092, 0.051),
        (0.108, 0.051),
        (0.125, 0.06),
        (0.185, 0.062),
        (0.195, 0.05),
        (0.183, 0.04),
        (0.198, 0.028),
        (0.186, 0.014),
    ];
    let stations = half
        .iter()
        .rev()
        .map(|&(x, radius)| (-x, radius))
        .chain(half);
    let ring = |(x, radius): (f32, f32)| {
        let point = |on: Vec2| {
            let p = vec3(x, on.x * radius, on.y * radius);
            BLANKET_AT + p + p.with_x(0.0) * 0.1 * grain(p * vec3(12.0, 35.0, 35.0))
        };
        circle(10).map(point).collect()
    };
    loft(stations.map(ring)).painted(|p, _| {
        shade(
            vec4(0.55, 0.55, 0.55, 1.0),
            (1.0 - 0.92 * tied(p.x)) * (1.0 + 0.4 * grain(p * 30.0)),
        )
    })
}
