//! Keeps the meshes of the echo map, on a layer that only the map's camera sees.

use bevy::{
    camera::visibility::RenderLayers,
    light::NotShadowCaster,
    platform::collections::{HashMap, HashSet},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use underhush_acoustics::Chart;
use underhush_art::Model;
use underhush_cave::mesh;

use super::{Staging, art, materials::Contours};
use crate::{
    protocol::Sounded,
    sim::{CaveState, LocalPlayer, Terrain},
};

pub(in crate::client) const CHART_LAYER: RenderLayers = RenderLayers::layer(1);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Charted>()
        .add_observer(note)
        .add_systems(Startup, mix_ink)
        .add_systems(OnExit(CaveState::Ready), |mut charted: ResMut<Charted>| {
            *charted = default();
        })
        .add_systems(Update, (chart, level).in_set(Staging::Details));
}

#[derive(Resource, Default, Deref)]
pub(in crate::client) struct Charted {
    #[deref]
    chart: Chart,
    waiting: Vec<Sounded>,
    job: Option<Task<(Chart, Vec<(IVec3, mesh::Mesh)>)>>,
    chunks: HashMap<IVec3, Entity>,
}

impl Charted {
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || !self.waiting.is_empty()
    }
}

#[derive(Resource)]
struct Ink(Handle<Contours>);

fn mix_ink(mut materials: ResMut<Assets<Contours>>, mut commands: Commands) {
    commands.insert_resource(Ink(materials.add(Contours::default())));
}

fn note(add: On<Add, Sounded>, sounds: Query<&Sounded>, mut charted: ResMut<Charted>) {
    charted.waiting.extend(sounds.get(add.entity));
}

fn chart(
    terrain: Res<Terrain>,
    ink: Res<Ink>,
    mut charted: ResMut<Charted>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    if let Some((chart, walls)) = charted.job.as_mut().and_then(check_ready) {
        (charted.chart, charted.job) = (chart, None);
        for (chunk, walls) in walls.into_iter().filter(|(_, walls)| walls.triangles() > 0) {
            let model = Model {
                colors: vec![[1.0; 4]; walls.positions.len()],
                positions: walls.positions,
                normals: walls.normals,
                indices: walls.indices,
            };
            let fresh = commands.spawn((
                Mesh3d(meshes.add(art::mesh(model))),
                MeshMaterial3d(ink.0.clone()),
                (CHART_LAYER, NotShadowCaster),
                DespawnOnExit(CaveState::Ready),
            ));
            if let Some(outdated) = charted.chunks.insert(chunk, fresh.id()) {
                commands.entity(outdated).despawn();
            }
        }
    }
    if charted.job.is_none() && !charted.waiting.is_empty() {
        let (mut chart, field) = (charted.chart.clone(), terrain.field.clone());
        let sounds = std::mem::take(&mut charted.waiting);
        charted.job = Some(AsyncComputeTaskPool::get().spawn(async move {
            let chunks: HashSet<_> = (sounds.into_iter())
                .flat_map(|sound| chart.sound(&field, sound.at, sound.reach()))
                .collect();
            let walls = chunks
                .into_iter()
                .map(|chunk| (chunk, chart.walls(&field, chunk)));
            let walls = walls.collect();
            (chart, walls)
        }));
    }
}

/// Heights are told apart from the player's own.
fn level(
    ink: Res<Ink>,
    eye: Single<&Transform, With<LocalPlayer>>,
    mut materials: ResMut<Assets<Contours>>,
) {
    const NOTICED: f32 = 0.25;

    let height = eye.translation.y;
    if materials
        .get(&ink.0)
        .is_some_and(|ink| (ink.eye.y - height).abs() > NOTICED)
        && let Some(mut ink) = materials.get_mut(&ink.0)
    {
        ink.eye = eye.translation.extend(1.0);
    }
}
