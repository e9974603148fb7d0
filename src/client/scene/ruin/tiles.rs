//! A ruin's tiles and props, merged into patches. Their blocks break away with the wall behind them.

use bevy::{
    platform::collections::HashMap,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use underhush_art::{Model, ruin};
use underhush_cave::{
    CELL, Field, Material as Stuff,
    ruins::{Bounds, Piece, TILE},
};

use super::Within;
use crate::{
    client::scene::{Art, Staging, art},
    sim::{Cave, CaveState, Terrain, TerrainChanged},
};

/// Small enough to be made again within a frame or two of a stroke.
const PATCH_METRES: f32 = TILE;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), spawn)
        .add_systems(Update, (break_off, show).chain().in_set(Staging::Details));
}

#[derive(Component)]
struct Patch {
    pieces: Vec<Piece>,
    bounds: Bounds,
}

impl Patch {
    fn lay(&self, field: &Field) -> Laying {
        let (pieces, field) = (self.pieces.clone(), field.clone());
        Laying(AsyncComputeTaskPool::get().spawn(async move {
            let (mut masonry, mut plain) = (Model::default(), Model::default());
            for piece in &pieces {
                let parts = ruin::piece(piece, &|footing| holds(&field, footing));
                masonry.append(parts.masonry);
                plain.append(parts.plain);
            }
            let unless_empty = |model: Model| (model.triangles() > 0).then_some(model);
            [
                unless_empty(masonry).map(art::mesh),
                unless_empty(plain).map(art::prop_mesh),
            ]
        }))
    }
}

/// Clay that fills a hole brings no block back.
fn holds(field: &Field, footing: Vec3) -> bool {
    field.is_rock(footing) && field.material_at(footing) != Stuff::Clay
}

/// On a patch, its masonry and the rest of it, on their way.
#[derive(Component)]
pub(in crate::client) struct Laying(Task<[Option<Mesh>; 2]>);

fn spawn(cave: Res<Cave>, terrain: Res<Terrain>, mut commands: Commands) {
    let Some(ruin) = cave.ruin() else {
        return;
    };
    let mut patches = HashMap::<_, Patch>::new();
    for piece in &ruin.furnishing.pieces {
        let middle = piece.bounds.min.midpoint(piece.bounds.max);
        // The portal stands outside the wall, and is seen from the cave.
        let space = ruin.plan.space_at(middle).and(Some(piece.space));
        let square = ((middle - ruin.plan.site.origin).xz() / PATCH_METRES)
            .floor()
            .as_ivec2();
        let patch = patches.entry((space, square)).or_insert(Patch {
            pieces: Vec::new(),
            bounds: piece.bounds,
        });
        patch.bounds.min = patch.bounds.min.min(piece.bounds.min);
        patch.bounds.max = patch.bounds.max.max(piece.bounds.max);
        patch.pieces.push(piece.clone());
    }
    for ((space, _), patch) in patches {
        commands.spawn((
            patch.lay(&terrain.field),
            patch,
            Within(vec![space]),
            Transform::IDENTITY,
            DespawnOnExit(CaveState::Ready),
        ));
    }
}

fn break_off(
    terrain: Res<Terrain>,
    mut changes: MessageReader<TerrainChanged>,
    patches: Query<(Entity, &Patch)>,
    mut commands: Commands,
) {
    for change in changes.read().filter(|change| change.volume < 0.0) {
        let min = change.min.as_vec3() * CELL - Piece::MARGIN;
        let max = change.max.as_vec3() * CELL + Piece::MARGIN;
        for (entity, patch) in &patches {
            if min.cmple(patch.bounds.max).all() && max.cmpge(patch.bounds.min).all() {
                commands.entity(entity).insert(patch.lay(&terrain.field));
            }
        }
    }
}

fn show(
    art: Res<Art>,
    mut patches: Query<(Entity, &mut Laying)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    for (patch, mut laying) in &mut patches {
        let Some([masonry, plain]) = check_ready(&mut laying.0) else {
            continue;
        };
        let mut patch = commands.entity(patch);
        patch.remove::<Laying>().despawn_children();
        if let Some(mesh) = masonry {
            patch.with_child((
                Mesh3d(meshes.add(mesh)),
                MeshMaterial3d(art.masonry.clone()),
            ));
        }
        if let Some(mesh) = plain {
            patch.with_child((Mesh3d(meshes.add(mesh)), MeshMaterial3d(art.plain.clone())));
        }
    }
}
