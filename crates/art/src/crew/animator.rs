//! Poses a miner from where their player is, looks and what they do.

mod arms;
mod carriage;
mod collapse;
mod cue;
mod foot;
mod gait;
pub(crate) mod ground;
mod poser;
mod swing;
mod trunk;

use glam::{Quat, Vec3};
use underhush_cave::Field;

pub use self::cue::{Cue, Pose};
pub(crate) use self::poser::seat;
use self::{
    arms::Arms, carriage::Carriage, collapse::Collapse, gait::Gait, ground::Ground, poser::Poser,
    swing::Swing, trunk::Trunk,
};
use super::skeleton::{self, CHEST, HEAD, LAMP, SPINE, TOES};
use crate::rig::{
    Joint, Side,
    motion::{LONGEST_FRAME, STEP, room},
};

/// A frame shorter than this is a pause.
const SHORTEST_FRAME: f32 = 1e-4;

/// The moving state of one miner's body.
pub struct Animator {
    cue: Cue,
    /// Whether the body has met the rock yet.
    settled: bool,
    carriage: Carriage,
    gait: Gait,
    swing: Swing,
    collapse: Collapse,
    trunk: Trunk,
    arms: Arms,
    poser: Poser,
    joints: Vec<Joint>,
    lamp: Joint,
}

/// What every part of the body needs to know during one step.
struct Moment<'a> {
    cue: &'a Cue,
    ground: Ground<'a>,
    carriage: &'a Carriage,
    swing: &'a Swing,
    collapse: &'a Collapse,
    dt: f32,
}

impl Animator {
    /// A body that will be found already in its pose by the first [`advance`](Self::advance).
    pub fn new(cue: &Cue) -> Self {
        let cue = cue.tamed(&Cue::default());
        let eye = cue.feet + Vec3::Y * cue.eye_height;
        Self {
            cue,
            settled: false,
            carriage: Carriage::new(&cue),
            gait: Gait::new(&cue),
            swing: Swing::default(),
            collapse: Collapse::default(),
            trunk: Trunk::default(),
            arms: Arms::new(&cue),
            poser: Poser::default(),
            joints: skeleton::rest(),
            lamp: Joint::new(eye, cue.gaze()),
        }
    }

    /// Moves on by `seconds`, and gives the joints in world space, ordered as the figure's.
    pub fn advance(&mut self, cue: &Cue, field: &Field, seconds: f32) -> &[Joint] {
        let (from, cue) = (self.cue, cue.tamed(&self.cue));
        let seconds = if seconds >= SHORTEST_FRAME {
            seconds.min(LONGEST_FRAME)
        } else {
            0.0
        };
        if !self.settled || cue.is_a_leap_from(&from, seconds) {
            self.settle(&cue, field);
            return &self.joints;
        }
        let steps = (seconds / STEP).ceil();
        for step in 1..=steps as usize {
            self.step(
                &cue.part_way_from(&from, step as f32 / steps),
                field,
                seconds / steps,
            );
        }
        &self.joints
    }

    /// Where the headlamp is, just clear of the helmet and never in rock. It shines along -z.
    pub fn lamp(&self) -> (Vec3, Quat) {
        (self.lamp.translation, self.lamp.rotation)
    }

    /// The middle of a carried stone of radius 0.2 m.
    pub fn stone(&self) -> Vec3 {
        self.arms.stone
    }

    /// Where the [`bolt_gun`](crate::props::bolt_gun) goes while they aim, or the
    /// [`bonds`](crate::props::bonds) while they are bound.
    pub fn prop(&self) -> Option<Joint> {
        poser::prop(self.cue.pose, &self.joints)
    }

    /// The index of the toe joint of each planted foot, and the point of ground that it is on.
    pub fn planted(&self) -> impl Iterator<Item = (usize, Vec3)> {
        let feet = Side::BOTH.into_iter().zip(&self.gait.feet);
        feet.filter(|_| self.collapse.is_upright() && self.poser.is_afoot())
            .filter_map(|(side, foot)| Some((skeleton::joint(side, TOES), foot.planted()?)))
    }

    /// 1 with the weight over the right foot and -1 over the left, and then the same for the leg
    /// that is farther forward.
    pub(crate) fn rhythm(&self) -> [f32; 2] {
        [self.gait.support(), self.gait.stride()]
    }

    fn settle(&mut self, cue: &Cue, field: &Field) {
        const SETTLING_STEPS: usize = 80;
        *self = Self {
            settled: true,
            ..Self::new(cue)
        };
        for _ in 0..SETTLING_STEPS {
            self.step(cue, field, STEP);
        }
    }

    fn step(&mut self, cue: &Cue, field: &Field, dt: f32) {
        let ground = Ground::new(field, cue);
        self.carriage.advance(&self.cue, cue, dt);
        self.swing.advance(cue, dt);
        if cue.dead && self.cue.pose.is_on_the_floor() {
            let [right, left] =
                Side::BOTH.map(|side| self.joints[skeleton::joint(side, TOES)].translation);
            self.collapse
                .lie_at_once(self.joints[HEAD].translation - right.midpoint(left));
        }
        self.collapse
            .advance(cue, ground, self.carriage.heading, dt);
        self.cue = *cue;
        let now = Moment {
            cue,
            ground,
            carriage: &self.carriage,
            swing: &self.swing,
            collapse: &self.collapse,
            dt,
        };
        let joints = &mut self.joints;
        self.gait.advance(&now);
        self.trunk.pose(&now, &self.gait, joints);
        self.gait.pose(&now, joints);
        self.arms.pose(&now, &self.gait, joints);
        let unposed = joints[HEAD].rotation;
        self.poser.pose(&now, joints);

        let chest = joints[CHEST].translation;
        let (way, far) = (joints[HEAD].carry(SPINE[HEAD], LAMP) - chest).normalize_and_length();
        const GAP: f32 = 0.03;
        // A chest that is itself in rock, as in the lift's shaft it may be, hides nothing more.
        let far = if field.is_rock(chest) {
            far
        } else {
            (room(field, chest, way, far + GAP) - GAP).max(0.0)
        };
        let beam = self.carriage.gaze().slerp(unposed, self.collapse.limp());
        let beam = joints[HEAD].rotation * unposed.inverse() * beam;
        self.lamp = Joint::new(chest + way * far, beam.normalize());
    }
}
