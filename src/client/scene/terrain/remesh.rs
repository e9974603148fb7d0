//! Meshes the chunks that edits touch, off the main thread.
//!
//! One job runs at a time, on one snapshot of the field, and its chunks all swap in one frame. So
//! however long a job takes, what is shown is the whole surface of one revision of the cave.

use bevy::{
    platform::collections::HashSet,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use rayon::prelude::*;
use underhush_cave::mesh::{self, ChunkMesh};

use crate::sim::{CaveState, Surface, Terrain, TerrainChanged};

/// Triggers [`Remeshed`] as the cave is made and changed.
pub fn plugin(app: &mut App) {
    app.init_resource::<Meshing>()
        .add_systems(OnEnter(CaveState::Ready), mesh_everything)
        // The land is meshed as it is streamed.
        .add_systems(
            Update,
            advance.run_if(in_state(CaveState::Ready).and_then(not(resource_exists::<Surface>))),
        );
}

/// New meshes, by chunk, to be shown together in place of the old.
#[derive(Event)]
pub struct Remeshed(pub Vec<(IVec3, ChunkMesh)>);

#[derive(Resource, Default)]
pub(in crate::client) struct Meshing {
    /// Touched since the running job took its snapshot.
    touched: HashSet<IVec3>,
    job: Option<Task<Remeshed>>,
}

impl Meshing {
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || !self.touched.is_empty()
    }
}

fn mesh_everything(
    terrain: Res<Terrain>,
    land: Option<Res<Surface>>,
    mut meshing: ResMut<Meshing>,
) {
    *meshing = default();
    if land.is_none() {
        meshing.touched.extend(terrain.field.surface_chunks());
    }
}

fn advance(
    terrain: Res<Terrain>,
    mut changes: MessageReader<TerrainChanged>,
    mut meshing: ResMut<Meshing>,
    mut commands: Commands,
) {
    meshing
        .touched
        .extend(changes.read().flat_map(|changed| &changed.chunks));
    if let Some(remeshed) = meshing.job.as_mut().and_then(check_ready) {
        meshing.job = None;
        commands.trigger(remeshed);
    }
    if meshing.job.is_none() && !meshing.touched.is_empty() {
        let chunks: Vec<_> = meshing.touched.drain().collect();
        let field = terrain.field.clone();
        meshing.job = Some(AsyncComputeTaskPool::get().spawn(async move {
            Remeshed(
                chunks
                    .into_par_iter()
                    .map(|chunk| (chunk, mesh::chunk(&field, chunk, 1)))
                    .collect(),
            )
        }));
    }
}
