//! Torches burn for as long as their wall stands, and the flood is below them.

use bevy::{
    light::{NotShadowCaster, VolumetricLight},
    math::FloatOrd,
    prelude::*,
};

use super::Within;
use crate::{
    client::{
        Quality, Settings,
        scene::{
            Art, Eye, Staging,
            gear::Gear,
            lamp::{flicker, waver},
        },
    },
    sim::{Cave, CaveState, Terrain},
};

const COLOUR: Color = Color::linear_rgb(1.0, 0.5, 0.19);
const LUMENS: f32 = 430_000.0;
const RANGE: f32 = 9.5;
/// The light is drawn out from the wall, which would otherwise be lit only edge on.
const STAND_OFF: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), spawn)
        .add_systems(
            Update,
            (
                put_out.run_if(resource_exists_and_changed::<Terrain>),
                burn,
                ration_shadows,
            )
                .in_set(Staging::Details),
        );
}

/// A lit torch, at its flame.
#[derive(Component)]
pub(in crate::client) struct Torch {
    root: Vec3,
}

/// With how far its flicker is out of step with others'.
#[derive(Component)]
struct Flame(f32);

#[derive(Component)]
struct Glow(f32);

fn spawn(art: Res<Art>, cave: Res<Cave>, terrain: Res<Terrain>, mut commands: Commands) {
    let torches = cave
        .ruin()
        .into_iter()
        .flat_map(|ruin| &ruin.furnishing.torches);
    for torch in torches.filter(|torch| torch.lit && terrain.field.is_rock(torch.root)) {
        let phase = torch.flame.element_sum();
        let outward = (torch.flame - torch.root).with_y(0.0).normalize_or_zero();
        let light = PointLight {
            color: COLOUR,
            range: RANGE,
            // Past its own head and bracket.
            shadow_map_near_z: 0.45,
            ..default()
        };
        commands.spawn((
            Torch { root: torch.root },
            Within::at(torch.flame, &cave),
            Transform::from_translation(torch.flame),
            DespawnOnExit(CaveState::Ready),
            children![
                (
                    Flame(phase),
                    art.gear(Gear::Flame),
                    MeshMaterial3d(art.fire.clone()),
                    NotShadowCaster
                ),
                (
                    Glow(phase),
                    light,
                    VolumetricLight,
                    Transform::from_translation((outward + Vec3::Y * 0.5) * STAND_OFF)
                ),
            ],
        ));
    }
}

fn put_out(
    terrain: Res<Terrain>,
    torches: Query<(Entity, &Torch, &Transform)>,
    mut commands: Commands,
) {
    for (entity, torch, flame) in &torches {
        if !terrain.field.is_rock(torch.root) || terrain.waters.is_under(flame.translation) {
            commands.entity(entity).despawn();
        }
    }
}

fn burn(
    settings: Res<Settings>,
    time: Res<Time>,
    mut flames: Query<(&Flame, &mut Transform, &ViewVisibility)>,
    mut glows: Query<(&Glow, &mut PointLight)>,
) {
    let now = time.elapsed_secs_wrapped();
    for (flame, mut pose, _) in flames.iter_mut().filter(|(.., seen)| seen.get()) {
        let [leap, lean] = [1.7, 1.1].map(|rate| flicker(rate * now + flame.0));
        pose.scale = vec3(1.0, 1.0 + 0.09 * leap, 1.0);
        pose.rotation =
            Quat::from_rotation_y(2.0 * now + flame.0) * Quat::from_rotation_x(0.05 * lean);
    }
    for (glow, mut light) in &mut glows {
        light.intensity = LUMENS * waver(&settings, 0.05, 1.7 * now + glow.0);
    }
}

/// A point light's shadows take six passes, so only the nearest few cast any.
fn ration_shadows(
    quality: Res<Quality>,
    eye: Single<&Transform, With<Eye>>,
    mut glows: Query<(&GlobalTransform, &InheritedVisibility, &mut PointLight), With<Glow>>,
) {
    let most = match *quality {
        Quality::Low => 0,
        Quality::Medium => 2,
        Quality::High => 5,
    };
    let mut glows: Vec<_> = glows
        .iter_mut()
        .filter(|(_, shown, _)| shown.get())
        .collect();
    glows.sort_by_key(|(place, ..)| FloatOrd(place.translation().distance(eye.translation)));
    for (rank, (.., mut light)) in glows.into_iter().enumerate() {
        light.shadow_maps_enabled = rank < most;
    }
}
