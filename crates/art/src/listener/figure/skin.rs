//! Pale, wet skin: bruised in its hollows, raw at the mouth, and black with mud where it digs.

use glam::{Vec3, Vec4, vec3, vec4};

use super::head::{self, NOSTRIL, SOCKET};
use crate::{
    Model,
    grain::{grain, mottle, ramp, veins},
    listener::skeleton::{ARM, LEG},
};

const PALLOR: Vec4 = vec4(0.56, 0.53, 0.47, 0.42);
const MILDEW: Vec4 = vec4(0.33, 0.35, 0.32, 0.26);
const BRUISE: Vec4 = vec4(0.2, 0.12, 0.13, 0.3);
const VEIN: Vec4 = vec4(0.14, 0.17, 0.24, 0.3);
const RAW: Vec4 = vec4(0.2, 0.035, 0.035, 0.18);
const GULLET: Vec4 = vec4(0.012, 0.002, 0.003, 0.45);
const MUD: Vec4 = vec4(0.045, 0.032, 0.024, 0.4);

/// Shallow puckers, which break up the highlights.
pub(super) fn relief(p: Vec3) -> f32 {
    0.0007 * grain(p * vec3(60.0, 38.0, 60.0))
}

/// The colour of plain skin.
pub(super) fn hide(p: Vec3) -> Vec4 {
    PALLOR
        .lerp(MILDEW, ramp(-0.15, 0.5, mottle(p * vec3(13.0, 6.0, 13.0))))
        .lerp(BRUISE, 0.5 * ramp(0.25, 0.7, mottle(p * 9.0 + 4.0)))
        .lerp(VEIN, 0.45 * veins(p * vec3(20.0, 11.0, 20.0), 0.1))
}

/// Paints a cast, whose crevices are already dark.
pub(super) fn paint(mut model: Model) -> Model {
    // Light that enters skin comes back red, so its hollows are livid where stone's are grey.
    for [red, ..] in &mut model.colors {
        *red = red.powf(0.8);
    }
    let (mouth, gums) = (
        head::mouth(),
        [false, true].map(|lower| head::ridge(lower, 0.0)),
    );
    model.painted(|p, _| {
        let right = p.with_x(p.x.abs());
        let blotch = grain(p * 30.0);
        let near = |place: Vec3, radius: f32| ramp(radius, radius * 0.2, right.distance(place));
        let worn = near(ARM.middle, 0.11).max(near(LEG.middle, 0.13));
        let skin = hide(p).lerp(BRUISE, 0.7 * worn.max(near(SOCKET, 0.036)));

        let down_arm = (right - ARM.end).dot(ARM.forward);
        let hands = if right.x > 0.5 {
            ramp(-0.25, 0.55, down_arm + 0.08 * blotch)
        } else {
            0.0
        };
        let skin = skin.lerp(MUD, 0.92 * hands.max(ramp(0.5, -0.05, p.y + 0.08 * blotch)));

        let to_gums = gums[0].distance(p).min(gums[1].distance(p));
        let drool = ramp(0.0, 0.5, grain(p * vec3(70.0, 7.0, 20.0)))
            * ramp(0.05, 0.02, right.x)
            * ramp(0.0, -0.02, p.z)
            * ramp(1.85, 2.3, p.y)
            * ramp(2.36, 2.33, p.y);
        skin.lerp(
            RAW,
            ramp(0.02, 0.008, to_gums + 0.004 * blotch).max(0.75 * drool),
        )
        .lerp(
            GULLET,
            ramp(0.012, 0.003, mouth.distance(p)) * ramp(0.007, 0.016, to_gums),
        )
        .lerp(GULLET, near(NOSTRIL, 0.014))
    })
}
