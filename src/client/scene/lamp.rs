//! The headlamp.

use bevy::{
    light::{DirectionalLightShadowMap, VolumetricLight},
    prelude::*,
};

use super::{Eye, Staging};
use crate::{
    client::{LocalPlayer, Quality},
    protocol::Lamp,
    sim::Terrain,
};

const WARM: Color = Color::srgb(1.0, 0.9, 0.76);
/// A lamp at the eye would cast no shadow that the eye could see, and relief would go flat.
const OFF_THE_EYE: Vec3 = vec3(-0.22, 0.2, 0.05);

pub(super) fn plugin(app: &mut App) {
    // Spot lights take the size of their shadow maps from this too.
    app.insert_resource(DirectionalLightShadowMap { size: 1536 })
        .add_systems(PostStartup, spawn)
        .add_systems(Update, wear.in_set(Staging::Details))
        .add_systems(Update, suit_quality.run_if(resource_changed::<Quality>));
}

#[derive(Component)]
struct Headlamp;

fn spawn(eye: Single<Entity, With<Eye>>, mut commands: Commands) {
    commands.spawn((
        Headlamp,
        ChildOf(*eye),
        SpotLight {
            color: WARM,
            intensity: 2_600_000.0,
            range: 50.0,
            inner_angle: 0.12,
            outer_angle: 0.92,
            shadow_depth_bias: 0.04,
            ..default()
        },
        VolumetricLight,
        // Stands in for the light that the lit rock throws back.
        children![PointLight {
            color: WARM,
            intensity: 110_000.0,
            range: 14.0,
            ..default()
        }],
    ));
}

fn suit_quality(quality: Res<Quality>, mut beam: Single<&mut SpotLight, With<Headlamp>>) {
    beam.shadow_maps_enabled = *quality > Quality::Low;
}

fn wear(
    terrain: Res<Terrain>,
    player: Option<Single<&Lamp, With<LocalPlayer>>>,
    eye: Single<&Transform, (With<Eye>, Without<Headlamp>)>,
    lamp: Single<(&mut Transform, &mut Visibility), With<Headlamp>>,
) {
    let (mut transform, mut visibility) = lamp.into_inner();
    let lit = player.is_some_and(|lamp| lamp.lit);
    visibility.set_if_neq(if lit {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });

    // In a squeeze it draws in toward the eye, to stay out of the rock.
    let (toward, offset) = OFF_THE_EYE.normalize_and_length();
    let wall = terrain
        .field
        .raycast(eye.translation, eye.rotation * toward, offset * 2.0);
    transform.translation = toward * wall.map_or(offset, |wall| wall.distance / 2.0);
}
