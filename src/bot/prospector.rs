//! A bot that plays to win: it fetches the stones, banks them and rides up.

use bevy::prelude::*;
use underhush_art::lift::LEVER;

use super::{
    Brain, Orders,
    legs::Legs,
    search::Search,
    senses::{Senses, StoneAt},
};
use crate::{
    protocol::{Act, Lift, LiftPhase, Mood},
    sim::{Subject, Target},
};

/// How far off a lamp shows a stone for what it is.
const SIGHT: f32 = 12.0;
/// A sealed stone hangs about this far above the floor of a tunnel that would reach it.
const CHEST: f32 = 1.2;
/// Caption strengths of the Listener at which a bot creeps, and at which it freezes.
const NEAR: f32 = 0.55;
const UPON_IT: f32 = 0.8;

pub(super) struct Prospector {
    seat: usize,
    legs: Legs,
    /// How it finds stones, unless it is simply told where they are.
    search: Option<Search>,
    /// The stone that it is after, and whether it has walked as near to it as it can.
    quarry: Option<(u8, bool)>,
    noisy: bool,
    creeps_until: f32,
    freezes_until: f32,
}

impl Prospector {
    pub fn careful(seat: usize) -> Self {
        Self {
            seat,
            legs: default(),
            search: None,
            quarry: None,
            noisy: false,
            creeps_until: 0.0,
            freezes_until: 0.0,
        }
    }

    pub fn noisy(seat: usize) -> Self {
        Self {
            noisy: true,
            ..Self::careful(seat)
        }
    }

    pub fn by_ear(seat: usize) -> Self {
        Self {
            search: Some(Search::default()),
            ..Self::careful(seat)
        }
    }

    fn walk(&mut self, to: Vec3, senses: &Senses, orders: &mut Orders) -> bool {
        let known = |place| {
            self.search
                .as_ref()
                .is_none_or(|search| search.knows(place))
        };
        self.legs.walk(to, known, senses, orders)
    }

    fn choose_quarry(&self, senses: &Senses) -> Option<StoneAt> {
        let stones = || senses.stones.iter().copied();
        let kept = stones().find(|stone| {
            self.quarry
                .is_some_and(|(pocket, _)| pocket == stone.pocket)
        });
        let eye = senses.body.eye();
        kept.or_else(|| match self.search {
            Some(_) => stones()
                .find(|stone| stone.at.distance(eye) < SIGHT && senses.field.sees(eye, stone.at)),
            None => stones().cycle().nth(self.seat),
        })
    }

    fn fetch(&mut self, stone: StoneAt, senses: &Senses, orders: &mut Orders) {
        let eye = senses.body.eye();
        let mut beside = self.quarry == Some((stone.pocket, true));
        if stone.at.distance(eye) < senses.reach && senses.field.sees(eye, stone.at) {
            orders.look_at(senses, stone.at);
            if let Some(Target::Stone(_)) = senses.target {
                orders.act = Some(Act::Use);
            }
        } else if beside {
            let floor = stone.at - Vec3::Y * if stone.sealed { CHEST } else { 0.0 };
            self.legs.tunnel(floor, senses, orders);
        } else {
            let told = stone.sealed && self.search.is_none();
            let stand = senses.layout.pockets[usize::from(stone.pocket)].stand;
            beside = self.walk(if told { stand } else { stone.at }, senses, orders);
        }
        self.quarry = Some((stone.pocket, beside));
    }

    fn go_home(&mut self, senses: &Senses, orders: &mut Orders) {
        if let Some(search) = &mut self.search
            && search.seek_way_home(&mut self.legs, senses, orders)
        {
            return;
        }
        let arrived = self.walk(senses.cage.translation, senses, orders);
        if self.legs.falls_short() {
            return match &mut self.search {
                Some(search) if !self.legs.is_in_diggings(senses) => search.lose_way_home(senses),
                _ => self.legs.back_out(senses, orders),
            };
        }
        if !arrived || !senses.all_banked {
            return;
        }
        orders.look_at(senses, *senses.cage * LEVER);
        if senses.target == Some(Target::Lever) {
            orders.act = Some(Act::Use);
        }
    }

    fn keep_quiet(&mut self, senses: &Senses, orders: &mut Orders) {
        for caption in senses.captions {
            let awake = match caption.subject {
                Subject::Listener(mood) => !matches!(mood, Mood::Dormant | Mood::Withdrawing),
                subject => subject == Subject::Footfalls,
            };
            if awake && caption.strength > NEAR {
                self.creeps_until = senses.now + 4.0;
            }
            match caption.subject {
                // It is coming for the last sound, so that is no place to stay.
                Subject::Listener(Mood::Hunting) => self.freezes_until = 0.0,
                Subject::Listener(_) if awake && caption.strength > UPON_IT => {
                    self.freezes_until = senses.now + 1.5
                }
                _ => {}
            }
        }
        if senses.now < self.creeps_until {
            orders.intent.steer.crouch = true;
            orders.intent.dig = false;
            orders
                .act
                .take_if(|act| matches!(act, Act::Call | Act::Knock));
        }
        if senses.now < self.freezes_until {
            orders.intent.steer.direction = Vec2::ZERO;
        }
    }
}

impl Brain for Prospector {
    fn decide(&mut self, senses: &Senses, orders: &mut Orders) {
        if senses.lift.is_shut() {
            return;
        }
        if let Some(search) = &mut self.search {
            search.look_around(senses);
        }
        let aboard = Lift::holds(senses.cage, senses.body.feet);
        if aboard && senses.lift.phase != LiftPhase::Waiting {
            return;
        }

        if senses.carrying || senses.stones.is_empty() {
            self.quarry = None;
            self.go_home(senses, orders);
        } else if let Some(stone) = self.choose_quarry(senses) {
            self.fetch(stone, senses, orders);
        } else if let Some(search) = &mut self.search {
            search.go_on(&mut self.legs, senses, orders);
        }

        if self.noisy {
            orders.intent.steer.sprint = true;
            orders.act.get_or_insert(Act::Call);
        } else {
            self.keep_quiet(senses, orders);
        }
    }
}
