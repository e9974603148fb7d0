//! Where the body as a whole is carried: behind the cue in bursts, round corners and up slopes.

use glam::{FloatExt, Quat, Vec3, vec3};
use underhush_cave::Field;

use super::{Action, Cue, Mood};
use crate::rig::motion::{ease, room, shortest, yaw_of};

/// A stalking body freezes until the cue is this far ahead, then darts until it is that near.
const DART_FROM: f32 = 0.75;
const DART_TO: f32 = 0.12;
/// How much faster than the cue it darts.
const DART_SPEED: f32 = 1.7;
/// Above the feet, and in air wherever the game's body fits.
const CORE_HEIGHT: f32 = 0.55;

pub(super) struct Carriage {
    /// On the floor under the body.
    pub root: Vec3,
    /// Of the root, and level except in a climb.
    pub velocity: Vec3,
    /// About y, from -z. The hips follow the shoulders round a turn.
    pub shoulder_yaw: f32,
    pub hip_yaw: f32,
    /// How steeply the floor rises ahead, in radians.
    pub slope: f32,
    lag: Vec3,
    darting: bool,
}

impl Carriage {
    pub fn new(cue: &Cue) -> Self {
        let yaw = wanted_yaw(cue).unwrap_or(0.0);
        Self {
            root: cue.feet,
            velocity: Vec3::ZERO,
            shoulder_yaw: yaw,
            hip_yaw: yaw,
            slope: 0.0,
            lag: Vec3::ZERO,
            darting: false,
        }
    }

    pub fn heading(&self) -> Quat {
        Quat::from_rotation_y(self.shoulder_yaw.midpoint(self.hip_yaw))
    }

    /// A point in the air from which to feel for the rock.
    pub fn core(&self) -> Vec3 {
        self.root + Vec3::Y * CORE_HEIGHT
    }

    pub fn advance(&mut self, cue: &Cue, field: &Field, dt: f32) {
        let before = self.root;
        self.follow(cue, field, dt);
        let afoot = f32::from(cue.action.wall().is_none());
        let moved = (self.root - before) * vec3(1.0, 1.0 - afoot, 1.0) / dt;
        self.velocity = self.velocity.lerp(moved, ease(22.0, dt));

        let turn = wanted_yaw(cue).map_or(0.0, |yaw| shortest(yaw - self.shoulder_yaw));
        self.shoulder_yaw += turn.clamp(-0.8, 0.8) * ease(8.0, dt);
        self.hip_yaw = self.hip_yaw.lerp(self.shoulder_yaw, ease(7.0, dt));

        let rise = |ahead: f32| {
            self.probe(field, ahead)
                .map_or(self.root.y, |(floor, _)| floor)
        };
        let slope = ((rise(0.6) - rise(-0.6)) / 1.2).atan().clamp(-0.6, 0.6);
        self.slope = self.slope.lerp(slope * afoot, ease(6.0, dt));
    }

    fn follow(&mut self, cue: &Cue, field: &Field, dt: f32) {
        let gap = cue.feet - self.root;
        let speed = cue.velocity.length();
        let stalks = cue.mood == Mood::Searching
            && matches!(cue.action, Action::None | Action::Climbing { .. });
        if stalks && speed > 0.1 && gap.length() < 2.0 * DART_FROM {
            let hidden = !field.sees(self.core(), self.core() + gap);
            self.darting = hidden || gap.length() > if self.darting { DART_TO } else { DART_FROM };
            if self.darting {
                self.root += gap.clamp_length_max((speed + DART_SPEED) * dt);
            }
            self.lag = cue.feet - self.root;
        } else {
            // Steps in the floor are taken smoothly, but a fall is kept up with.
            self.lag = (self.lag * (1.0 - ease(9.0, dt))).with_y(gap.y * (1.0 - ease(16.0, dt)));
            self.lag.y = self.lag.y.clamp(-0.3, 0.3);
            self.root = cue.feet - self.lag;
        }
    }

    /// The least height of the passage over the body and where it is about to be.
    pub fn headroom(&self, field: &Field) -> f32 {
        let soon = self.velocity.length() * 0.22;
        [-0.5, 0.0, 0.5, 0.7 + soon * 0.5, 0.9 + soon]
            .into_iter()
            .filter_map(|ahead| self.probe(field, ahead))
            .map(|(floor, roof)| roof - floor.min(self.root.y))
            .fold(f32::MAX, f32::min)
    }

    /// The heights of the floor and roof some way ahead, unless that is behind rock.
    fn probe(&self, field: &Field, ahead: f32) -> Option<(f32, f32)> {
        /// Nearer a wall than this, its overhang would be taken for the roof.
        const STAND_OFF: f32 = 0.4;
        let way = self.heading() * Quat::from_rotation_x(self.slope) * Vec3::NEG_Z * ahead.signum();
        let needed = ahead.abs() + STAND_OFF;
        (ahead == 0.0 || room(field, self.core(), way, needed) >= needed).then(|| {
            let p = self.core() + way * ahead.abs();
            (
                p.y - room(field, p, Vec3::NEG_Y, 1.2),
                p.y + room(field, p, Vec3::Y, 3.0),
            )
        })
    }
}

fn wanted_yaw(cue: &Cue) -> Option<f32> {
    yaw_of(cue.action.wall().unwrap_or(cue.facing))
}
