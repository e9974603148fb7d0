//! The stall where tools are bought: a counter under a striped awning, among packing cases.

use std::f32::consts::PI;

use glam::{Vec3, vec2, vec3, vec4};

use super::{
    COUNTER, LANTERN,
    carpentry::{cloth, packing_case, plank, pole, weathered},
};
use crate::{Model, grain::grain, loft::fractions};

const HALF_WIDTH: f32 = 1.4;
/// The rails that carry the awning.
const FRONT: Vec3 = vec3(0.0, 2.2, -1.15);
const BACK: Vec3 = vec3(0.0, 2.7, 1.0);
const STRIPES: usize = 9;

/// The stall, about 4.5 m wide with its cases. The counter is bare.
pub fn stall() -> Model {
    let across = |at: Vec3, half: f32| [at.with_x(-half), at.with_x(half)];
    let mut stall = Model::default();
    for rail in [FRONT, BACK] {
        let [left, right] = across(rail - Vec3::Y * 0.07, HALF_WIDTH + 0.2);
        stall.append(pole(left, right, 0.035));
        stall.extend(
            across(rail, HALF_WIDTH).map(|top| pole(top.with_y(-0.1), top - Vec3::Y * 0.03, 0.055)),
        );
    }
    for z in [-0.26, -0.087, 0.087, 0.26] {
        let [left, right] = across(COUNTER + vec3(0.0, -0.02, z), 1.2);
        stall.append(plank(left, right, Vec3::Y, vec2(0.168, 0.04)));
    }
    for x in fractions(12).map(|t| 2.1 * t - 1.05) {
        let top = COUNTER + vec3(x, -0.04, -0.28);
        stall.append(plank(top.with_y(0.03), top, Vec3::Z, vec2(0.18, 0.025)));
    }
    for z in [-0.22, 0.26] {
        let tops = across(COUNTER + vec3(0.0, -0.04, z), 1.08);
        stall.extend(tops.map(|top| plank(top.with_y(0.0), top, Vec3::Z, vec2(0.08, 0.08))));
    }
    for y in [1.15, 1.7] {
        let [left, right] = across(BACK.with_y(y) - Vec3::Z * 0.1, HALF_WIDTH + 0.08);
        stall.append(plank(left, right, Vec3::Y, vec2(0.3, 0.035)));
    }
    stall.extend([
        packing_case(0.7, vec3(1.9, 0.0, -0.3), 0.2),
        packing_case(0.5, vec3(1.88, 0.71, -0.28), 0.7),
        packing_case(0.55, vec3(-1.85, 0.0, -0.8), -0.35),
    ]);
    stall.extend((0..STRIPES).map(stripe));
    stall.append(lantern());
    stall.creased()
}

/// An open frame that hangs from the awning.
fn lantern() -> Model {
    const HALF: f32 = 0.065;
    let [floor, cap, hook] = [-0.035, 0.21, 0.42].map(|y| LANTERN + Vec3::Y * y);
    let board = |at: Vec3| {
        let along = Vec3::X * (HALF + 0.015);
        plank(at - along, at + along, Vec3::Y, vec2(2.0 * along.x, 0.02))
    };
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
    let bars = corners.map(|(x, z)| {
        let corner = vec3(x, 0.0, z) * HALF;
        pole(floor + corner, cap + corner, 0.007)
    });
    let rest = [board(floor), board(cap), pole(cap, hook, 0.006)];
    bars.into_iter().chain(rest).collect()
}

/// One width of the awning, which sags between the rails and hangs over the front in a scallop.
fn stripe(nth: usize) -> Model {
    const SPAN: f32 = 0.8;
    let point = |along: f32, across: f32| {
        let x = (HALF_WIDTH + 0.1) * (2.0 * (nth as f32 + across) / STRIPES as f32 - 1.0);
        let (run, hang) = (
            (along / SPAN).min(1.0),
            (along - SPAN).max(0.0) / (1.0 - SPAN),
        );
        let on = BACK.lerp(FRONT - Vec3::Z * 0.05, run).with_x(x);
        let sag = (run * PI).sin() * (0.14 + 0.05 * grain(on * vec3(3.0, 0.0, 0.6)));
        on - vec3(
            0.0,
            sag + hang * (0.14 + 0.1 * (across * PI).sin()),
            0.03 * hang,
        )
    };
    let colour = [
        vec4(0.07, 0.035, 0.025, 0.95),
        vec4(0.13, 0.115, 0.08, 0.95),
    ][nth % 2];
    cloth([16, 5], vec3(0.0, 0.8, -0.6), point).painted(|p, _| weathered(colour, p))
}
