//! The spine: bent to the posture, rolling with the gait, and kept out of the rock.

use std::f32::consts::TAU;

use glam::{FloatExt, Quat, Vec3};

use super::{Moment, Mood, carriage::Carriage};
use crate::{
    grain::ramp,
    listener::skeleton::{CHEST, SKULL, SPINE},
    rig::{
        Joint,
        motion::{ease, escape, room},
    },
};

/// The room that the flesh needs round each point of [`SPINE`].
const GIRTH: [f32; 7] = [0.2, 0.16, 0.24, 0.22, 0.16, 0.2, 0.22];

#[derive(Default)]
pub(super) struct Trunk {
    /// In turns.
    breath: f32,
    breath_depth: f32,
    /// How much the back flexes as in a gallop, and not from side to side as in a walk.
    lope: f32,
    /// How far the body has drawn back from a wall ahead, or forward from one behind.
    recoil: f32,
}

impl Trunk {
    /// Poses the joints from the pelvis to the skull, which is turned to `look`.
    pub fn pose(
        &mut self,
        now: &Moment,
        carriage: &Carriage,
        phase: f32,
        look: Quat,
        joints: &mut [Joint],
    ) {
        let (rate, depth) = match now.cue.mood {
            Mood::Dormant => (0.2, 0.06),
            Mood::Listening => (0.2, 0.0),
            Mood::Searching | Mood::Withdrawing => (0.55, 0.025),
            Mood::Hunting => (1.9, 0.05),
        };
        self.breath = (self.breath + rate * now.dt).fract();
        self.breath_depth = self.breath_depth.lerp(depth, ease(8.0, now.dt));
        let lope = f32::from(now.cue.lopes());
        self.lope = self.lope.lerp(lope, ease(5.0, now.dt));

        let stride = ramp(0.0, 2.5, carriage.velocity.length());
        let rotations = self.bend(now, carriage, phase * TAU, stride, look);
        let bone = |i: usize| rotations[i] * (SPINE[i + 1] - SPINE[i]);

        let bob = (-0.03 * (2.0 * phase * TAU).cos()).lerp(0.07 * (phase * TAU).sin(), self.lope);
        let forward = carriage.heading() * Vec3::NEG_Z;
        self.draw_back(now, carriage, forward);
        // The middle of the back is kept over the root, so the pelvis trails as it leans.
        let trail = ((bone(0) + bone(1) + bone(2)) * -0.5).with_y(0.0) - forward * self.recoil;
        let climb = trail.dot(forward) * carriage.slope.tan();
        let pelvis = carriage.root + trail + Vec3::Y * (now.posture.hips + bob * stride + climb);

        let (way, far) = (pelvis + bone(0) + bone(1) - carriage.core()).normalize_and_length();
        let mut chest = carriage.core() + way * room(now.field, carriage.core(), way, far);
        for _ in 0..3 {
            chest += escape(now.field, chest, GIRTH[CHEST]);
        }

        let mut at = chest;
        for i in (0..CHEST).rev() {
            let dodge = dodge(now, at, -bone(i), GIRTH[i]);
            at -= dodge * bone(i);
            joints[i] = Joint::new(at, dodge * rotations[i]);
        }
        at = chest;
        for i in CHEST..SKULL {
            let dodge = dodge(now, at, bone(i), GIRTH[i + 1]);
            joints[i] = Joint::new(at, dodge * rotations[i]);
            at += dodge * bone(i);
        }
        joints[SKULL] = Joint::new(at, look);
    }

    fn bend(
        &self,
        now: &Moment,
        carriage: &Carriage,
        cycle: f32,
        stride: f32,
        look: Quat,
    ) -> [Quat; SKULL] {
        /// How much of the head's turn each bone shares.
        const LOOK_SHARE: [f32; SKULL] = [0.0, 0.03, 0.1, 0.3, 0.55];
        let posture = now.posture;
        let breath = self.breath_depth * (self.breath * TAU).sin();
        let ahead = Quat::from_rotation_y(carriage.shoulder_yaw);
        let turned = look * (ahead * Quat::from_rotation_x(-posture.lean[SKULL])).inverse();
        std::array::from_fn(|i| {
            // -1 at the hips and 1 at the shoulders, then fading up the neck.
            let end: f32 = [-1.0, 0.0, 1.0, 0.3, -0.4][i];
            let flex = end * (0.24 * self.lope * stride * cycle.cos() - breath);
            let sway = end * stride * (0.17 - 0.11 * self.lope) * cycle.cos();
            let yaw = carriage
                .hip_yaw
                .lerp(carriage.shoulder_yaw, (i as f32 / 2.0).min(1.0));
            let lean = posture.lean[i] + flex - carriage.slope * posture.prone();
            let shoulders: f32 = [-0.3, 0.4, 1.0, 0.8, 0.3][i];
            // A climber's back snakes toward the hand that pulls.
            let list = posture.list * shoulders + 1.2 * sway * posture.flare;
            let own = Quat::from_rotation_y(yaw + sway)
                * Quat::from_rotation_x(-lean)
                * Quat::from_rotation_z(list)
                * Quat::from_rotation_y(posture.twist * shoulders);
            Quat::IDENTITY.slerp(turned, LOOK_SHARE[i]) * own
        })
    }

    fn draw_back(&mut self, now: &Moment, carriage: &Carriage, forward: Vec3) {
        /// From the rock to a climber's pelvis, and the farthest that the body goes to meet it.
        const CLINGING: f32 = 0.5;
        const FARTHEST: f32 = 1.3;
        let (prone, lunge) = (now.posture.prone(), now.posture.lunge);
        let from = carriage.root + Vec3::Y * now.posture.hips;
        let short = |way: Vec3, needed: f32| needed - room(now.field, from, way, needed);
        let wanted = if now.cue.action.wall().is_some() {
            // Over the lip of a shaft only the rock by its feet is left.
            let gap = |from| room(now.field, from, forward, FARTHEST);
            CLINGING - gap(from).min(gap(carriage.root))
        } else {
            short(forward, (0.35 + 0.7 * prone + lunge).max(0.0))
                - short(-forward, (0.3 + 0.35 * prone - lunge).max(0.0))
                - lunge
        };
        self.recoil = self.recoil.lerp(wanted, ease(14.0, now.dt));
    }
}

/// The turn about `pivot` that takes the far end of `bone` clear of the rock by `girth`.
fn dodge(now: &Moment, pivot: Vec3, bone: Vec3, girth: f32) -> Quat {
    let (straight, length) = bone.normalize_and_length();
    let bent = (0..4).fold(straight, |way, _| {
        let push = escape(now.field, pivot + way * length, girth).clamp_length_max(length * 0.4);
        (way * length + push).normalize()
    });
    Quat::from_rotation_arc(straight, bent)
}
