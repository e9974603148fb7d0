//! Draws the ruin: its tiles, torches, doors, relics, fog and fireflies.

mod air;
mod culling;
mod doors;
mod tiles;
mod torches;

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};
use underhush_art::ruin;

pub(super) use self::culling::Within;
pub(in crate::client) use self::{culling::Culling, tiles::Laying, torches::Torch};
use super::{Art, FigureOf, Warming, art, shown};
use crate::{
    protocol::Relic,
    sim::{Cave, CaveState},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        air::plugin,
        culling::plugin,
        doors::plugin,
        tiles::plugin,
        torches::plugin,
    ))
    .add_observer(show_relic)
    .add_systems(OnEnter(CaveState::Ready), spawn_samples)
    .add_systems(Update, warm_samples);
}

/// Drawn, too small to see, while a cave loads. The ruin's shaders are then ready when it is reached.
#[derive(Component)]
#[require(NoFrustumCulling, Transform::from_scale(Vec3::splat(1e-4)))]
struct Sample;

fn spawn_samples(art: Res<Art>, mut meshes: ResMut<Assets<Mesh>>, mut commands: Commands) {
    let sample = || (Sample, DespawnOnExit(CaveState::Ready));
    commands.spawn((
        sample(),
        Mesh3d(meshes.add(art::mesh(ruin::flame()))),
        MeshMaterial3d(art.masonry.clone()),
    ));
    commands.spawn((
        sample(),
        Mesh3d(art.sheet.clone()),
        MeshMaterial3d(art.fog.clone()),
    ));
}

fn warm_samples(warming: Option<Res<Warming>>, mut samples: Query<&mut Visibility, With<Sample>>) {
    for mut visibility in &mut samples {
        visibility.set_if_neq(shown(warming.is_some()));
    }
}

fn show_relic(
    add: On<Add, Relic>,
    art: Res<Art>,
    cave: Res<Cave>,
    relics: Query<(&Relic, &Transform)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) -> Result {
    let (relic, foot) = relics.get(add.entity)?;

    commands.spawn((
        FigureOf(add.entity),
        Within::at(foot.translation + Vec3::Y * 0.1, &cave),
        Mesh3d(meshes.add(art::prop_mesh(ruin::relic(relic.variant)))),
        MeshMaterial3d(art.plain.clone()),
    ));
    Ok(())
}
