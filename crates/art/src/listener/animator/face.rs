//! The head: held still, then snapped to a new tilt. And the jaw and ears that hang from it.

use glam::{EulerRot, FloatExt, Quat, Vec3, vec3};

use super::{Action, Moment, carriage::Carriage, expression::Expression};
use crate::{
    grain::{Dice, grain, ramp},
    listener::skeleton::{
        EAR_RAYS, FIRST_EAR_RAY, JAW, JAW_HINGE, REST_GAPE, SKULL, SPINE, ear_ray,
    },
    rig::{
        Joint, Side,
        motion::{align, clearance, ease, shortest, yaw_of},
    },
};

/// How far round the neck turns, in radians: farther than it should.
const NECK_LIMIT: f32 = 1.9;
/// A sound this far from the last one makes the head snap at once.
const NEW_SOUND: f32 = 1.5;

pub(super) struct Face {
    dice: Dice,
    /// Seconds until the next tilt.
    held: f32,
    heard: Option<Vec3>,
    /// Yaw, pitch and roll: the present tilt, and the head's whole turn from straight ahead.
    tilt: Vec3,
    turn: Vec3,
    gape: f32,
    spread: [[f32; EAR_RAYS]; 2],
}

impl Face {
    pub fn new() -> Self {
        Self {
            dice: Dice::new(1),
            held: 0.0,
            heard: None,
            tilt: Vec3::ZERO,
            turn: Vec3::ZERO,
            gape: 0.0,
            spread: Default::default(),
        }
    }

    /// The rotation of the skull, which is at `head`.
    pub fn look(&mut self, now: &Moment, carriage: &Carriage, head: Vec3) -> Quat {
        let expression = Expression::of(now);
        self.held -= now.dt;
        let startled = now.cue.attention.is_some_and(|sound| {
            self.heard
                .is_none_or(|last| last.distance(sound) > NEW_SOUND)
        });
        if startled || self.held <= 0.0 {
            self.heard = now.cue.attention;
            self.held = expression.hold * self.dice.between(0.4, 1.6);
            let casting = if self.heard.is_some() { 0.25 } else { 1.0 };
            let roll = self.dice.between(0.35, 1.0) * -self.tilt.z.signum();
            self.tilt = vec3(self.dice.spread(casting), self.dice.spread(0.25), roll);
        }

        let mut wanted = self.tilt * expression.tilt;
        if let Some(toward) = now.cue.attention.map(|sound| sound - head) {
            let yaw = yaw_of(toward).map_or(0.0, |yaw| shortest(yaw - carriage.shoulder_yaw));
            let pitch = toward.normalize_or_zero().y.clamp(-0.6, 0.7);
            wanted += vec3(yaw.clamp(-NECK_LIMIT, NECK_LIMIT), pitch, 0.0) * expression.interest;
        }
        if now.cue.action == Action::Clicking {
            wanted.x += 1.1 * ((now.acted / Action::CLICK_SECONDS).floor() * 0.65).sin();
        }
        self.turn = self.turn.lerp(wanted, ease(24.0, now.dt));
        let (yaw, pitch) = (
            carriage.shoulder_yaw + self.turn.x,
            self.turn.y - now.posture.lean[SKULL],
        );
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, self.turn.z)
    }

    /// Poses the jaw and ears on the skull.
    pub fn pose(&mut self, now: &Moment, joints: &mut [Joint]) {
        /// Past this gape the jaw leaves its socket, and slides down.
        const UNHINGED: f32 = 0.55;
        let expression = Expression::of(now);
        let skull = joints[SKULL];
        let quiver = |rate: f32, lane: usize| grain(vec3(now.clock * rate, lane as f32 * 3.1, 0.0));

        let gape = expression.gape + expression.chatter * quiver(13.0, 0);
        // It shuts faster than it opens.
        let haste = if gape < self.gape { 45.0 } else { 18.0 };
        self.gape = self.gape.lerp(gape, ease(haste, now.dt));
        let slide = vec3(0.0, -0.085, -0.03) * (self.gape - UNHINGED).max(0.0);
        joints[JAW] = Joint::new(
            skull.carry(SPINE[SKULL], JAW_HINGE + slide),
            skull.rotation * Quat::from_rotation_x(REST_GAPE - self.gape),
        );

        for side in Side::BOTH {
            for (ray, spread) in self.spread[side as usize].iter_mut().enumerate() {
                let [root, tip] = ear_ray(ray).map(|p| side.of(p));
                let joint = side.joint(FIRST_EAR_RAY + ray);
                let free = ramp(
                    -0.2,
                    0.05,
                    clearance(now.field, skull.carry(SPINE[SKULL], tip)),
                );
                // Now and then one ear flicks back by itself.
                let flick = 0.5 * ramp(0.45, 0.55, quiver(1.1, 1 + side as usize));
                let wanted = expression.ears * free * (1.0 - flick + 0.035 * quiver(9.0, joint));
                // The top ray leads, so that the ear opens like a fan.
                *spread = spread.lerp(wanted, ease(13.0 - 2.0 * ray as f32, now.dt));
                let laid = side.of(vec3(0.3, 0.08 - 0.13 * ray as f32, 1.0));
                let folded = align([tip - root, Vec3::NEG_Z], [laid, side.of(Vec3::X)]);
                let turn = folded.slerp(Quat::IDENTITY, *spread);
                joints[joint] = Joint::new(skull.carry(SPINE[SKULL], root), skull.rotation * turn);
            }
        }
    }
}
