//! Dripstones, rubble, crystals and stumps, in as few triangles as will carry their shape.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, vec3, vec4};
use underhush_cave::{
    Material,
    generate::{Dressing, DressingKind},
};

use super::shard::{prism, shard};
use crate::{
    Model,
    finish::shade,
    grain::{Dice, grain, ramp},
    loft::{circle, fractions, lathe, loft, tube},
};

const LIMESTONE: Vec4 = vec4(0.3, 0.27, 0.22, 0.8);
const CALCITE: Vec4 = vec4(0.5, 0.44, 0.33, 0.25);
const OCHRE: Vec4 = vec4(0.3, 0.17, 0.08, 0.35);

/// One piece of dressing, in world space: at most 500 triangles, by its size.
pub fn dressing(piece: &Dressing) -> Model {
    let dice = &mut Dice::new(piece.variant);
    let on_surface = Quat::from_rotation_arc(Vec3::Y, piece.normal.normalize_or(Vec3::Y));
    let (model, turn) = match piece.kind {
        DressingKind::Stalactite => (dripstone(piece, dice, Vec3::NEG_Y), Quat::IDENTITY),
        DressingKind::Stalagmite => (dripstone(piece, dice, Vec3::Y), Quat::IDENTITY),
        DressingKind::Rubble => (rubble(piece, dice), on_surface),
        DressingKind::Crystals => (crystals(piece, dice), on_surface),
        DressingKind::Stumps => (stumps(piece, dice), Quat::IDENTITY),
        DressingKind::LavaDrip => (lava_drip(piece, dice), Quat::IDENTITY),
    };
    model.placed(turn, piece.root)
}

/// Grows plumb from a flared root that lies along the rock. One that hangs is fluted and sharp;
/// one that stands is a cone of lopsided tiers, like a guttered candle.
fn dripstone(piece: &Dressing, dice: &mut Dice, growth: Vec3) -> Model {
    let Dressing {
        length,
        radius,
        normal,
        ..
    } = *piece;
    let hangs = growth.y < 0.0;
    let (sides, rings) = match (length, hangs) {
        (..0.35, true) => (5, 4),
        (..0.8, true) => (6, 8),
        (_, true) => (9, 12),
        (..0.7, false) => (9, 11),
        (_, false) => (12, 18),
    };
    let seed = dice.direction() * 40.0;
    let flutes: Vec<_> = (0..sides)
        .map(|side| dice.between(0.0, 0.3) * if side % 2 == 0 { 1.0 } else { -1.0 })
        .collect();
    let slope = (-normal.with_y(0.0) / normal.dot(growth).max(0.5)).clamp_length_max(1.5);
    // The fraction of the length, and the width there as a share of the radius.
    let station = |(i, t): (usize, f32)| {
        let tier = dice.between(0.0, 0.16) * if i % 2 == 0 { -0.5 } else { 1.0 };
        let t = t + dice.spread(1.2) * t * (1.0 - t) / rings as f32;
        if hangs {
            let t = t.powf(1.25);
            (
                t,
                (0.03 + 0.8 * (1.0 - t).powf(1.25)) * (1.0 + tier) + 0.55 * (-t * 14.0).exp(),
            )
        } else {
            let blunt = (1.1 - t.powi(40)).sqrt();
            (
                t,
                (0.16 + 0.85 * (1.0 - t).powf(1.15)) * blunt * (1.0 + tier)
                    + 0.7 * (-t * 9.0).exp(),
            )
        }
    };
    let buried = [(-0.06 - radius * 0.8, 1.6), (-0.05 - radius * 0.6, 2.0)]
        .map(|(depth, width)| (depth / length, width));
    let stations = buried
        .into_iter()
        .chain(fractions(rings).enumerate().map(station));
    let ring = |(t, width): (f32, f32)| {
        let wander =
            vec3(grain(seed + t * 3.5), 0.0, grain(t * 3.5 - seed)) * radius * 0.3 * (1.0 - t);
        let point = |(on, flute): (Vec2, &f32)| {
            let outward = vec3(on.x, 0.0, on.y);
            let knob = grain(seed + outward * 1.6 + Vec3::Y * t * rings as f32 * 0.5);
            let offset = outward
                * radius
                * width
                * (1.0 + flute * (1.0 - t.max(0.0)) + 0.3 * knob * ramp(-0.05, 0.1, t));
            let rise = length * t + offset.dot(slope) * ramp(0.6, 0.0, t);
            wander + offset + growth * rise
        };
        circle(sides).zip(&flutes).map(point).collect()
    };
    let shell = loft(stations.map(ring));
    let stain = dice.between(0.1, 0.8);
    shell.painted(|p, normal| {
        let t = p.dot(growth) / length;
        let streak = ramp(
            -0.4,
            0.5,
            grain(seed + p * vec3(1.5 / radius, 2.0, 1.5 / radius)),
        );
        let stone = LIMESTONE.lerp(CALCITE.lerp(OCHRE, stain * streak), ramp(-0.05, 0.35, t));
        let band = 0.85 + 0.3 * grain(seed + Vec3::Y * t * 11.0);
        shade(
            stone,
            band * (0.75 + 0.25 * ramp(-0.25, 0.15, normal.dot(growth))),
        )
    })
}

/// A fang that draws out into a crooked string of beads, rusty at the root and glassy below.
fn lava_drip(piece: &Dressing, dice: &mut Dice) -> Model {
    const RUST: Vec4 = vec4(0.13, 0.06, 0.045, 0.6);
    const GLASS: Vec4 = vec4(0.07, 0.07, 0.085, 0.15);
    let Dressing { length, radius, .. } = *piece;
    let (sides, beads) = if length < 0.5 { (5, 2) } else { (7, 5) };
    let seed = dice.direction() * 40.0;
    let (fang, last) = (dice.between(0.3, 0.6), 2 * beads + 3);
    let knot = |i: usize| {
        let t = i as f32 / last as f32;
        let thread = match (i == last, i % 2) {
            (true, _) => 0.08,
            (false, 0) => dice.between(0.22, 0.3) + 0.15 * t.powi(4),
            (false, _) => dice.between(0.12, 0.17),
        };
        let width = thread + 1.3 * (1.0 - t / fang).max(0.0).powi(2);
        let crook = vec3(grain(seed + t * 3.0), 0.0, grain(t * 3.0 - seed)) * 0.07 * t;
        ((crook - Vec3::Y * t) * length).extend(width * radius)
    };
    let buried = vec4(0.0, 0.05 + 1.5 * radius, 0.0, 2.0 * radius);
    let path: Vec<_> = [buried].into_iter().chain((0..=last).map(knot)).collect();
    tube(&path, sides).painted(|p, _| {
        let glaze = RUST.lerp(GLASS, ramp(-0.1, fang, -p.y / length));
        shade(glaze, 1.0 + 0.4 * grain(seed + p * 9.0))
    })
}

/// One upright column, and lower ones packed against its six sides.
fn stumps(piece: &Dressing, dice: &mut Dice) -> Model {
    let (girth, turn) = (0.37 * piece.radius, Quat::from_rotation_y(dice.angle()));
    let apart = Vec2::from_angle(std::f32::consts::FRAC_PI_6) * 1.8 * girth;
    let places = circle(6).map(|on| on.rotate(apart));
    let stump = |(i, place): (usize, Vec2)| {
        let height = piece.length * if i == 0 { 1.0 } else { dice.between(0.2, 0.85) };
        let profile = [
            [girth, -1.5 * piece.radius],
            [girth, height - 0.03],
            [girth - 0.03, height],
        ];
        let tone = dice.between(0.6, 1.0);
        lathe(&profile, 6)
            .faceted()
            .painted(|p, _| {
                shade(
                    broken(piece.material),
                    tone * (0.6 + 0.4 * ramp(0.0, height, p.y)),
                )
            })
            .placed(turn, turn * vec3(place.x, 0.0, place.y))
    };
    [Vec2::ZERO]
        .into_iter()
        .chain(places)
        .enumerate()
        .map(stump)
        .collect()
}

/// The colour of a broken piece, before it is lightened.
fn broken(material: Material) -> Vec4 {
    let against_limestone =
        Vec3::from(material.albedo()) / Vec3::from(Material::Limestone.albedo());
    LIMESTONE * against_limestone.extend(1.0)
}

/// One block, and the smaller pieces that broke off it.
fn rubble(piece: &Dressing, dice: &mut Dice) -> Model {
    let count = (2.0 + piece.radius * 9.0).min(8.0) as usize;
    let lump = |i: usize| {
        let (share, out) = match i {
            0 => (0.85, 0.0),
            _ => (dice.between(0.18, 0.45), dice.between(0.8, 1.3)),
        };
        let size = vec3(
            piece.radius,
            piece.length.clamp(0.7 * piece.radius, 1.5 * piece.radius),
            piece.radius,
        ) * share;
        let place =
            Quat::from_rotation_y(dice.angle()) * vec3(piece.radius * out, size.y * 0.34, 0.0);
        let lie = Quat::from_rotation_y(dice.angle()) * Quat::from_rotation_x(dice.spread(0.5));
        let tone = dice.between(1.05, 1.7);
        shard(dice, if i == 0 { 6 } else { 5 })
            .transformed(Affine3A::from_scale_rotation_translation(size, lie, place))
            .painted(|p, normal| {
                let buried = 0.45 + 0.55 * ramp(-0.1, 0.5, p.y / size.y);
                shade(
                    broken(piece.material),
                    tone * buried * (1.0 + 0.25 * grain(normal * 2.0 + p * 9.0)),
                )
            })
    };
    (0..count).map(lump).collect()
}

/// A spray of six-sided prisms, smoky at the root and milky at the point.
fn crystals(piece: &Dressing, dice: &mut Dice) -> Model {
    let count = (3.0 + piece.length * 8.0).min(6.0) as usize;
    let crystal = |i: usize| {
        let (share, splay) = match i {
            0 => (1.0, dice.between(0.0, 0.25)),
            _ => (dice.between(0.35, 0.8), dice.between(0.35, 1.0)),
        };
        let length = piece.length * share;
        let width = (length * dice.between(0.1, 0.15)).min(piece.radius * 0.6);
        let round = Quat::from_rotation_y(i as f32 * 2.4 + dice.spread(0.5));
        prism(length, width)
            .painted(|p, normal| {
                let clear = vec4(0.06, 0.1, 0.16, 0.2)
                    .lerp(vec4(0.5, 0.68, 0.78, 0.1), ramp(-0.2, 1.0, p.y / length));
                shade(clear, 1.0 + 0.4 * grain(normal * 3.0))
            })
            .placed(
                round * Quat::from_rotation_x(splay),
                round * Vec3::Z * piece.radius * splay * 0.4,
            )
    };
    (0..count).map(crystal).collect()
}
