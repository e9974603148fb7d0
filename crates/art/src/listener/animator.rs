//! Poses the Listener from where it is, what it is doing and the rock around it.

mod carriage;
mod face;
mod fingers;
mod gait;
mod hold;
mod limb;
mod posture;
mod trunk;

use glam::Vec3;
use underhush_cave::Field;

use self::{carriage::Carriage, face::Face, gait::Gait, posture::Posture, trunk::Trunk};
use super::skeleton::{self, SKULL, SPINE};
use crate::rig::{
    Joint,
    motion::{LONGEST_FRAME, STEP},
};

/// A move farther than `TELEPORT` metres beyond what `FASTEST` allows is not walked.
const TELEPORT: f32 = 1.5;
const FASTEST: f32 = 12.0;

/// What the Listener is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// Curled up, breathing slowly.
    Dormant,
    /// Reared and dead still, with its ears spread.
    Listening,
    /// Stalking on all fours, in bursts.
    Searching,
    /// A low lope, with its jaw hanging.
    Hunting,
    /// Walking away stooped, with its hands trailing.
    Withdrawing,
}

/// What the game knows about the Listener in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// The point of the floor that it is over.
    pub feet: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The way that its body should turn. Only the level part counts.
    pub facing: Vec3,
    /// The point that it heard.
    pub attention: Option<Vec3>,
    /// What it is doing.
    pub mood: Mood,
}

/// The moving state of one Listener's body.
pub struct Animator {
    feet: Vec3,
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
    dt: f32,
}

impl Animator {
    /// A body already settled into the cue's pose.
    pub fn new(cue: &Cue, field: &Field) -> Self {
        const SETTLING_STEPS: usize = 90;
        let mut animator = Self {
            feet: cue.feet,
            posture: Posture::of(cue.mood),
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
        self.gait.footfalls.clear();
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

    /// The index of each wrist or ankle joint whose limb is planted, and the point of rock it is on.
    pub fn planted(&self) -> impl Iterator<Item = (usize, Vec3)> {
        self.gait.planted()
    }

    /// Where hands and feet came down during the last [`advance`](Self::advance).
    pub fn footfalls(&self) -> &[Vec3] {
        &self.gait.footfalls
    }

    fn step(&mut self, cue: &Cue, field: &Field, dt: f32) {
        self.feet = cue.feet;
        self.carriage.advance(cue, field, dt);
        let wanted = Posture::of(cue.mood).folded_under(self.carriage.headroom(field));
        self.posture.approach(&wanted, dt);
        let now = Moment {
            cue,
            field,
            posture: &self.posture,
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
