//! The players.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::walk::Body;

use super::{Checked, InCave, InHand, Kit, Loot, Lungs, Sane, Strain};

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Player>(ReplicationMode::Once)
        .replicate_checked::<Health>(ReplicationMode::OnChange)
        .replicate_any::<Ore>()
        .replicate_checked::<Ping>(ReplicationMode::Once);
}

/// A place in the crew, from 0. It picks a colour, and is how every machine names a person.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Seat(pub u8);

impl Seat {
    pub(crate) const COUNT: u8 = 8;

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl Sane for Seat {
    fn is_sane(&self) -> bool {
        self.0 < Self::COUNT
    }
}

/// One of the crew, underground. Its `Transform` is the eye: where it is, and where it looks.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[component(immutable)]
#[require(
    InCave, Transform, Stance, Health, Lamp, Clay, Kit, InHand, Strain, Loot, Ore, Lungs
)]
pub struct Player {
    pub seat: Seat,
}

impl Sane for Player {
    fn is_sane(&self) -> bool {
        self.seat.is_sane()
    }
}

/// What others can see of how something that walks is holding itself.
#[derive(Component, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stance {
    /// A guest works this out from one snapshot to the next.
    #[serde(skip)]
    pub velocity: Vec3,
    pub eye_height: f32,
    pub grounded: bool,
    /// The progress of a [`Swing`].
    pub swing: Option<f32>,
    pub lamp_lit: bool,
    pub hand: InHand,
}

impl Sane for Stance {
    fn is_sane(&self) -> bool {
        (-3.0..6.0).contains(&self.eye_height)
            && self.swing.is_none_or(|swing| (0.0..=1.0).contains(&swing))
    }
}

/// A spot that a player has pointed out.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[component(immutable)]
#[require(InCave)]
pub struct Ping {
    pub by: Seat,
    pub at: Vec3,
}

impl Sane for Ping {
    fn is_sane(&self) -> bool {
        self.by.is_sane() && self.at.is_sane()
    }
}

/// All the state that the movement step needs. A guest has it only for its own player.
///
/// A save keeps only where the feet are and how they move. The next step finds the rest.
#[derive(Component, Clone, Copy, Deref, DerefMut, Serialize, Deserialize)]
#[serde(from = "(Vec3, Vec3)", into = "(Vec3, Vec3)")]
pub struct Motion(pub Body);

impl From<(Vec3, Vec3)> for Motion {
    fn from((feet, velocity): (Vec3, Vec3)) -> Self {
        let mut body = Body::at(feet);
        body.velocity = velocity;
        Self(body)
    }
}

impl From<Motion> for (Vec3, Vec3) {
    fn from(body: Motion) -> Self {
        (body.feet, body.velocity)
    }
}

/// From 1, unhurt, down to 0.
#[derive(Component, Clone, Copy, Deref, DerefMut, Serialize, Deserialize)]
pub struct Health(pub f32);

impl Default for Health {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Sane for Health {
    fn is_sane(&self) -> bool {
        (0.0..=1.0).contains(&self.0)
    }
}

/// The headlamp.
#[derive(Component, Clone, Copy)]
pub struct Lamp {
    pub(crate) lit: bool,
}

impl Default for Lamp {
    fn default() -> Self {
        Self { lit: true }
    }
}

/// Lumps of clay in hand. Digging adds fractions, and placing takes a whole one.
#[derive(Component, Clone, Copy, Default, Deref, DerefMut, Serialize, Deserialize)]
pub struct Clay(pub f32);

/// The grams of ore in a player's pack.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ore(pub u32);

impl Ore {
    pub(crate) fn kilograms(self) -> u32 {
        self.0 / 1000
    }
}

/// Present while a player's pick is in motion.
#[derive(Component, Clone, Copy)]
pub(crate) struct Swing {
    pub blow: Blow,
    /// From 0 to 1. The pick lands at [`Swing::IMPACT`].
    pub progress: f32,
}

impl Swing {
    pub(crate) const IMPACT: f32 = 0.4;
}

/// What a swing of the pick is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blow {
    Dig,
    /// A tap that breaks nothing: a quieter way than a call to make a stone answer.
    Knock,
}
