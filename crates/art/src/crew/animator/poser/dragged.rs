//! Face down and clawing, hauled by one ankle.

use glam::{FloatExt, Quat, Vec3, vec3};

use super::floor::{ankle, wrist};
use crate::{
    crew::{animator::Moment, form::Form},
    grain::ramp,
    rig::{Side, motion::align},
};

/// The right ankle is in the hand at `by`, which is toward +z. The free leg kicks.
pub(super) fn pose(now: &Moment, lie: Quat, by: Vec3, form: &mut Form) {
    /// From the pelvis to the ankle of a leg that is pulled straight.
    const TAUT: f32 = 0.82;
    let hips = ((by - now.cue.feet).with_y(0.0).length() - 0.72).clamp(-0.7, 1.0);
    let floor = |at: Vec3| now.ground.above(lie, at + Vec3::Z * hips);
    let rhythm = |times: f32| now.carriage.rhythm(times);
    // A hand that is high, or up a slope, lifts the hips off the floor.
    let lying = floor(vec3(0.0, 0.2, 0.0));
    form.pelvis = lying.move_towards(by, (lying.distance(by) - TAUT).clamp(0.0, 0.6));
    let along = floor(vec3(0.0, 0.15, -0.45)) - form.pelvis + lie * Vec3::NEG_Z * 0.05;
    let prone = align([Vec3::Y, Vec3::X], [along, lie * Vec3::X]);
    for (turn, [arch, roll]) in form.turns.iter_mut().zip([
        [-0.1, -0.3],
        [0.1, -0.1],
        [0.3, 0.18 * rhythm(70.0)],
        [0.7, 0.0],
        [1.15, 0.0],
    ]) {
        *turn = prone * Quat::from_rotation_x(arch) * Quat::from_rotation_y(roll);
    }
    form.gape = 0.15;
    for side in Side::BOTH {
        let claw = rhythm(70.0) * side.of(Vec3::X).x;
        let at = floor(side.of(vec3(
            0.24,
            0.07 + 0.12 * ramp(0.3, 1.0, claw),
            -0.83 - 0.13 * claw,
        )));
        let hand = wrist(side, at, lie, [side.of(vec3(-0.1, 0.1, -1.0)), Vec3::Y]);
        form.put_hand(side, hand, lie * side.of(vec3(1.0, 0.1, 0.0)));
        form.grips[side as usize] = (-0.1).lerp(-0.7, claw);
    }
    let pointed = [vec3(0.0, -0.6, 1.0), Vec3::NEG_Z];
    form.put_foot(
        Side::Right,
        ankle(Side::Right, by, lie, pointed),
        lie * vec3(0.3, -1.0, 0.0),
    );
    let kick = 0.5 + 0.5 * rhythm(95.0);
    let at = floor(vec3(-0.22, 0.17 + 0.28 * kick, 0.8 - 0.22 * kick));
    form.put_foot(
        Side::Left,
        ankle(Side::Left, at, lie, pointed),
        lie * vec3(-1.0, -0.7, 0.0),
    );
}
