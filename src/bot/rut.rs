//! A bot that gets nowhere does as a person would, and digs itself a ramp.

use bevy::prelude::*;
use underhush_cave::navigation::next_stroke;

use super::{Orders, senses::Senses};

/// More than a jump on the spot.
const HEADWAY: f32 = 1.2;
/// Digging is loud, so other routes are tried first.
const PATIENCE: f32 = 6.0;
const RAMP: Vec2 = vec2(2.0, 1.0);

#[derive(Default)]
pub(super) struct Rut {
    at: Vec3,
    seconds_trying: f32,
}

impl Rut {
    pub fn dig_out(&mut self, senses: &Senses, orders: &mut Orders) {
        let feet = senses.body.feet;
        if feet.distance(self.at) > HEADWAY {
            (self.at, self.seconds_trying) = (feet, 0.0);
        }
        let Some(way) = orders.intent.steer.direction.try_normalize() else {
            return;
        };
        self.seconds_trying += senses.seconds;
        let is_free = !senses.carrying && !orders.intent.dig && orders.act.is_none();
        let top = feet + vec3(way.x * RAMP.x, RAMP.y, way.y * RAMP.x);
        if self.seconds_trying > PATIENCE
            && is_free
            && let Some(aim) = next_stroke(senses.field, senses.body, top, senses.reach)
        {
            orders.look_at(senses, senses.body.eye() + aim);
            orders.intent.dig = true;
            orders.intent.steer.jump = false;
        }
    }
}
