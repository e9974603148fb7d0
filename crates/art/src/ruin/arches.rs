//! Rings of wedge-shaped stones: over aisles and doorways, and round a shaft.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use underhush_ruins::{Bond, OPENING};

use super::{
    mason::{FOOTING, Mason, behind, below},
    stone::{self, DARK, GREY, PALE},
};

/// How far a doorway's frame goes into the wall, stopping short of its door.
const REVEAL: f32 = 0.24;
/// From the middle of a doorway to its jambs, which stand a little proud of the rock.
const JAMB: f32 = OPENING.x / 2.0 - 0.035;
/// A doorway's arch starts on top of its plinth.
const PLINTH: f32 = 0.5;

/// Half an ellipse of stones, about the z axis.
pub(super) struct Ring {
    /// The height of its ends.
    pub spring: f32,
    /// The half-width and rise of its underside.
    pub inner: Vec2,
    pub thickness: f32,
    /// Its back and front.
    pub depth: [f32; 2],
    /// These take turns.
    pub stones: [Vec4; 2],
}

impl Ring {
    /// `footing` is given the middle of each stone.
    pub fn lay(&self, mason: &mut Mason, footing: impl Fn(Vec3) -> Vec3) {
        let length = (self.inner.element_sum() + self.thickness) * PI / 2.0;
        let count = (length / (self.thickness + 0.18)) as usize | 1;
        for number in 0..count {
            let key = if number == count / 2 { 0.05 } else { 0.0 };
            let proud = key + mason.dice.between(0.0, 0.015);
            let corners = std::array::from_fn(|corner| {
                let turn = PI * (1.0 - (number + (corner & 1)) as f32 / count as f32);
                let radii = self.inner + [-key, self.thickness + key][corner >> 1 & 1];
                let z = [self.depth[0] - key, self.depth[1] + proud][corner >> 2];
                (Vec2::from_angle(turn) * radii + Vec2::Y * self.spring).extend(z)
            });
            mason.lay_block(
                footing(corners.iter().sum::<Vec3>() / 8.0),
                self.stones[number % 2],
                corners,
            );
        }
    }
}

pub(super) fn span(mason: &mut Mason) {
    let (size, half) = (mason.size, mason.size / 2.0);
    let thickness = (0.16 + size.y * 0.14).min(0.45);
    let outer = vec2(half.x - 0.08 + thickness, size.y);
    let roof = |point: Vec3| {
        vec3(
            point.x.clamp(FOOTING - half.x, half.x - FOOTING),
            size.y + FOOTING,
            0.0,
        )
    };
    let ring = Ring {
        spring: 0.0,
        inner: outer - thickness,
        thickness,
        depth: [-half.z, half.z],
        stones: [PALE, PALE.lerp(GREY, 0.8)],
    };
    ring.lay(mason, roof);

    // The spandrels are courses whose inner ends are cut to the ring.
    let (end, face) = (half.x + 0.15, half.z - 0.06);
    for heights in mason.spans([0.0, size.y], 0.42, 0.0, 0) {
        let inner =
            heights.map(|y| (outer.x - 0.06) * (1.0 - (y / outer.y).powi(2)).max(0.0).sqrt());
        let inner = inner.map(|x| x.min(end - 0.1));
        for side in [-1.0, 1.0] {
            for (number, [from, to]) in mason
                .spans([inner[0], end], 1.0, 0.15, 0)
                .into_iter()
                .enumerate()
            {
                let corners = std::array::from_fn(|corner| {
                    let (is_outer, is_top) = ((corner & 1 == 1) == (side > 0.0), corner >> 1 & 1);
                    let x = if is_outer {
                        to
                    } else if number == 0 {
                        inner[is_top]
                    } else {
                        from
                    };
                    vec3(x * side, heights[is_top], [-face, face][corner >> 2])
                });
                mason.lay_block(roof(Vec3::X * from * side), GREY, corners);
            }
        }
    }
}

pub(super) fn oculus(mason: &mut Mason) {
    const STONES: usize = 24;
    let size = mason.size;
    let radii = [size.x / 2.0 - 0.9, size.x / 2.0];
    let point = |number: f32, radius: f32| {
        let on = Vec2::from_angle(-TAU * number / STONES as f32) * radius;
        vec3(on.x, 0.0, on.y)
    };
    for number in 0..STONES {
        let corners = std::array::from_fn(|corner| {
            let at = point((number + 1 - (corner >> 2)) as f32, radii[corner & 1]);
            at.with_y([(number % 2) as f32 * 0.07, size.y + 0.1][corner >> 1 & 1])
        });
        let footing = point(number as f32 + 0.5, radii[1]).with_y(size.y + FOOTING);
        mason.lay_block(footing, [PALE, DARK][number % 2], corners);
    }
}

pub(super) fn door_arch(mason: &mut Mason, bond: Bond) {
    mason.face_wall();
    let size = mason.size;
    let [stone, trim] = stone::of_bond(bond);
    let (soffit, spring) = (OPENING.y - PLINTH - 0.03, OPENING.y - PLINTH - 0.45);
    // The opening has no rock in it, so a stone rests on the wall beside it or over it.
    let footing = |point: Vec3| match point.y < spring {
        true => behind(point.with_x((OPENING.x / 2.0 + FOOTING).copysign(point.x))),
        false => behind(point.with_y(OPENING.y - PLINTH + FOOTING)),
    };
    let lay = |mason: &mut Mason, stone, a: Vec3, b: Vec3| {
        mason.lay_box(footing(a.midpoint(b)), stone, a.min(b), a.max(b));
    };
    for side in [-1.0, 1.0] {
        for (number, [low, high]) in mason
            .spans([0.0, spring - 0.15], 0.46, 0.1, 0)
            .into_iter()
            .enumerate()
        {
            let outer = size.x / 2.0 - [0.0, 0.1][number % 2];
            lay(
                mason,
                [stone, trim][number % 2],
                vec3(JAMB * side, low, -REVEAL),
                vec3(outer * side, high, size.z - 0.02),
            );
        }
        let impost = vec3((size.x / 2.0 + 0.04) * side, spring, size.z + 0.03);
        lay(
            mason,
            trim,
            vec3((JAMB - 0.04) * side, spring - 0.15, -REVEAL),
            impost,
        );
        if bond == Bond::Coursed {
            for (step, [low, high]) in mason
                .spans([spring, soffit], 0.21, 0.0, 0)
                .into_iter()
                .enumerate()
            {
                let inner = JAMB - 0.13 * (step + 1) as f32;
                lay(
                    mason,
                    stone,
                    vec3(inner * side, low, -REVEAL),
                    vec3(size.x / 2.0 * side, high, size.z),
                );
            }
        }
    }
    if bond == Bond::Coursed {
        let lintel = vec3(size.x / 2.0 + 0.06, size.y - 0.04, size.z + 0.04);
        lay(mason, trim, vec3(-lintel.x, soffit, -REVEAL), lintel);
    } else {
        let ring = Ring {
            spring,
            inner: vec2(JAMB, soffit - spring),
            thickness: 0.4,
            depth: [-REVEAL, size.z - 0.02],
            stones: [trim, stone],
        };
        ring.lay(mason, footing);
    }
}

pub(super) fn door_plinth(mason: &mut Mason, bond: Bond) {
    mason.face_wall();
    let (size, [_, trim]) = (mason.size, stone::of_bond(bond));
    for side in [-1.0, 1.0] {
        let (a, b) = (
            vec3((JAMB - 0.03) * side, 0.0, -REVEAL),
            size * vec3(side / 2.0, 1.0, 1.0),
        );
        mason.lay_box(
            behind(Vec3::X * (OPENING.x / 2.0 + FOOTING) * side),
            trim,
            a.min(b),
            a.max(b),
        );
        let (a, b) = (
            vec3(0.0, -0.2, -REVEAL - 0.05),
            vec3(JAMB * side, 0.024, size.z),
        );
        mason.lay_box(
            below(vec3(b.x / 2.0, 0.0, -FOOTING)),
            trim,
            a.min(b),
            a.max(b),
        );
    }
}
