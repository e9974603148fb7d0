//! The work of a descent: to a stone, through its wall, and home with it.

use bevy::{math::FloatOrd, prelude::*};
use underhush_art::lift::LEVER;

use crate::{
    bot::{
        Orders,
        legs::Legs,
        sapper::Sapper,
        search::Search,
        senses::{Senses, StoneAt},
    },
    protocol::{Act, Cage, LiftPhase},
    sim::Target,
};

/// A sealed stone hangs about this far above the floor of a tunnel that would reach it.
const CHEST: f32 = 1.2;
/// It digs for a stone from no farther off than this.
const DIGGING_RANGE: f32 = 5.0;
/// The two who bear the heavy stone keep this close.
const ABREAST: f32 = 3.0;
const ESCORTS_WITHIN: f32 = 10.0;
/// How long it digs toward what it cannot walk to, before it looks for a way again.
const BREAKOUT_SECONDS: f32 = 5.0;
const SECONDS_BETWEEN_HOMES: f32 = 15.0;

pub(super) struct Errand {
    legs: Legs,
    /// How it finds stones, unless it is simply told where they are.
    search: Option<Search>,
    /// The stone that it is after, and whether it has walked as near to it as it can.
    quarry: Option<(u8, bool)>,
    sapper: Sapper,
    breaks_out_until: f32,
    /// The cage that it is making for, and when it chose that.
    home: Option<(Transform, f32)>,
}

impl Errand {
    pub fn new(search: Option<Search>) -> Self {
        Self {
            legs: default(),
            search,
            quarry: None,
            sapper: default(),
            breaks_out_until: 0.0,
            home: None,
        }
    }

    /// With whether it knows of a place.
    pub fn legs(&mut self) -> (&mut Legs, impl Fn(Vec3) -> bool) {
        let search = self.search.as_ref();
        (&mut self.legs, move |place| {
            search.is_none_or(|search| search.knows(place))
        })
    }

    pub fn look_around(&mut self, senses: &Senses) {
        if let Some(search) = &mut self.search {
            search.look_around(senses);
        }
    }

    pub fn go_on(&mut self, senses: &Senses, orders: &mut Orders) {
        if self
            .sapper
            .go_on(&mut self.legs, self.search.as_mut(), senses, orders)
        {
            return;
        }
        let eye = senses.body.eye();
        let bearer = senses.crew.iter().find(|mate| {
            mate.overladen && (senses.stones.is_empty() || mate.eye.distance(eye) < ESCORTS_WITHIN)
        });
        if let Some(bearer) = bearer.filter(|_| !senses.carrying) {
            if bearer.eye.distance(eye) > ABREAST / 2.0 {
                self.walk((bearer.eye - Vec3::Y).round(), senses, orders);
            }
        } else if senses.carrying || senses.stones.is_empty() {
            // If it has to drop this one, it will remember where.
            self.quarry = self.quarry.map(|(pocket, _)| (pocket, false));
            let mut free = senses
                .crew
                .iter()
                .filter(|mate| mate.helpless.is_none())
                .peekable();
            if !senses.overladen
                || free.peek().is_none()
                || free.any(|mate| mate.eye.distance(eye) < ABREAST)
            {
                self.go_home(senses, orders);
            }
        } else if let Some(stone) = self.choose_quarry(senses) {
            self.fetch(stone, senses, orders);
        } else if let Some(search) = &mut self.search {
            search.go_on(&mut self.legs, senses, orders);
        }
    }

    fn walk(&mut self, to: Vec3, senses: &Senses, orders: &mut Orders) -> bool {
        let (legs, known) = self.legs();
        legs.walk(to, known, senses, orders)
    }

    fn choose_quarry(&self, senses: &Senses) -> Option<StoneAt> {
        let stones = || senses.stones.iter().copied();
        let kept = stones().find(|stone| {
            self.quarry
                .is_some_and(|(pocket, _)| pocket == stone.pocket)
        });
        kept.or_else(|| match self.search {
            Some(_) => stones().find(|stone| senses.sees(stone.at)),
            None => stones().cycle().nth(senses.seat),
        })
    }

    fn fetch(&mut self, stone: StoneAt, senses: &Senses, orders: &mut Orders) {
        let gap = stone.at.distance(senses.body.eye());
        let mut beside = self.quarry == Some((stone.pocket, true)) && gap < DIGGING_RANGE;
        if gap < senses.reach && senses.sees(stone.at) {
            orders.look_at(senses, stone.at);
            if let Some(Target::Stone(_)) = senses.target {
                orders.act = Some(Act::Use);
            }
        } else if beside || senses.now < self.breaks_out_until {
            let floor = stone.at - Vec3::Y * if stone.sealed { CHEST } else { 0.0 };
            self.legs.tunnel(floor, senses, orders);
        } else {
            let told = stone.sealed && self.search.is_none();
            let stand = senses.layout.pockets[usize::from(stone.pocket)].stand;
            beside = self.walk(if told { stand } else { stone.at }, senses, orders);
            if beside && gap >= DIGGING_RANGE {
                if self.search.is_some() && !senses.sees(stone.at) {
                    return self.quarry = None;
                }
                self.break_out(senses, orders);
            }
        }
        self.quarry = Some((stone.pocket, beside));
    }

    /// Its way has come to an end, well short.
    fn break_out(&mut self, senses: &Senses, orders: &mut Orders) {
        if self.legs.is_in_diggings(senses) && senses.now > self.breaks_out_until + BREAKOUT_SECONDS
        {
            self.legs.back_out(senses, orders);
        } else {
            self.breaks_out_until = senses.now + BREAKOUT_SECONDS;
        }
    }

    /// Of the cages that it knows a way to, the one with the shortest.
    fn choose_home(&mut self, senses: &Senses) -> Transform {
        if let Some((cage, _)) = self
            .home
            .filter(|(_, since)| senses.now < since + SECONDS_BETWEEN_HOMES)
        {
            return cage;
        }
        let nearest = {
            let (_, known) = self.legs();
            let ways = senses
                .cages
                .iter()
                .filter(|cage| known(cage.translation))
                .filter(|cage| {
                    senses.lift.phase != LiftPhase::Waiting
                        || senses.high_water < cage.translation.y + CHEST
                })
                .filter_map(|&cage| {
                    let route = senses.navigation.route_within(
                        senses.body.feet,
                        cage.translation,
                        &known,
                    )?;
                    Cage::holds(&cage, route.end()).then(|| (cage, FloatOrd(route.length())))
                });
            ways.min_by_key(|&(_, metres)| metres)
        };
        let cage = nearest.map_or(senses.entry, |(cage, _)| cage);
        self.home.insert((cage, senses.now)).0
    }

    fn go_home(&mut self, senses: &Senses, orders: &mut Orders) {
        if let Some(search) = &mut self.search
            && search.seek_way_home(&mut self.legs, senses, orders)
        {
            return;
        }
        let cage = self.choose_home(senses);
        let arrived = self.walk(cage.translation, senses, orders);
        if self.legs.falls_short() {
            return match &mut self.search {
                Some(search) if !self.legs.is_in_diggings(senses) => search.lose_way_home(senses),
                _ => self.legs.back_out(senses, orders),
            };
        }
        if !arrived || !senses.all_banked {
            return;
        }
        orders.look_at(senses, cage * LEVER);
        if senses.target == Some(Target::Lever) {
            orders.act = Some(Act::Use);
        }
    }
}
