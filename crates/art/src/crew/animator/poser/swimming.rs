//! Treading water, which stretches out into a breaststroke with speed.

use glam::{Quat, Vec3, vec3};

use super::floor::{ankle, look, wrist};
use crate::{
    crew::{
        animator::Moment,
        form::Form,
        skeleton::{EYE, HEAD, SPINE},
    },
    grain::ramp,
    rig::Side,
};

const STROKES_A_MINUTE: f32 = 40.0;

/// The body trails from the eye, so that a lamp shines from where its wearer sees.
pub(super) fn pose(now: &Moment, form: &mut Form) {
    let carriage = now.carriage;
    let prone = ramp(0.2, 1.6, carriage.momentum.length());
    let facing = Quat::from_rotation_y(carriage.yaw);
    let lie = facing * Quat::from_rotation_x(-0.2 - 0.95 * prone);
    form.turns = [lie; 5];
    look(now, lie, 1.2, form);
    let eye = now.cue.feet + Vec3::Y * carriage.eye_height;
    form.pelvis += eye - form.spine()[HEAD].carry(SPINE[HEAD], EYE);

    let (spread, reach) = carriage.phase(STROKES_A_MINUTE).sin_cos();
    for side in Side::BOTH {
        let thrust = vec3(0.16 + 0.17 * spread, 0.0, -0.32 - 0.14 * reach);
        let at = form.shoulder(side) + facing * side.of(thrust - Vec3::Y * 0.16);
        let flat = [side.of(vec3(0.5 * spread, 0.0, -1.0)), Vec3::Y];
        // One who carries a stone keeps both arms round it.
        if !now.cue.carrying {
            let elbow = facing * side.of(vec3(1.0, -0.4, 0.3));
            form.put_hand(side, wrist(side, at, facing, flat), elbow);
            form.grips[side as usize] = -0.4;
        }

        let kick = vec3(0.2 - 0.08 * spread, -0.66 - 0.15 * reach, 0.1);
        let pointed = [side.of(vec3(0.4, -0.8, -1.0)), vec3(0.0, 1.0, -0.8)];
        let foot = ankle(side, form.pelvis + lie * side.of(kick), lie, pointed);
        form.put_foot(side, foot, lie * side.of(vec3(0.7, 0.0, -1.0)));
    }
}
