//! What the Listener keeps in its nest, and the cold light that its hoard of dead stones gives.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use underhush_art::{Model, nest};

use super::{Art, Staging, art};
use crate::sim::{Cave, CaveState, Terrain};

const GLOW: Color = Color::linear_rgb(0.2, 0.55, 1.0);
const LUMENS: f32 = 900_000.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), spawn)
        .add_systems(
            Update,
            (
                show,
                undermine.run_if(resource_exists_and_changed::<Terrain>),
            )
                .in_set(Staging::Details),
        );
}

#[derive(Component)]
pub(in crate::client) struct Modelling(Task<Model>);

/// The rock that a keepsake of the Listener's lies on, or hangs from.
#[derive(Component)]
struct Hold(Vec3);

fn spawn(cave: Res<Cave>, art: Res<Art>, mut commands: Commands) {
    let kept = |make: fn(u32) -> Model, variant: u32, at: Vec3, into_rock: Vec3| {
        (
            Modelling(AsyncComputeTaskPool::get().spawn(async move { make(variant) })),
            Hold(at + into_rock * 0.3),
            Transform::from_translation(at).with_rotation(Quat::from_rotation_y(at.x)),
            Visibility::default(),
            DespawnOnExit(CaveState::Ready),
        )
    };
    for (variant, &at) in (0..).zip(&cave.shrouds) {
        commands.spawn(kept(nest::shroud, variant, at, Vec3::Y));
    }
    for (variant, &at) in (0..).zip(&cave.remains) {
        let light = PointLight {
            color: GLOW,
            intensity: LUMENS,
            range: 17.0,
            ..default()
        };
        let stone = art.stones[variant as usize % art.stones.len()].clone();
        let mut remains = commands.spawn(kept(nest::remains, variant, at, Vec3::NEG_Y));
        if variant % 2 == 0 {
            remains
                .with_child((light, Transform::from_xyz(0.5, 1.1, 0.0)))
                .with_child((
                    Mesh3d(stone),
                    MeshMaterial3d(art.dead_stone.clone()),
                    Transform::from_xyz(0.5, 0.14, 0.0),
                ));
        }
    }
}

fn show(
    art: Res<Art>,
    mut things: Query<(Entity, &mut Modelling)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    for (thing, mut modelling) in &mut things {
        if let Some(model) = check_ready(&mut modelling.0) {
            let mesh = Mesh3d(meshes.add(art::prop_mesh(model)));
            let mut thing = commands.entity(thing);
            thing
                .try_remove::<Modelling>()
                .try_insert((mesh, MeshMaterial3d(art.plain.clone())));
        }
    }
}

fn undermine(terrain: Res<Terrain>, things: Query<(Entity, &Hold)>, mut commands: Commands) {
    for (thing, _) in things
        .iter()
        .filter(|(_, hold)| !terrain.field.is_rock(hold.0))
    {
        commands.entity(thing).despawn();
    }
}
