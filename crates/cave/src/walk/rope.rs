//! A rope that hangs straight down, which a body can climb with its hands full.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    Body, Steer,
    body::{Flight, Footing},
    motion::GRAVITY,
};

/// How far from the rope a body can hang, and so how far it can swing toward a ledge.
const REACH: f32 = 0.9;
const CLIMBING_SPEED: f32 = 1.8;
const SLIDING_SPEED: f32 = 3.0;
const SWINGING_SPEED: f32 = 1.0;
/// The hands are this far above the feet.
const HANDS: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rope {
    pub top: Vec3,
    pub length: f32,
}

impl Rope {
    /// Whether a body with these feet can take hold of it.
    pub fn is_in_reach(&self, feet: Vec3) -> bool {
        feet.xz().distance(self.top.xz()) < REACH
            && (-0.5..self.length + HANDS).contains(&(self.top.y - feet.y))
    }

    /// Goes before a [`step`](super::step). Holding jump climbs, and otherwise a fall is a slide.
    pub fn haul(&self, body: &mut Body, steer: Steer, dt: f32) {
        if !self.is_in_reach(body.feet) || body.mantling() {
            return;
        }
        if !steer.jump {
            body.velocity.y = body.velocity.y.max(GRAVITY * dt - SLIDING_SPEED);
            return;
        }
        let out = body.feet.xz() - self.top.xz();
        let mut swing = steer.direction.clamp_length_max(1.0) * SWINGING_SPEED;
        if out.length() > 0.75 * REACH {
            let out = out.normalize_or(Vec2::X);
            swing -= out * (swing.dot(out).max(0.0) + 0.25 * SWINGING_SPEED);
        }
        let rise = if body.feet.y + HANDS < self.top.y {
            CLIMBING_SPEED
        } else {
            0.0
        };
        body.velocity = Vec3::new(swing.x, rise + GRAVITY * dt, swing.y);
        body.footing = Footing::Air(Flight::default());
        body.jump_spent = true;
    }
}
