//! A descent is taken out of the world whole, and put back later.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use underhush_cave::Field;

use super::{
    Absent, CaveState, Generated, Survey, Terrain,
    descent::IsUnderway,
    is_host,
    keep::{Copied, Keepers, Restorable},
};
use crate::protocol::{Descent, InCave, Ping, Player};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        OnEnter(CaveState::Ready),
        (
            Populate::Afresh.run_if(not(any_with_component::<Resumed>)),
            Populate::Restore,
            Populate::Board,
        )
            .chain()
            .run_if(is_host),
    )
    .add_systems(OnEnter(CaveState::Ready), restore.in_set(Populate::Restore));
    // A save has only `&World`, which cannot ask for components that nobody has had yet.
    app.world_mut().query_filtered::<(), IsOwn>();
}

/// A guest keeps no descent.
type IsOwn = (IsUnderway, Without<Remote>);

/// How the host fills a cave that has just become ready.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Populate {
    Afresh,
    Restore,
    Board,
}

/// A descent in progress, apart from any world.
pub struct Still<Thing> {
    pub(crate) descent: Descent,
    pub(crate) generated: Generated,
    pub(crate) field: Field,
    pub(crate) edits: u32,
    pub(crate) crew: Absent,
    /// The [`Descent`] entity.
    pub(crate) own: Thing,
    pub(crate) things: Vec<Thing>,
}

/// While this is present, the next descent is this one again.
#[derive(Resource, Deref)]
pub struct Suspended(pub Still<Restorable>);

/// On a descent, its things, until there is a cave to put them in.
#[derive(Component)]
struct Resumed(Vec<Restorable>);

impl Still<Copied> {
    /// It only copies, so it takes no time that a frame would miss.
    pub(crate) fn of(world: &World) -> Option<Self> {
        let (keepers, terrain) = (
            world.resource::<Keepers>(),
            world.get_resource::<Terrain>()?,
        );
        let mut descents = world.try_query_filtered::<EntityRef, IsOwn>()?;
        let own = descents.single(world).ok()?;
        let mut things = world
            .try_query_filtered::<EntityRef, (With<InCave>, Without<Player>, Without<Ping>)>()?;
        Some(Self {
            descent: own.get::<Descent>()?.clone(),
            generated: own.get::<Generated>()?.clone(),
            field: terrain.field.clone(),
            edits: terrain.edits,
            crew: own.get::<Absent>()?.with_the_present(world),
            own: keepers.copy(own),
            things: things
                .iter(world)
                .map(|thing| keepers.copy(thing))
                .collect(),
        })
    }
}

/// Whether the world has a descent that it could not yet give a [`Still`] of.
pub(crate) fn is_setting_out(world: &World) -> bool {
    let is_ready = *world.resource::<State<CaveState>>() == CaveState::Ready
        && matches!(
            world.resource::<NextState<CaveState>>(),
            NextState::Unchanged
        );
    let underway = world.try_query_filtered::<(), IsOwn>();
    world.contains_resource::<Suspended>()
        || !is_ready && underway.is_some_and(|mut any| any.iter(world).next().is_some())
}

impl Suspended {
    pub(super) fn resume(self, world: &mut World, trip: impl Bundle) {
        let Self(still) = self;
        let descent = world.spawn((
            still.descent,
            still.generated,
            still.crew,
            Resumed(still.things),
            trip,
        ));
        let entity = descent.id();
        still.own.apply(descent);
        world.trigger(Survey {
            descent: entity,
            field: still.field,
            edits: still.edits,
        });
    }
}

fn restore(descent: Single<(Entity, &mut Resumed)>, mut commands: Commands) {
    let (descent, mut resumed) = descent.into_inner();
    for thing in resumed.0.drain(..) {
        commands.spawn_empty().queue(thing);
    }
    commands.entity(descent).remove::<Resumed>();
}
