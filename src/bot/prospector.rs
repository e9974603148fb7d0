//! A bot that plays to win: it fetches the stones, banks them and rides up.

mod errand;

use bevy::prelude::*;

use self::errand::Errand;
use super::{
    Brain, Orders, caution::Caution, plight::Plight, rescue::Rescue, search::Search, senses::Senses,
};
use crate::protocol::{Act, Cage, LiftPhase};

/// It turns on a husk that is this near.
const AT_BAY: f32 = 2.1;
/// With this much winding to go, it makes for the cage whatever comes.
const LAST_SECONDS: f32 = 6.0;
const WELL_INSIDE: f32 = 1.2;
/// A baiter starts to call when it is this near to a sealed stone, and gives up after this long.
const BAITS_WITHIN: f32 = 5.0;
const BAITING_SECONDS: f32 = 90.0;
/// How long it takes a hunt's relief to last.
const TRUSTED_SECONDS: f32 = 45.0;

pub(super) struct Prospector {
    manner: Manner,
    errand: Errand,
    caution: Caution,
    plight: Plight,
    rescue: Rescue,
}

enum Manner {
    Careful,
    Noisy,
    Baiter {
        /// How long it has been calling for a hunt.
        baited_for: f32,
        bold_until: f32,
    },
}

impl Prospector {
    pub fn careful() -> Self {
        Self::new(Manner::Careful, Errand::new(None))
    }

    pub fn noisy() -> Self {
        Self::new(Manner::Noisy, Errand::new(None))
    }

    pub fn baiter() -> Self {
        Self::new(
            Manner::Baiter {
                baited_for: 0.0,
                bold_until: 0.0,
            },
            Errand::new(None),
        )
    }

    pub fn by_ear() -> Self {
        Self::new(Manner::Careful, Errand::new(Some(Search::default())))
    }

    fn new(manner: Manner, errand: Errand) -> Self {
        Self {
            manner,
            errand,
            caution: default(),
            plight: default(),
            rescue: default(),
        }
    }

    fn work(&mut self, senses: &Senses, orders: &mut Orders) {
        let (legs, known) = self.errand.legs();
        if !self.rescue.go_on(legs, known, senses, orders) {
            self.errand.go_on(senses, orders);
        }
    }
}

impl Brain for Prospector {
    fn decide(&mut self, senses: &Senses, orders: &mut Orders) {
        if senses.lift.is_shut() {
            return;
        }
        self.errand.look_around(senses);
        self.caution.watch(senses);
        let feet = senses.body.feet;
        let is_due = match senses.lift.phase {
            LiftPhase::Waiting => false,
            LiftPhase::Winding => senses.lift.left < LAST_SECONDS,
            _ => true,
        };
        let is_hunted = self.caution.is_hunted(senses);
        // It stands dead still in the cage, unless it is hunted there with time to spare.
        let stays = is_due || senses.lift.phase == LiftPhase::Winding && !is_hunted;
        let is_leaving = stays
            && Cage::holds(&senses.cage, feet)
            && feet.xz().distance(senses.cage.translation.xz()) < WELL_INSIDE;
        if self.plight.cope(self.errand.legs().0, senses, orders) {
            return;
        }
        // With its hands full it outwalks a husk.
        if let Some(husk) = senses
            .husk
            .filter(|husk| husk.distance(feet) < AT_BAY && !senses.carrying)
        {
            orders.look_at(senses, husk + Vec3::Y);
            orders.intent.dig = true;
            return;
        }

        if is_leaving {
            orders.act = matches!(self.manner, Manner::Noisy).then_some(Act::Call);
            return;
        }

        let is_hiding = self.caution.is_hiding(senses) && !is_due;
        let is_bold = match &mut self.manner {
            Manner::Careful => false,
            Manner::Noisy => true,
            Manner::Baiter {
                baited_for,
                bold_until,
            } => {
                if is_hunted || *baited_for > BAITING_SECONDS {
                    (*baited_for, *bold_until) = (0.0, senses.now + TRUSTED_SECONDS);
                }
                let is_at_a_stone = senses
                    .stones
                    .iter()
                    .any(|stone| stone.sealed && stone.at.distance(feet) < BAITS_WITHIN);
                if is_at_a_stone && !senses.carrying && senses.now >= *bold_until {
                    *baited_for += senses.seconds;
                    orders.act = Some(Act::Call);
                    return;
                }
                !is_hunted && senses.now < *bold_until
            }
        };
        if is_hiding && !is_bold {
            let (legs, known) = self.errand.legs();
            self.caution.hide(legs, known, senses, orders);
        } else {
            self.work(senses, orders);
        }
        if !is_bold {
            return self.caution.hush(senses, orders);
        }
        orders.intent.steer.sprint = true;
        if matches!(self.manner, Manner::Noisy) {
            orders.act.get_or_insert(Act::Call);
        }
    }
}
