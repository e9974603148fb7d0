//! Ground that has defeated a bot. A bank can be just too steep for a body, and every new route
//! would lead up it again.

use bevy::prelude::*;

use super::senses::Senses;

const BERTH: f32 = 0.9;
const REMEMBERED_SECONDS: f32 = 30.0;

#[derive(Default)]
pub(super) struct Balks(Vec<Balk>);

struct Balk {
    at: Vec3,
    berth: f32,
    until: f32,
}

impl Balks {
    /// It has lost `route`. Each failure in one place widens the berth, as banks are often wide.
    pub fn note(&mut self, route: &[Vec3], senses: &Senses) {
        let feet = senses.body.feet;
        self.0.retain(|balk| senses.now < balk.until);
        let is_here = |balk: &&Balk| balk.at.distance(feet) < 2.0 * balk.berth;
        let berth = BERTH * (1 + self.0.iter().filter(is_here).count()) as f32;
        // One who was carried off the route, or fell from it, has learnt nothing.
        let here = route.iter().rposition(|point| point.distance(feet) < berth);
        let ahead = here.and_then(|here| route.get(here + 1));
        self.0.extend(ahead.map(|&at| Balk {
            at,
            berth,
            until: senses.now + REMEMBERED_SECONDS,
        }));
    }

    pub fn bars(&self, place: Vec3, senses: &Senses) -> bool {
        let bars = |balk: &Balk| senses.now < balk.until && balk.at.distance(place) < balk.berth;
        self.0.iter().any(bars)
    }
}
