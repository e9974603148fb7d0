//! The cage and its gate: a riveted frame round a plank deck, hung from four chains.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, Vec4, vec2, vec3};

use super::{
    CABLE, HALF, HEIGHT, fittings,
    ironwork::{PLATE, angle_iron, chain, rivet, riveted, strap},
};
use crate::{
    Model,
    finish::{iron, shade, timber},
    grain::{Dice, ramp},
    loft::{beam, fractions, hoop, tube},
};

/// From the middle to the outside of the frame.
const OUTER: f32 = HALF + 0.04;
/// The top of the boards round the walls.
const WAIST: f32 = 0.98;

/// Everything that does not move: the frame, deck, walls, roof, chains, rack and lantern.
pub fn cage() -> Model {
    let dice = &mut Dice::new(3);
    let mut cage = Model::from_iter([deck(dice), roof(dice), fittings::fixed()]);
    for quarter in 0..4 {
        let mut side = frame();
        // The side that is turned twice faces -z, and is left open for the gate.
        if quarter != 2 {
            side.append(wall(dice));
        }
        cage.append(side.placed(
            Quat::from_rotation_y(FRAC_PI_2 * quarter as f32),
            Vec3::ZERO,
        ));
    }
    cage.painted(|p, _| {
        shade(
            Vec4::ONE,
            1.0 - 0.35 * ramp(0.9, HALF, p.x.abs().max(p.z.abs())) * ramp(0.4, 0.0, p.y),
        )
    })
}

/// The gate, shut. It slides up to open.
pub fn gate() -> Model {
    let at = |x: f32, y: f32| vec3(x, y, -OUTER - 0.03);
    let (edge, top) = (HALF - 0.04, HEIGHT - 0.12);
    let bar = |t: f32| {
        let x = (edge - 0.17) * (2.0 * t - 1.0);
        let knot = |s: f32| {
            let p = at(x, 0.03 + top * s) - Vec3::Z * 0.016;
            // Something has wrenched at the bars from outside.
            let wrench = ramp(0.3, 0.0, (x - 0.35).abs()) * ramp(0.22, 0.0, (s - 0.68).abs());
            (p + vec3((x - 0.35).signum() * 0.08, 0.0, -0.07) * wrench).extend(0.011)
        };
        tube(&fractions(12).map(knot).collect::<Vec<_>>(), 5).painted(iron(6.0))
    };
    let mut gate: Model = fractions(15).map(bar).collect();
    for y in [0.08, WAIST, top] {
        gate.append(riveted(at(-edge, y), at(edge, y), Vec3::Z, 0.075, 9));
    }
    for x in [-edge, edge] {
        let proud = Vec3::Z * PLATE;
        gate.append(riveted(
            at(x, 0.02) + proud,
            at(x, top + 0.05) + proud,
            Vec3::Z,
            0.07,
            0,
        ));
        gate.append(strap(
            at(x, 0.08) + proud / 2.0,
            at(0.0, WAIST) + proud / 2.0,
            Vec3::Z,
            0.045,
        ));
    }
    gate
}

fn board(from: Vec3, to: Vec3, face: Vec3, width: f32, dice: &mut Dice) -> Model {
    let mut warp = || face * dice.spread(0.003) + (to - from) * dice.spread(0.004);
    let (from, to) = (from + warp(), to + warp());
    let wood = timber(to - from, dice.between(0.6, 1.2));
    beam(
        from,
        to,
        face,
        vec2(width - dice.between(0.006, 0.016), 0.04),
        0.35,
    )
    .painted(|p, normal| {
        shade(
            wood(p, normal),
            0.35 + 0.65 * ramp(0.3, 1.0, normal.dot(face).abs()),
        )
    })
}

/// Planks, with the rails that ore tubs once ran in on.
fn deck(dice: &mut Dice) -> Model {
    const PLANKS: usize = 14;
    let width = 2.0 * HALF / PLANKS as f32;
    let plank = |t: f32| {
        let z = (HALF - width / 2.0) * (2.0 * t - 1.0);
        board(
            vec3(-HALF, -0.022, z),
            vec3(HALF, -0.022, z),
            Vec3::Y,
            width,
            dice,
        )
    };
    let mut deck: Model = fractions(PLANKS).map(plank).collect();
    for x in [-0.42, 0.42] {
        deck.append(strap(
            vec3(x, 0.002, -HALF),
            vec3(x, 0.002, HALF),
            Vec3::Y,
            0.07,
        ));
        deck.extend(fractions(7).map(|t| rivet(vec3(x, 0.006, 2.4 * t - 1.2), Vec3::Y)));
        deck.append(
            beam(
                vec3(x * 2.0, -0.1, -OUTER),
                vec3(x * 2.0, -0.1, OUTER),
                Vec3::Y,
                vec2(0.1, 0.11),
                2.0,
            )
            .painted(iron(4.0)),
        );
    }
    deck
}

/// Joists, the few boards that are left on them, and the ring that the chains meet in.
fn roof(dice: &mut Dice) -> Model {
    let mut roof = hoop(vec2(0.09, 0.12), 0.04, 10)
        .placed(Quat::IDENTITY, CABLE - Vec3::Y * 0.1)
        .painted(iron(9.0));
    for z in [-0.47, 0.47] {
        let (from, to) = (vec3(-OUTER, HEIGHT, z), vec3(OUTER, HEIGHT, z));
        roof.append(angle_iron(from, to, [Vec3::Z, Vec3::Y], 0.07, [0, 0]));
    }
    for x in [-1.25, -0.97, -0.69, 0.62, 0.97, 1.25] {
        let end = |z: f32| vec3(x, HEIGHT + 0.09, z);
        roof.append(board(end(-OUTER), end(OUTER), Vec3::Y, 0.27, dice));
    }
    roof
}

/// The quarter of the frame on the +z side: a post, sill, lintel, knee braces and a chain.
fn frame() -> Model {
    let at = |x: f32, y: f32| vec3(x, y, OUTER);
    let inward = Vec3::NEG_Z;
    let eave = HEIGHT + 0.07;
    let mut frame = Model::from_iter([
        angle_iron(
            at(OUTER, -0.16),
            at(OUTER, eave),
            [Vec3::NEG_X, inward],
            0.12,
            [8, 8],
        ),
        angle_iron(
            at(-OUTER, -0.004) - inward * PLATE,
            at(OUTER, -0.004) - inward * PLATE,
            [Vec3::NEG_Y, inward],
            0.11,
            [0, 0],
        ),
        riveted(
            at(-OUTER, HEIGHT) + inward * PLATE,
            at(OUTER, HEIGHT) + inward * PLATE,
            inward,
            0.15,
            9,
        ),
        chain(vec3(HALF, eave, HALF), CABLE - Vec3::Y * 0.2, 0.2),
    ]);
    for side in [-1.0, 1.0] {
        let (post, lintel) = (
            at(side * HALF, HEIGHT - 0.45),
            at(side * (HALF - 0.45), HEIGHT),
        );
        let proud = inward * 2.0 * PLATE;
        frame.append(riveted(post + proud, lintel + proud, inward, 0.07, 2));
    }
    frame
}

/// The +z wall: boards to the waist, and a lattice of straps above.
fn wall(dice: &mut Dice) -> Model {
    const DIAMONDS: usize = 6;
    let at = |x: f32, y: f32, out: f32| vec3(x, y, OUTER + out);
    let inward = Vec3::NEG_Z;
    let mut wall = riveted(
        at(-HALF, WAIST, -0.03),
        at(HALF, WAIST, -0.03),
        inward,
        0.09,
        9,
    );
    for y in [0.13, 0.36, 0.59, 0.82] {
        wall.append(board(
            at(-HALF, y, 0.02),
            at(HALF, y, 0.02),
            inward,
            0.23,
            dice,
        ));
    }
    for x in [-0.47, 0.47] {
        wall.append(riveted(
            at(x, 0.0, -0.01),
            at(x, WAIST, -0.01),
            inward,
            0.06,
            4,
        ));
    }
    let (pitch, rise) = (2.0 * HALF / DIAMONDS as f32, HEIGHT - WAIST);
    for (lean, out) in [(1.0, 0.008), (-1.0, 0.018)] {
        for i in -2..DIAMONDS as i32 {
            // A strap crosses three diamonds, and is cut short where it meets a post.
            let (foot, run) = (pitch * i as f32 - HALF, 3.0 * pitch);
            let end = |x: f32| at(x * lean, WAIST + rise * (x - foot) / run, out);
            wall.append(strap(
                end(foot.max(-HALF)),
                end((foot + run).min(HALF)),
                inward,
                0.032,
            ));
        }
    }
    wall
}
