//! Recesses in walls: some bricked up in haste, and some shelved.

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::{
    arches::Ring,
    hewn::slab,
    mason::{Mason, behind},
    stone::{BRICK, DARK, GREY, PALE, SHADOW},
};
use crate::{
    Model,
    finish::iron,
    grain::Dice,
    lift::ironwork::{rivet, strap},
    loft::hoop,
};

/// Out from the wall to the back of a recess, which has to hide the skirting.
const BACK: f32 = 0.09;

pub(super) fn niche(mason: &mut Mason) {
    mason.face_wall();
    let size = mason.size;
    let (radius, spring) = (size.x / 2.0 - 0.24, size.y - size.x / 2.0);
    frame(mason, radius, spring, 0.24, size.z);
    brick_up(mason, radius + 0.1, spring);
}

/// A niche of two orders, whose bricks are barred with iron.
pub(super) fn reliquary(mason: &mut Mason) {
    mason.face_wall();
    let size = mason.size;
    let (radius, spring) = (size.x / 2.0 - 0.62, size.y - size.x / 2.0);
    frame(mason, radius, spring, 0.26, size.z * 0.65);
    frame(mason, radius + 0.26, spring, 0.36, size.z);
    brick_up(mason, radius + 0.1, spring);

    let seal = vec3(0.0, spring * 0.75, BACK + 0.05);
    let mut bars = Model::default();
    for (layer, toward) in [vec2(1.0, 0.0), vec2(1.0, 0.9), vec2(-1.0, 0.9)]
        .into_iter()
        .enumerate()
    {
        let (middle, reach) = (
            seal + Vec3::Z * 0.012 * layer as f32,
            (toward * (radius + 0.05)).extend(0.0),
        );
        bars.append(strap(middle - reach, middle + reach, Vec3::Z, 0.09));
        bars.extend(
            [-0.85, -0.55, 0.55, 0.85]
                .map(|along| rivet(middle + reach * along + Vec3::Z * 0.006, Vec3::Z)),
        );
    }
    let rings = [0.1, 0.22, 0.34].map(|radius| hoop(Vec2::splat(radius), 0.05, 16));
    bars.extend(rings.map(|ring| {
        ring.painted(iron(6.0))
            .placed(Quat::IDENTITY, seal + Vec3::Z * 0.04)
    }));
    mason.put(behind(seal), bars);
}

/// Jambs and a round head.
fn frame(mason: &mut Mason, radius: f32, spring: f32, thickness: f32, front: f32) {
    let stones = if front > 0.25 {
        [DARK, PALE]
    } else {
        [PALE, GREY]
    };
    for side in [-1.0, 1.0] {
        for (number, [low, high]) in mason
            .spans([0.0, spring], 0.55, 0.1, 0)
            .into_iter()
            .enumerate()
        {
            let (a, b) = (
                vec3(radius * side, low, -0.05),
                vec3((radius + thickness) * side, high, front),
            );
            mason.lay_on_wall(stones[(number + 1) % 2], a.min(b), a.max(b));
        }
    }
    let ring = Ring {
        spring,
        inner: Vec2::splat(radius),
        thickness,
        depth: [-0.05, front],
        stones,
    };
    ring.lay(mason, behind);
}

fn brick_up(mason: &mut Mason, radius: f32, spring: f32) {
    let reach = |y: f32| {
        (radius.powi(2) - (y - spring).max(0.0).powi(2))
            .max(0.01)
            .sqrt()
    };
    for (course, [low, high]) in mason
        .spans([0.0, spring + radius - 0.05], 0.18, 0.1, 0)
        .into_iter()
        .enumerate()
    {
        let half = reach(low.midpoint(high));
        for [left, right] in mason.spans([-half, half], 0.42, 0.2, course) {
            let z = BACK + mason.dice.between(0.0, 0.035);
            let face = [
                vec3(left, low, z),
                vec3(right, low, z),
                vec3(right, high, z),
                vec3(left, high, z),
            ];
            let brick = slab(face, Vec3::NEG_Z * 0.2, 0.014, &mut mason.dice);
            let stone = BRICK.lerp(GREY, mason.dice.between(0.0, 0.9).powi(3));
            mason.lay(&[behind(face[0].midpoint(face[2]))], stone, brick);
        }
    }
}

/// Stone shelves. `stock` makes a row of a given width, centred on its origin.
pub(super) fn ledges(mason: &mut Mason, stock: fn(&mut Dice, f32) -> Model) {
    const UPRIGHT: f32 = 0.14;
    const LEDGE: f32 = 0.09;
    mason.face_wall();
    let size = mason.size;
    let half = size.x / 2.0 - UPRIGHT;
    mason.lay_on_wall(
        GREY,
        vec3(-size.x / 2.0, 0.0, -0.05),
        vec3(size.x / 2.0, 0.55, size.z + 0.02),
    );
    for [low, high] in mason.spans([0.55, size.y], 0.44, 0.0, 0) {
        mason.lay_on_wall(
            SHADOW,
            vec3(-half - 0.05, low - 0.03, -0.05),
            vec3(half + 0.05, high - 0.03, 0.06),
        );
        mason.lay_on_wall(
            PALE,
            vec3(-size.x / 2.0, high - LEDGE, -0.05),
            vec3(size.x / 2.0, high, size.z + 0.02),
        );
        for left in [-size.x / 2.0, half] {
            mason.lay_on_wall(
                PALE,
                vec3(left, low, -0.05),
                vec3(left + UPRIGHT, high - LEDGE, size.z),
            );
        }
        let row =
            stock(&mut mason.dice, 2.0 * half).placed(Quat::IDENTITY, vec3(0.0, low, size.z * 0.6));
        mason.put(behind(Vec3::Y * (low - LEDGE / 2.0)), row);
    }
}
