//! Where the Listener's joints lie at rest: standing on the origin, facing -z, arms out.
//!
//! Positions are those of the right side. The figure and the animator both work from them.

use glam::{Quat, Vec3, vec3};

use crate::rig::{Joint, LimbRest, Side};

/// Pelvis, waist, chest, root of the neck, nape, skull, and then the middle of the head.
pub(super) const SPINE: [Vec3; 7] = [
    vec3(0.0, 1.38, 0.02),
    vec3(0.0, 1.60, 0.04),
    vec3(0.0, 1.84, 0.04),
    vec3(0.0, 2.14, 0.04),
    vec3(0.0, 2.29, 0.025),
    vec3(0.0, 2.43, 0.01),
    vec3(0.0, 2.48, -0.03),
];
pub(super) const PELVIS: usize = 0;
pub(super) const CHEST: usize = 2;
pub(super) const SKULL: usize = 5;
pub(super) const JAW: usize = 6;

pub(super) const JAW_HINGE: Vec3 = vec3(0.0, 2.435, -0.01);
/// The jaw is modelled this many radians open, so that the cheeks stretch both ways.
pub(super) const REST_GAPE: f32 = 0.5;
pub(super) const COLLAR: Vec3 = vec3(0.03, 2.11, -0.03);

impl LimbRest {
    pub(super) fn on(self, side: Side) -> Self {
        Self {
            first: side.joint(self.first),
            ..self.mirrored(side)
        }
    }
}

/// A point given by its distance down the arm, toward the back of the hand, and behind.
pub(super) const fn on_arm(along: f32, above: f32, behind: f32) -> Vec3 {
    let (x, y) = (0.8 * along + 0.6 * above, 0.8 * above - 0.6 * along);
    vec3(0.235 + x, 2.10 + y, 0.02 + behind)
}

const ELBOW: f32 = 0.66;
const WRIST: f32 = 1.38;

pub(super) const ARM: LimbRest = LimbRest {
    root: on_arm(0.0, 0.0, 0.0),
    middle: on_arm(ELBOW, 0.0, 0.0),
    end: on_arm(WRIST, 0.0, 0.0),
    bend: Vec3::Z,
    pad: on_arm(WRIST + 0.18, -0.085, 0.0),
    forward: vec3(0.8, -0.6, 0.0),
    back: vec3(0.6, 0.8, 0.0),
    first: 1,
};

pub(super) const LEG: LimbRest = LimbRest {
    root: vec3(0.115, 1.35, 0.01),
    middle: vec3(0.15, 0.78, -0.03),
    end: vec3(0.17, 0.21, 0.06),
    bend: Vec3::NEG_Z,
    pad: vec3(0.17, 0.0, -0.10),
    forward: Vec3::NEG_Z,
    back: Vec3::Y,
    first: 5,
};

pub(super) const FINGERS: usize = 5;
pub(super) const FIRST_FINGER: usize = 9;

/// The three joints and the tip of a finger. The first is the thumb.
pub(super) fn finger(index: usize) -> [Vec3; 4] {
    let (along, behind, splay, length): (f32, f32, f32, f32) = [
        (0.06, -0.04, -0.95, 0.25),
        (0.165, -0.042, -0.3, 0.37),
        (0.175, -0.012, -0.05, 0.41),
        (0.168, 0.017, 0.2, 0.38),
        (0.15, 0.043, 0.5, 0.30),
    ][index];
    let (sin, cos) = splay.sin_cos();
    [0.0, 0.4, 0.71, 1.0].map(|t| {
        on_arm(
            WRIST + along + cos * length * t,
            0.0,
            behind + sin * length * t,
        )
    })
}

pub(super) const EAR_RAYS: usize = 5;
pub(super) const FIRST_EAR_RAY: usize = FIRST_FINGER + 3 * FINGERS;

/// The root and tip of one of the gristle rays that spread an ear, counted from the top.
pub(super) fn ear_ray(index: usize) -> [Vec3; 2] {
    let (rise, length): (f32, f32) = [
        (1.15, 0.27),
        (0.7, 0.39),
        (0.2, 0.35),
        (-0.33, 0.29),
        (-0.9, 0.21),
    ][index];
    let root = vec3(0.068, 2.47 + 0.036 * rise, 0.012);
    let cupped = 0.2 - 0.3 * (rise - 0.15).powi(2);
    let direction = vec3(rise.cos(), rise.sin(), cupped).normalize();
    [root, root + direction * length]
}

const PER_SIDE: usize = FIRST_EAR_RAY + EAR_RAYS;

impl Side {
    /// The index in the skeleton of this side's joint `local`. The collar bone is 0.
    pub(super) fn joint(self, local: usize) -> usize {
        JAW + 1 + self as usize * PER_SIDE + local
    }
}

/// Every joint at rest, in the order of their indices. None is turned.
pub(super) fn rest() -> Vec<Joint> {
    let mut right = vec![COLLAR];
    right.extend(ARM.joints());
    right.extend(LEG.joints());
    right.extend((0..FINGERS).flat_map(|index| finger(index).into_iter().take(3)));
    right.extend((0..EAR_RAYS).map(|index| ear_ray(index)[0]));

    let mut places = SPINE[..=SKULL].to_vec();
    places.push(JAW_HINGE);
    for side in Side::BOTH {
        places.extend(right.iter().map(|&place| side.of(place)));
    }
    let unturned = |place| Joint::new(place, Quat::IDENTITY);
    places.into_iter().map(unturned).collect()
}
