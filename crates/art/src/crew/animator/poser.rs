//! Lays the cue's pose over the standing body, and eases from one pose to the next.

mod bound;
mod down;
mod dragged;
mod floor;
mod swimming;
mod upright;

use std::mem::discriminant;

use glam::{FloatExt, Quat, Vec3};

pub(crate) use self::floor::seat;
use super::{Moment, Pose, arms::slung};
use crate::{
    crew::{
        form::{Easing, Form},
        skeleton::{CHEST, arm},
    },
    rig::{Joint, Side, motion::ease},
};

/// How far someone bound looks to one side without moving their seat, in radians.
const NECK: f32 = 0.7;
/// In radians a second.
const SHUFFLE: f32 = 1.2;

#[derive(Default)]
pub(super) struct Poser {
    pose: Pose,
    easing: Easing,
    /// Whether this pose or the one that it is easing from moves the legs.
    moves_legs: bool,
    /// Turns -z to the way that a body on the floor faces.
    lie: Quat,
    struggle: f32,
}

impl Poser {
    pub fn is_afoot(&self) -> bool {
        !self.moves_legs
    }

    pub fn pose(&mut self, now: &Moment, joints: &mut [Joint]) {
        self.notice(now);
        let mut form = Form::read(joints);
        match self.pose {
            Pose::None => {}
            Pose::Down => down::pose(now, self.lie, &mut form),
            Pose::Bound { struggle } => {
                self.struggle = self.struggle.lerp(struggle, ease(9.0, now.dt));
                bound::pose(now, self.lie, self.struggle, &mut form);
            }
            Pose::Dragged { by } => dragged::pose(now, self.lie, by, &mut form),
            Pose::Aiming => upright::aiming(now, &mut form),
            Pose::ClimbingRope => upright::on_rope(now, &mut form),
            Pose::Swimming => swimming::pose(now, &mut form),
        }
        if self.pose != Pose::None {
            form.pick = slung(form.spine()[CHEST]);
        }
        let form = self.easing.follow(form, now.cue.feet, now.dt);
        if self.pose != Pose::None || !self.easing.is_done() {
            form.write(joints);
        }
    }

    fn notice(&mut self, now: &Moment) {
        let (pose, heading) = (now.cue.pose, now.carriage.heading);
        let changed = discriminant(&pose) != discriminant(&self.pose);
        if changed {
            let far = pose.is_on_the_floor() || self.pose.is_on_the_floor();
            self.easing.begin(if far { 0.7 } else { 0.3 });
            let length = if pose == Pose::Down {
                Vec3::X
            } else {
                Vec3::NEG_Z
            };
            self.lie = now.ground.roomiest(heading, length);
        }
        if let Pose::Dragged { by } = pose
            && let Some(way) = (by - now.cue.feet).with_y(0.0).try_normalize()
        {
            let hauled = Quat::from_rotation_y(way.x.atan2(way.z));
            let share = if changed { 1.0 } else { ease(7.0, now.dt) };
            self.lie = self.lie.slerp(hauled, share).normalize();
        }
        if let Pose::Bound { .. } = pose {
            // They shuffle round after a gaze that has gone farther than a neck turns.
            let looked = Quat::from_rotation_y(heading);
            let beyond = (self.lie.angle_between(looked) - NECK).max(0.0);
            self.lie = self
                .lie
                .rotate_towards(looked, beyond.min(SHUFFLE * now.dt))
                .normalize();
        }
        let still_easing = self.moves_legs && !self.easing.is_done();
        self.moves_legs = still_easing || !matches!(pose, Pose::None | Pose::Aiming);
        self.pose = pose;
    }
}

/// The place of what the hands hold, or of what holds them.
pub(super) fn prop(pose: Pose, joints: &[Joint]) -> Option<Joint> {
    let [right, left] = Side::BOTH.map(|side| joints[arm(side).first + 3]);
    match pose {
        Pose::Aiming => Some(upright::in_hand(right)),
        Pose::Bound { .. } => {
            let turn = upright::in_hand(right).rotation;
            Some(Joint::new(
                right.translation.midpoint(left.translation),
                turn,
            ))
        }
        _ => None,
    }
}
