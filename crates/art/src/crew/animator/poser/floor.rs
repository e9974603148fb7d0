//! What poses that lie down share. Each `lie` turns -z to the way that the body faces.

use glam::{Quat, Vec3, vec3};

use crate::{
    crew::{
        animator::{Moment, ground::Ground},
        form::Form,
        skeleton::{CHEST, HEAD, NECK, arm, leg},
    },
    grain::ramp,
    rig::{Joint, Side, motion::align},
};

/// A wrist at `at`, with the fingers toward `turn[0]` and the back of the hand toward `turn[1]`.
pub(super) fn wrist(side: Side, at: Vec3, lie: Quat, turn: [Vec3; 2]) -> Joint {
    Joint::new(at, lie * align([arm(side).forward, arm(side).back], turn))
}

/// An ankle at `at`, with the toes toward `turn[0]` and the instep toward `turn[1]`.
pub(super) fn ankle(side: Side, at: Vec3, lie: Quat, turn: [Vec3; 2]) -> Joint {
    Joint::new(at, lie * align([leg(side).forward, leg(side).back], turn))
}

/// Turns the head from `rest` toward the gaze, as far as `most` radians.
pub(super) fn look(now: &Moment, rest: Quat, most: f32, form: &mut Form) {
    let (gaze, apart) = (now.carriage.gaze(), rest.angle_between(now.carriage.gaze()));
    // Straight behind, it could go round either way, so it gives up before that.
    let head = rest
        .slerp(gaze, (most / apart.max(most)) * ramp(3.0, 2.0, apart))
        .normalize();
    form.turns[NECK] = form.turns[CHEST].slerp(head, 0.5).normalize();
    form.turns[HEAD] = head;
}

/// Sits `form` on the floor, with each heel as far ahead as `heels` says.
pub(crate) fn seat(ground: Ground, lie: Quat, heels: [f32; 2], form: &mut Form) {
    form.pelvis = ground.above(lie, vec3(0.0, 0.17, 0.12));
    form.turns[0] = lie * Quat::from_rotation_x(0.4);
    for (side, ahead) in Side::BOTH.into_iter().zip(heels) {
        // A straight leg rests on its heel, and rolls outward.
        let straight = ramp(0.35, 0.7, ahead);
        let at = ground.above(lie, side.of(vec3(0.17 + 0.06 * straight, 0.095, -ahead)));
        let toes = vec3(0.2 + 0.7 * straight, 1.3 * straight, -1.0);
        let foot = ankle(side, at, lie, [side.of(toes), vec3(0.0, 1.0, straight)]);
        form.put_foot(side, foot, lie * side.of(vec3(0.35, 1.0, 0.0)));
    }
}
