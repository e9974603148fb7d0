//! Shows the land as it is streamed, with grass on what is nearest.

use bevy::{
    light::NotShadowCaster,
    platform::collections::HashMap,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use underhush_art::{Model, camp};
use underhush_land::{Piece, Tile};

use super::{Art, Eye, Staging, art, terrain::chunk_mesh};
use crate::sim::{CaveState, Streamed, Surface};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shown>()
        .add_observer(show)
        .add_systems(Update, (look, sprout).in_set(Staging::Details))
        .add_systems(OnExit(CaveState::Ready), |mut shown: ResMut<Shown>| {
            *shown = default();
        });
}

#[derive(Resource, Default)]
struct Shown {
    pieces: HashMap<Piece, Entity>,
    /// A tile keeps its old grass until the new has grown.
    swards: HashMap<Tile, Entity>,
}

#[derive(Component)]
pub(in crate::client) struct Sprouting(Task<Model>);

fn look(eye: Single<&Transform, With<Eye>>, mut surface: If<ResMut<Surface>>) {
    surface.eye = Some(eye.translation);
}

fn show(
    mut streamed: On<Streamed>,
    art: Res<Art>,
    mut shown: ResMut<Shown>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let Streamed { hide, show } = &mut *streamed;
    for piece in hide.iter() {
        let is_replaced = show.iter().any(|(other, _)| other == piece);
        let is_bared = piece.seam.is_none() && !is_replaced;
        let sward = is_bared.then(|| shown.swards.remove(&piece.tile)).flatten();
        for outdated in shown.pieces.remove(piece).into_iter().chain(sward) {
            commands.entity(outdated).despawn();
        }
    }
    for (piece, ground) in show.drain(..) {
        if piece.tile.level == 0 && piece.seam.is_none() {
            let ground = ground.clone();
            let task = AsyncComputeTaskPool::get().spawn(async move { camp::turf(&ground) });
            let sward = shown.swards.entry(piece.tile).or_insert_with(|| {
                let bare = (NotShadowCaster, DespawnOnExit(CaveState::Ready));
                commands.spawn(bare).id()
            });
            commands.entity(*sward).insert(Sprouting(task));
        }
        let entity = commands.spawn((
            Mesh3d(meshes.add(chunk_mesh(ground))),
            MeshMaterial3d(art.rock.clone()),
            DespawnOnExit(CaveState::Ready),
        ));
        shown.pieces.insert(piece, entity.id());
    }
}

fn sprout(
    art: Res<Art>,
    mut swards: Query<(Entity, &mut Sprouting)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    for (sward, mut sprouting) in &mut swards {
        let Some(turf) = check_ready(&mut sprouting.0) else {
            continue;
        };
        let mut sward = commands.entity(sward);
        sward.remove::<(Sprouting, Mesh3d)>();
        if turf.triangles() > 0 {
            let mesh = Mesh3d(meshes.add(art::prop_mesh(turf)));
            sward.insert((mesh, MeshMaterial3d(art.plain.clone())));
        }
    }
}
