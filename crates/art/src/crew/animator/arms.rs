//! The arms, and what they hold: the pick in one hand or both, or a stone.

use std::f32::consts::PI;

use glam::{EulerRot, FloatExt, Quat, Vec3, vec3};

use super::{Cue, Moment, cue::looking, gait::Gait};
use crate::{
    crew::{
        bones::{curl, shrug},
        skeleton::{CHEST, ELBOW, PICK, SPINE, WRIST, arm},
    },
    grain::ramp,
    rig::{
        Joint, Side,
        motion::{align, square_to},
    },
};

const STONE_RADIUS: f32 = 0.2;
/// Up the haft: where one hand balances the pick, and where the left holds it in a swing.
const BALANCE: f32 = 0.23;
const BUTT: f32 = -0.085;

pub(super) struct Arms {
    pub stone: Vec3,
}

impl Arms {
    pub fn new(cue: &Cue) -> Self {
        Self {
            stone: cue.feet + looking(cue.yaw, 0.0) * vec3(0.0, cue.eye_height * 0.68, -0.35),
        }
    }

    /// Writes the collar bones, arms, fingers and pick.
    pub fn pose(&mut self, now: &Moment, gait: &Gait, joints: &mut [Joint]) {
        let (carriage, chest) = (now.carriage, joints[CHEST]);
        let square = align([Vec3::Y, Vec3::X], [Vec3::Y, chest.rotation * Vec3::X]);
        let (laden, engaged) = (ramp(0.0, 1.0, carriage.laden), now.swing.engaged());
        let crouch = carriage.crouch();
        self.stone =
            chest.translation + square * vec3(0.0, -0.13 - 0.08 * crouch, -0.33 - 0.02 * crouch);

        let blow = now.swing.arms();
        let shoulders = chest.carry(SPINE[CHEST], arm(Side::Right).root.with_x(0.0));
        let mut pick = blow.pick(shoulders, looking(carriage.yaw, 0.75 * carriage.pitch));
        for side in Side::BOTH {
            let shoulder = chest.carry(SPINE[CHEST], arm(side).root);
            let along = if side == Side::Right {
                blow.slide
            } else {
                BUTT
            };
            let elbow = shoulder + square * side.of(vec3(0.1, -0.2, 0.0));
            let wrist = loose(now, gait, side, shoulder, square)
                .mix(on_haft(side, pick, along, elbow), engaged)
                .mix(on_stone(side, self.stone, square), laden);
            let wrist = now.collapse.wrist(side, wrist, now.ground);
            reach(side, wrist, now.collapse.sprawl(), joints);

            let grip = if side == Side::Right {
                1.0
            } else {
                engaged.max(0.7 * carriage.running())
            };
            curl(
                side,
                grip.lerp(-0.8, laden).lerp(-0.4, now.collapse.limp()),
                joints,
            );
            if side == Side::Right {
                // The pick goes where the right hand got to, and the left hand follows it there.
                let held = in_fist(joints[arm(side).first + 3], BALANCE.lerp(along, engaged));
                let roll = align(
                    [Vec3::Y, Vec3::Z],
                    [held.rotation * Vec3::Y, pick.rotation * Vec3::Z],
                );
                pick = Joint::new(
                    held.translation,
                    held.rotation.slerp(roll, engaged).normalize(),
                );
            }
        }
        // On its way to the back it swings wide of the shoulder.
        let mut pick = pick.mix(slung(chest), laden);
        pick.translation += square * Vec3::X * 0.25 * (laden * PI).sin();
        joints[PICK] = now.collapse.pick(pick, now.ground);
    }
}

/// The wrist of an arm that hangs, swings with the stride, or is thrown out in a fall.
fn loose(now: &Moment, gait: &Gait, side: Side, shoulder: Vec3, square: Quat) -> Joint {
    let (carriage, arm) = (now.carriage, arm(side));
    let (running, crouch) = (carriage.running(), carriage.crouch());
    // The pick's weight damps the right arm.
    let beat = gait.stride() * if side == Side::Right { -0.7 } else { 1.0 };
    let onward = (-(square.inverse() * carriage.momentum).z / 1.5).clamp(-0.6, 1.0);
    let swing = beat * onward * (0.25 + 0.3 * running + 0.35 * carriage.sprinting());
    let falling = carriage.flight * (0.35 + 0.65 * ramp(0.0, -9.0, carriage.climb));
    let raise = swing - 0.05 - 0.25 * running + 0.5 * falling + 0.012 * carriage.rhythm(15.0);
    let flex = 0.3 + 1.05 * running.max(crouch).max(0.6 * carriage.flight) + 0.35 * swing;
    let spread = 0.2 + 0.08 * running + 0.15 * crouch + 1.1 * falling;
    let bone = |pitch: f32, out: f32| {
        square * Quat::from_rotation_x(pitch) * side.of(vec3(out, -1.0, 0.0)).normalize()
    };
    let forearm = bone(
        raise + flex,
        0.1 - 0.2 * running.max(crouch) + 0.7 * falling,
    );
    let wrist = shoulder + bone(raise, spread) * ELBOW + forearm * (WRIST - ELBOW);
    Joint::new(
        wrist,
        align(
            [arm.forward, arm.back],
            [forearm, square * side.of(Vec3::X)],
        ),
    )
}

/// A haft lies slantwise across the palm, and leaves it between thumb and forefinger.
fn haft_in_hand(side: Side) -> Vec3 {
    (Vec3::NEG_Z + arm(side).forward * 0.3).normalize()
}

/// The wrist of a hand that grips `along` the haft, turned about it to suit an `elbow`.
pub(super) fn on_haft(side: Side, pick: Joint, along: f32, elbow: Vec3) -> Joint {
    let (arm, haft) = (arm(side), pick.rotation * Vec3::Y);
    let fist = pick.translation + haft * along;
    let knuckles = (fist - elbow).normalize_or_zero() + pick.rotation * Vec3::NEG_Z;
    let turn = align([haft_in_hand(side), arm.forward], [haft, knuckles]);
    Joint::new(fist + turn * (arm.end - arm.pad), turn)
}

/// The pick, gripped `along` its haft by the right hand.
fn in_fist(wrist: Joint, along: f32) -> Joint {
    let arm = arm(Side::Right);
    let turn = wrist.rotation
        * align(
            [Vec3::Y, Vec3::NEG_Z],
            [haft_in_hand(Side::Right), arm.forward],
        );
    Joint::new(wrist.carry(arm.end, arm.pad) - turn * Vec3::Y * along, turn)
}

/// The pick, head up and flat against the pack.
pub(super) fn slung(chest: Joint) -> Joint {
    let turn = Quat::from_euler(EulerRot::ZYX, -0.45, PI / 2.0, 0.0);
    Joint::new(
        chest.carry(SPINE[CHEST], vec3(-0.07, 1.1, 0.325)),
        chest.rotation * turn,
    )
}

/// The wrist of a hand that cups the stone from beside and below.
fn on_stone(side: Side, stone: Vec3, square: Quat) -> Joint {
    let (arm, out) = (arm(side), square * side.of(vec3(0.8, -0.6, 0.0)));
    let turn = align(
        [arm.back, arm.forward],
        [out, square * vec3(0.0, -0.25, -1.0)],
    );
    Joint::new(
        stone + out * (STONE_RADIUS - 0.012) + turn * (arm.end - arm.pad),
        turn,
    )
}

/// Poses a collar bone and its arm. A `sprawled` elbow lies flat.
fn reach(side: Side, wrist: Joint, sprawled: f32, joints: &mut [Joint]) {
    let (arm, chest) = (arm(side), joints[CHEST]);
    arm.reach(
        shrug(side, wrist.translation, joints),
        wrist,
        joints,
        |axis, _, _| {
            let habit = axis.cross(chest.rotation * Vec3::X)
                + chest.rotation * side.of(vec3(0.4, -0.2, 0.1));
            square_to(
                habit.lerp(chest.rotation * side.of(vec3(1.0, -0.6, 0.0)), sprawled),
                axis,
            )
        },
    );
}
