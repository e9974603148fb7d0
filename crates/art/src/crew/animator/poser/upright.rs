//! Poses that keep the body upright: aiming the bolt gun, and climbing a rope.

use std::f32::consts::{PI, TAU};

use glam::{EulerRot, FloatExt, Quat, Vec3, vec3};

use crate::{
    crew::{
        animator::{Moment, Pose, arms::on_haft, cue::looking},
        form::Form,
        skeleton::{CHEST, EYE, HEAD, SPINE, arm, leg},
    },
    grain::ramp,
    props::SIGHTS,
    rig::{Joint, Side, motion::align},
};

/// The left shoulder leads, so that its hand can reach the flask under the barrel.
pub(super) fn aiming(now: &Moment, form: &mut Form) {
    for (turn, share) in form.turns[1..=CHEST].iter_mut().zip([0.5, 1.0]) {
        *turn = Quat::from_rotation_y(-0.5 * share) * *turn * Quat::from_rotation_x(-0.08 * share);
    }
    let gaze = looking(now.carriage.yaw, now.carriage.pitch.clamp(-1.1, 1.1));
    let eye = form.spine()[HEAD].carry(SPINE[HEAD], EYE);
    let gun = Joint::new(eye + gaze * vec3(0.05, -SIGHTS - 0.015, -0.25), gaze);
    form.put_hand(Side::Right, wrist_on(gun), gaze * vec3(0.8, -1.0, 0.3));

    let left = arm(Side::Left);
    let turn = gaze
        * align(
            [left.back, left.forward],
            [vec3(-0.6, -0.8, 0.0), vec3(0.4, 0.1, -1.0)],
        );
    let flask = gun.carry(Vec3::ZERO, vec3(0.0, 0.04, -0.16));
    let wrist = Joint::new(flask + turn * (left.end - left.pad), turn);
    form.put_hand(Side::Left, wrist, gaze * vec3(-0.4, -1.0, 0.0));
    form.grips = [0.9, 0.3];
}

/// Takes the gun's axes to those of the right hand at rest.
fn gun_to_hand() -> Quat {
    let arm = arm(Side::Right);
    align([Vec3::NEG_Z, Vec3::X], [arm.forward, arm.back])
}

fn wrist_on(gun: Joint) -> Joint {
    let (arm, turn) = (arm(Side::Right), gun.rotation * gun_to_hand().inverse());
    Joint::new(gun.translation + turn * (arm.end - arm.pad), turn)
}

/// The frame of what the right hand grips: -z along the fingers, and +y toward the thumb.
pub(super) fn in_hand(wrist: Joint) -> Joint {
    let arm = arm(Side::Right);
    Joint::new(
        wrist.carry(arm.end, arm.pad),
        wrist.rotation * gun_to_hand(),
    )
}

/// The limbs are timed by height and not by the clock, so a hand that grips stays where it is.
pub(super) fn on_rope(now: &Moment, form: &mut Form) {
    /// The metres climbed while each limb moves once, and the share of them for which it grips.
    const CYCLE: f32 = 0.7;
    const GRIPPING: f32 = 0.55;
    let (feet, facing) = (now.cue.feet, Quat::from_rotation_y(now.carriage.yaw));
    let rope = feet + facing * Vec3::NEG_Z * Pose::ROPE_AHEAD;
    // How far a limb has been left below its highest, and how far it is off the rope.
    let stroke = |late: f32| {
        let phase = (feet.y / CYCLE + late).rem_euclid(1.0);
        let reaching = ramp(GRIPPING, 1.0, phase);
        (CYCLE * (phase - reaching), (reaching * PI).sin())
    };
    let roll = 0.1 * (feet.y / CYCLE * TAU).sin();
    form.pelvis = feet + facing * vec3(0.3 * roll, 0.9, 0.1);
    for (turn, lean) in form.turns.iter_mut().zip([-0.25, 0.0, 0.08, -0.05]) {
        *turn = facing * Quat::from_euler(EulerRot::YXZ, roll, -lean, roll);
    }
    for side in Side::BOTH {
        let (outward, late) = (facing * side.of(Vec3::X), 0.5 * side as u8 as f32);
        let (sunk, off) = stroke(late + 0.4);
        let turn = facing
            * align(
                [Vec3::Y, Vec3::NEG_Z],
                [side.of(vec3(0.3, 1.0, 0.2)), side.of(vec3(0.1, -0.3, -1.0))],
            );
        let sole = rope + Vec3::Y * (0.47 - sunk) + outward * (0.055 + 0.07 * off);
        let ankle = Joint::new(sole + turn * (leg(side).end - leg(side).pad) * 0.8, turn);
        form.put_foot(side, ankle, facing * side.of(vec3(0.55, 0.3, -1.0)));
        // One who carries a stone keeps the left arm round it.
        if side == Side::Right || !now.cue.carrying {
            let (sunk, off) = stroke(late);
            let line = Joint::new(
                rope + outward * 0.09 * off,
                facing * Quat::from_rotation_y(0.5 * side.of(Vec3::X).x),
            );
            let elbow = form.shoulder(side) + outward * 0.1;
            form.put_hand(
                side,
                on_haft(side, line, 1.76 - sunk, elbow),
                outward * 0.8 - Vec3::Y,
            );
            form.grips[side as usize] = 1.1.lerp(-0.3, off);
        }
    }
}
