//! The singing stones: dark, knapped, and bored with mouths. Their crystals and veins glow.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, Vec4, vec3, vec4};

use super::shard::prism;
use crate::{
    Model,
    finish::shade,
    grain::{Dice, grain, mottle, ramp},
    loft::{fractions, tube},
    sculpt::{Mould, Sculpt, Shape},
};

/// Outside every stone.
const BOUND: f32 = 0.26;
const GROOVE: f32 = 0.009;
/// How much larger a stone is before it is knapped.
const ROUGH: f32 = 0.018;

/// What sets one stone apart. Places on it are directions from its middle.
struct Carving {
    radii: Vec3,
    tint: Vec3,
    lines: Vec<Vec<Vec3>>,
    /// Each with its radius.
    mouths: Vec<(Vec3, f32)>,
}

/// One of five stones, about 0.2 in radius; higher indices repeat them. Alpha is not roughness
/// here, but how much the surface glows.
pub fn stone(index: usize) -> Model {
    let index = index % 5;
    let carving = [whorl, ribbed, riven, eyes, rooted][index]();
    let dice = &mut Dice::new(index as u32);
    let mut stone = Sculpt::new((), |p| 0.003 * grain(p * 42.0));
    stone.add(0.01, Shape::egg(Vec3::ZERO, carving.radii + ROUGH));
    for _ in 0..34 {
        let way = dice.direction();
        let blow = way * carving.radii + way * (ROUGH + 0.7 - dice.between(0.012, 0.042));
        stone.cut(0.003, Shape::ball(blow, 0.7));
    }

    let inlay = |line: &Vec<Vec3>| -> Vec<Vec4> {
        let sunk = |&way: &Vec3| (stone.land(way * BOUND) - way * 0.003).extend(GROOVE);
        line.iter().map(sunk).collect()
    };
    let lines: Vec<_> = carving.lines.iter().map(inlay).collect();
    for piece in lines.iter().flat_map(|line| line.windows(2)) {
        stone.cut(0.003, Shape::cord(piece));
    }
    for &(way, radius) in &carving.mouths {
        stone.cut(
            0.014,
            Shape::cord(&[
                (way * BOUND).extend(radius * 1.2),
                (way * 0.1).extend(radius * 0.7),
            ]),
        );
    }

    let mould = Mould {
        min: Vec3::splat(-BOUND),
        max: Vec3::splat(BOUND),
        cell: 0.008,
        triangles: 3_000,
    };
    let mut model = stone.cast(mould).painted(|p, _| {
        let throat = ramp(0.85, 0.45, (p / carving.radii).length());
        shade(
            carving.tint.extend(throat),
            1.0 + 1.2 * mottle(p * vec3(14.0, 40.0, 14.0)),
        )
    });
    model.extend(lines.iter().map(|line| vein(line)));
    for &(way, radius) in &carving.mouths {
        model.append(reeds(dice, radius).placed(Quat::from_rotation_arc(Vec3::Y, way), way * 0.12));
    }
    model
}

/// The crystals that stand in a mouth of `radius`, along +y from its floor.
fn reeds(dice: &mut Dice, radius: f32) -> Model {
    let reed = |i: usize| {
        let length = (0.06 + 1.5 * radius) * dice.between(0.65, 1.0);
        let round = Quat::from_rotation_y(i as f32 * 2.4);
        prism(length, radius * dice.between(0.25, 0.4))
            .painted(|p, normal| {
                let glow = ramp(-0.3, 1.0, p.y / length) * (0.45 + 0.7 * grain(normal * 3.0));
                vec4(0.16, 0.22, 0.26, glow)
            })
            .placed(
                round * Quat::from_rotation_x(dice.between(0.05, 0.3)),
                round * Vec3::Z * radius * 0.3,
            )
    };
    (0..(radius * 130.0) as usize).map(reed).collect()
}

/// The thread of bright mineral along the bottom of a groove.
fn vein(groove: &[Vec4]) -> Model {
    let thread = |knot: &Vec4| {
        let p = knot.truncate();
        (p - p.normalize() * GROOVE * 0.55).extend(0.004 + 0.003 * grain(p * 30.0))
    };
    tube(&groove.iter().map(thread).collect::<Vec<_>>(), 3)
        .painted(|p, _| vec4(0.12, 0.17, 0.2, 0.55 + 0.9 * grain(p * 16.0)))
}

/// The direction `down` radians from `pole`, and `round` radians about it.
fn polar(pole: Vec3, down: f32, round: f32) -> Vec3 {
    let from_y = Quat::from_rotation_y(round) * Quat::from_rotation_x(down) * Vec3::Y;
    Quat::from_rotation_arc(Vec3::Y, pole.normalize()) * from_y
}

fn line(points: usize, at: impl Fn(f32) -> Vec3) -> Vec<Vec3> {
    fractions(points).map(|t| at(t).normalize()).collect()
}

/// Coiled like the inner ear, from one mouth to another.
fn whorl() -> Carving {
    let pole = vec3(0.2, 0.6, 0.8).normalize();
    Carving {
        radii: vec3(0.205, 0.2, 0.185),
        tint: vec3(0.03, 0.038, 0.05),
        lines: vec![line(130, |t| polar(pole, 0.35 + 2.45 * t, t * TAU * 5.0))],
        mouths: vec![(pole, 0.038), (-pole, 0.03)],
    }
}

/// A seed pod, with a row of finger holes between its ribs.
fn ribbed() -> Carving {
    let turn = |rib: usize| rib as f32 * TAU / 9.0;
    let along = |t: f32, round: f32| polar(Vec3::Y, 0.4 + 2.4 * t, round + 1.1 * t);
    Carving {
        radii: vec3(0.19, 0.225, 0.19),
        tint: vec3(0.046, 0.04, 0.038),
        lines: (0..9)
            .map(|rib| line(14, |t| along(t, turn(rib))))
            .collect(),
        mouths: (0..9)
            .map(|rib| {
                (
                    along(0.25 + 0.17 * (rib % 3) as f32, turn(rib) + 0.35),
                    0.019,
                )
            })
            .chain([(Vec3::Y, 0.035)])
            .collect(),
    }
}

/// Cracked like a dropped bell, outward from one wide mouth.
fn riven() -> Carving {
    let mouth = vec3(0.0, 0.5, 1.0).normalize();
    let dice = &mut Dice::new(8);
    let crack = |i: usize| {
        let (mut round, length) = (i as f32 * TAU / 8.0, dice.between(1.2, 2.6));
        let kink = |t: f32| {
            round += dice.spread(0.2);
            polar(mouth, 0.25 + length * t, round)
        };
        fractions(14).map(kink).collect()
    };
    Carving {
        radii: vec3(0.195, 0.215, 0.195),
        tint: vec3(0.06, 0.063, 0.066),
        lines: (0..8).map(crack).collect(),
        mouths: vec![(mouth, 0.05)],
    }
}

/// Bored all round, with a ring about each hole.
fn eyes() -> Carving {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let centres = (0..10).map(|i| {
        polar(
            Vec3::X,
            (0.9 - 0.2 * i as f32).acos(),
            i as f32 * GOLDEN_ANGLE,
        )
    });
    let mouths: Vec<_> = centres.map(|way| (way, 0.028 + 0.012 * way.y)).collect();
    let ring = |&(way, radius): &(Vec3, f32)| line(14, |t| polar(way, 0.2 + radius * 6.5, t * TAU));
    Carving {
        radii: vec3(0.21, 0.195, 0.2),
        tint: vec3(0.028, 0.04, 0.038),
        lines: mouths.iter().map(ring).collect(),
        mouths,
    }
}

/// A heart, with vessels that fork down from three throats.
fn rooted() -> Carving {
    let mut lines = Vec::new();
    for trunk in 0..6 {
        let course = |t: f32, fork: f32| {
            let round =
                trunk as f32 * TAU / 6.0 + 0.25 * grain(vec3(t * 4.0, trunk as f32 * 2.7, 0.0));
            polar(Vec3::Y, 0.7 + 2.2 * t, round + fork)
        };
        lines.push(line(12, |t| course(t, 0.0)));
        lines.push(line(5, |t| course(0.12 + 0.3 * t, 0.5 * t.sqrt())));
        lines.push(line(5, |t| course(0.42 + 0.3 * t, -0.5 * t.sqrt())));
    }
    Carving {
        radii: vec3(0.2, 0.22, 0.19),
        tint: vec3(0.036, 0.028, 0.04),
        lines,
        mouths: (0..3)
            .map(|i| {
                (
                    polar(Vec3::Y, 0.36, i as f32 * TAU / 3.0),
                    0.034 - 0.005 * i as f32,
                )
            })
            .collect(),
    }
}
