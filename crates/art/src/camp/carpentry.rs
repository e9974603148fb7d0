//! The stock that the camp is built from: sawn timber, poles, cord, cloth and crates.

use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3};

use crate::{
    Model,
    finish::{DUST, hemp, shade, timber},
    grain::{grain, mottle, ramp},
    loft::{beam, fractions, loft, tube},
};

/// Sawn wood. `size` is its width, and its thickness along `face`.
pub(super) fn plank(from: Vec3, to: Vec3, face: Vec3, size: Vec2) -> Model {
    let tone = 1.15 + 0.6 * grain(from * 7.0 + to * 3.0);
    beam(from, to, face, size, 0.45).painted(timber(to - from, tone))
}

/// A trunk or a branch, a little crooked, and thinner toward `to`.
pub(super) fn pole(from: Vec3, to: Vec3, radius: f32) -> Model {
    let knot = |t: f32| {
        let on = from.lerp(to, t);
        let crook = Vec3::from([0.0, 5.0, 9.0].map(|lane| grain(on * 1.7 + lane)));
        (on + crook * radius * 0.5).extend(radius * (1.0 - 0.2 * t + 0.12 * grain(on * 9.0)))
    };
    let path: Vec<_> = fractions(6 + (from.distance(to) * 4.0) as usize)
        .map(knot)
        .collect();
    tube(&path, 8).painted(timber(to - from, 1.0))
}

/// A taut line.
pub(super) fn cord(from: Vec3, to: Vec3) -> Model {
    tube(&[from, to].map(|end| end.extend(0.007)), 4).painted(hemp)
}

/// Cloth through `point` of two fractions, of which it takes `steps`. `out` is its outer side.
pub(super) fn cloth(steps: [usize; 2], out: Vec3, point: impl Fn(f32, f32) -> Vec3) -> Model {
    const THICKNESS: f32 = 0.008;
    let sheet = loft(fractions(steps[0]).map(|u| {
        let outer = fractions(steps[1]).map(|v| point(u, v));
        let inner = fractions(steps[1])
            .rev()
            .map(|v| point(u, v) - out * THICKNESS);
        outer.chain(inner).collect()
    }));
    sheet.creased()
}

/// Canvas of a `colour` that has stood out in all weathers.
pub(super) fn weathered(colour: Vec4, p: Vec3) -> Vec4 {
    let mildew = ramp(0.0, 0.7, mottle(p * vec3(3.0, 1.2, 3.0)));
    let splashed = ramp(0.45, 0.0, p.y + 0.2 * grain(p * 4.0));
    shade(
        colour.lerp(DUST, 0.5 * splashed),
        1.0 - 0.45 * mildew - 0.4 * splashed,
    )
}

/// A boarded box of `side` metres, standing at `at` and turned by `yaw`.
pub(super) fn packing_case(side: f32, at: Vec3, yaw: f32) -> Model {
    const BOARDS: usize = 4;
    let (half, width) = (side / 2.0, side / BOARDS as f32);
    let board = vec2(width - 0.008, 0.02);
    let middles = || (0..BOARDS).map(|i| (i as f32 + 0.5) * width);
    let wall = |y: f32| plank(vec3(-half, y, half), vec3(half, y, half), Vec3::Z, board);
    let batten = |from: Vec2, to: Vec2| {
        plank(
            from.extend(half + 0.02),
            to.extend(half + 0.02),
            Vec3::Z,
            vec2(0.07, 0.022),
        )
    };
    let edge = half - 0.03;
    let mut face: Model = middles().map(wall).collect();
    face.extend([-edge, edge].map(|x| batten(vec2(x, 0.0), vec2(x, side))));
    face.append(batten(
        vec2(0.04 - edge, 0.04),
        vec2(edge - 0.04, side - 0.04),
    ));
    let turn = |i: u8| Quat::from_rotation_y(f32::from(i) * std::f32::consts::FRAC_PI_2);
    let lid = |z: f32| {
        plank(
            vec3(-half, side, z - half),
            vec3(half, side, z - half),
            Vec3::Y,
            board,
        )
    };
    let faces = (0..4).map(|i| face.clone().placed(turn(i), Vec3::ZERO));
    let case: Model = faces.chain(middles().map(lid)).collect();
    case.placed(Quat::from_rotation_y(yaw), at)
}
