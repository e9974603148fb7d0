//! The numbers for the stall and the nest.

use serde::Deserialize;

use crate::protocol::Campaign;

/// What the stall asks for a tool.
#[derive(Clone, Copy, Deserialize)]
pub struct Price {
    /// In kilograms.
    pub ore: u32,
    pub(crate) relics: u32,
}

impl Price {
    pub(crate) fn is_met_by(self, campaign: &Campaign) -> bool {
        campaign.ore >= self.ore && campaign.relics >= self.relics
    }
}

#[derive(Deserialize)]
pub(crate) struct NestTuning {
    /// How near to a thin pillar's axis the Listener must come.
    pub lured_within: f32,
    pub groan_seconds: f32,
    /// From a pillar's crack to its fall, and how long that holds the Listener.
    pub warning: f32,
    pub pinned: f32,
    /// The share of its speed that each wound adds.
    pub haste: f32,
    /// How many times as fast as elsewhere the flood rises, once the roof is down.
    pub flood_haste: f32,
}
