//! Calcite that has grown over the masonry.

use std::f32::consts::PI;

use glam::{Vec3, Vec4, vec3, vec4};
use underhush_cave::{
    Material,
    generate::{Dressing, DressingKind},
};

use super::mason::{FOOTING, Mason, behind};
use crate::{
    Model,
    finish::shade,
    grain::{Dice, grain, ramp},
    loft::{fractions, loft},
    props::dressing,
};

const CALCITE: Vec4 = vec4(0.56, 0.52, 0.43, 0.3);
const OCHRE: Vec4 = vec4(0.36, 0.24, 0.13, 0.4);
const RIBS: usize = 15;

/// The rings of a canopy from the top down: the share of its height, its girth there, how far its
/// ribs stand out and hang down, and how much light reaches it.
type Profile = [[f32; 5]; 5];

const HANGING: Profile = [
    [1.0, 0.3, 0.0, 0.0, 0.45],
    [0.78, 0.62, 0.02, 0.0, 0.9],
    [0.62, 0.98, 0.05, 0.04, 1.15],
    [0.1, 0.85, 0.3, 0.26, 0.8],
    [0.3, 0.3, 0.0, 0.0, 0.2],
];
const GROUNDED: Profile = [
    [1.0, 0.2, 0.0, 0.0, 0.45],
    [0.7, 0.65, 0.12, 0.05, 0.8],
    [0.25, 0.8, 0.22, 0.08, 1.0],
    [0.06, 1.1, 0.12, 0.0, 1.1],
    [-0.03, 1.55, 0.1, 0.0, 0.8],
];

/// A cascade of canopies large and small, each hanging over the next, down to a spreading foot.
pub(super) fn flowstone(mason: &mut Mason) {
    mason.face_wall();
    let size = mason.size;
    for [left, right] in mason.spans([-size.x / 2.0, size.x / 2.0], 0.85, 0.25, 0) {
        let (x, half) = (left.midpoint(right), (right - left) / 2.0);
        // The flow is fed in the middle, and its flanks come out of joints lower down.
        let flank = (x.abs() - 1.2 * half).max(0.0) / size.x;
        let source = size.y * (1.0 - flank * mason.dice.between(0.5, 3.0)).max(0.4);
        let tiers = mason.spans([0.0, source], 0.7 + size.y * 0.09, 0.38, 0);
        for (number, [low, high]) in tiers.into_iter().enumerate() {
            let dice = &mut mason.dice;
            let share = (1.0 - 0.35 * low / size.y) * dice.between(0.65, 1.0);
            let foot = vec3(x + dice.spread(0.14), low, 0.0);
            let reach = vec3(
                half * 0.5 + (half * 0.5 + 0.25) * share,
                (high + 0.45).min(size.y + 0.4) - low,
                0.1 + size.z * share,
            );
            let lobe = canopy(
                dice,
                foot,
                reach,
                if number == 0 { GROUNDED } else { HANGING },
            );
            let footings = [0.25, 0.75].map(|up| behind(vec3(x, low + (high - low) * up, 0.0)));
            mason.lay(&footings, Vec4::ONE, lobe);
        }
    }
}

/// Half a fluted bell against the wall.
fn canopy(dice: &mut Dice, foot: Vec3, reach: Vec3, profile: Profile) -> Model {
    let ribs: [f32; RIBS] =
        std::array::from_fn(|i| [-dice.between(0.3, 1.0), dice.between(0.1, 1.0)][i % 2]);
    let ring = |[height, girth, relief, droop, _]: [f32; 5]| {
        let point = |(t, rib): (f32, f32)| {
            let (sin, cos) = (PI * t).sin_cos();
            let girth = girth * (1.0 + rib * relief * sin);
            let y = height * reach.y - droop * rib;
            foot + vec3(
                cos * reach.x * girth.min(1.1).sqrt(),
                y,
                sin * reach.z * girth - 0.02,
            )
        };
        fractions(RIBS).zip(ribs).map(point).collect()
    };
    let mut shell = loft(profile.map(ring));
    let lights = profile.iter().flat_map(|&[_, _, relief, _, light]| {
        ribs.map(|rib| light * (1.0 + 2.6 * relief * rib.min(0.2)))
    });
    for (colour, light) in shell.colors.iter_mut().zip(lights) {
        *colour = shade(Vec4::ONE, light).into();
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
    for number in 0..3 {
        let dice = &mut mason.dice;
        let share = if number == 0 {
            1.0
        } else {
            dice.between(0.2, 0.6)
        };
        let root = (dice.direction() * size * (1.1 - share) / 2.0).with_y(size.y - 0.03);
        let stalactite = dressing(&Dressing {
            kind: DressingKind::Stalactite,
            material: Material::Flowstone,
            root,
            normal: Vec3::NEG_Y,
            length: size.y * share,
            radius: 0.04 + 0.07 * size.y * share,
            variant: dice.between(0.0, 1e6) as u32,
        });
        mason.put(root.with_y(size.y + FOOTING), stalactite);
    }
}
