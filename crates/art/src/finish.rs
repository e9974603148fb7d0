//! Paints for made things. Each gives the albedo and roughness at a position and normal.

use glam::{Vec3, Vec4, vec3, vec4};

use crate::grain::{grain, mottle, ramp};

const RUST: Vec4 = vec4(0.17, 0.062, 0.024, 0.92);
const SCALE: Vec4 = vec4(0.045, 0.043, 0.045, 0.5);
pub(crate) const BRIGHT_STEEL: Vec4 = vec4(0.36, 0.37, 0.39, 0.28);
pub(crate) const RUBBER: Vec4 = vec4(0.014, 0.013, 0.013, 0.55);
pub(crate) const DUST: Vec4 = vec4(0.26, 0.22, 0.17, 0.95);

/// Black iron, rusting in streaks, with about `patches` of them to the metre.
pub(crate) fn iron(patches: f32) -> impl Fn(Vec3, Vec3) -> Vec4 {
    move |p, normal| {
        let rusted = ramp(-0.3, 0.35, mottle(p * vec3(1.0, 0.45, 1.0) * patches));
        let rust = RUST.lerp(
            vec4(0.06, 0.028, 0.016, 0.85),
            ramp(-0.5, 0.5, grain(p * patches * 3.0)),
        );
        SCALE
            .lerp(rust, rusted)
            .lerp(DUST, 0.18 * ramp(0.6, 1.0, normal.y))
    }
}

/// Iron that was painted green long ago, and has rusted from the floor up.
pub(crate) fn old_paint(p: Vec3, normal: Vec3) -> Vec4 {
    let left = ramp(
        -0.1,
        0.15,
        mottle(p * vec3(7.0, 3.0, 7.0) + 9.0) - 0.4 * ramp(0.6, 0.0, p.y),
    );
    iron(6.0)(p, normal).lerp(vec4(0.085, 0.125, 0.11, 0.55), left)
}

/// Wood whose grain runs along `along`. `tone` is near 1, and tells one board from the next.
pub(crate) fn timber(along: Vec3, tone: f32) -> impl Fn(Vec3, Vec3) -> Vec4 {
    move |p, _| {
        let drawn_out = p - p.project_onto(along) * 0.96;
        let late_wood = ramp(-0.5, 0.5, mottle(drawn_out * 90.0));
        let wood = vec4(0.22, 0.135, 0.07, 0.7).lerp(vec4(0.075, 0.042, 0.022, 0.8), late_wood);
        let damp = ramp(0.0, 0.6, mottle(p * 4.0));
        shade(wood.lerp(vec4(0.04, 0.03, 0.022, 0.45), 0.7 * damp), tone)
    }
}

/// Tarnished brass, with verdigris.
pub(crate) fn brass(p: Vec3, _: Vec3) -> Vec4 {
    let tarnish = mottle(p * vec3(30.0, 12.0, 30.0));
    vec4(0.42, 0.28, 0.08, 0.28)
        .lerp(vec4(0.12, 0.08, 0.03, 0.5), ramp(-0.3, 0.3, tarnish))
        .lerp(vec4(0.09, 0.2, 0.16, 0.85), ramp(0.25, 0.5, tarnish))
}

/// Dark work leather.
pub(crate) fn leather(p: Vec3, _: Vec3) -> Vec4 {
    let greasy = ramp(-0.3, 0.5, mottle(p * 38.0));
    vec4(0.05, 0.032, 0.02, 0.5).lerp(vec4(0.016, 0.012, 0.009, 0.38), greasy)
}

/// The dusty blue canvas of a miner's coat.
pub(crate) fn canvas(p: Vec3, _: Vec3) -> Vec4 {
    vec4(0.026, 0.038, 0.05, 0.95).lerp(DUST, 0.3 * ramp(0.0, 0.7, mottle(p * 22.0)))
}

/// Greasy rope or thong.
pub(crate) fn hemp(p: Vec3, _: Vec3) -> Vec4 {
    shade(vec4(0.2, 0.155, 0.095, 0.9), 0.8 + 0.6 * grain(p * 70.0))
}

/// `paint` made lighter or darker, and as rough as before.
pub(crate) fn shade(paint: Vec4, by: f32) -> Vec4 {
    paint * Vec3::splat(by).extend(1.0)
}
