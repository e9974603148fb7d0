//! How a bot keeps clear of the Listener: it creeps, freezes, slips away, and puts out its lamp.

use bevy::{math::FloatOrd, prelude::*};

use super::{Orders, legs::Legs, senses::Senses};
use crate::{
    protocol::{Act, Mood},
    sim::{Caption, Subject},
};

/// Caption strengths of the Listener at which a bot creeps, and at which it gives way.
const NEAR: f32 = 0.5;
const UPON_IT: f32 = 0.8;
/// The strength at which it stops calling, and for how long.
const ABOUT: f32 = 0.3;
const MUTE_SECONDS: f32 = 10.0;
/// The strength of a hunting voice that is worth hiding from.
const HUNTED: f32 = 0.35;
/// It gives way to a Listener that it sees this near.
const TOO_CLOSE: f32 = 8.0;
/// How far it slips away, and how far off it supposes what it only hears to be.
const SLIP: f32 = 10.0;
const UNSEEN: f32 = 5.0;
/// Cornered, it keeps still sooner than shuffle to and fro by less than this.
const WORTH_MOVING: f32 = 2.0;
/// After a hunt it neither digs nor calls for this long, which would bring it back in a fury.
const SORE_SECONDS: f32 = 20.0;
const SECONDS_BETWEEN_PLANS: f32 = 2.5;

/// Game times, in seconds, before which it does each thing.
#[derive(Default)]
pub(super) struct Caution {
    mute_until: f32,
    quiet_until: f32,
    creeps_until: f32,
    freezes_until: f32,
    hunted_until: f32,
    hides_until: f32,
    dark_until: f32,
    /// With when it was chosen.
    refuge: Option<(Vec3, f32)>,
}

impl Caution {
    pub fn is_hunted(&self, senses: &Senses) -> bool {
        senses.now < self.hunted_until
    }

    pub fn is_hiding(&self, senses: &Senses) -> bool {
        senses.now < self.hides_until
    }

    pub fn watch(&mut self, senses: &Senses) {
        self.refuge.take_if(|_| senses.now >= self.hides_until);
        for caption in senses.captions {
            self.hear(caption, senses);
        }
        if let Some(feet) = senses
            .listener
            .filter(|feet| feet.distance(senses.body.feet) < TOO_CLOSE)
        {
            self.give_way(feet, senses);
        }
    }

    fn hear(&mut self, caption: &Caption, senses: &Senses) {
        let now = senses.now;
        let there = senses
            .listener
            .unwrap_or(senses.body.feet + caption.direction * UNSEEN);
        let is_leaving = caption.subject == Subject::Listener(Mood::Withdrawing);
        if caption.subject.is_the_listener() && caption.strength > ABOUT && !is_leaving {
            self.mute_until = now + MUTE_SECONDS;
        }
        match caption.subject {
            Subject::Roost => self.dark_until = now + 3.0,
            Subject::Listener(Mood::Withdrawing) => {
                if self.is_hunted(senses) {
                    self.quiet_until = now + SORE_SECONDS;
                }
                (self.hides_until, self.hunted_until) = (0.0, 0.0)
            }
            Subject::Listener(Mood::Dormant) => {}
            // It is coming for the last sound, so that is no place to stay.
            Subject::Listener(Mood::Hunting) if caption.strength > HUNTED => {
                self.hunted_until = now + 4.0;
                if caption.strength > NEAR {
                    self.give_way(there, senses);
                }
            }
            Subject::Ping if caption.strength > NEAR => self.freezes_until = now + 1.0,
            subject if subject.is_the_listener() && caption.strength > UPON_IT => {
                self.give_way(there, senses)
            }
            subject if subject.is_the_listener() && caption.strength > NEAR => {
                self.creeps_until = now + 7.0
            }
            _ => {}
        }
    }

    fn give_way(&mut self, danger: Vec3, senses: &Senses) {
        self.hides_until = senses.now + 4.0;
        self.creeps_until = self.hides_until + 5.0;
        if self
            .refuge
            .is_none_or(|(_, since)| senses.now > since + SECONDS_BETWEEN_PLANS)
        {
            self.refuge = Some((refuge(danger, senses), senses.now));
        }
    }

    pub fn hide(
        &self,
        legs: &mut Legs,
        known: impl Fn(Vec3) -> bool,
        senses: &Senses,
        orders: &mut Orders,
    ) {
        if let Some((refuge, _)) = self.refuge {
            legs.walk(refuge, known, senses, orders);
        }
    }

    /// Takes the noise out of whatever it had meant to do.
    pub fn hush(&self, senses: &Senses, orders: &mut Orders) {
        let creeps = senses.now < self.creeps_until.max(self.hunted_until);
        // In the nest, bringing it to a pillar is the whole of the work.
        let is_luring = !senses.mainstays.is_empty() && !self.is_hiding(senses);
        let spares_the_rock = (creeps || senses.now < self.quiet_until) && !is_luring;
        if creeps {
            // In deep water that would be a dive.
            orders.intent.steer.crouch |= !senses.body.swimming();
        }
        orders.intent.dig &= !spares_the_rock;
        if spares_the_rock || senses.now < self.mute_until && !is_luring {
            orders
                .act
                .take_if(|act| matches!(act, Act::Call | Act::Knock));
        }
        if senses.now < self.freezes_until {
            orders.intent.steer.direction = Vec2::ZERO;
            orders.intent.steer.jump = false;
        }
        if senses.lamp_lit == (senses.now < self.dark_until) {
            orders.act.get_or_insert(Act::SwitchLamp);
        }
    }
}

/// Floor that is well away from here and from `danger`, and can be reached without nearing that.
fn refuge(danger: Vec3, senses: &Senses) -> Vec3 {
    let feet = senses.body.feet;
    let berth = (feet.distance(danger) - 0.5).min(3.0);
    let mut places = Vec::new();
    senses.navigation.spread(feet, &mut |place, from, walked| {
        let is_safe = walked < SLIP
            && place.distance(danger) > berth
            && (walked == 0.0 || (place.y - from.y).abs() < 0.6);
        places.extend(is_safe.then_some(place));
        is_safe.then(|| walked + place.distance(from))
    });
    let worth = |place: &Vec3| FloatOrd(place.distance(danger) + 0.5 * place.distance(feet));
    let elsewhere = places
        .into_iter()
        .filter(|place| place.distance(feet) > WORTH_MOVING);
    elsewhere.max_by_key(worth).unwrap_or(feet)
}
