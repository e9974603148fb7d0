//! Every peer generates the descent's cave off the main thread, and applies its edits in order.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use underhush_acoustics::{Acoustics, Surfaces};
use underhush_cave::{
    Change, Edit, Field,
    generate::{self, Layout, Progress, RecipeError},
    navigation::Navigation,
};

use super::{Tick, lift};
use crate::protocol::{Descent, Lift, TerrainEdit};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<CaveState>()
        .init_resource::<Sequence>()
        .add_message::<TerrainChanged>()
        .add_observer(generate)
        .add_observer(queue)
        .add_systems(Update, finish.run_if(in_state(CaveState::Generating)))
        .add_systems(FixedUpdate, apply_edits.in_set(Tick::Rock))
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
}

/// Where the generator put things.
#[derive(Resource, Deref)]
pub struct Cave(Layout);

/// On the [`Descent`] entity until its cave is made.
#[derive(Component)]
pub struct Generating {
    pub progress: Arc<Progress>,
    task: Task<Result<(Terrain, Cave), RecipeError>>,
}

/// Written on every peer after an edit has changed the [`Terrain`].
#[derive(Message)]
pub struct TerrainChanged {
    pub edit: Edit,
    pub change: Change,
}

/// The host's way to change the rock, on every peer.
#[derive(SystemParam)]
pub struct TerrainEditor<'w, 's> {
    commands: Commands<'w, 's>,
    sequence: ResMut<'w, Sequence>,
}

impl TerrainEditor<'_, '_> {
    pub fn edit(&mut self, edit: Edit) {
        let sequence = self.sequence.issued;
        self.sequence.issued += 1;
        self.commands.spawn((
            TerrainEdit { sequence, edit },
            DespawnOnExit(CaveState::Ready),
        ));
    }
}

#[derive(Resource, Default)]
struct Sequence {
    issued: u32,
    applied: u32,
    waiting: BTreeMap<u32, Edit>,
}

fn generate(
    add: On<Add, Descent>,
    descents: Query<&Descent>,
    mut state: ResMut<NextState<CaveState>>,
    mut commands: Commands,
) -> Result {
    let recipe = descents.get(add.entity)?.recipe.clone();
    let progress = Arc::<Progress>::default();
    let shared = progress.clone();
    let task = AsyncComputeTaskPool::get().spawn(async move {
        let generate::Cave { field, layout, .. } = generate::cave(&recipe, &shared)?;
        let (mut navigation, acoustics) = rayon::join(
            || Navigation::new(&field),
            || Acoustics::new(&field, Surfaces::default()),
        );
        navigation.set_obstacles(&field, &Lift::obstacles(&lift::landing(&layout), false));
        let terrain = Terrain {
            field,
            navigation,
            acoustics,
        };
        Ok((terrain, Cave(layout)))
    });
    commands
        .entity(add.entity)
        .insert(Generating { progress, task });
    state.set(CaveState::Generating);
    Ok(())
}

fn finish(
    descent: Single<(Entity, &mut Generating)>,
    mut state: ResMut<NextState<CaveState>>,
    mut commands: Commands,
) -> Result {
    let (entity, mut generating) = descent.into_inner();
    if let Some(made) = check_ready(&mut generating.task) {
        let (terrain, cave) = made?;
        commands.insert_resource(terrain);
        commands.insert_resource(cave);
        commands.entity(entity).remove::<Generating>();
        state.set(CaveState::Ready);
    }
    Ok(())
}

fn queue(
    add: On<Add, TerrainEdit>,
    edits: Query<&TerrainEdit>,
    mut sequence: ResMut<Sequence>,
) -> Result {
    let queued = edits.get(add.entity)?;
    sequence.waiting.insert(queued.sequence, queued.edit);
    Ok(())
}

fn apply_edits(
    mut terrain: ResMut<Terrain>,
    mut sequence: ResMut<Sequence>,
    mut changes: MessageWriter<TerrainChanged>,
) {
    let sequence = &mut *sequence;
    while let Some(edit) = sequence.waiting.remove(&sequence.applied) {
        sequence.applied += 1;
        let Terrain {
            field,
            navigation,
            acoustics,
        } = &mut *terrain;
        let change = field.apply(&edit);
        navigation.update(field, &change);
        acoustics.update(field, &change);
        changes.write(TerrainChanged { edit, change });
    }
}

fn discard(mut commands: Commands) {
    commands.remove_resource::<Terrain>();
    commands.remove_resource::<Cave>();
    commands.insert_resource(Sequence::default());
}
