//! What the Listener believes and decides.
//!
//! Nothing here can name a player. All that it learns of them comes as a [`Clue`].

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use underhush_cave::{generate::Hall, navigation::Navigation};

use crate::{protocol::Mood, sim::tuning::ListenerTuning};

/// How many spots it tries around a sound before it gives up.
const SPOTS: u8 = 3;
const SEARCH_RADIUS: f32 = 9.0;
/// It keeps this far from a machine, whose din hurts it.
const DIN_RADIUS: f32 = 4.0;
/// Agitation fades by this much a second, and a hunt starts at 1.
const CALMING: f32 = 0.08;
/// A stream of sounds must not hold it still for ever.
const SECONDS_BETWEEN_PAUSES: f32 = 6.0;
/// Not even a loud noise turns it back sooner than this after a hunt.
const SHORTEST_RELIEF: f32 = 15.0;

/// A sound, as the Listener makes sense of it.
pub(super) struct Clue {
    /// Where it supposes that the sound was made.
    pub guess: Vec3,
    /// How far off it sounded, in metres of open passage.
    pub distance: f32,
    /// From 0 at the edge of hearing to 1.
    pub strength: f32,
    pub kind: ClueKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ClueKind {
    Furtive,
    /// Loud enough to end the crew's relief.
    Brazen,
    /// A steady din, which draws it but is plainly not prey.
    Machine,
}

/// What it knows of where it is.
pub(super) struct Ground<'a> {
    pub feet: Vec3,
    /// Whether it has come as near to its errand's end as it can.
    pub arrived: bool,
    pub halls: &'a [Hall],
    pub navigation: &'a Navigation,
}

/// Where the mind sends the legs.
#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub to: Vec3,
    pub charge: bool,
}

#[derive(Component)]
pub(super) struct Mind {
    tuning: ListenerTuning,
    relief_scale: f32,
    random: Pcg32,
    mood: Mood,
    /// Seconds in this mood, and how many it may last.
    elapsed: f32,
    limit: f32,
    belief: Option<Belief>,
    destination: Option<Vec3>,
    agitation: f32,
    /// Seconds since the last clue.
    silence: f32,
    /// A hall that the director has hinted at.
    haunt: Option<usize>,
}

#[derive(Clone, Copy)]
struct Belief {
    at: Vec3,
    kind: ClueKind,
    spots_tried: u8,
}

impl Mind {
    pub fn new(tuning: ListenerTuning, relief_scale: f32, seed: u64) -> Self {
        Self {
            tuning,
            relief_scale,
            random: Pcg32::seed_from_u64(seed),
            mood: Mood::Dormant,
            elapsed: 0.0,
            limit: f32::INFINITY,
            belief: None,
            destination: None,
            agitation: 0.0,
            silence: 0.0,
            haunt: None,
        }
    }

    pub fn mood(&self) -> Mood {
        self.mood
    }

    pub fn attention(&self) -> Option<Vec3> {
        self.belief.map(|belief| belief.at)
    }

    /// Whether it is hunting, and has given its warning.
    pub fn is_charging(&self) -> bool {
        self.mood == Mood::Hunting && self.elapsed >= self.tuning.warning
    }

    pub fn errand(&self) -> Option<Errand> {
        let charge = self.is_charging();
        let moves = charge || matches!(self.mood, Mood::Searching | Mood::Withdrawing);
        self.destination
            .filter(|_| moves)
            .map(|to| Errand { to, charge })
    }

    pub fn wake(&mut self) {
        if self.mood == Mood::Dormant {
            self.enter(Mood::Listening);
        }
    }

    pub fn hint(&mut self, hall: usize) {
        self.haunt = Some(hall);
    }

    pub fn withdraw(&mut self) {
        self.belief = None;
        self.agitation = 0.0;
        self.enter(Mood::Withdrawing);
    }

    /// It has brushed against something warm.
    pub fn feel(&mut self, at: Vec3) {
        if self.mood != Mood::Withdrawing {
            self.believe(at, ClueKind::Furtive);
            if self.mood != Mood::Hunting {
                self.enter(Mood::Hunting);
            }
        }
    }

    pub fn hear(&mut self, clue: Clue) {
        let heeded = match (self.mood, clue.kind) {
            (Mood::Dormant, ClueKind::Machine) => true,
            (Mood::Dormant, _) => clue.distance < self.tuning.waking_distance,
            (Mood::Withdrawing, kind) => {
                kind != ClueKind::Furtive && self.elapsed > SHORTEST_RELIEF
            }
            (_, ClueKind::Machine) => self.belief.is_none(),
            _ => true,
        };
        if !heeded {
            return;
        }
        self.believe(clue.guess, clue.kind);
        if clue.kind != ClueKind::Machine {
            self.agitation += 0.15 + 0.45 * clue.strength;
        }

        let provoked = self.agitation >= 1.0 && clue.distance < self.tuning.hunting_distance;
        match self.mood {
            Mood::Hunting => {}
            Mood::Listening | Mood::Searching if provoked => self.enter(Mood::Hunting),
            Mood::Listening => {}
            Mood::Searching if self.elapsed < SECONDS_BETWEEN_PAUSES => {}
            Mood::Searching | Mood::Dormant | Mood::Withdrawing => self.enter(Mood::Listening),
        }
    }

    pub fn think(&mut self, seconds: f32, ground: &Ground) {
        self.elapsed += seconds;
        self.silence += seconds;
        self.agitation = (self.agitation - CALMING * seconds).clamp(0.0, 1.5);
        let expired = self.elapsed >= self.limit;

        match self.mood {
            Mood::Dormant => {}
            Mood::Listening if expired => self.enter(Mood::Searching),
            Mood::Listening => {}
            Mood::Searching if ground.arrived => {
                self.try_next_spot();
                self.enter(Mood::Listening);
            }
            // It is still, and then it moves, in bursts.
            Mood::Searching if expired => self.enter(Mood::Listening),
            Mood::Hunting if expired => self.withdraw(),
            Mood::Hunting if self.is_charging() && self.silence > self.tuning.patience => {
                self.withdraw()
            }
            Mood::Hunting if ground.arrived => self.try_next_spot(),
            Mood::Withdrawing if expired => self.enter(Mood::Listening),
            Mood::Searching | Mood::Hunting | Mood::Withdrawing => {}
        }

        if self.destination.is_none() && self.mood != Mood::Dormant {
            self.destination = self.choose_destination(ground);
        }
    }

    fn enter(&mut self, mood: Mood) {
        if mood == Mood::Withdrawing || self.mood == Mood::Withdrawing {
            self.destination = None;
        }
        self.mood = mood;
        self.elapsed = 0.0;
        self.limit = match mood {
            Mood::Dormant => f32::INFINITY,
            Mood::Listening => self.random.random_range(1.4..3.2),
            Mood::Searching => self.random.random_range(7.0..14.0),
            Mood::Hunting => self.tuning.longest_hunt,
            Mood::Withdrawing => {
                let (shortest, longest) = self.tuning.relief;
                self.random.random_range(shortest..longest) * self.relief_scale
            }
        };
    }

    fn believe(&mut self, at: Vec3, kind: ClueKind) {
        self.belief = Some(Belief {
            at,
            kind,
            spots_tried: 0,
        });
        self.destination = None;
        self.silence = 0.0;
    }

    fn try_next_spot(&mut self) {
        self.destination = None;
        self.belief = self.belief.filter(|belief| belief.spots_tried < SPOTS);
        if let Some(belief) = &mut self.belief {
            belief.spots_tried += 1;
        }
    }

    fn choose_destination(&mut self, ground: &Ground) -> Option<Vec3> {
        if self.mood == Mood::Withdrawing {
            let floors = ground.halls.iter().map(|hall| hall.floor);
            return floors
                .max_by(|a, b| a.distance(ground.feet).total_cmp(&b.distance(ground.feet)));
        }
        let Some(belief) = self.belief else {
            let hinted = self.haunt.take().map(|hall| &ground.halls[hall]);
            return hinted
                .or_else(|| ground.halls.choose(&mut self.random))
                .map(|hall| hall.floor);
        };
        if belief.spots_tried == 0 && belief.kind != ClueKind::Machine {
            return Some(belief.at);
        }
        let keep_off = if belief.kind == ClueKind::Machine {
            DIN_RADIUS
        } else {
            0.0
        };
        let mut spots = ground.navigation.places_near(belief.at, SEARCH_RADIUS);
        spots.retain(|spot| spot.xz().distance(belief.at.xz()) >= keep_off);
        Some(spots.choose(&mut self.random).copied().unwrap_or(belief.at))
    }
}
