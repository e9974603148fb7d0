//! The timed charge: three sticks, lashed under a clock.

use glam::{Vec2, Vec3, vec2, vec4};

use super::stock::{RED_LEAD, dial, grime, gunmetal, helix, mm, paper, screw, turned, wire};
use crate::{
    Model,
    finish::{RUBBER, brass, hemp, timber},
    loft::{beam, curve, tube},
};

/// The charge, 0.23 m long. The origin is under its middle, its sticks lie along z with their
/// caps toward -z, and its clock faces +y.
pub fn charge() -> Model {
    let board = beam(
        mm(0, 39, 48),
        mm(0, 39, -62),
        Vec3::Y,
        vec2(0.082, 0.009),
        0.02,
    );
    let crown = turned(&[[3, 0], [3, 8], [7, 9], [7, 15], [4, 17]], 8);
    let mut charge = Model::from_iter([
        board.painted(|p, normal| timber(Vec3::Z, 0.9)(p * 2.0, normal)),
        dial(0.036).pointed(Vec3::Y, mm(0, 43, 6)),
        crown.pointed(Vec3::Z, mm(0, 54, 38)).painted(brass),
        screw(mm(32, 44, 38), Vec3::Y).paired(),
        screw(mm(22, 44, -48), Vec3::Y).paired(),
        lead(),
    ]);
    charge.extend([(-35, 4), (0, -3), (35, 1)].map(|(x, slip)| stick(mm(x, 18, 105 + slip))));
    charge.extend(
        [0.066, -0.082]
            .into_iter()
            .flat_map(|z| (0..3).map(move |i| lashing(z + 0.005 * i as f32))),
    );
    charge.painted(grime)
}

/// It runs toward -z from `butt`, and its paper is crimped in at both ends.
fn stick(butt: Vec3) -> Model {
    let case = [
        [5, 4],
        [13, 0],
        [17, 3],
        [18, 8],
        [18, 202],
        [17, 207],
        [13, 210],
        [5, 206],
    ];
    Model::from_iter([
        turned(&case, 14)
            .pointed(Vec3::NEG_Z, butt)
            .painted(paper(RED_LEAD.lerp(vec4(0.3, 0.17, 0.06, 0.55), 0.3))),
        turned(&[[4, 204], [4, 218], [2, 220]], 7)
            .pointed(Vec3::NEG_Z, butt)
            .painted(gunmetal),
    ])
}

/// One turn of cord round all three sticks.
fn lashing(z: f32) -> Model {
    let right = [
        (0, 37),
        (36, 37),
        (50, 31),
        (55, 18),
        (50, 5),
        (36, 0),
        (0, 1),
    ];
    let knots = right.map(|(x, y)| mm(x, y, 0).with_z(z).extend(0.0026));
    tube(&curve(&knots, 2), 5).paired().painted(hemp)
}

/// Wires from the clock to the caps, by way of a coil.
fn lead() -> Model {
    let outer = [
        [22, 46, -48],
        [28, 58, -74],
        [38, 44, -118],
        [36, 24, -126],
        [35, 18, -110],
    ];
    let middle = [[0, 50, -74], [-3, 46, -112], [0, 26, -131], [0, 18, -116]];
    let coil = helix(0.0, 7, Vec2::splat(0.006), 0.006, 0.0016);
    Model::from_iter([
        wire(&outer, 0.0018).paired().painted(|_, _| RUBBER),
        wire(&middle, 0.0016).painted(brass),
        coil.pointed(Vec3::NEG_Z, mm(0, 52, -30)).painted(brass),
    ])
}
