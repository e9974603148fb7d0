//! The order and rhythm in which the four limbs step.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::{Moment, Mood, carriage::Carriage, fingers::Fingers, hold::Search, limb::Limb};
use crate::{
    listener::skeleton::{ARM, CHEST, COLLAR, LEG, PELVIS, SKULL, SPINE},
    rig::{Joint, LimbRest, Side},
};

/// Whether each limb is an arm, and its side.
const LIMBS: [(bool, Side); 4] = [
    (false, Side::Right),
    (false, Side::Left),
    (true, Side::Right),
    (true, Side::Left),
];
/// When in the cycle each lifts. A walk moves diagonal limbs together; a lope, legs and then arms.
const WALK: [f32; 4] = [0.0, 0.5, 0.62, 0.12];
const LOPE: [f32; 4] = [0.0, 0.14, 0.62, 0.47];
/// Slower than this, it only shuffles limbs that are out of place.
const STANDING: f32 = 0.25;

pub(super) struct Gait {
    limbs: [Limb; 4],
    hands: [Fingers; 2],
    phase: f32,
}

impl Gait {
    pub fn new(at: Vec3) -> Self {
        Self {
            limbs: LIMBS.map(|_| Limb::new(at)),
            hands: Default::default(),
            phase: 0.0,
        }
    }

    /// How far through a cycle of all four limbs it is, from 0 to 1.
    pub fn phase(&self) -> f32 {
        self.phase
    }

    pub fn planted(&self) -> impl Iterator<Item = (usize, Vec3)> {
        let limbs = self.limbs.iter().zip(LIMBS);
        limbs.filter_map(|(limb, (is_arm, side))| {
            Some((rest(is_arm, side).first + 3, limb.planted()?))
        })
    }

    /// Steps the limbs and poses them on the trunk.
    pub fn advance(&mut self, now: &Moment, carriage: &Carriage, joints: &mut [Joint]) {
        let speed = carriage.velocity.length();
        let moving = speed > STANDING;
        // The ground that passes under a planted limb, and the seconds that a step takes.
        let climbing = now.cue.action.wall().is_some();
        let sweep = (0.55 + 0.2 * speed).min(if climbing { 0.8 } else { 1.2 });
        let step = match now.cue.mood {
            _ if climbing => 0.22,
            Mood::Searching => 0.22,
            Mood::Hunting => 0.27,
            _ => (0.5 - 0.08 * speed).max(0.26),
        };
        let turned = if moving {
            now.dt / (step + sweep / speed)
        } else {
            0.0
        };
        let beats = if now.cue.lopes() { LOPE } else { WALK };

        for (i, (is_arm, side)) in LIMBS.into_iter().enumerate() {
            let rest = &rest(is_arm, side);
            let root = if is_arm {
                shoulder(side, rest, joints)
            } else {
                joints[PELVIS].carry(SPINE[PELVIS], rest.root)
            };
            let lead = carriage.velocity / speed.max(1.0) * sweep / 2.0;
            let search = Search {
                now,
                carriage,
                rest,
                side,
                is_arm,
                root,
                skull: joints[SKULL],
                lead,
                sway: -((self.phase - beats[i]) * TAU).cos(),
            };

            let steady = !self.limbs.iter().any(Limb::is_stepping);
            let limb = &mut self.limbs[i];
            let due = (beats[i] - self.phase).rem_euclid(1.0) < turned;
            if due || (!moving && steady && limb.is_misplaced(&search)) {
                limb.lift();
            }
            limb.advance(&search, step);
            limb.pose(&search, joints);
            if is_arm {
                self.hands[side as usize].pose(now, side, limb, joints);
            }
        }
        self.phase = (self.phase + turned).fract();
    }
}

fn rest(is_arm: bool, side: Side) -> LimbRest {
    if is_arm { ARM } else { LEG }.on(side)
}

/// Poses a collar bone, which follows its arm a little, and says where that puts the shoulder.
fn shoulder(side: Side, arm: &LimbRest, joints: &mut [Joint]) -> Vec3 {
    const SHRUG: f32 = 0.2;
    let (chest, collar) = (joints[CHEST], side.of(COLLAR));
    let pointing = chest.rotation.inverse() * joints[arm.first].rotation * arm.forward;
    let drawn = arm.forward.lerp(pointing, SHRUG).normalize();
    let rotation = chest.rotation * Quat::from_rotation_arc(arm.forward, drawn);
    joints[side.joint(0)] = Joint::new(chest.carry(SPINE[CHEST], collar), rotation);
    joints[side.joint(0)].carry(collar, arm.root)
}
