//! The rock of the descent under way, or of the camp, which every peer holds for itself.

mod charts;
mod editing;
mod making;

use std::{ops::Deref, sync::Arc};

use bevy::prelude::*;
use underhush_acoustics::{Acoustics, Heard};
use underhush_cave::{
    Change, Field,
    generate::{Hall, Layout},
    navigation::Navigation,
    ruins::{Room, Ruin},
    walk::Obstacle,
    water::Waters,
};

pub(super) use self::{charts::Rerouted, editing::commit};
pub use self::{editing::Reshape, making::Generated};
pub(crate) use self::{
    editing::audit,
    making::{Generating, Survey, Wayfinding},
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

/// Whether there is a cave or a camp to be in. What lives in one is despawned on leaving `Ready`.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum CaveState {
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
    /// Those that are shut.
    pub doors: Vec<Obstacle>,
    pub waters: Waters,
    /// How many of the host's edits it holds.
    pub edits: u32,
}

impl Terrain {
    /// Whether there is neither rock nor a shut door from `a` to `b`.
    pub(crate) fn sees(&self, a: Vec3, b: Vec3) -> bool {
        self.field.sees(a, b) && !self.doors.iter().any(|door| door.parts(a, b))
    }

    /// How a creature at `ear` hears a sound that would `carry` this far in a silent cave, with
    /// how far it does carry over running water.
    pub(super) fn overhear(&self, source: Vec3, ear: Vec3, carry: f32) -> Option<(Heard, f32)> {
        let heard = self.acoustics.hear(source, ear, carry)?;
        let carry = carry * 10f32.powf(-self.acoustics.masking(source, ear) / 20.0);
        (heard.distance <= carry).then_some((heard, carry))
    }
}

/// Where the generator put things.
#[derive(Resource)]
pub struct Cave {
    layout: Arc<Layout>,
    /// The halls, and then the ruin's rooms.
    pub(crate) chambers: Vec<Hall>,
    /// The height at which the flood starts.
    pub(super) lowest_floor: f32,
}

impl Deref for Cave {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl Cave {
    pub(super) fn new(layout: Arc<Layout>) -> Self {
        let rooms = layout.ruin.iter().flat_map(|buried| rooms(&buried.ruin));
        let chambers: Vec<_> = layout.halls.iter().copied().chain(rooms).collect();
        let passages = layout.passages.iter().flat_map(|passage| &passage.floor);
        let floors = chambers.iter().map(|hall| &hall.floor).chain(passages);
        Self {
            lowest_floor: floors.map(|floor| floor.y).fold(layout.lift.y, f32::min),
            chambers,
            layout,
        }
    }

    /// A cave smaller than the game's own may have none.
    pub(crate) fn ruin(&self) -> Option<&Ruin> {
        self.layout.ruin.as_ref().map(|buried| &buried.ruin)
    }
}

fn rooms(Ruin { plan, furnishing }: &Ruin) -> Vec<Hall> {
    let hall = |(room, &floor): (&Room, &Vec3)| {
        let air = plan.site.hollow(room.min, room.max);
        let size = air.max - air.min;
        Hall {
            floor,
            radius: size.xz().max_element() / 2.0,
            height: size.y,
            landmark: air.min.midpoint(air.max),
        }
    };
    plan.rooms
        .iter()
        .zip(&furnishing.floors)
        .map(hall)
        .collect()
}

/// Written on every peer after the [`Terrain`] has changed.
#[derive(Message, Deref)]
pub(crate) struct TerrainChanged(pub Change);

fn discard(mut commands: Commands) {
    commands.remove_resource::<Terrain>();
    commands.remove_resource::<Cave>();
}
