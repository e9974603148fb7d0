//! A miner's pose as a few handles, which can be read from joints, moved, and written back.

mod easing;

use glam::{Quat, Vec3};

pub(crate) use self::easing::Easing;
use super::{
    bones::{curl, grip, shrug, stacked},
    skeleton::{
        BLANKET, CHEST, ELBOW, HEAD, HELMET, JAW, NECK, PELVIS, PICK, SCARF, SPINE, TOES, WRIST,
        arm, joint, leg,
    },
};
use crate::rig::{
    Joint, LimbRest, Side,
    motion::{align, square_to},
};

/// However the handles are moved, the bones that are written keep their lengths.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub pelvis: Vec3,
    /// Of each joint of the spine.
    pub turns: [Quat; 5],
    /// Radians that the jaw is opened farther by.
    pub gape: f32,
    pub arms: [Reach; 2],
    pub legs: [Reach; 2],
    /// 1 for a fist, and -1 for a flat hand.
    pub grips: [f32; 2],
    pub pick: Joint,
}

/// Where a limb goes.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The wrist or ankle.
    pub end: Joint,
    /// The axis of the elbow or knee. Unlike the way that it points, this holds as the limb swings.
    hinge: Vec3,
}

impl Form {
    pub fn read(joints: &[Joint]) -> Self {
        let reach = |limb: LimbRest| Reach {
            end: joints[limb.first + 3],
            hinge: joints[limb.first].rotation
                * (limb.end - limb.root).cross(limb.bend).normalize(),
        };
        Self {
            pelvis: joints[PELVIS].translation,
            turns: std::array::from_fn(|i| joints[i].rotation),
            gape: 0.0,
            arms: Side::BOTH.map(arm).map(reach),
            legs: Side::BOTH.map(leg).map(reach),
            grips: Side::BOTH.map(|side| grip(side, joints)),
            pick: joints[PICK],
        }
    }

    pub fn spine(&self) -> [Joint; 5] {
        stacked(self.pelvis, &self.turns)
    }

    pub fn shoulder(&self, side: Side) -> Vec3 {
        self.spine()[CHEST].carry(SPINE[CHEST], arm(side).root)
    }

    fn hip(&self, side: Side) -> Vec3 {
        self.spine()[PELVIS].carry(SPINE[PELVIS], leg(side).root)
    }

    /// Sends a hand to `wrist`, with the elbow toward `bend`.
    pub fn put_hand(&mut self, side: Side, wrist: Joint, bend: Vec3) {
        self.arms[side as usize] = Reach::new(self.shoulder(side), wrist, bend);
    }

    /// Sends a foot to `ankle`, with the knee toward `bend`.
    pub fn put_foot(&mut self, side: Side, ankle: Joint, bend: Vec3) {
        self.legs[side as usize] = Reach::new(self.hip(side), ankle, bend);
    }

    /// Holds an arm with a straight wrist. In a `frame` that faces -z, it is raised forward from
    /// hanging, spread to the side and flexed at the elbow, all in radians.
    pub fn hold_arm(&mut self, side: Side, frame: Quat, [raise, spread, flex]: [f32; 3]) {
        let upper = frame
            * Quat::from_rotation_x(raise)
            * Quat::from_rotation_z(spread * side.of(Vec3::X).x);
        let (fore, arm) = (upper * Quat::from_rotation_x(flex), arm(side));
        let wrist =
            self.shoulder(side) - upper * Vec3::Y * ELBOW - fore * Vec3::Y * (WRIST - ELBOW);
        let turn = fore * align([arm.forward, arm.bend], [Vec3::NEG_Y, Vec3::Z]);
        self.arms[side as usize] = Reach {
            end: Joint::new(wrist, turn),
            hinge: upper * Vec3::NEG_X,
        };
    }

    /// Moves `joints`, which this was read from, to the handles.
    pub fn write(&self, joints: &mut [Joint]) {
        let worn = [(JAW, HEAD), (HELMET, HEAD), (SCARF, NECK), (BLANKET, CHEST)];
        let toes = Side::BOTH.map(|side| (joint(side, TOES), leg(side).first + 3));
        let before = joints.to_vec();
        joints[..=HEAD].copy_from_slice(&self.spine());
        joints[PICK] = self.pick;
        for side in Side::BOTH {
            let (hand, foot) = (self.arms[side as usize], self.legs[side as usize]);
            hand.write(arm(side), shrug(side, hand.end.translation, joints), joints);
            foot.write(leg(side), self.hip(side), joints);
            curl(side, self.grips[side as usize], joints);
        }
        for (child, parent) in worn.into_iter().chain(toes) {
            let turn = joints[parent].rotation * before[parent].rotation.inverse();
            let moved = Joint::new(joints[parent].translation, turn);
            joints[child] = Joint::new(
                moved.carry(before[parent].translation, before[child].translation),
                (turn * before[child].rotation).normalize(),
            );
        }
        joints[JAW].rotation *= Quat::from_rotation_x(-self.gape);
    }
}

impl Reach {
    fn new(root: Vec3, end: Joint, bend: Vec3) -> Self {
        let hinge = (end.translation - root).cross(bend).normalize_or(Vec3::X);
        Self { end, hinge }
    }

    fn write(&self, limb: LimbRest, root: Vec3, joints: &mut [Joint]) {
        limb.reach(root, self.end, joints, |axis, _, _| {
            square_to(self.hinge.cross(axis), axis)
        });
    }
}
