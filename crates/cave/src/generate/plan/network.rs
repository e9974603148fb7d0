//! Growing halls and tunnels down from the lift, and closing loops between them.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};

use super::{
    Gate, Lift, Sump,
    landmark::Landmark,
    room::{Nave, Room},
    site::{Claim, LOWEST, Site},
    way::{Course, Way},
};
use crate::generate::{
    PassageKind,
    curves::{Disc, raised},
    random::Dice,
};

/// The longest passage at full scale, in metres.
const LONGEST: f32 = 46.0;

pub struct Network {
    pub site: Site,
    pub lift: Lift,
    pub gate: Option<Gate>,
    pub rooms: Vec<Room>,
    pub ways: Vec<Way>,
    pub room_claims: Vec<Claim>,
    pub way_claims: Vec<Claim>,
    landmarks: [Landmark; 6],
}

impl Network {
    /// The lift's hall alone, if it fits.
    pub fn found(site: Site, dice: &mut Dice) -> Option<Self> {
        let mut landmarks = site.geology.landmarks;
        dice.shuffle(&mut landmarks);
        // The lift's own shaft would outdo an aven, and run through a bridge or a beam.
        let first = landmarks.iter().position(|kind| !kind.is_overhead())?;
        landmarks.swap(0, first);

        let (lift, room) = Lift::with_hall(&site, landmarks[0], dice);
        let claim = room.claim();
        claim.lies_in(&site).then(|| Self {
            site,
            lift,
            gate: None,
            rooms: vec![room],
            ways: Vec::new(),
            room_claims: vec![claim],
            way_claims: Vec::new(),
            landmarks,
        })
    }

    /// Adds halls, each with a tunnel down to it, until there are `halls` or no more fit. Only halls
    /// within a walk of `reach` from the lift lead on to others. The first that is grown from one
    /// whose walk is in `to_ruin` has the ruin's gate.
    pub fn grow(&mut self, halls: usize, reach: f32, to_ruin: Option<Range<f32>>, dice: &mut Dice) {
        const TRIES_PER_HALL: usize = 150;
        let mut walks = vec![0.0];
        for _ in 0..TRIES_PER_HALL * halls {
            let parent = dice.count(0..walks.len());
            let leads_on = |range: &Range<f32>| range.contains(&walks[parent]);
            let is_gated = self.gate.is_none() && to_ruin.as_ref().is_some_and(leads_on);
            if walks.len() < halls
                && walks[parent] < reach
                && let Some(tunnel) = self.add_hall(parent, is_gated, dice)
            {
                walks.push(walks[parent] + tunnel);
            }
        }
    }

    /// Returns the walk from the parent's hub to the new one.
    fn add_hall(&mut self, parent: usize, is_gated: bool, dice: &mut Dice) -> Option<f32> {
        let (site, index) = (self.site, self.rooms.len());

        let landmark = self.landmarks[index % self.landmarks.len()];
        let nave = Nave::new(&site, landmark, dice);
        let heading = dice.heading();
        let run = dice.between(19.0, 36.0) * site.scale;
        let mouth = self.rooms[parent].wall(heading);
        let at = mouth.xz() + heading * (run + nave.half_width + 0.6 * nave.half_length);
        let fall = (run * dice.between(0.16, 0.36)).min(0.6 * (mouth.y - LOWEST));
        let hub = raised(at, mouth.y - fall);
        let core = Disc::new(at, nave.half_width);
        let is_free = |claim: &Claim| claim.avoids(core, 4.0);
        (site.holds(core) && self.claims().all(is_free)).then_some(())?;

        let (gate, room) = if is_gated {
            let (gate, room) = Gate::with_hall(&site, index, hub, heading, nave, landmark, dice);
            (gate.lies_deep(&self.lift) && self.has_room_for(&gate.claim)).then_some(())?;
            (Some(gate), room)
        } else {
            let tilt = dice.scatter(site.geology.tilt);
            (None, Room::new(&site, hub, tilt, nave, landmark, dice))
        };
        let claim = room.claim();
        self.has_room_for(&claim).then_some(())?;
        self.gate = self.gate.take().or(gate);
        self.rooms.push(room);
        self.room_claims.push(claim);
        if !self.join([parent, index], PassageKind::Tunnel, dice) {
            self.rooms.pop();
            self.room_claims.pop();
            self.gate.take_if(|gate| gate.hall == index);
            return None;
        }
        self.ways.last().map(|way| self.hub_to_hub(way))
    }

    /// Joins neighbouring halls that have no passage yet, keeping the kinds about equally common.
    pub fn close_loops(&mut self, dice: &mut Dice) {
        let count = self.rooms.len();
        let mut pairs: Vec<_> = (0..count)
            .flat_map(|a| (0..a).map(move |b| [a, b]))
            .collect();
        pairs.retain(|&[a, b]| {
            let (first, second) = (&self.rooms[a], &self.rooms[b]);
            let gap = first.hub.distance(second.hub) - first.radius() - second.radius();
            gap < self.longest() && !self.ways.iter().any(|way| way.rooms == [b, a])
        });
        dice.shuffle(&mut pairs);
        let mut sumps = 0;
        // Every other kind of loop needs pairs of halls too.
        let most = self.site.geology.wetness.sumps.min(pairs.len().div_ceil(4));
        pairs.retain(|&pair| {
            let is_sump = sumps < most && self.join(pair, PassageKind::Sump, dice);
            sumps += usize::from(is_sump);
            !is_sump
        });
        let mut kinds = [
            PassageKind::Shaft,
            PassageKind::Squeeze,
            PassageKind::Tunnel,
        ];
        for mut pair in pairs {
            pair.sort_by(|&a, &b| self.rooms[b].hub.y.total_cmp(&self.rooms[a].hub.y));
            let made = kinds.iter().position(|&kind| self.join(pair, kind, dice));
            if let Some(made) = made {
                kinds[made..].rotate_left(1);
            }
        }
    }

    pub fn loops(&self) -> usize {
        self.ways.len() + 1 - self.rooms.len()
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        let caves = self.room_claims.iter().chain(&self.way_claims);
        caves.chain(self.gate.iter().map(|gate| &gate.claim))
    }

    fn has_room_for(&self, claim: &Claim) -> bool {
        claim.lies_in(&self.site) && self.claims().all(|other| other.is_parted_from(claim))
    }

    fn longest(&self) -> f32 {
        LONGEST * self.site.scale.max(0.5)
    }

    fn join(&mut self, rooms: [usize; 2], kind: PassageKind, dice: &mut Dice) -> bool {
        const TRIES: usize = 12;
        let found = (0..TRIES).find_map(|_| self.try_way(rooms, kind, dice));
        found.is_some_and(|(way, claim)| {
            self.ways.push(way);
            self.way_claims.push(claim);
            true
        })
    }

    fn try_way(
        &self,
        rooms: [usize; 2],
        kind: PassageKind,
        dice: &mut Dice,
    ) -> Option<(Way, Claim)> {
        let course = Course::new(&self.site, rooms.map(|room| &self.rooms[room]), dice);
        let lengths = 15.0 * self.site.scale..self.longest();
        (lengths.contains(&course.length()) && course.is_easy()).then_some(())?;
        let way = Way::new(&self.site, kind, rooms, &course, dice)?;
        let claim = way.claim();
        let opens_well = |(room, mouth): (usize, Vec3)| {
            Way::leaves(&claim, &self.room_claims[room], mouth)
                && self.rooms[room].admits(mouth.xz())
        };
        let mut strangers = self
            .claims()
            .enumerate()
            .filter(|(i, _)| !rooms.contains(i));
        let fits = claim.lies_in(&self.site)
            && way.mouths().into_iter().all(opens_well)
            && strangers.all(|(_, other)| other.is_parted_from(&claim));
        (fits && self.holds_water_with(&way)).then_some((way, claim))
    }

    /// Whether every sump would keep its water, if this passage were added.
    fn holds_water_with(&self, way: &Way) -> bool {
        let mut sumps = self.ways.iter().filter_map(Sump::of);
        let is_sound = |sump: Sump| {
            let mut rooms = self.rooms.iter().zip(&self.room_claims);
            self.gate.iter().all(|gate| sump.avoids(&gate.claim))
                && rooms.all(|(room, claim)| sump.lies_under(room.hub) || sump.avoids(claim))
                && !self.ways.iter().any(|other| sump.drains_into(other))
        };
        !sumps.any(|sump| sump.drains_into(way)) && Sump::of(way).is_none_or(is_sound)
    }
}
