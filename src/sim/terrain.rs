//! The rock of the descent under way, which every peer holds for itself.

mod charts;
mod editing;
mod making;

use bevy::prelude::*;
use underhush_acoustics::Acoustics;
use underhush_cave::{Change, Field, generate::Layout, navigation::Navigation};

pub(crate) use self::making::{Generated, Survey};
pub(super) use self::{charts::Rerouted, editing::commit};
pub use self::{
    editing::Reshape,
    making::{Generating, Wayfinding},
};

use crate::protocol::InCave;

pub(super) fn plugin(app: &mut App) {
    // On a guest too: it is never told of the end of what it has just been hidden from.
    app.register_required_components_with::<InCave, _>(|| DespawnOnExit(CaveState::Ready));
    app.init_state::<CaveState>()
        .add_message::<TerrainChanged>()
        .add_plugins((charts::plugin, editing::plugin, making::plugin))
        .add_systems(OnExit(CaveState::Ready), discard);
}

/// Whether there is a cave to be in. What lives in one is despawned on leaving `Ready`.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CaveState {
    #[default]
    Absent,
    Generating,
    Ready,
}

/// The rock as it is now, with the ways that feet and sound took through it a moment ago.
#[derive(Resource)]
pub struct Terrain {
    pub field: Field,
    /// Empty on a guest, unless it asks for [`Wayfinding`].
    pub navigation: Navigation,
    pub acoustics: Acoustics,
    /// How many of the host's edits it holds.
    pub edits: u32,
}

/// Where the generator put things.
#[derive(Resource, Deref)]
pub struct Cave(Layout);

/// Written on every peer after the [`Terrain`] has changed.
#[derive(Message, Deref)]
pub struct TerrainChanged(pub Change);

fn discard(mut commands: Commands) {
    commands.remove_resource::<Terrain>();
    commands.remove_resource::<Cave>();
}
