//! What a crew has won, from one descent to the next. The host tells every guest all of it.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Checked, Descent, Difficulty, LONGEST_SHARED_SEED, Pack, Sane, Tool};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Campaign>()
        .add_host_message::<Ledger>(Channel::Ordered);
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    /// Guests know a host by this, so a save finds the same crew again.
    pub(crate) id: u64,
    /// The seed of the land round its camp. `None` for single descents, which have every tool.
    pub land: Option<String>,
    /// The deepest [level](Descent::level) that is open, and the one that the lift goes to next.
    pub depth: u8,
    pub bound_for: u8,
    /// Of the latest descent.
    pub difficulty: Difficulty,
    /// In kilograms.
    pub ore: u32,
    /// Those that have not been spent.
    pub relics: u32,
    /// Those that have been bought.
    pub tools: Vec<Tool>,
    pub journal: Journal,
    /// The ids of the relics that have been taken from the land, latest last.
    pub gathered: Vec<u64>,
    /// The Listener has been buried.
    pub is_won: bool,
    /// It is a guest's, and follows the host's until it is played here.
    pub is_copy: bool,
}

/// What a crew has learnt. It is kept even if they never come up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// How many texts have been read on the surface, and then at each depth.
    pub texts: [u8; Descent::NEST as usize],
    /// At each level, a bit for each [`Line`] that has been made out.
    whispers: [u8; Descent::NEST as usize],
}

/// One of the things that the Listener whispers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Line {
    pub(crate) level: u8,
    pub(crate) number: u8,
}

/// The host's campaign, whenever it changes.
#[derive(Message, Clone, Serialize, Deserialize)]
pub(crate) struct Ledger(pub Campaign);

impl Default for Campaign {
    fn default() -> Self {
        Self {
            id: rand::random(),
            land: None,
            depth: 1,
            bound_for: 1,
            difficulty: default(),
            ore: 0,
            relics: 0,
            tools: Vec::new(),
            journal: default(),
            gathered: Vec::new(),
            is_won: false,
            is_copy: false,
        }
    }
}

impl Campaign {
    /// Past this many, the first that was taken lies there again.
    pub(crate) const MOST_GATHERED: usize = 1024;

    /// A new one, which begins at a camp on the land of `seed`.
    pub(crate) fn on(seed: String, difficulty: Difficulty) -> Self {
        Self {
            land: Some(seed),
            difficulty,
            ..default()
        }
    }

    /// Its next descent, in the cave of `seed`.
    pub fn descent(&self, seed: String) -> Descent {
        Descent::to(self.bound_for, seed, self.difficulty)
    }

    pub(crate) fn owns(&self, tool: Tool) -> bool {
        self.land.is_none() || self.tools.contains(&tool)
    }

    /// What someone takes down: their own choice as far as the crew has it, and then what it has.
    pub(crate) fn outfit(&self, Pack(wanted): Pack) -> Vec<Tool> {
        let mut tools = Tool::OPTIONAL.to_vec();
        tools.retain(|&tool| self.owns(tool));
        tools.sort_by_key(|tool| !wanted.contains(tool));
        tools.truncate(wanted.len());
        tools
    }

    /// Whether its numbers are within what the game has.
    pub(crate) fn is_possible(&self) -> bool {
        (1..=Descent::NEST).contains(&self.depth)
            && (1..=self.depth).contains(&self.bound_for)
            && self.tools.len() <= Tool::OPTIONAL.len()
            && self.gathered.len() <= Self::MOST_GATHERED
            && (self.land.iter()).all(|seed| seed.len() <= LONGEST_SHARED_SEED)
    }
}

impl Journal {
    pub fn has_heard(&self, line: Line) -> bool {
        Self::place(line).is_some_and(|(level, bit)| self.whispers[level] & bit != 0)
    }

    pub(crate) fn note(&mut self, line: Line) {
        if let Some((level, bit)) = Self::place(line) {
            self.whispers[level] |= bit;
        }
    }

    fn place(Line { level, number }: Line) -> Option<(usize, u8)> {
        let bit = 1u8.checked_shl(number.into())?;
        let is_a_level = (1..=Descent::NEST).contains(&level);
        is_a_level.then(|| (usize::from(level) - 1, bit))
    }
}

impl Line {
    pub fn all_at(level: u8) -> impl Iterator<Item = Self> {
        let count = underhush_story::story().whispers(level).len() as u8;
        (0..count).map(move |number| Self { level, number })
    }

    /// `None` for one that the story does not have.
    pub(crate) fn whisper(self) -> Option<&'static underhush_story::Whisper> {
        Journal::place(self)?;
        let all = underhush_story::story().whispers(self.level);
        all.get(usize::from(self.number))
    }
}

impl Sane for Ledger {
    fn is_sane(&self) -> bool {
        self.0.is_possible()
    }
}
