//! How the body as a whole moves and turns, worked out from one cue to the next.

use glam::{FloatExt, Quat, Vec3};

use super::cue::{Cue, looking};
use crate::{
    grain::ramp,
    rig::motion::{ease, shortest},
};

/// Slower than this, in metres a second, is standing still.
const STANDING: f32 = 0.25;
/// How far the hips may be turned from the gaze, in radians: on the move, and before a step.
const MOST_TWIST: f32 = 1.1;
const IDLE_TWIST: f32 = 0.7;
/// How fast bumps in the floor and changes of eye height are caught up with.
const SUSPENSION: f32 = 25.0;

#[derive(Default)]
pub(super) struct Carriage {
    /// Level, and smoothed.
    pub velocity: Vec3,
    /// The same smoothed further. What it lacks of `velocity` is the effort of speeding up.
    pub momentum: Vec3,
    /// Upward speed in the air, which is kept after a landing.
    pub climb: f32,
    /// How far the player moved in this step, and how much of that the lift carried them.
    pub moved: Vec3,
    pub ride: Vec3,
    /// The yaw of the hips.
    pub heading: f32,
    pub yaw: f32,
    pub pitch: f32,
    pub eye_height: f32,
    /// How far the body trails above the floor, which smooths bumps.
    pub sag: f32,
    pub airborne: bool,
    /// `airborne`, eased.
    pub flight: f32,
    /// Whether they hold a stone, eased.
    pub laden: f32,
    /// Seconds, for whatever repeats by itself.
    pub clock: f32,
    unsupported: f32,
    backing: bool,
    turning: bool,
}

impl Carriage {
    pub fn new(cue: &Cue) -> Self {
        Self {
            heading: cue.yaw,
            yaw: cue.yaw,
            pitch: cue.pitch,
            eye_height: cue.eye_height,
            // So that a crew does not breathe in step.
            clock: (cue.feet.x * 7.0 + cue.feet.z * 3.0).rem_euclid(10.0),
            ..Self::default()
        }
    }

    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    pub fn is_moving(&self) -> bool {
        self.speed() > STANDING
    }

    /// 0 upright, and 1 in a full crouch.
    pub fn crouch(&self) -> f32 {
        f32::inverse_lerp(1.63, 0.95, self.eye_height).clamp(0.0, 1.0)
    }

    /// 0 at a walk or slower, and 1 at a run.
    pub fn running(&self) -> f32 {
        ramp(1.6, 3.0, self.momentum.length())
    }

    pub fn sprinting(&self) -> f32 {
        ramp(3.2, 5.5, self.momentum.length())
    }

    pub fn hips(&self) -> Quat {
        Quat::from_rotation_y(self.heading)
    }

    pub fn gaze(&self) -> Quat {
        looking(self.yaw, self.pitch)
    }

    /// From -1 to 1 and back, `times` in a minute.
    pub fn rhythm(&self, times: f32) -> f32 {
        self.phase(times).sin()
    }

    /// The angle of that rhythm.
    pub fn phase(&self, times: f32) -> f32 {
        self.clock * times / 60.0 * std::f32::consts::TAU
    }

    pub fn advance(&mut self, last: &Cue, cue: &Cue, dt: f32) {
        self.clock = (self.clock + dt) % 60.0;
        self.moved = cue.feet - last.feet;
        self.ride = Vec3::Y
            * cue
                .deck
                .zip(last.deck)
                .map_or(0.0, |(now, then)| now - then);
        let rise = self.moved.y - self.ride.y;
        let velocity = (self.moved.with_y(0.0) / dt).clamp_length_max(12.0);
        self.velocity = self.velocity.lerp(velocity, ease(22.0, dt));
        self.momentum = self.momentum.lerp(self.velocity, ease(8.0, dt));

        if cue.grounded {
            (self.unsupported, self.airborne) = (0.0, false);
            self.sag -= if last.grounded { rise } else { 0.0 };
        } else {
            // A run over rough ground loses it for an instant, and is no jump.
            self.unsupported += dt;
            self.airborne |= self.unsupported > 0.08 || rise > 2.0 * dt;
            self.climb = self.climb.lerp(rise / dt, ease(22.0, dt));
        }
        self.sag = (self.sag * (1.0 - ease(SUSPENSION, dt))).clamp(-0.35, 0.35);
        self.eye_height = self.eye_height.lerp(cue.eye_height, ease(SUSPENSION, dt));
        self.flight = self.flight.lerp(self.airborne.into(), ease(12.0, dt));
        let laden = f32::from(cue.carrying && !cue.dead);
        self.laden += (laden - self.laden).clamp(-dt / 0.35, dt / 0.35);

        self.yaw = shortest(self.yaw + shortest(cue.yaw - self.yaw) * ease(35.0, dt));
        self.pitch = self.pitch.lerp(cue.pitch, ease(35.0, dt));
        self.turn_hips(cue, dt);
    }

    /// Legs run best fore and aft, so the hips turn into a strafe.
    fn turn_hips(&mut self, cue: &Cue, dt: f32) {
        let mut twist = shortest(self.heading - self.yaw);
        let wanted = if self.is_moving() {
            let course = shortest((-self.velocity.x).atan2(-self.velocity.z) - self.yaw);
            self.backing = course.abs() > if self.backing { 1.75 } else { 2.0 };
            self.turning = true;
            let line = if self.backing {
                shortest(course + std::f32::consts::PI)
            } else {
                course
            };
            (0.75 * line).clamp(-MOST_TWIST, MOST_TWIST)
        } else {
            let slack = if self.turning || cue.swing.is_some() {
                0.08
            } else {
                IDLE_TWIST
            };
            self.turning = twist.abs() > slack;
            if self.turning { 0.0 } else { twist }
        };
        twist = twist.lerp(wanted, ease(9.0, dt));
        self.heading = self.yaw + twist.clamp(-1.3 * MOST_TWIST, 1.3 * MOST_TWIST);
    }
}
