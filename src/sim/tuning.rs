//! The numbers that shape play, read from `assets/tuning.ron`.

mod campaign;
mod elements;
mod loudness;

use bevy::prelude::*;
use serde::Deserialize;
use underhush_cave::walk::Pace;
use underhush_listener::Temper;

pub use self::campaign::Price;
use self::{
    campaign::NestTuning,
    elements::{FloodTuning, OreTuning, RockfallTuning, WaterTuning},
    loudness::Sounds,
};
use crate::protocol::{Descent, Difficulty, Tool};

/// Lengths are metres, times are seconds, and full health is 1.
#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub(crate) player: PlayerTuning,
    pub(crate) stone: StoneTuning,
    pub(crate) lift: LiftTuning,
    pub(crate) air: AirTuning,
    pub(crate) water: WaterTuning,
    pub(crate) flood: FloodTuning,
    pub(crate) ore: OreTuning,
    pub(crate) rockfall: RockfallTuning,
    pub(crate) listener: ListenerTuning,
    pub(crate) husk: HuskTuning,
    pub(crate) door: DoorTuning,
    pub(crate) roost: RoostTuning,
    pub(crate) tools: ToolTuning,
    pub(crate) nest: NestTuning,
    prices: Vec<(Tool, Price)>,
    levels: [Menace; Descent::NEST as usize],
    wary: Menace,
    merciless: Menace,
    sounds: Sounds,
}

impl Default for Tuning {
    fn default() -> Self {
        ron::from_str(include_str!("../../assets/tuning.ron"))
            .expect("the built-in tuning should be valid")
    }
}

#[derive(Deserialize)]
pub(crate) struct PlayerTuning {
    pub pace: Pace,
    /// The speed of a sprint with a stone.
    pub laden_sprint: f32,
    pub reach: f32,
    pub swing_seconds: f32,
    pub call_seconds: f32,
    pub clay_per_stroke: f32,
    pub most_clay: f32,
    pub throw_speed: f32,
    pub safe_fall_speed: f32,
    pub fatal_fall_speed: f32,
    /// How long after a wound healing starts.
    pub rest_seconds: f32,
    pub healing_per_second: f32,
    pub melee_reach: f32,
    pub down_seconds: f32,
    /// How long someone who plays alone takes to get up.
    pub rallying_seconds: f32,
    pub health_when_lifted: f32,
    /// How long a heave against bonds takes to come to its peak.
    pub heave_seconds: f32,
    pub echo_knock_seconds: f32,
}

#[derive(Deserialize)]
pub(crate) struct StoneTuning {
    /// The rock that a stone hears through at no cost, so that its own wall does not deafen it.
    pub seal: f32,
    pub answer_delay: f32,
    pub answer_rest: f32,
    pub hum_seconds: f32,
    /// The sudden change of speed that makes a stone ring.
    pub jolt_speed: f32,
    /// How near a second bearer must be to lift the heavy one, and must stay.
    pub help_to_lift: f32,
    pub help_to_carry: f32,
}

#[derive(Deserialize)]
pub(crate) struct LiftTuning {
    /// The longest that it waits for the rest of a crew.
    pub gathering: f32,
    pub lowering: f32,
    pub winding: f32,
    pub boarding: f32,
    pub rising: f32,
    /// The bell waits for the stones to have their say.
    pub bell_delay: f32,
    pub bell_carry: f32,
    /// How soon it can be rung by hand again.
    pub bell_rest: f32,
}

#[derive(Deserialize)]
pub(crate) struct AirTuning {
    /// In whole seconds: when coughing starts, how often it comes, and when the air is gone.
    pub stale: u16,
    pub cough: u16,
    pub spent: u16,
    pub harm_per_second: f32,
}

#[derive(Deserialize)]
pub(crate) struct ListenerTuning {
    pub temper: Temper,
    pub price_of: Prices,
    pub reach: f32,
    /// The time between clicks, the time that one leaves to freeze in, and how far it shows.
    pub click_seconds: f32,
    pub click_delay: f32,
    pub click_range: f32,
    /// How long a pick staggers it, and a bolt or a blast.
    pub stagger: (f32, f32),
    /// How long after that a pick does nothing.
    pub hardened: f32,
}

/// The seconds of relief that each noise costs.
#[derive(Deserialize)]
pub(crate) struct Prices {
    pub sprinting_step: f32,
    pub call: f32,
    /// A stroke of a pick, or anything else as loud.
    pub blow: f32,
}

#[derive(Deserialize)]
pub(crate) struct HuskTuning {
    pub in_cave: usize,
    pub in_ruin: usize,
    pub pace: Pace,
    /// The share of a sound's carry at which one hears it, and the farthest that it ever does.
    pub hearing: f32,
    pub earshot: f32,
    pub reach: f32,
    pub wind_up: f32,
    pub harm: f32,
    pub stagger: f32,
    /// How many of a pick's it takes to kill one.
    pub blows: u8,
}

#[derive(Deserialize)]
pub(crate) struct DoorTuning {
    /// How long a shut one holds a creature up.
    pub holds: f32,
}

#[derive(Deserialize)]
pub(crate) struct RoostTuning {
    pub share_of_halls: f32,
    /// How near a light must be, and for how long, to make one shriek.
    pub range: f32,
    pub tolerance: f32,
    pub rest: f32,
}

#[derive(Deserialize)]
pub(crate) struct ToolTuning {
    uses: Vec<(Tool, u8)>,
    pub rest: f32,
    pub throw_speed: f32,
    pub flare_seconds: f32,
    pub reload: f32,
    /// In radians.
    pub hip_spread: f32,
    pub fuse: f32,
    pub crater: f32,
    pub blast_radius: f32,
    pub blast_harm: f32,
    pub decoy_delay: f32,
    pub decoy_seconds: f32,
    pub geophone_depth: f32,
    pub rope_throw: f32,
}

impl ToolTuning {
    /// How many a player starts with.
    pub fn uses(&self, tool: Tool) -> u8 {
        let listed = self.uses.iter().find(|(listed, _)| *listed == tool);
        listed.map_or(1, |&(_, uses)| uses)
    }
}

/// What a difficulty or a level multiplies the Listener's numbers by.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Menace {
    pub hearing: f32,
    pub relief: f32,
}

impl Tuning {
    /// `None` for one that everybody has.
    pub fn price(&self, tool: Tool) -> Option<Price> {
        let listed = self.prices.iter().find(|(listed, _)| *listed == tool);
        listed.map(|&(_, price)| price)
    }

    /// Of its difficulty and its level together.
    pub(crate) fn menace_in(&self, descent: &Descent) -> Option<Menace> {
        let (menace, level) = (
            self.menace(descent.difficulty)?,
            self.levels[usize::from(descent.level()) - 1],
        );
        Some(Menace {
            hearing: menace.hearing * level.hearing,
            relief: menace.relief * level.relief,
        })
    }

    /// `None` where there is no Listener at all.
    pub(crate) fn menace(&self, difficulty: Difficulty) -> Option<Menace> {
        match difficulty {
            Difficulty::Peaceful => None,
            Difficulty::Wary => Some(self.wary),
            Difficulty::Normal => Some(Menace {
                hearing: 1.0,
                relief: 1.0,
            }),
            Difficulty::Merciless => Some(self.merciless),
        }
    }
}
