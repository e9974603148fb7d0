//! Calcite that has grown over the masonry.

use std::f32::consts::PI;

use glam::{Vec3, Vec4, vec3, vec4};
use underhush_cave::generate::{Dressing, DressingKind};

use super::mason::{FOOTING, Mason, behind};
use crate::{
    Model,
    finish::shade,
    grain::{Dice, grain, ramp},
    loft::{fractions, loft},
    props::dressing,
};

const CALCITE: Vec4 = vec4(0.5, 0.44, 0.33, 0.25);
const OCHRE: Vec4 = vec4(0.3, 0.17, 0.08, 0.35);
const RIBS: usize = 13;

/// A cascade of canopies, each hanging over the next, which widens on its way down to the floor.
pub(super) fn flowstone(mason: &mut Mason) {
    mason.face_wall();
    let size = mason.size;
    let tiers = mason.spans([0.0, size.y], 0.5 + size.y * 0.06, 0.25, 0);
    for (number, [low, high]) in tiers.into_iter().enumerate() {
        let share = 1.0 - 0.55 * low / size.y + mason.dice.spread(0.12);
        let half = size.x / 2.0 * share.min(1.0);
        for [left, right] in mason.spans([-half, half], 0.75, 0.25, 0) {
            let dice = &mut mason.dice;
            let slip = if number == 0 { 0.0 } else { dice.spread(0.25) };
            let foot = vec3(left.midpoint(right), low + slip, 0.0);
            let top = (high + 0.75).min(size.y + 0.3);
            let reach = vec3(
                (right - left) * 0.68,
                top - foot.y,
                0.1 + size.z * share * dice.between(0.6, 1.0),
            );
            let lobe = canopy(dice, foot, reach, number == 0);
            mason.put(behind(foot.with_y(low.midpoint(high))), lobe);
        }
    }
}

/// Half a fluted bell against the wall. It ends in a fringe of points, or spreads over the floor.
fn canopy(dice: &mut Dice, foot: Vec3, reach: Vec3, is_grounded: bool) -> Model {
    // The share of its height, its girth there, and how far its ribs stand out and hang down.
    let profile = match is_grounded {
        true => [
            [1.0, 0.3, 0.0, 0.0],
            [0.6, 0.62, 0.1, 0.1],
            [0.25, 0.8, 0.14, 0.05],
            [0.06, 1.1, 0.1, 0.0],
            [-0.03, 1.5, 0.08, 0.0],
        ],
        false => [
            [1.0, 0.25, 0.0, 0.0],
            [0.62, 0.62, 0.04, 0.05],
            [0.36, 0.98, 0.08, 0.06],
            [0.12, 0.96, 0.16, 0.36],
            [0.25, 0.45, 0.0, 0.0],
        ],
    };
    let ribs: [f32; RIBS] =
        std::array::from_fn(|i| [-dice.between(0.3, 1.0), dice.between(0.2, 1.0)][i % 2]);
    let ring = |[height, girth, relief, droop]: [f32; 4]| {
        let point = |(t, rib): (f32, f32)| {
            let (sin, cos) = (PI * t).sin_cos();
            let girth = girth * (1.0 + rib * relief);
            let y = height * reach.y - droop * rib;
            foot + vec3(
                cos * reach.x * girth.min(1.15).sqrt(),
                y,
                sin * reach.z * girth - 0.02,
            )
        };
        fractions(RIBS).zip(ribs).map(point).collect()
    };
    let mut shell = loft(profile.map(ring));
    for (index, colour) in shell.colors.iter_mut().enumerate() {
        let is_underside = !is_grounded && index >= 4 * RIBS;
        *colour = shade(
            Vec4::ONE,
            if is_underside {
                0.3
            } else {
                0.8 + 0.2 * ribs[index % RIBS]
            },
        )
        .into();
    }
    let stain = dice.between(0.2, 0.9);
    shell.painted(|p, _| {
        CALCITE.lerp(
            OCHRE,
            stain * ramp(-0.3, 0.5, grain(p * vec3(6.0, 0.6, 6.0))),
        )
    })
}

pub(super) fn dripstone(mason: &mut Mason) {
    let size = mason.size;
    for number in 0..5 {
        let dice = &mut mason.dice;
        let share = if number == 0 {
            1.0
        } else {
            dice.between(0.2, 0.6)
        };
        let root = (dice.direction() * size * (1.1 - share) / 2.0).with_y(size.y - 0.03);
        let stalactite = dressing(&Dressing {
            kind: DressingKind::Stalactite,
            root,
            normal: Vec3::NEG_Y,
            length: size.y * share,
            radius: 0.04 + 0.07 * size.y * share,
            variant: dice.between(0.0, 1e6) as u32,
        });
        mason.put(root.with_y(size.y + FOOTING), stalactite);
    }
}
