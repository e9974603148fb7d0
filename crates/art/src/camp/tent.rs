//! A ridge tent, with its door tied back.

use std::f32::consts::PI;

use glam::{Vec3, Vec4, vec3, vec4};

use super::carpentry::{cloth, cord, pole, weathered};
use crate::{Model, grain::grain};

const RIDGE: f32 = 2.0;
const HALF_LENGTH: f32 = 1.5;
/// Where the roof meets the wall, on the +x side.
const EAVE: Vec3 = vec3(1.25, 0.6, 0.0);
const DUCK: Vec4 = vec4(0.36, 0.32, 0.22, 0.95);

/// The tent, 2.5 m by 3 m, with guys that reach 0.9 m farther.
pub fn tent() -> Model {
    let canvas = Model::from_iter([
        cloth([25, 14], vec3(0.8, 0.6, 0.0), side),
        cloth([7, 14], Vec3::Z, |u, v| end(u, v, 1.0, 0.0)),
        cloth([13, 14], Vec3::NEG_Z, |u, v| end(u, v, 0.0, 0.8)),
    ]);
    let mut tent = canvas.paired().painted(|p, _| weathered(DUCK, p));
    let guys: Model = [0.0, 0.5, 1.0]
        .into_iter()
        .map(|u| guy(side(u, 0.7), Vec3::X))
        .collect();
    tent.append(guys.paired());
    for z in [-HALF_LENGTH, HALF_LENGTH] {
        let top = vec3(0.0, RIDGE + 0.15, z);
        tent.append(pole(top.with_y(-0.1), top, 0.03));
        tent.append(guy(top - Vec3::Y * 0.1, vec3(0.6, 0.0, 0.8 * z.signum())));
    }
    tent.creased()
}

/// The roof and wall of the +x side, from front to back and from ridge to ground.
fn side(u: f32, v: f32) -> Vec3 {
    const ROOF: f32 = 0.7;
    let (down, wall) = ((v / ROOF).min(1.0), (v - ROOF).max(0.0) / (1.0 - ROOF));
    let on = (Vec3::Y * RIDGE).lerp(EAVE, down)
        + vec3(0.05 * wall, -0.62 * wall, HALF_LENGTH * (2.0 * u - 1.0));
    // It hangs from the poles and the three guys, and wrinkles down the slope.
    let slack = (u * PI).sin() * (0.09 * (1.0 - down) + 0.08 * (down * PI).sin())
        + 0.05 * down * (1.0 - wall) * (2.0 * u * PI).sin().abs();
    let wrinkle = 0.03 * (u * PI).sin() * down * grain(on * vec3(1.0, 1.0, 6.0));
    on + vec3(wrinkle, -slack, 0.0)
}

/// Half of the end at `at`, from its outer edge inward. `drawn` is how far it is tied back.
fn end(u: f32, v: f32, at: f32, drawn: f32) -> Vec3 {
    let edge = side(at, 0.02 + 0.98 * v);
    let gathered = drawn * (v * 1.9).min(PI / 2.0).sin();
    let folds = (0.01 + 0.05 * gathered) * (u * 5.0 * PI).sin();
    edge * vec3(1.0 - u * (1.0 - gathered), 1.0, 1.0) + Vec3::Z * folds * v
}

fn guy(from: Vec3, way: Vec3) -> Model {
    let peg = (from + way * 0.9).with_y(0.08);
    Model::from_iter([
        cord(from, peg),
        pole(
            peg - Vec3::Y * 0.2 - way * 0.08,
            peg + Vec3::Y * 0.1 + way * 0.04,
            0.018,
        ),
    ])
}
