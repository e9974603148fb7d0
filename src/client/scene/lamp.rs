//! The headlamp, and what other lights have in common with it or each other.

use bevy::{light::VolumetricLight, prelude::*};

use super::{Eye, Staging, shown};
use crate::{
    client::Quality,
    protocol::Lamp,
    sim::{LocalPlayer, Terrain},
};

pub(super) const WARM: Color = Color::srgb(1.0, 0.93, 0.83);
pub(super) const FLAME: LinearRgba = LinearRgba::rgb(1.0, 0.48, 0.16);
/// A lamp at the eye would cast no shadow that the eye could see, and relief would go flat.
const OFF_THE_EYE: Vec3 = vec3(-0.3, 0.26, 0.05);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostStartup, spawn)
        .add_systems(Update, wear.in_set(Staging::Details))
        .add_systems(Update, suit_quality.run_if(resource_changed::<Quality>));
}

#[derive(Component)]
struct Headlamp;

fn spawn(eye: Single<Entity, With<Eye>>, mut commands: Commands) {
    commands.spawn((
        Headlamp,
        ChildOf(*eye),
        beam(),
        VolumetricLight,
        // Stands in for the light that the lit rock throws back.
        children![PointLight {
            color: WARM,
            intensity: 170_000.0,
            range: 14.0,
            ..default()
        }],
    ));
}

fn suit_quality(quality: Res<Quality>, mut beam: Single<&mut SpotLight, With<Headlamp>>) {
    beam.shadow_maps_enabled = *quality > Quality::Low;
}

fn wear(
    time: Res<Time>,
    terrain: Res<Terrain>,
    player: Option<Single<&Lamp, With<LocalPlayer>>>,
    eye: Single<&Transform, (With<Eye>, Without<Headlamp>)>,
    lamp: Single<(&mut Transform, &mut Visibility), With<Headlamp>>,
) {
    let (mut transform, mut visibility) = lamp.into_inner();
    let lit = player.is_some_and(|lamp| lamp.lit);
    visibility.set_if_neq(shown(lit));

    // It draws in toward the eye near rock, to stay out of it and to light it evenly.
    let (toward, full) = OFF_THE_EYE.normalize_and_length();
    let clear = |direction: Vec3, most: f32| {
        let wall = terrain
            .field
            .raycast(eye.translation, eye.rotation * direction, most);
        wall.map_or(1.0, |wall| wall.distance / most)
    };
    let room = clear(toward, 3.0 * full).min(clear(Vec3::NEG_Z, 5.0 * full));
    transform
        .translation
        .smooth_nudge(&(OFF_THE_EYE * room), 9.0, time.delta_secs());
}

pub(super) fn beam() -> SpotLight {
    SpotLight {
        color: WARM,
        intensity: 5_500_000.0,
        range: 50.0,
        inner_angle: 0.0,
        outer_angle: 0.8,
        shadow_depth_bias: 0.04,
        ..default()
    }
}

/// How a flame's light varies, from -3 to 3.
pub(super) fn flicker(seconds: f32) -> f32 {
    (vec3(2.3, 7.1, 12.7) * seconds).map(f32::sin).element_sum()
}
