//! A bot that is helpless calls and struggles, and one that has been freed digs its way out.

use bevy::prelude::*;

use super::{Orders, legs::Legs, senses::Senses};
use crate::{
    protocol::{Act, Helpless},
    sim::way_out,
};

/// It lets go of a heave at this strain.
const PEAK: f32 = 0.8;
const SECONDS_BETWEEN_CALLS: f32 = 2.5;
const LONGEST_DIG: f32 = 45.0;

#[derive(Default)]
pub(super) struct Plight {
    calls_at: f32,
    was_bound: bool,
    /// The floor outside the larder, and when it stops making for that.
    way_out: Option<(Vec3, f32)>,
}

impl Plight {
    /// Whether it has nothing else to think of.
    pub fn cope(&mut self, legs: &mut Legs, senses: &Senses, orders: &mut Orders) -> bool {
        if let Some(how) = senses.helpless {
            (*legs, self.was_bound) = (default(), how == Helpless::Bound);
            if let Some(strain) = senses.strain {
                orders.intent.dig = strain < PEAK;
            } else if senses.now >= self.calls_at && how != Helpless::Dragged {
                self.calls_at = senses.now + SECONDS_BETWEEN_CALLS;
                orders.act = Some(Act::Call);
            }
            return true;
        }
        if std::mem::take(&mut self.was_bound) {
            self.way_out = outside(senses).map(|floor| (floor, senses.now + LONGEST_DIG));
        }
        self.way_out.take_if(|(to, until)| {
            senses.now > *until
                || legs.is_thwarted()
                || to.xz().distance(senses.body.feet.xz()) < 0.4
        });
        if let Some((to, _)) = self.way_out {
            legs.tunnel(to, senses, orders);
        }
        self.way_out.is_some()
    }
}

/// The floor beyond the wall that it was put in through.
fn outside(senses: &Senses) -> Option<Vec3> {
    let exit = way_out(senses.field, senses.body.feet)?;
    Some(
        senses
            .field
            .raycast(exit, Vec3::NEG_Y, 3.0)
            .map_or(exit - Vec3::Y, |floor| floor.point),
    )
}
