//! The players.

use bevy::{ecs::entity::MapEntities, prelude::*};
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::walk::Body;

pub(super) fn plugin(app: &mut App) {
    app.replicate::<Player>()
        .replicate::<Motion>()
        .replicate::<Health>()
        .replicate::<Lamp>()
        .replicate::<Clay>()
        .replicate::<Swing>()
        .replicate::<Dead>()
        .add_mapped_server_event::<Assigned>(Channel::Ordered);
}

/// A member of the crew. Its `Transform` is the eye: where it is, and where it looks.
#[derive(Component, Serialize, Deserialize)]
#[require(Replicated, Transform, Health, Lamp, Clay)]
pub struct Player;

/// Tells a client which [`Player`] is its own.
#[derive(Event, MapEntities, Serialize, Deserialize)]
pub struct Assigned {
    #[entities]
    pub player: Entity,
}

/// All the state that the movement step needs, for a player or a creature.
#[derive(Component, Clone, Copy, Deref, DerefMut, Serialize, Deserialize)]
pub struct Motion(pub Body);

/// From 1, unhurt, down to 0.
#[derive(Component, Clone, Copy, Deref, DerefMut, Serialize, Deserialize)]
pub struct Health(pub f32);

impl Default for Health {
    fn default() -> Self {
        Self(1.0)
    }
}

/// The headlamp.
#[derive(Component, Serialize, Deserialize)]
pub struct Lamp {
    pub lit: bool,
}

impl Default for Lamp {
    fn default() -> Self {
        Self { lit: true }
    }
}

/// Lumps of clay in hand. Digging adds fractions, and placing takes a whole one.
#[derive(Component, Default, Deref, DerefMut, Serialize, Deserialize)]
pub struct Clay(pub f32);

/// Present while a player's pick is in motion.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Swing {
    pub blow: Blow,
    /// From 0 to 1. The pick lands at [`Swing::IMPACT`].
    pub progress: f32,
}

impl Swing {
    pub const IMPACT: f32 = 0.4;
}

/// What a swing of the pick is for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blow {
    Dig,
    /// A tap that breaks nothing: a quieter way than a call to make a stone answer.
    Knock,
}

/// A player who is out of this descent, and why.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Dead {
    Caught,
    Fell,
}
