//! Pale, wet skin: bruised in its hollows, raw at the mouth, and black with mud where it digs.

use glam::{Vec3, Vec4, vec3, vec4};

use super::head::{self, NOSTRIL, SOCKET};
use crate::{
    Model,
    grain::{grain, mottle, ramp, veins},
    listener::skeleton::{ARM, LEG},
};

const PALLOR: Vec4 = vec4(0.46, 0.47, 0.49, 0.33);
const MILDEW: Vec4 = vec4(0.19, 0.215, 0.22, 0.22);
const BRUISE: Vec4 = vec4(0.085, 0.062, 0.078, 0.34);
const VEIN: Vec4 = vec4(0.06, 0.075, 0.125, 0.3);
const RAW: Vec4 = vec4(0.045, 0.014, 0.016, 0.24);
/// Dull, since a glint would give the throat a floor.
const HOLLOW: Vec4 = vec4(0.008, 0.003, 0.004, 1.0);
const MUD: Vec4 = vec4(0.04, 0.029, 0.021, 0.4);

/// Shallow puckers, which break up the highlights.
pub(super) fn relief(p: Vec3) -> f32 {
    0.0009 * grain(p * vec3(62.0, 40.0, 62.0))
}

/// The colour of plain skin.
pub(super) fn hide(p: Vec3) -> Vec4 {
    PALLOR
        .lerp(MILDEW, ramp(-0.2, 0.45, mottle(p * vec3(17.0, 7.0, 17.0))))
        .lerp(BRUISE, 0.65 * ramp(0.2, 0.6, mottle(p * 9.0 + 4.0)))
        .lerp(VEIN, 0.5 * veins(p * vec3(22.0, 12.0, 22.0), 0.09))
        .lerp(BRUISE, 0.5 * ramp(0.35, 0.7, grain(p * 95.0)))
}

/// Paints a cast, whose crevices are already dark.
pub(super) fn paint(mut model: Model) -> Model {
    // Light that enters skin comes back red, so its hollows are livid where stone's are grey.
    for [red, green, blue, _] in &mut model.colors {
        (*red, *green, *blue) = (red.powf(1.9), green.powf(2.3), blue.powf(2.25));
    }
    let mouth = head::mouth();
    let lips = [false, true].map(head::lip);
    model.painted(|p, _| {
        let right = p.with_x(p.x.abs());
        let blotch = mottle(p * 30.0);
        let near = |place: Vec3, radius: f32| ramp(radius, radius * 0.25, right.distance(place));
        let worn = near(ARM.middle, 0.13).max(near(LEG.middle, 0.15));
        let to_lips = lips[0].distance(p).min(lips[1].distance(p));
        let inside = ramp(0.011, 0.005, mouth.distance(p)) * ramp(0.0, 0.005, to_lips);
        hide(p)
            .lerp(BRUISE, (0.75 * worn).max(0.3 * near(SOCKET, 0.04)))
            .lerp(MUD, 0.93 * mud(right, blotch))
            .lerp(
                RAW,
                ramp(0.011, -0.003, to_lips + 0.012 * blotch).max(0.85 * drool(p)),
            )
            .lerp(HOLLOW, inside.max(near(NOSTRIL, 0.015)))
    })
}

/// It rises up the forearms and shins.
fn mud(right: Vec3, blotch: f32) -> f32 {
    let on_arm = right.x > 0.5;
    let height = if on_arm {
        0.3 - 0.7 * (right - ARM.end).dot(ARM.forward)
    } else {
        right.y
    };
    ramp(0.65, -0.05, height + 0.2 * blotch)
}

/// It runs in streaks down the chin, throat and breast.
fn drool(p: Vec3) -> f32 {
    let front = ramp(0.075, 0.015, p.x.abs()) * ramp(0.01, -0.02, p.z);
    let below_mouth = ramp(1.75, 2.2, p.y) * ramp(2.36, 2.33, p.y);
    ramp(-0.25, 0.35, grain(p * vec3(70.0, 7.0, 20.0))) * front * below_mouth
}
