//! Makes the land, and loads the ground round the camp, off the main thread.

use std::{num::NonZero, thread};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_replicon::prelude::*;
use rayon::ThreadPoolBuildError;
use underhush_acoustics::{Acoustics, Surfaces};
use underhush_cave::{
    generate::{Layout, Stratum},
    navigation::Navigation,
    water::Waters,
};
use underhush_land::{Land, Store, Streamer};

use super::{Diggings, Surface};
use crate::{
    protocol::{Cage, Camp},
    sim::{Cave, CaveState, Terrain},
};

const MOST_THREADS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(arrive)
        .add_observer(pitch)
        .add_systems(Update, finish.run_if(in_state(CaveState::Generating)));
}

/// Makes the [`Terrain`] of a camp from what has been `dug`, which is this many `edits`.
#[derive(EntityEvent)]
pub(crate) struct Pitch {
    #[event_target]
    pub camp: Entity,
    pub dug: Store,
    pub edits: u32,
}

#[derive(Component)]
struct Pitching(Task<Result<(Surface, Terrain), ThreadPoolBuildError>>);

// A guest first has to learn what has been dug.
fn arrive(
    add: On<Add, Camp>,
    own: Query<(), Without<Remote>>,
    diggings: Res<Diggings>,
    mut commands: Commands,
) {
    if own.contains(add.entity) {
        commands.trigger(Pitch {
            camp: add.entity,
            dug: diggings.0.clone(),
            edits: 0,
        });
    }
}

fn pitch(pitch: On<Pitch>, camps: Query<&Camp>, mut commands: Commands) -> Result {
    let (seed, dug, edits) = (
        camps.get(pitch.camp)?.seed.clone(),
        pitch.dug.clone(),
        pitch.edits,
    );
    let task = AsyncComputeTaskPool::get().spawn(async move {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let (land, mut field) = (Land::new(&seed), Land::field());
        let mut streamer = Streamer::new(&land, dug, (cores / 2).min(MOST_THREADS))?;
        // With no eye and no edits, it has nothing to tell.
        drop(streamer.settle(&mut field, &[land.camp().fire.at], None));
        let terrain = Terrain {
            acoustics: Acoustics::new(&field, Surfaces::default()),
            field,
            navigation: Navigation::empty(),
            doors: Vec::new(),
            waters: Waters::NONE,
            edits,
        };
        Ok((Surface::new(land, streamer), terrain))
    });
    commands.entity(pitch.camp).insert(Pitching(task));
    Ok(())
}

fn finish(
    camp: Single<(Entity, &mut Pitching)>,
    mut state: ResMut<NextState<CaveState>>,
    mut commands: Commands,
) -> Result {
    let (camp, mut pitching) = camp.into_inner();
    if let Some(made) = check_ready(&mut pitching.0) {
        commands.entity(camp).remove::<Pitching>();
        let (surface, terrain) = made?;
        commands.insert_resource(Cave::new(layout(&surface.land).into()));
        commands.insert_resource(surface);
        commands.insert_resource(terrain);
        state.set(CaveState::Ready);
    }
    Ok(())
}

/// To the rules, the land is a cave with nothing in it but a lift and lakes.
fn layout(land: &Land) -> Layout {
    let lift = land.camp().lift;
    Layout {
        stratum: Stratum::Limestone,
        lift: lift.at,
        lift_top: lift.at.y + Cage::DECK,
        lift_facing: lift.facing,
        pockets: Vec::new(),
        pillars: Vec::new(),
        remains: Vec::new(),
        shrouds: Vec::new(),
        halls: Vec::new(),
        passages: Vec::new(),
        lair: lift.at,
        ruin: None,
        dressing: Vec::new(),
        veins: Vec::new(),
        waters: Waters {
            table: Land::LAKE_LEVEL,
            ..Waters::NONE
        },
    }
}
