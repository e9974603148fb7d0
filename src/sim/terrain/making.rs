//! Generates a descent's cave and surveys it, off the main thread.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_replicon::prelude::*;
use underhush_acoustics::{Acoustics, Surfaces};
use underhush_cave::{
    Field,
    generate::{self, Layout, Progress, RecipeError},
    navigation::Navigation,
    water::Waters,
};

use super::{Cave, CaveState, Terrain};
use crate::{
    protocol::{Cage, Descent, Trip},
    sim::lift,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(supplant)
        .add_observer(generate)
        .add_observer(survey)
        .add_systems(
            Update,
            (finish_generating, finish_surveying).run_if(in_state(CaveState::Generating)),
        );
}

/// On the [`Descent`] entity while its cave is generated.
#[derive(Component)]
pub(crate) struct Generating {
    pub progress: Arc<Progress>,
    task: Task<Result<Generated, RecipeError>>,
}

/// On the [`Descent`] entity, the cave before anyone dug it.
#[derive(Component, Clone)]
pub struct Generated {
    pub(crate) field: Field,
    pub(crate) layout: Arc<Layout>,
}

/// Makes the [`Terrain`] of a generated descent from `field`, which holds this many `edits`.
#[derive(EntityEvent)]
pub(crate) struct Survey {
    #[event_target]
    pub descent: Entity,
    pub field: Field,
    pub edits: u32,
}

/// Present on a guest that needs routes. A person does not, and is spared the cost of them.
#[derive(Resource, Default)]
pub(crate) struct Wayfinding;

#[derive(Component)]
struct Surveying(Task<Terrain>);

/// There is only ever one trip, and its terrain has yet to be made.
fn supplant(
    add: On<Add, Trip>,
    trips: Query<Entity, With<Trip>>,
    mut state: ResMut<NextState<CaveState>>,
    mut commands: Commands,
) {
    for earlier in trips.iter().filter(|&other| other != add.entity) {
        commands.entity(earlier).try_despawn();
    }
    state.set(CaveState::Generating);
}

fn generate(
    add: On<Add, Descent>,
    descents: Query<(&Descent, Has<Generated>)>,
    mut commands: Commands,
) -> Result {
    let (descent, is_from_a_save) = descents.get(add.entity)?;
    if is_from_a_save {
        return Ok(());
    }
    let recipe = descent.recipe.clone();
    let progress = Arc::<Progress>::default();
    let shared = progress.clone();
    let task = AsyncComputeTaskPool::get().spawn(async move {
        let generate::Cave { field, layout, .. } = generate::cave(&recipe, &shared)?;
        Ok(Generated {
            field,
            layout: layout.into(),
        })
    });
    commands
        .entity(add.entity)
        .insert(Generating { progress, task });
    Ok(())
}

fn finish_generating(
    descent: Single<(Entity, &mut Generating, Has<Remote>)>,
    mut commands: Commands,
) -> Result {
    let (descent, mut generating, is_guest) = descent.into_inner();
    let Some(generated) = check_ready(&mut generating.task).transpose()? else {
        return Ok(());
    };
    let field = generated.field.clone();
    commands
        .entity(descent)
        .remove::<Generating>()
        .insert(generated);
    // A guest first has to learn what has been dug.
    if !is_guest {
        commands.trigger(Survey {
            descent,
            field,
            edits: 0,
        });
    }
    Ok(())
}

fn survey(
    survey: On<Survey>,
    wayfinding: Option<Res<Wayfinding>>,
    descents: Query<(&Generated, Has<Remote>)>,
    mut commands: Commands,
) -> Result {
    let (field, edits) = (survey.field.clone(), survey.edits);
    let (generated, is_guest) = descents.get(survey.descent)?;
    let landings = generated.layout.lifts().map(lift::landing);
    let ironwork: Vec<_> = landings
        .flat_map(|cage| Cage::obstacles(&cage, false))
        .collect();
    let needs_routes = !is_guest || wayfinding.is_some();
    let task = AsyncComputeTaskPool::get().spawn(async move {
        let (mut navigation, acoustics) = rayon::join(
            || {
                if needs_routes {
                    Navigation::new(&field)
                } else {
                    Navigation::empty()
                }
            },
            || Acoustics::new(&field, Surfaces::default()),
        );
        navigation.set_obstacles(&field, &ironwork);
        Terrain {
            field,
            navigation,
            acoustics,
            doors: Vec::new(),
            waters: Waters::NONE,
            edits,
        }
    });
    commands.entity(survey.descent).insert(Surveying(task));
    Ok(())
}

fn finish_surveying(
    descent: Single<(Entity, &Generated, &mut Surveying)>,
    mut state: ResMut<NextState<CaveState>>,
    mut commands: Commands,
) {
    let (entity, generated, mut surveying) = descent.into_inner();
    if let Some(terrain) = check_ready(&mut surveying.0) {
        commands.insert_resource(terrain);
        commands.insert_resource(Cave::new(generated.layout.clone()));
        commands.entity(entity).remove::<Surveying>();
        state.set(CaveState::Ready);
    }
}
