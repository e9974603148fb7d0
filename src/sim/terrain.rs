//! The rock of the descent under way, which every peer holds for itself.

mod editing;
mod making;

use bevy::prelude::*;
use underhush_acoustics::Acoustics;
use underhush_cave::{Change, Field, generate::Layout, navigation::Navigation};

pub(super) use self::editing::commit;
pub(crate) use self::making::{Generated, Survey};
pub use self::{editing::Reshape, making::Generating};

use crate::protocol::InCave;

pub(super) fn plugin(app: &mut App) {
    // On a guest too: it is never told of the end of what it has just been hidden from.
    app.register_required_components_with::<InCave, _>(|| DespawnOnExit(CaveState::Ready));
    app.init_state::<CaveState>()
        .add_message::<TerrainChanged>()
        .add_plugins((editing::plugin, making::plugin))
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

/// The rock as it is now, with the ways that feet and sound take through it.
#[derive(Resource)]
pub struct Terrain {
    pub field: Field,
    pub navigation: Navigation,
    pub acoustics: Acoustics,
    /// How many of the host's edits it holds.
    pub edits: u32,
}

impl Terrain {
    /// Brings the ways up to date with a change that the field already holds.
    pub(crate) fn follow(&mut self, change: Change) -> TerrainChanged {
        self.navigation.update(&self.field, &change);
        self.acoustics.update(&self.field, &change);
        TerrainChanged(change)
    }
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
