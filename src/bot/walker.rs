//! A bot that tours the halls at every pace, to strain the movement and its prediction.

use super::{Brain, Orders, legs::Legs, senses::Senses};

const SECONDS_AT_A_PACE: f32 = 4.0;

pub(super) struct Walker {
    legs: Legs,
    hall: usize,
}

impl Walker {
    pub fn new(seat: usize) -> Self {
        Self {
            legs: Legs::default(),
            hall: seat + 1,
        }
    }
}

impl Brain for Walker {
    fn decide(&mut self, senses: &Senses, orders: &mut Orders) {
        if senses.lift.is_shut() {
            return;
        }
        let halls = &senses.layout.halls;
        if self.legs.walk(
            halls[self.hall % halls.len()].floor,
            |_| true,
            senses,
            orders,
        ) {
            self.hall += 1;
        }
        match (senses.now / SECONDS_AT_A_PACE) as u32 % 4 {
            1 => orders.intent.steer.sprint = true,
            3 => orders.intent.steer.crouch = true,
            _ => {}
        }
    }
}
