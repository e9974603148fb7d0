//! Poses the parts of a miner that follow from others: the spine, collar bones and fingers.

use glam::{Quat, Vec3, vec3};

use super::skeleton::{CHEST, COLLAR, COLLAR_ROOT, FINGERS, KNUCKLES, SPINE, arm, joint};
use crate::rig::{Joint, Side};

/// The radians that a knuckle turns through to make a fist.
const FIST: f32 = 0.65;

/// The spine's joints, each carried by the one below it.
pub(super) fn stacked(pelvis: Vec3, turns: &[Quat; 5]) -> [Joint; 5] {
    let mut spine = turns.map(|turn| Joint::new(pelvis, turn));
    for i in 1..spine.len() {
        spine[i].translation = spine[i - 1].carry(SPINE[i - 1], SPINE[i]);
    }
    spine
}

/// Poses a collar bone, which follows its `wrist` a little, and says where that puts the shoulder.
pub(super) fn shrug(side: Side, wrist: Vec3, joints: &mut [Joint]) -> Vec3 {
    let (arm, chest, root) = (arm(side), joints[CHEST], side.of(COLLAR_ROOT));
    let toward = chest.rotation.inverse() * (wrist - chest.carry(SPINE[CHEST], arm.root));
    let shrug = vec3(0.0, 0.45 * (toward.y + 0.35).max(0.0), 0.45 * toward.z);
    let outward = side.of(Vec3::X);
    let turn = chest.rotation * Quat::from_rotation_arc(outward, (outward + shrug).normalize());
    let collar = Joint::new(chest.carry(SPINE[CHEST], root), turn);
    joints[joint(side, COLLAR)] = collar;
    collar.carry(root, arm.root)
}

/// `grip` is 1 for a fist, 0 as modelled, and -1 for a flat hand.
pub(super) fn curl(side: Side, grip: f32, joints: &mut [Joint]) {
    let arm = arm(side);
    let bend = Quat::from_axis_angle(arm.back.cross(arm.forward), FIST * grip);
    let (mut parent, mut pivot) = (joints[arm.first + 3], arm.end);
    for (i, knuckle) in KNUCKLES.map(|at| side.of(at)).into_iter().enumerate() {
        (parent, pivot) = (
            Joint::new(parent.carry(pivot, knuckle), parent.rotation * bend),
            knuckle,
        );
        joints[joint(side, FINGERS + i)] = parent;
    }
}

/// The grip that [`curl`] was given.
pub(super) fn grip(side: Side, joints: &[Joint]) -> f32 {
    let arm = arm(side);
    let bend = joints[arm.first + 3].rotation.inverse() * joints[joint(side, FINGERS)].rotation;
    bend.to_scaled_axis().dot(arm.back.cross(arm.forward)) / FIST
}
