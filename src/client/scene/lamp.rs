//! The headlamp, and what other lights have in common with it or each other.

use bevy::{light::VolumetricLight, prelude::*};

use super::{Eye, Shoulder, Staging, shown};
use crate::{
    client::{Quality, Settings},
    protocol::Lamp,
    sim::{LocalPlayer, Terrain},
};

pub(super) const WARM: Color = Color::srgb(1.0, 0.91, 0.79);
pub(super) const FLAME: LinearRgba = LinearRgba::rgb(1.0, 0.48, 0.16);
const FILL_LUMENS: f32 = 170_000.0;
/// A lamp at the eye would cast no shadow that the eye could see, and relief would go flat.
const OFF_THE_EYE: Vec3 = vec3(-0.3, 0.26, 0.05);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostStartup, spawn)
        .add_systems(Update, wear.in_set(Staging::Details))
        .add_systems(Update, suit_quality.run_if(resource_changed::<Quality>));
}

/// With how far it has drawn in toward the eye, from 0 to 1.
#[derive(Component, Default)]
struct Headlamp(f32);

fn spawn(eye: Single<Entity, With<Eye>>, mut commands: Commands) {
    commands.spawn((
        Headlamp::default(),
        ChildOf(*eye),
        beam(),
        VolumetricLight,
        // Stands in for the light that the lit rock throws back.
        children![PointLight {
            color: WARM,
            intensity: FILL_LUMENS,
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
    shoulder: Res<Shoulder>,
    player: Option<Single<&Lamp, With<LocalPlayer>>>,
    eye: Single<&Transform, (With<Eye>, Without<Headlamp>)>,
    lamp: Single<(
        &mut Headlamp,
        &mut Transform,
        &mut SpotLight,
        &mut Visibility,
        &Children,
    )>,
    mut fills: Query<(&mut Transform, &mut PointLight), (Without<Eye>, Without<Headlamp>)>,
) -> Result {
    let (mut lamp, mut transform, mut spot, mut visibility, parts) = lamp.into_inner();
    let eye = shoulder.head(&eye);
    // Behind the title, nobody wears it.
    let lit = player.is_none_or(|lamp| lamp.lit);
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
    lamp.0.smooth_nudge(&(1.0 - room), 9.0, time.delta_secs());
    transform.translation = OFF_THE_EYE * (1.0 - lamp.0) - shoulder.offset;
    // The eye adapts to a wall by its own distance, and the lamp is nearer than that.
    let throw = beam().range * clear(Vec3::NEG_Z, beam().range);
    let nearer = (throw + 0.5) / (throw + 0.5 + shoulder.offset.length());
    spot.intensity
        .smooth_nudge(&(beam().intensity * nearer.powi(2)), 9.0, time.delta_secs());
    // The beam stays on the helmet, and this goes back with the eye to light the player's body.
    let (mut place, mut fill) = fills.get_mut(parts[0])?;
    place.translation = shoulder.offset;
    fill.intensity = FILL_LUMENS * (1.0 + 2.0 * shoulder.offset.length());
    Ok(())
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

/// How a flame varies, from -3 to 3.
pub(super) fn flicker(seconds: f32) -> f32 {
    (vec3(2.3, 7.1, 12.7) * seconds).map(f32::sin).element_sum()
}

/// What the light of a flame is multiplied by, for a flicker of this `depth`.
pub(super) fn waver(settings: &Settings, depth: f32, seconds: f32) -> f32 {
    1.0 + f32::from(settings.flicker) * depth * flicker(seconds)
}
