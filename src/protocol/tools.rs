//! What the crew carries, and what it leaves about the cave.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::walk::Rope;

use super::{Checked, InCave, Sane};

pub(super) fn plugin(app: &mut App) {
    app.replicate_any::<Kit>()
        .replicate_any::<Thrown>()
        .replicate_any::<Mark>()
        .replicate_checked::<Hung>(ReplicationMode::Once);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    #[default]
    Pick,
    Flare,
    Pebble,
    Chalk,
    Gun,
    Charge,
    Decoy,
    Geophone,
    Rope,
}

impl Tool {
    pub const ALWAYS: [Self; 4] = [Self::Pick, Self::Flare, Self::Pebble, Self::Chalk];
    pub(crate) const OPTIONAL: [Self; 5] = [
        Self::Gun,
        Self::Charge,
        Self::Decoy,
        Self::Geophone,
        Self::Rope,
    ];
    const COUNT: usize = Self::ALWAYS.len() + Self::OPTIONAL.len();
}

/// The two [`Tool::OPTIONAL`] that someone takes down. As a resource, the choice at this machine.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pack(pub [Tool; 2]);

impl Default for Pack {
    fn default() -> Self {
        Self([Tool::Gun, Tool::Decoy])
    }
}

/// How many uses each of a player's tools has left. `None` for one that they did not bring.
#[derive(Component, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Kit([Option<u8>; Tool::COUNT]);

impl Kit {
    pub(crate) fn new(extras: Vec<Tool>, uses: impl Fn(Tool) -> u8) -> Self {
        let mut kit = Self::default();
        for tool in Tool::ALWAYS.into_iter().chain(extras) {
            kit.0[tool as usize] = Some(uses(tool));
        }
        kit
    }

    /// In the order of their keys.
    pub fn tools(&self) -> impl Iterator<Item = Tool> {
        let all = Tool::ALWAYS.into_iter().chain(Tool::OPTIONAL);
        all.filter(|&tool| self.0[tool as usize].is_some())
    }

    pub fn uses(&self, tool: Tool) -> u8 {
        self.0[tool as usize].unwrap_or(0)
    }

    pub(crate) fn spend(&mut self, tool: Tool) {
        if let Some(uses) = &mut self.0[tool as usize] {
            *uses = uses.saturating_sub(1);
        }
    }
}

/// The tool that a player holds.
#[derive(Component, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct InHand {
    pub tool: Tool,
    /// The gun is at the shoulder, or the geophone on the rock.
    pub raised: bool,
}

/// A tool that is loose in the cave.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[require(InCave, Transform)]
pub enum Thrown {
    Flare,
    Pebble,
    Charge,
    Decoy,
}

/// Something left on a wall. Its `Transform` looks into the rock.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[require(InCave, Transform)]
pub enum Mark {
    /// An arrow, which points along the transform's y.
    Chalk,
    Bolt,
}

#[derive(Component, Clone, Copy, Deref, Serialize, Deserialize)]
#[component(immutable)]
#[require(InCave)]
pub struct Hung(pub Rope);

impl Hung {
    pub(crate) const LONGEST: f32 = 30.0;
}

impl Sane for Hung {
    fn is_sane(&self) -> bool {
        self.top.is_sane() && (1.0..=Self::LONGEST).contains(&self.length)
    }
}
