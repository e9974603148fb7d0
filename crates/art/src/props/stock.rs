//! Small parts that tools share: turned pieces, wire, screws, dials and whippings.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};

use crate::{
    Model,
    finish::{BRIGHT_STEEL, DUST, brass, hemp, iron, shade},
    grain::{grain, mottle, ramp},
    loft::{beam, circle, curve, fractions, lathe, tube},
};

const MILLIMETRE: f32 = 0.001;
pub(super) const RED_LEAD: Vec4 = vec4(0.26, 0.035, 0.02, 0.6);
const INK: Vec4 = vec4(0.012, 0.011, 0.01, 0.7);

/// A piece turned about the y axis, from pairs of radius and height in millimetres.
/// Long runs get rings close to their ends, which keep the corners crisp, and more to hold paint.
pub(super) fn turned(profile: &[[i16; 2]], sides: usize) -> Model {
    let corners: Vec<_> = profile
        .iter()
        .map(|&[r, y]| vec2(r.into(), y.into()))
        .collect();
    let mut rings = vec![corners[0]];
    for &[from, to] in corners.array_windows() {
        let length = from.distance(to);
        if length > 12.0 {
            let stations = fractions(2 + (length / 18.0) as usize);
            rings.extend(stations.map(|t| from.move_towards(to, 1.5 + t * (length - 3.0))));
        }
        rings.push(to);
    }
    let rings: Vec<_> = rings
        .iter()
        .map(|&ring| (ring * MILLIMETRE).into())
        .collect();
    lathe(&rings, sides)
}

/// A place given in millimetres.
pub(super) fn mm(x: i16, y: i16, z: i16) -> Vec3 {
    vec3(x.into(), y.into(), z.into()) * MILLIMETRE
}

/// Round wire, bent smoothly through places given in millimetres.
pub(super) fn wire(through: &[[i16; 3]], radius: f32) -> Model {
    let knots: Vec<_> = through
        .iter()
        .map(|&[x, y, z]| mm(x, y, z).extend(radius))
        .collect();
    tube(&curve(&knots, 4), 6)
}

/// Blued steel, worn bright in patches and rusty in others.
pub(super) fn gunmetal(p: Vec3, normal: Vec3) -> Vec4 {
    iron(45.0)(p, normal)
        .lerp(vec4(0.035, 0.038, 0.045, 0.38), 0.65)
        .lerp(BRIGHT_STEEL, 0.4 * ramp(0.15, 0.55, mottle(p * 55.0 + 2.0)))
}

/// A last coat for a whole tool: years of soot and thumbs, which dull it in blotches.
pub(super) fn grime(p: Vec3, normal: Vec3) -> Vec4 {
    let dirt = ramp(-0.5, 0.45, mottle(p * 48.0 + 7.0) - 0.15 * normal.y);
    vec4(0.72, 0.72, 0.75, 1.0).lerp(vec4(0.24, 0.24, 0.27, 1.35), dirt)
}

/// Waxed paper of a `colour`, scuffed and damp.
pub(super) fn paper(colour: Vec4) -> impl Fn(Vec3, Vec3) -> Vec4 {
    move |p, _| {
        let scuffed = 0.45 * ramp(0.2, 0.6, mottle(p * 70.0));
        shade(colour.lerp(DUST, scuffed), 0.85 + 0.6 * mottle(p * 25.0))
    }
}

/// A slotted screw head.
pub(super) fn screw(at: Vec3, face: Vec3) -> Model {
    let slot = beam(
        mm(-3, 2, -2),
        mm(3, 2, 2),
        Vec3::Y,
        vec2(0.0012, 0.001),
        1.0,
    );
    let head = turned(&[[5, -1], [5, 1], [3, 2]], 8).painted(|_, _| shade(BRIGHT_STEEL, 0.6));
    Model::from_iter([head, slot.painted(|_, _| INK)]).pointed(face, at)
}

/// A gauge of `radius` that stands on the origin and faces +y.
pub(super) fn dial(radius: f32) -> Model {
    let case = [
        [0.8, 0.0],
        [0.95, 0.08],
        [0.95, 0.4],
        [1.0, 0.44],
        [1.0, 0.6],
        [0.9, 0.66],
        [0.85, 0.6],
        [0.84, 0.45],
    ];
    let card = [[0.85, 0.4], [0.85, 0.5], [0.7, 0.5], [0.35, 0.5]];
    let disc = |profile: &[[f32; 2]]| {
        lathe(
            &profile
                .iter()
                .map(|at| at.map(|v| v * radius))
                .collect::<Vec<_>>(),
            18,
        )
    };
    let mark = |way: Vec2, from: f32, to: f32, height: f32, paint: Vec4| {
        let [from, to] = [from, to].map(|out| vec3(way.x * out, height, way.y * out) * radius);
        tube(&[from.extend(0.05 * radius), to.extend(0.03 * radius)], 4).painted(|_, _| paint)
    };
    let foxed = |p: Vec3, _| shade(vec4(0.5, 0.45, 0.33, 0.3), 0.9 + 0.5 * grain(p * 90.0));
    let mut dial = Model::from_iter([
        disc(&case).painted(brass),
        disc(&card).painted(foxed),
        mark(Vec2::from_angle(2.2), -0.2, 0.7, 0.58, RED_LEAD),
    ]);
    dial.extend(circle(12).map(|way| mark(way, 0.76, 0.58, 0.5, INK)));
    dial
}

/// `part`, and copies of it spaced evenly round the y axis.
pub(super) fn radial(part: &Model, count: usize) -> Model {
    let turn = |i: usize| Quat::from_rotation_y(TAU * i as f32 / count as f32);
    (0..count)
        .map(|i| part.clone().placed(turn(i), Vec3::ZERO))
        .collect()
}

/// Wire of `radius`, wound `turns` times round an oval on the y axis, upward from `y`.
pub(super) fn helix(y: f32, turns: usize, half: Vec2, pitch: f32, radius: f32) -> Model {
    let knot = |t: f32| {
        let turn = t * turns as f32;
        let on = Vec2::from_angle(turn * TAU) * half;
        vec4(
            on.x,
            y + turn * pitch + 0.001 * grain(Vec3::X * turn * 2.0),
            on.y,
            radius,
        )
    };
    tube(&fractions(turns * 10).map(knot).collect::<Vec<_>>(), 5)
}

/// A tight [`helix`] of cord.
pub(super) fn whipping(y: f32, turns: usize, half: Vec2) -> Model {
    const CORD: f32 = 0.0029;
    helix(y, turns, half, 2.0 * CORD, CORD)
        .painted(|p, normal| shade(hemp(p, normal), 1.0 - 0.7 * normal.y.abs()))
}
