//! A boulder is the very rock that the cave has lost, with what grew on it.

use bevy::prelude::*;

use super::{
    Art, FigureOf,
    terrain::{chunk_mesh, dress},
};
use crate::{protocol::Boulder, sim::Cave};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn);
}

fn spawn(
    add: On<Add, Boulder>,
    art: Res<Art>,
    cave: Res<Cave>,
    boulders: Query<&Boulder>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) -> Result {
    let boulder = boulders.get(add.entity)?;
    let rock = Mesh3d(meshes.add(chunk_mesh(boulder.mesh())));
    let figure = commands.spawn((FigureOf(add.entity), rock, MeshMaterial3d(art.rock.clone())));
    let figure = figure.id();
    for piece in cave
        .dressing
        .iter()
        .filter(|piece| boulder.holds(piece.root))
    {
        let from_centre = Transform::from_translation(-boulder.centre());
        dress(
            commands.spawn((ChildOf(figure), from_centre)),
            &[*piece],
            &art,
            &mut meshes,
        );
    }
    Ok(())
}
