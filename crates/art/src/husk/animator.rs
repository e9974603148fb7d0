//! Poses a husk: a miner's gait and fall, slowed and bent out of true.

mod manner;

use std::mem::discriminant;

use glam::Vec3;
use underhush_cave::Field;

use self::manner::Manner;
use crate::{
    crew::{
        self,
        animator::ground::Ground,
        form::{Easing, Form},
        skeleton::{self, EYE, HEAD, SPINE},
    },
    rig::{
        Joint,
        motion::{LONGEST_FRAME, ease, shortest, yaw_of},
    },
};

/// A miner's clock runs this fast in a husk, which makes its steps slow and long.
const SLUGGISH: f32 = 0.62;

/// What a husk is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// Dormant: sitting as it died, and quite still.
    Slumped,
    /// Standing or lurching along. It takes 1.4 s to rise from [`Slumped`](Self::Slumped).
    Shambling,
    /// Heaving its stone arm up.
    WindUp {
        /// From 0 to 1.
        progress: f32,
    },
    /// Bringing the arm down, which takes [`STRIKE_SECONDS`](Self::STRIKE_SECONDS). It stays down.
    Striking,
    /// Knocked back by a blow.
    Staggered,
    /// Fallen on its face.
    Dead,
}

impl State {
    /// The seconds from the start of [`Striking`](Self::Striking) until the blow lands.
    pub const STRIKE_SECONDS: f32 = 0.22;
}

/// What the game knows about a husk in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// The point of the floor that it is over.
    pub feet: Vec3,
    /// In metres a second. It reaches out as it gathers speed.
    pub velocity: Vec3,
    /// The way that its body should turn. Only the level part counts.
    pub facing: Vec3,
    /// What it is doing.
    pub state: State,
}

/// The moving state of one husk's body.
pub struct Animator {
    miner: crew::Animator,
    manner: Manner,
    easing: Easing,
    /// Whether it is sitting, or still getting up.
    seated: bool,
    joints: Vec<Joint>,
}

impl Animator {
    /// A body already settled into the cue's pose.
    pub fn new(cue: &Cue, field: &Field) -> Self {
        let manner = Manner {
            state: cue.state,
            yaw: yaw_of(cue.facing).unwrap_or(0.0),
            // So that two husks do not twitch in step.
            clock: (cue.feet.x * 7.0 + cue.feet.z * 3.0).rem_euclid(10.0),
            ..Manner::AT_REST
        };
        let mut animator = Self {
            miner: crew::Animator::new(&as_miner(cue, manner.yaw)),
            manner,
            easing: Easing::default(),
            seated: false,
            joints: skeleton::rest(),
        };
        animator.advance(cue, field, 0.0);
        animator
    }

    /// Moves on by `dt` seconds, and gives the joints in world space, ordered as the figure's.
    pub fn advance(&mut self, cue: &Cue, field: &Field, dt: f32) -> &[Joint] {
        let dt = dt.clamp(0.0, LONGEST_FRAME);
        let manner = &mut self.manner;
        if discriminant(&cue.state) != discriminant(&manner.state) {
            if (manner.state, cue.state) == (State::Slumped, State::Dead) {
                let fallen = as_miner(cue, manner.yaw);
                self.miner = crew::Animator::new(&fallen);
            }
            self.easing.begin(match cue.state {
                _ if self.seated => 1.4,
                State::Striking => State::STRIKE_SECONDS,
                State::Staggered => 0.18,
                State::WindUp { .. } => 0.3,
                State::Shambling | State::Dead => 0.6,
                State::Slumped => 1.4,
            });
        }
        manner.state = cue.state;
        if !matches!(cue.state, State::Slumped | State::Dead) {
            let turn = yaw_of(cue.facing).map_or(0.0, |yaw| shortest(yaw - manner.yaw));
            manner.yaw += turn.clamp(-0.6, 0.6) * ease(7.0, dt);
        }
        manner.eagerness += (cue.velocity.length().min(1.0) - manner.eagerness) * ease(2.5, dt);
        manner.heave = f32::from(self.seated) * self.easing.midway();
        manner.clock = (manner.clock + dt) % 600.0;

        let miner = as_miner(cue, manner.yaw);
        let pace = if miner.dead { 1.0 } else { SLUGGISH };
        self.joints
            .copy_from_slice(self.miner.advance(&miner, field, dt * pace));
        [manner.support, manner.stride] = self.miner.rhythm();
        let mut form = Form::read(&self.joints);
        manner.bend(Ground::new(field, &miner), &mut form);
        self.easing
            .follow(form, cue.feet, dt)
            .write(&mut self.joints);
        self.seated = cue.state == State::Slumped || (self.seated && !self.easing.is_done());
        &self.joints
    }

    /// The middle of its head.
    pub fn head(&self) -> Vec3 {
        self.joints[HEAD].carry(SPINE[HEAD], EYE.with_z(0.0))
    }

    /// The index of the toe joint of each planted foot, and the point of rock that it is on.
    pub fn planted(&self) -> impl Iterator<Item = (usize, Vec3)> {
        self.miner.planted().filter(|_| !self.seated)
    }
}

fn as_miner(cue: &Cue, yaw: f32) -> crew::Cue {
    crew::Cue {
        feet: cue.feet,
        yaw,
        dead: cue.state == State::Dead,
        ..crew::Cue::default()
    }
}
