//! Where a miner's joints lie at rest: standing on the origin, facing -z, arms out and down.
//!
//! Positions are those of the right side. The figure and the animator both work from them.

use glam::{Quat, Vec3, vec3};

use crate::rig::{Joint, LimbRest, Side};

/// Pelvis, waist, chest, root of the neck and head.
pub(crate) const SPINE: [Vec3; 5] = [
    vec3(0.0, 0.95, 0.01),
    vec3(0.0, 1.09, 0.015),
    vec3(0.0, 1.26, 0.02),
    vec3(0.0, 1.49, 0.025),
    vec3(0.0, 1.6, 0.01),
];
pub(crate) const PELVIS: usize = 0;
pub(crate) const CHEST: usize = 2;
pub(crate) const NECK: usize = 3;
pub(crate) const HEAD: usize = 4;
pub(crate) const JAW: usize = 5;
/// Whatever these three move is dyed.
pub(crate) const HELMET: usize = 6;
pub(crate) const SCARF: usize = 7;
pub(crate) const BLANKET: usize = 8;
pub(crate) const PICK: usize = 9;

/// Counted within a side.
pub(crate) const COLLAR: usize = 0;
pub(crate) const FINGERS: usize = 5;
pub(crate) const TOES: usize = 11;
const PER_SIDE: usize = 12;

pub(crate) const EYE: Vec3 = vec3(0.0, 1.655, -0.08);
/// Just ahead of the lamp's glass and the helmet's peak.
pub(crate) const LAMP: Vec3 = vec3(0.0, 1.748, -0.18);
pub(crate) const JAW_HINGE: Vec3 = vec3(0.0, 1.625, 0.0);
pub(crate) const COLLAR_ROOT: Vec3 = vec3(0.03, 1.43, 0.01);
pub(crate) const BLANKET_AT: Vec3 = vec3(0.0, 1.035, 0.2);

/// A point given by its distance down the arm, toward the back of the hand, and behind.
pub(crate) const fn on_arm(along: f32, above: f32, behind: f32) -> Vec3 {
    let (x, y) = (0.6 * along + 0.8 * above, 0.6 * above - 0.8 * along);
    vec3(0.185 + x, 1.42 + y, 0.01 + behind)
}

pub(crate) const ELBOW: f32 = 0.295;
pub(crate) const WRIST: f32 = 0.56;
/// The two hinges that all four fingers share.
pub(crate) const KNUCKLES: [Vec3; 2] = [
    on_arm(WRIST + 0.095, 0.0, 0.0),
    on_arm(WRIST + 0.135, -0.025, 0.0),
];

/// Its pad is the middle of a haft held in the fist.
const ARM: LimbRest = LimbRest {
    root: on_arm(0.0, 0.0, 0.0),
    middle: on_arm(ELBOW, 0.0, 0.0),
    end: on_arm(WRIST, 0.0, 0.0),
    bend: Vec3::Z,
    pad: on_arm(WRIST + 0.082, -0.03, 0.0),
    forward: vec3(0.6, -0.8, 0.0),
    back: vec3(0.8, 0.6, 0.0),
    first: 1,
};

/// Its pad is the ball of the foot, where the boot bends.
const LEG: LimbRest = LimbRest {
    root: vec3(0.092, 0.92, 0.005),
    middle: vec3(0.115, 0.505, -0.015),
    end: vec3(0.135, 0.09, 0.02),
    bend: Vec3::NEG_Z,
    pad: vec3(0.135, 0.0, -0.11),
    forward: Vec3::NEG_Z,
    back: Vec3::Y,
    first: 7,
};

/// The index in the skeleton of a side's joint `local`.
pub(crate) fn joint(side: Side, local: usize) -> usize {
    PICK + 1 + side as usize * PER_SIDE + local
}

pub(crate) fn arm(side: Side) -> LimbRest {
    LimbRest {
        first: joint(side, ARM.first),
        ..ARM.mirrored(side)
    }
}

pub(crate) fn leg(side: Side) -> LimbRest {
    LimbRest {
        first: joint(side, LEG.first),
        ..LEG.mirrored(side)
    }
}

/// Every joint at rest, in the order of their indices. None is turned.
pub(crate) fn rest() -> Vec<Joint> {
    let mut places = SPINE.to_vec();
    places.extend([JAW_HINGE, SPINE[HEAD], SPINE[NECK], BLANKET_AT, ARM.pad]);
    for side in Side::BOTH {
        let right = [
            &[COLLAR_ROOT][..],
            &ARM.joints(),
            &KNUCKLES,
            &LEG.joints(),
            &[LEG.pad],
        ];
        places.extend(right.concat().into_iter().map(|place| side.of(place)));
    }
    let unturned = |place| Joint::new(place, Quat::IDENTITY);
    places.into_iter().map(unturned).collect()
}
