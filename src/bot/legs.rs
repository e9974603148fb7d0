//! How a bot gets somewhere: along a route, or through the rock.

use bevy::prelude::*;
use underhush_cave::navigation::{Pilot, next_stroke};

use super::{Orders, senses::Senses};
use crate::protocol::Gaze;

#[derive(Default)]
pub(super) struct Legs {
    journey: Option<(Vec3, Pilot)>,
}

impl Legs {
    /// Walks toward `to` over `known` ground, and says whether that is as near as it can get.
    pub fn walk(
        &mut self,
        to: Vec3,
        known: impl Fn(Vec3) -> bool,
        senses: &Senses,
        orders: &mut Orders,
    ) -> bool {
        self.journey
            .take_if(|(goal, pilot)| goal.distance(to) > 0.5 || pilot.lost());
        if self.journey.is_none() {
            let route = senses.navigation.route_within(senses.body.feet, to, known);
            self.journey = route.map(|route| (to, Pilot::new(route)));
        }
        let Some((_, pilot)) = &mut self.journey else {
            return true;
        };
        orders.intent.steer = pilot.steer(senses.body, senses.field, senses.seconds);
        if let Ok(ahead) = Dir2::new(orders.intent.steer.direction) {
            orders.intent.gaze = Gaze::along(vec3(ahead.x, 0.0, ahead.y));
        }
        pilot.arrived()
    }

    /// Drives a tunnel toward the floor point `to`, walking on wherever the way is clear.
    pub fn tunnel(&mut self, to: Vec3, senses: &Senses, orders: &mut Orders) {
        self.journey = None;
        match next_stroke(senses.field, senses.body, to, senses.reach) {
            Some(aim) => {
                orders.intent.gaze = Gaze::along(aim);
                orders.intent.dig = true;
            }
            None => {
                orders.intent.steer.direction = (to - senses.body.feet).xz().normalize_or_zero()
            }
        }
    }
}
