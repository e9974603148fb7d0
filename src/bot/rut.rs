//! A bot that gets nowhere does as a person would, and digs itself a ramp.

use bevy::prelude::*;
use underhush_cave::{navigation::next_stroke, walk::Headway};

use super::{Orders, senses::Senses};

/// More than a jump on the spot.
const HEADWAY: f32 = 1.2;
/// Digging is loud, so other routes are tried first.
const PATIENCE: f32 = 6.0;
const RAMP: Vec2 = vec2(2.0, 1.0);

#[derive(Default)]
pub(super) struct Rut(Headway);

impl Rut {
    pub fn dig_out(&mut self, senses: &Senses, orders: &mut Orders) {
        let feet = senses.body.feet;
        let way = orders.intent.steer.direction.try_normalize();
        self.0
            .note(feet, HEADWAY, way.map_or(0.0, |_| senses.seconds));
        let Some(way) = way else {
            return;
        };
        let is_free = !senses.carrying && !orders.intent.dig && orders.act.is_none();
        let top = feet + vec3(way.x * RAMP.x, RAMP.y, way.y * RAMP.x);
        if self.0.seconds_stalled() > PATIENCE
            && is_free
            && let Some(aim) = next_stroke(senses.field, senses.body, top, senses.reach)
        {
            orders.look_at(senses, senses.body.eye() + aim);
            orders.intent.dig = true;
            orders.intent.steer.jump = false;
        }
    }
}
