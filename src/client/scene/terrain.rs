//! Shows each chunk of rock, with what grows on it.

mod dressing;
mod remesh;

use bevy::{platform::collections::HashMap, prelude::*};
use underhush_art::Model;
use underhush_cave::{CELL, CHUNK, Material as Stuff, mesh::ChunkMesh, ruins::Bounds};

pub(super) use self::dressing::dress;
pub(in crate::client) use self::remesh::Meshing;
pub use self::remesh::{Remeshed, plugin as remesh};
use super::{Art, art, ruin::Within};
use crate::sim::{Cave, CaveState};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chunks>()
        .add_plugins((remesh, dressing::plugin))
        .add_observer(show)
        .add_systems(OnExit(CaveState::Ready), |mut chunks: ResMut<Chunks>| {
            chunks.clear()
        });
}

#[derive(Resource, Default, Deref, DerefMut)]
struct Chunks(HashMap<IVec3, Entity>);

fn show(
    mut remeshed: On<Remeshed>,
    art: Res<Art>,
    cave: Res<Cave>,
    mut chunks: ResMut<Chunks>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    for (coordinates, chunk) in remeshed.0.drain(..) {
        if let Some(outdated) = chunks.remove(&coordinates) {
            commands.entity(outdated).despawn();
        }
        if chunk.mesh.triangles() > 0 {
            let [min, max] = [0, 1].map(|corner| ((coordinates + corner) * CHUNK).as_vec3() * CELL);
            let entity = commands.spawn((
                Within::rock(Bounds { min, max }, &cave),
                Mesh3d(meshes.add(chunk_mesh(chunk))),
                MeshMaterial3d(art.rock.clone()),
                DespawnOnExit(CaveState::Ready),
            ));
            chunks.insert(coordinates, entity.id());
        }
    }
}

pub(super) fn chunk_mesh(chunk: ChunkMesh) -> Mesh {
    let model = Model {
        positions: chunk.mesh.positions,
        normals: chunk.mesh.normals,
        colors: chunk.colors,
        indices: chunk.mesh.indices,
    };
    rock_mesh(model, chunk.materials)
}

/// A mesh with the attributes that the rock material reads.
fn rock_mesh(model: Model, materials: Vec<Stuff>) -> Mesh {
    let kinds = materials.into_iter().map(|material| match material {
        Stuff::Clay => ([1.0, 0.0], [0.0, 0.0]),
        Stuff::Flowstone => ([0.0, 1.0], [0.0, 0.0]),
        Stuff::Crystal => ([0.0, 0.0], [1.0, 0.0]),
        Stuff::Basalt => ([0.0, 0.0], [-1.0, 0.0]),
        Stuff::Ore => ([0.0, 0.0], [0.0, 1.0]),
        Stuff::Limestone | Stuff::Masonry => ([0.0, 0.0], [0.0, 0.0]),
    });
    let (coats, minerals): (Vec<[f32; 2]>, Vec<[f32; 2]>) = kinds.unzip();
    art::mesh(model)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, coats)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, minerals)
}
