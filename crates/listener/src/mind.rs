//! What the Listener makes of what it hears, and where it decides to go.

mod memory;

use glam::Vec3;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

pub use self::memory::Memory;
use crate::{
    Clue, ClueKind, Cue, Errand, Ground, Larder, Stage, Temper, belief::Belief, clue::Lessons,
    middle,
};

/// How many spots it tries around a sound before it gives up.
const SPOTS: u8 = 3;
const MOST_AGITATION: f32 = 1.5;
/// A stream of sounds must not hold it still for ever.
const SECONDS_BETWEEN_PAUSES: f32 = 6.0;
/// Not even a loud noise turns it back sooner than this after a hunt.
const SHORTEST_RELIEF: f32 = 8.0;
/// It withdraws to a hall about this many metres off.
const RETREAT: f32 = 60.0;
/// What sounds dully from this near to its larder is already caught, for as long as that is fresh.
const LARDER_RADIUS: f32 = 6.0;
const LARDER_SECONDS: f32 = 130.0;
/// It takes a new bearing on a din no more often than this.
const DIN_SECONDS: f32 = 2.5;
/// Two dull sounds within this many metres come from one hole.
const SAME_HOLE: f32 = 2.0;

/// The Listener's states, each with its own pose and voice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Dormant,
    Listening,
    Searching,
    Hunting,
    Withdrawing,
}

pub struct Mind {
    temper: Temper,
    random: Pcg32,
    stage: Stage,
    mood: Mood,
    /// Seconds in this mood, and how many it may last.
    elapsed: f32,
    limit: f32,
    belief: Option<Belief>,
    lessons: Lessons,
    destination: Option<Vec3>,
    /// Metres to that, in a straight line.
    to_go: f32,
    agitation: f32,
    /// The seconds that are left of it.
    fury: f32,
    /// Seconds since the last clue.
    silence: f32,
    /// The hall that the director has hinted at, and the last that it went to.
    haunt: Option<usize>,
    haunted: Option<usize>,
    /// Where it is taking someone.
    hauling: Option<Larder>,
    /// Where it has put someone, and for how much longer it minds that.
    larders: Vec<(Vec3, f32)>,
}

impl Mind {
    pub fn new(temper: Temper, seed: u64) -> Self {
        Self {
            temper,
            random: Pcg32::seed_from_u64(seed),
            stage: Stage::default(),
            mood: Mood::Dormant,
            elapsed: 0.0,
            limit: f32::INFINITY,
            belief: None,
            lessons: Lessons::default(),
            destination: None,
            to_go: 0.0,
            agitation: 0.0,
            fury: 0.0,
            silence: 0.0,
            haunt: None,
            haunted: None,
            hauling: None,
            larders: Vec::new(),
        }
    }

    pub fn mood(&self) -> Mood {
        self.mood
    }

    /// Where it believes that the last sound was made.
    pub fn attention(&self) -> Option<Vec3> {
        self.belief.map(|belief| belief.at)
    }

    /// Whether it is hunting, and has given its warning.
    pub fn is_deadly(&self) -> bool {
        self.mood == Mood::Hunting && self.elapsed >= self.temper.warning
    }

    /// What it multiplies the carry of every sound by.
    pub fn keenness(&self) -> f32 {
        if self.fury > 0.0 {
            self.temper.furious_hearing
        } else {
            1.0
        }
    }

    /// Whether it would sound for movement.
    pub fn clicks(&self) -> bool {
        (self.stage >= Stage::Climbing || self.fury > 0.0)
            && !matches!(self.mood, Mood::Dormant | Mood::Withdrawing)
    }

    pub fn errand(&self) -> Option<Errand> {
        let moves = self.is_deadly() || matches!(self.mood, Mood::Searching | Mood::Withdrawing);
        let is_first_guess =
            |belief: &Belief| belief.spots_tried == 0 && belief.kind != ClueKind::Machine;
        let prey = self
            .belief
            .filter(is_first_guess)
            .filter(|_| self.stage > Stage::Harmless);
        self.destination.filter(|_| moves).map(|to| Errand {
            to,
            charge: self.is_deadly() && self.silence < self.temper.patience || self.hurries(),
            // With nobody to get at, it takes any way, so that no pit can hold it.
            climbs: self.stage >= Stage::Climbing || self.belief.is_none(),
            burrows: self.stage == Stage::Burrowing && prey.is_some(),
            pries: prey.is_some() && self.mood == Mood::Hunting,
            breaks_in: prey.is_some_and(|belief| belief.sealed),
        })
    }

    fn hurries(&self) -> bool {
        match self.belief {
            Some(belief) if self.fury > 0.0 => belief.spots_tried <= 1,
            Some(belief) => {
                let is_urgent = belief.kind == ClueKind::Machine
                    || self.stage == Stage::Burrowing && belief.spots_tried <= 1;
                is_urgent && belief.is_far_on()
            }
            None if self.fury > 0.0 => true,
            None => {
                self.mood == Mood::Searching && self.to_go > self.temper.haste[self.stage as usize]
            }
        }
    }

    pub fn obey(&mut self, cue: Cue) {
        match cue {
            Cue::Wake(stage) => {
                self.stage = stage;
                if self.mood == Mood::Dormant {
                    self.enter(Mood::Listening);
                }
            }
            Cue::Haunt(hall) => {
                let is_wandering = self.belief.is_none() && self.mood != Mood::Withdrawing;
                if self.haunt.replace(hall) != Some(hall) && is_wandering {
                    self.destination = None;
                }
            }
            Cue::Pose(seconds) => {
                self.enter(Mood::Listening);
                self.limit = seconds;
            }
            Cue::Enrage => {
                self.fury = self.temper.fury;
                self.enter(Mood::Searching);
            }
            Cue::Relent if self.mood != Mood::Withdrawing => self.withdraw(),
            Cue::Return if self.mood == Mood::Withdrawing && !self.is_sated() => {
                self.enter(Mood::Listening)
            }
            Cue::Relent | Cue::Return => {}
        }
    }

    /// It has just filled a larder, or is about to, and heeds nothing.
    fn is_sated(&self) -> bool {
        let is_new = |(_, left): &(Vec3, f32)| LARDER_SECONDS - left < self.temper.sated;
        self.hauling.is_some() || self.larders.iter().any(is_new)
    }

    /// It is on its way to someone who is sealed in, and the coughs of a second must not turn it.
    fn is_set_on_other_than(&self, place: Vec3) -> bool {
        self.belief.is_some_and(|held| {
            held.sealed && held.spots_tried == 0 && held.at.distance(place) > SAME_HOLE
        })
    }

    /// Says whether it took any notice.
    pub fn hear(&mut self, clue: &Clue, feet: Vec3, ground: Ground) -> bool {
        if self.is_sated() {
            return false;
        }
        let mut belief = Belief::new(clue, middle(feet), ground);
        let is_stored = |(larder, _): &(Vec3, f32)| larder.distance(belief.at) < LARDER_RADIUS;
        if clue.muffled && self.larders.iter().any(is_stored) {
            (belief.kind, belief.sealed) = (ClueKind::Machine, false);
        }
        let attends = match (self.mood, belief.kind) {
            (Mood::Dormant, kind) => {
                kind == ClueKind::Machine || clue.distance < self.temper.waking_distance
            }
            (Mood::Withdrawing, ClueKind::Furtive | ClueKind::Presence) => false,
            (Mood::Withdrawing, _) => self.elapsed > SHORTEST_RELIEF,
            (Mood::Hunting, ClueKind::Machine) => false,
            _ if clue.muffled && self.is_set_on_other_than(belief.at) => false,
            (_, ClueKind::Machine) => self
                .belief
                .is_none_or(|held| held.kind == ClueKind::Machine && self.silence > DIN_SECONDS),
            _ => true,
        };
        if !attends || self.lessons.sees_through(clue.kind) {
            return false;
        }
        (self.belief, self.destination, self.silence) = (Some(belief), None, 0.0);

        let (faint, strong) = self.temper.agitation;
        self.agitation += match belief.kind {
            ClueKind::Machine => 0.0,
            ClueKind::Presence => 1.0,
            _ if belief.sealed => strong,
            _ => faint + (strong - faint) * clue.strength,
        };
        let is_near = clue.distance < self.temper.hunting_distance
            || clue.muffled && belief.at.distance(feet) < self.temper.hunting_distance;
        let is_roused = match belief.kind {
            // In a fury it goes for the winch itself, though still not for its own larder.
            ClueKind::Machine => self.fury > 0.0 && clue.kind == ClueKind::Machine,
            _ => self.agitation >= 1.0,
        };
        let provoked = is_roused && is_near && self.stage > Stage::Harmless;
        match self.mood {
            Mood::Hunting => {}
            Mood::Listening | Mood::Searching if provoked => self.enter(Mood::Hunting),
            Mood::Listening => {}
            Mood::Searching
                if self.elapsed < SECONDS_BETWEEN_PAUSES || belief.kind == ClueKind::Machine => {}
            Mood::Searching | Mood::Dormant | Mood::Withdrawing => self.enter(Mood::Listening),
        }
        true
    }

    /// `arrived` is whether its legs have come as near to their errand's end as they can.
    pub fn think(&mut self, seconds: f32, feet: Vec3, arrived: bool, ground: Ground) {
        self.elapsed += seconds;
        self.silence += seconds;
        self.fury = (self.fury - seconds).max(0.0);
        self.agitation =
            (self.agitation - self.temper.calming * seconds).clamp(0.0, MOST_AGITATION);
        self.larders.retain_mut(|(_, left)| {
            *left -= seconds;
            *left > 0.0
        });
        let expired = self.elapsed >= self.limit;

        match self.mood {
            Mood::Listening if expired => self.enter(Mood::Searching),
            Mood::Searching if arrived => {
                self.try_next_spot();
                self.enter(Mood::Listening);
            }
            // It is still, and then it moves, in bursts.
            Mood::Searching if expired => self.enter(Mood::Listening),
            Mood::Hunting if arrived => self.try_next_spot(),
            _ => {}
        }
        if self.destination.is_none() && self.mood != Mood::Dormant {
            self.destination = self.choose_destination(feet, ground);
        }
        self.to_go = self.destination.map_or(0.0, |to| to.distance(feet));
    }

    /// It has hold of someone. `None` if there is no wall to put them in.
    pub fn seize(&mut self, feet: Vec3, ground: Ground) -> Option<Larder> {
        self.withdraw();
        self.hauling = Larder::near(feet, ground, &mut self.random);
        self.hauling
    }

    /// It has walled in whom it held, or dropped them.
    pub fn let_go(&mut self, stored: bool) {
        let larder = self.hauling.take().filter(|_| stored);
        self.larders
            .extend(larder.map(|larder| (larder.centre, LARDER_SECONDS)));
        self.withdraw();
    }

    /// It has had its kill, or has been hurt.
    pub fn withdraw(&mut self) {
        self.belief = None;
        (self.agitation, self.fury) = (0.0, 0.0);
        self.enter(Mood::Withdrawing);
    }

    fn enter(&mut self, mood: Mood) {
        if mood == Mood::Withdrawing || self.mood == Mood::Withdrawing {
            self.destination = None;
        }
        self.mood = mood;
        self.elapsed = 0.0;
        self.limit = match mood {
            Mood::Listening => self.random.random_range(1.4..3.2),
            Mood::Searching => self.random.random_range(7.0..14.0),
            // The director ends these.
            Mood::Dormant | Mood::Hunting | Mood::Withdrawing => f32::INFINITY,
        };
    }

    fn try_next_spot(&mut self) {
        self.destination = None;
        let persists = self.mood == Mood::Hunting;
        self.belief = self
            .belief
            .filter(|belief| persists || belief.spots_tried < SPOTS);
        if let Some(belief) = &mut self.belief {
            belief.spots_tried = belief.spots_tried.saturating_add(1);
        }
    }

    fn choose_destination(&mut self, feet: Vec3, ground: Ground) -> Option<Vec3> {
        if let Some(larder) = self.hauling {
            return Some(larder.stand);
        }
        if self.mood == Mood::Withdrawing {
            let hint = self.haunt.map_or(feet, |hall| ground.halls[hall].floor);
            let miss =
                |floor: &Vec3| (floor.distance(feet).min(floor.distance(hint)) - RETREAT).abs();
            let floors = ground.halls.iter().map(|hall| hall.floor);
            return floors.min_by(|a, b| miss(a).total_cmp(&miss(b)));
        }
        if let Some(belief) = self.belief {
            return Some(belief.spot(ground, self.temper.din_radius, &mut self.random));
        }
        let hall = self
            .haunt
            .unwrap_or_else(|| self.random.random_range(0..ground.halls.len()));
        let middle = ground.halls[hall].floor;
        if self.haunted.replace(hall) != Some(hall) {
            return Some(middle);
        }
        let about = ground
            .navigation
            .places_near(middle, 1.5 * ground.halls[hall].radius);
        about.choose(&mut self.random).copied()
    }
}
