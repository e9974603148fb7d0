//! What the bolt gun fires.

use glam::Vec3;

use super::stock::{RED_LEAD, grime, turned};
use crate::{
    Model,
    finish::{BRIGHT_STEEL, brass, iron},
    grain::ramp,
};

/// A barbed bolt 0.24 m long. The origin is at its point, which is toward -z.
pub fn bolt() -> Model {
    let shank = [
        [1, 0],
        [9, 30],
        [5, 32],
        [8, 50],
        [5, 52],
        [5, 216],
        [4, 240],
    ];
    let washer = [[5, 206], [15, 208], [15, 211], [5, 212]];
    let ground = |p: Vec3, normal| iron(60.0)(p, normal).lerp(BRIGHT_STEEL, ramp(0.06, 0.015, p.y));
    Model::from_iter([
        turned(&shank, 8).painted(ground),
        turned(&washer, 12).painted(brass),
        turned(&[[7, 212], [10, 214], [10, 226], [7, 228]], 6)
            .faceted()
            .painted(|_, _| RED_LEAD),
    ])
    .pointed(Vec3::Z, Vec3::ZERO)
    .painted(grime)
}
