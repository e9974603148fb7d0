//! Masonry that stands in a room. Each covers the whole of its box, which is rock to the game.

use glam::{Affine3A, Quat, Vec3, Vec4, vec3, vec4};

use super::{
    carvings::{EAR, MASK},
    hewn::{block, corners},
    mason::{FOOTING, Mason},
    stone::{DARK, GREY, PALE, SHADOW},
};
use crate::{Model, loft::loft};

pub(super) const COURSE: f32 = 0.5;
/// What faces stand out by, so that their bevels stay outside the rock.
pub(super) const PROUD: f32 = 0.015;
const WATER: Vec4 = vec4(0.004, 0.009, 0.01, 0.04);

/// The nearest point to `point` that is well inside the box.
pub(super) fn core(mason: &Mason, point: Vec3) -> Vec3 {
    let (half, inset) = (mason.size / 2.0, 1.5 * FOOTING);
    point
        .min(half.with_y(mason.size.y) - inset)
        .max(inset - half.with_y(0.0))
}

/// One layer of blocks across the whole box, standing out from it by `proud`.
fn course(mason: &mut Mason, stone: Vec4, [low, high]: [f32; 2], proud: f32, number: usize) {
    let half = mason.size / 2.0 + proud;
    for (row, [near, far]) in mason
        .spans([-half.z, half.z], 1.2, 0.1, 0)
        .into_iter()
        .enumerate()
    {
        for [left, right] in mason.spans([-half.x, half.x], 1.2, 0.15, number + row) {
            let (min, max) = (vec3(left, low, near), vec3(right, high, far));
            mason.lay_box(core(mason, min.midpoint(max)), stone, min, max);
        }
    }
}

/// Courses from the floor up to a coping of this thickness, which overhangs them.
fn coped(mason: &mut Mason, [stone, coping]: [Vec4; 2], base: f32, thickness: f32) {
    let top = mason.size.y;
    for (number, heights) in mason
        .spans([base, top - thickness], COURSE, 0.0, 0)
        .into_iter()
        .enumerate()
    {
        course(mason, stone, heights, PROUD, number);
    }
    course(mason, coping, [top - thickness, top + 0.008], 0.09, 1);
}

pub(super) fn plinth(mason: &mut Mason) {
    course(mason, GREY, [0.0, 0.22], 0.09, 0);
    coped(mason, [DARK, PALE], 0.22, 0.18);
}

pub(super) fn deck(mason: &mut Mason) {
    coped(mason, [PALE, GREY], -PROUD, 0.3);
}

pub(super) fn partition(mason: &mut Mason) {
    course(mason, GREY, [0.0, COURSE], 0.06, 1);
    coped(mason, [PALE.lerp(GREY, 0.5), GREY], COURSE, 0.35);
}

pub(super) fn tomb(mason: &mut Mason) {
    let (size, half) = (mason.size, mason.size / 2.0);
    course(mason, GREY, [0.0, 0.2], 0.1, 0);
    course(mason, DARK, [0.2, size.y - 0.15], PROUD, 0);
    course(
        mason,
        if mason.is_broken { SHADOW } else { PALE },
        [size.y - 0.15, size.y],
        0.0,
        0,
    );
    for side in [-1.0, 1.0] {
        for [near, far] in mason.spans([-half.z - 0.07, half.z + 0.07], 1.2, 0.0, 0) {
            let (x, z) = (side * half.x, near.midpoint(far));
            let footing = core(mason, vec3(x, 0.0, z));
            mason.lay_box(
                footing,
                PALE,
                vec3(x - 0.08, size.y - 0.17, near),
                vec3(x + 0.08, size.y + 0.02, far),
            );
            for post in [near + 0.09, far - 0.09] {
                mason.lay_box(
                    footing,
                    PALE,
                    vec3(x - 0.06, 0.2, post - 0.1),
                    vec3(x + 0.06, size.y - 0.17, post + 0.1),
                );
            }
        }
        lid(mason, side);
    }
}

/// One end of a tomb's lid. The middle is left bare for what was offered there.
fn lid(mason: &mut Mason, end: f32) {
    let size = mason.size;
    let half = vec3(size.x / 2.0 + 0.03, 0.07, size.z / 4.0 - 0.08);
    let askew = if mason.is_broken {
        mason.dice.between(0.2, 0.45)
    } else {
        0.0
    };
    let at = vec3(
        askew * end * 0.4,
        size.y + half.y,
        end * (size.z / 2.0 + 0.05 - half.z),
    );
    let (turn, footing) = (Quat::from_rotation_y(askew), core(mason, at));
    let slab = block(corners(-half, half), 0.04, &mut mason.dice);
    mason.lay(&[footing], PALE, slab.placed(turn, at));

    let lying = turn
        * Quat::from_rotation_y(std::f32::consts::PI)
        * Quat::from_rotation_arc(Vec3::Z, Vec3::Y);
    let scale = vec3(0.55, 0.75, 0.16) * half.z * 2.0;
    let effigy = Model::clone(if end > 0.0 { &MASK } else { &EAR });
    let chin = at + Vec3::Y * (half.y - 0.01) - lying * Vec3::Y * scale.y / 2.0;
    let pose = Affine3A::from_scale_rotation_translation(scale, lying, chin);
    mason.lay(&[footing], PALE, effigy.transformed(pose));
}

pub(super) fn basin(mason: &mut Mason) {
    const RIM: f32 = 0.3;
    let (top, half) = (mason.size.y, mason.size / 2.0);
    course(mason, DARK, [0.0, 0.3], 0.07, 0);
    course(mason, GREY, [0.3, top - 0.012], PROUD, 1);
    for (across, along) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
        let (width, length) = (half.dot(across), half.dot(along));
        let reach = if across == Vec3::X {
            length + 0.08
        } else {
            length + 0.08 - RIM
        };
        for side in [-1.0, 1.0] {
            for [from, to] in mason.spans([-reach, reach], 1.1, 0.15, 0) {
                let a =
                    across * side * (width + 0.08 - RIM) + along * from + Vec3::Y * (top - 0.14);
                let b = across * side * (width + 0.08) + along * to + Vec3::Y * (top + 0.09);
                mason.lay_box(core(mason, a.midpoint(b)), PALE, a.min(b), a.max(b));
            }
        }
    }
    for [left, right] in mason.spans([0.1 - half.x, half.x - 0.1], 1.0, 0.0, 0) {
        for [near, far] in mason.spans([0.1 - half.z, half.z - 0.1], 1.0, 0.0, 0) {
            let ring = |y| {
                vec![
                    vec3(left, y, near),
                    vec3(right, y, near),
                    vec3(right, y, far),
                    vec3(left, y, far),
                ]
            };
            let water = loft([top - 0.05, top + 0.012].map(ring))
                .faceted()
                .painted(|_, _| WATER);
            mason.put(
                core(mason, vec3(left + right, 2.0 * top, near + far) / 2.0),
                water,
            );
        }
    }
}
