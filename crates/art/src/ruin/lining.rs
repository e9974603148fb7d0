//! Walls, floors and roofs, laid stone by stone.

use glam::{Affine3A, Quat, Vec3, Vec4, vec2, vec3};
use underhush_ruins::{Bond, Paving, Roofing};

use super::{
    face::Face,
    growth::cushion,
    mason::{Mason, below},
    stone::{self, DARK, EARTH, GREY},
};
use crate::{finish::shade, props::chip};

pub(super) fn wall(mason: &mut Mason, bond: Bond) {
    let (proud, bevel, usual, wander) = match bond {
        Bond::Ashlar => (0.028, 0.02, vec2(1.15, 0.5), vec2(0.22, 0.0)),
        Bond::Banded => (0.024, 0.018, vec2(1.35, 0.7), vec2(0.12, 0.0)),
        Bond::Coursed => (0.055, 0.034, vec2(0.88, 0.48), vec2(0.32, 0.24)),
    };
    Face::wall(mason, [0.008, proud], bevel).courses(stone::of_bond(bond)[0], usual, wander);
}

pub(super) fn skirting(mason: &mut Mason, bond: Bond) {
    Face::wall(mason, [0.055, 0.07], 0.04).string_course(shade(stone::of_bond(bond)[1], 0.8));
}

pub(super) fn cornice(mason: &mut Mason, bond: Bond) {
    Face::wall(mason, [0.06, 0.075], 0.03).string_course(stone::of_bond(bond)[1]);
}

pub(super) fn floor(mason: &mut Mason, paving: Paving) {
    const PROUD: [f32; 2] = [0.003, 0.012];
    match paving {
        Paving::Flags => {
            Face::level(mason, Vec3::Y, PROUD).courses(GREY, vec2(1.25, 0.92), vec2(0.28, 0.18))
        }
        Paving::Chequer => Face::level(mason, Vec3::Y, PROUD).chequer(),
        Paving::Dirt => dirt(mason),
    }
}

/// Drifts of earth and loose stones, over the rock's own grit.
fn dirt(mason: &mut Mason) {
    let half = mason.size / 2.0;
    mason.move_origin(Vec3::Y * mason.size.y);
    for [left, right] in mason.spans([-half.x, half.x], 0.65, 0.2, 0) {
        for [near, far] in mason.spans([-half.z, half.z], 0.65, 0.2, 0) {
            let (dice, at) = (&mut mason.dice, vec3(left + right, 0.0, near + far) / 2.0);
            let drift = cushion(dice, vec3(0.68, 0.02, 0.68)).placed(Quat::IDENTITY, at);
            let (size, stray) = (dice.size(0.03, 0.1), dice.direction().with_y(0.1) * 0.25);
            let turn = Quat::from_rotation_y(dice.angle());
            let pebble = chip(dice.between(0.0, 1e6) as u32).transformed(
                Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, at + stray),
            );
            mason.lay(&[below(at)], EARTH, drift);
            mason.lay(&[below(at)], Vec4::splat(0.6), pebble);
        }
    }
}

pub(super) fn roof(mason: &mut Mason, roofing: Roofing) {
    let mut face = Face::level(mason, Vec3::NEG_Y, [0.006, 0.04]);
    let stone = if roofing == Roofing::Coffers {
        GREY.lerp(DARK, 0.6)
    } else {
        GREY
    };
    face.courses(stone, vec2(1.55, 1.3), vec2(0.2, 0.1));
    if roofing != Roofing::Slabs {
        face.joists(0, 0.24);
    }
    if roofing == Roofing::Coffers {
        face.joists(1, 0.19);
    }
}
