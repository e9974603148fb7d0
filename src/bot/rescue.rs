//! Finds a helpless crewmate by their calls, digs them out, and frees them.

use bevy::prelude::*;

use super::{Orders, lead::Lead, legs::Legs, senses::Senses};
use crate::{
    protocol::{Act, Helpless},
    sim::{Subject, Target},
};

/// A fainter call than this is not worth digging toward.
const THROUGH_THE_WALL: f32 = 0.62;
/// It follows one call for this long before it heeds the next, and gives up after the second.
const HEEDING: f32 = 4.0;
const SILENCE: f32 = 12.0;

#[derive(Default)]
pub(super) struct Rescue {
    /// With when and where it was heard.
    lead: Option<(Lead, f32, Vec3)>,
}

impl Rescue {
    /// Whether it is busy with one.
    pub fn go_on(
        &mut self,
        legs: &mut Legs,
        known: impl Fn(Vec3) -> bool,
        senses: &Senses,
        orders: &mut Orders,
    ) -> bool {
        let mut victims = senses
            .crew
            .iter()
            .filter(|mate| matches!(mate.helpless, Some(Helpless::Down | Helpless::Bound)))
            .peekable();
        let is_needed = victims.peek().is_some();
        self.lead
            .take_if(|(_, since, _)| !is_needed || senses.now > *since + SILENCE);
        let feet = senses.body.feet;

        let in_sight = victims
            .map(|mate| mate.eye - Vec3::Y * 0.3)
            .find(|&chest| senses.sees(chest));
        if let Some(chest) =
            in_sight.filter(|chest| chest.distance(senses.body.eye()) < senses.reach)
        {
            orders.look_at(senses, chest);
            if senses.carrying || matches!(senses.target, Some(Target::Crewmate(_))) {
                orders.act = Some(Act::Use);
            }
            return true;
        }
        if let Some(call) = senses.heard(Subject::Plea).filter(|_| is_needed)
            && self
                .lead
                .is_none_or(|(_, since, _)| senses.now > since + HEEDING)
        {
            let went_nowhere = self
                .lead
                .is_some_and(|(.., from)| from.distance(feet) < 0.7);
            let lead = match (in_sight, Lead::of(call, went_nowhere, senses)) {
                (Some(chest), _) if went_nowhere => Lead::Dig(chest - Vec3::Y * 0.6),
                (Some(chest), _) => Lead::Walk(chest),
                (None, Lead::Dig(_)) if call.strength < THROUGH_THE_WALL => {
                    Lead::Walk(feet + call.direction * 8.0)
                }
                (None, lead) => lead,
            };
            self.lead = Some((lead, senses.now, feet));
        }

        match self.lead {
            None => return false,
            Some((Lead::Walk(to), ..)) => {
                legs.walk(to, known, senses, orders);
            }
            Some((Lead::Dig(_), ..)) if senses.carrying => orders.act = Some(Act::Use),
            Some((Lead::Dig(to), ..)) if to.xz().distance(feet.xz()) > 0.4 => {
                legs.tunnel(to, senses, orders)
            }
            Some(_) => {}
        }
        true
    }
}
