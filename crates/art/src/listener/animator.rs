//! Poses the Listener from where it is, what it is doing and the rock around it.

mod carriage;
mod cue;
mod expression;
mod face;
mod fingers;
mod gait;
mod gesture;
mod hold;
mod limb;
mod posture;
mod trunk;

use std::mem::discriminant;

use glam::Vec3;
use underhush_cave::Field;

pub use self::cue::{Action, Cue, Mood};
use self::{carriage::Carriage, face::Face, gait::Gait, posture::Posture, trunk::Trunk};
use super::skeleton::{self, ARM, SKULL, SPINE};
use crate::rig::{
    Joint, Side,
    motion::{LONGEST_FRAME, STEP},
};

/// A move farther than `TELEPORT` metres beyond what `FASTEST` allows is not walked.
const TELEPORT: f32 = 1.5;
const FASTEST: f32 = 12.0;

/// The moving state of one Listener's body.
pub struct Animator {
    feet: Vec3,
    action: Action,
    /// Seconds since the action began.
    acted: f32,
    /// Seconds, for whatever repeats by itself.
    clock: f32,
    posture: Posture,
    carriage: Carriage,
    trunk: Trunk,
    gait: Gait,
    face: Face,
    joints: Vec<Joint>,
}

/// What every part of the body needs to know during one step.
struct Moment<'a> {
    cue: &'a Cue,
    field: &'a Field,
    posture: &'a Posture,
    acted: f32,
    clock: f32,
    dt: f32,
}

impl Animator {
    /// A body already settled into the cue's pose.
    pub fn new(cue: &Cue, field: &Field) -> Self {
        const SETTLING_STEPS: usize = 90;
        let mut animator = Self {
            feet: cue.feet,
            action: cue.action,
            acted: 0.0,
            clock: 0.0,
            posture: Posture::of(cue, 0.0),
            carriage: Carriage::new(cue),
            trunk: Trunk::default(),
            gait: Gait::new(cue.feet),
            face: Face::new(),
            joints: skeleton::rest(),
        };
        let still = Cue {
            velocity: Vec3::ZERO,
            ..*cue
        };
        for _ in 0..SETTLING_STEPS {
            animator.step(&still, field, STEP);
        }
        animator
    }

    /// Moves on by `dt` seconds, and gives the joints in world space, ordered as the figure's.
    pub fn advance(&mut self, cue: &Cue, field: &Field, dt: f32) -> &[Joint] {
        let (from, dt) = (self.feet, dt.clamp(0.0, LONGEST_FRAME));
        if from.distance(cue.feet) > TELEPORT + FASTEST * dt {
            *self = Self::new(cue, field);
            return &self.joints;
        }
        let steps = (dt / STEP).ceil();
        for step in 1..=steps as usize {
            let feet = from.lerp(cue.feet, step as f32 / steps);
            self.step(&Cue { feet, ..*cue }, field, dt / steps);
        }
        &self.joints
    }

    /// The middle of its head.
    pub fn head(&self) -> Vec3 {
        self.joints[SKULL].carry(SPINE[SKULL], SPINE[SKULL + 1])
    }

    /// The hollow of its right hand, where it holds what it drags.
    pub fn grasp(&self) -> Vec3 {
        let arm = ARM.on(Side::Right);
        self.joints[arm.first + 3].carry(arm.end, arm.pad)
    }

    /// The index of each wrist or ankle joint whose limb is planted, and the point of rock it is on.
    pub fn planted(&self) -> impl Iterator<Item = (usize, Vec3)> {
        self.gait.planted()
    }

    fn step(&mut self, cue: &Cue, field: &Field, dt: f32) {
        self.feet = cue.feet;
        self.clock = (self.clock + dt) % 580.0;
        let goes_on = discriminant(&cue.action) == discriminant(&self.action);
        (self.action, self.acted) = (cue.action, if goes_on { self.acted + dt } else { 0.0 });
        self.carriage.advance(cue, field, dt);
        let wanted = Posture::of(cue, self.acted).folded_under(self.carriage.headroom(field));
        self.posture.approach(&wanted, dt);
        let now = Moment {
            cue,
            field,
            posture: &self.posture,
            acted: self.acted,
            clock: self.clock,
            dt,
        };
        let joints = &mut self.joints;
        let look = self
            .face
            .look(&now, &self.carriage, joints[SKULL].translation);
        self.trunk
            .pose(&now, &self.carriage, self.gait.phase(), look, joints);
        self.face.pose(&now, joints);
        self.gait.advance(&now, &self.carriage, joints);
    }
}
