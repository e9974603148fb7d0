//! The sky over the land, and the light that comes from it. It is night until the campaign is won.

use bevy::{
    camera::visibility::NoFrustumCulling,
    light::{CascadeShadowConfigBuilder, NotShadowCaster},
    prelude::*,
};

use super::{Eye, Staging, materials::Sky};
use crate::{
    client::Quality,
    protocol::Campaign,
    sim::{CaveState, Surface, Terrain},
};

/// Beyond all the land that is drawn.
const RADIUS: f32 = 1500.0;

const NIGHT: Hour = Hour {
    haze: LinearRgba::new(0.014, 0.022, 0.038, 0.0),
    zenith: LinearRgba::rgb(0.0016, 0.003, 0.009),
    light: LinearRgba::rgb(0.62, 0.76, 1.0),
    lux: 950.0,
    ambient: (LinearRgba::rgb(0.4, 0.58, 1.0), 115.0),
    bearing: (0.62, 0.4),
};
const DAWN: Hour = Hour {
    haze: LinearRgba::new(0.42, 0.27, 0.22, 1.0),
    zenith: LinearRgba::rgb(0.06, 0.11, 0.24),
    light: LinearRgba::rgb(1.0, 0.52, 0.22),
    lux: 6000.0,
    ambient: (LinearRgba::rgb(0.62, 0.68, 1.0), 420.0),
    bearing: (-0.45, 0.2),
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(CaveState::Ready), |mut commands: Commands| {
        commands.insert_resource(GlobalAmbientLight::NONE);
    })
    .add_systems(
        Update,
        (spawn.run_if(resource_added::<Surface>), shine)
            .chain()
            .in_set(Staging::Details),
    );
}

/// On the light.
#[derive(Component, Clone, Copy)]
pub(super) struct Hour {
    pub haze: LinearRgba,
    zenith: LinearRgba,
    light: LinearRgba,
    lux: f32,
    ambient: (LinearRgba, f32),
    /// The radians to the left of the camp's view, and above it, at which the light hangs.
    bearing: (f32, f32),
}

/// On the light, the share of the sky that the eye has over it.
#[derive(Component)]
struct Openness(f32);

#[derive(Component)]
struct Dome;

fn spawn(
    surface: Res<Surface>,
    campaign: Res<Campaign>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) -> Result {
    let hour = if campaign.is_won { DAWN } else { NIGHT };
    let (left, up) = hour.bearing;
    let view = Surface::pose(surface.land.camp().fire).rotation;
    let toward_light = view * Quat::from_euler(EulerRot::YXZ, left, up, 0.0) * Vec3::NEG_Z;
    let cascades = CascadeShadowConfigBuilder {
        first_cascade_far_bound: 14.0,
        maximum_distance: 420.0,
        ..default()
    };
    commands.spawn((
        (hour, Openness(1.0)),
        DirectionalLight {
            color: hour.light.into(),
            ..default()
        },
        cascades.build(),
        Transform::default().looking_to(-toward_light, Vec3::Y),
        DespawnOnExit(CaveState::Ready),
    ));
    let shell = Sphere::new(RADIUS).mesh().ico(2)?.with_inverted_winding()?;
    commands.spawn((
        Dome,
        Mesh3d(assets.add(shell)),
        MeshMaterial3d(assets.add(Sky {
            haze: hour.haze,
            zenith: hour.zenith,
            light: hour.light,
            toward_light,
        })),
        (NoFrustumCulling, NotShadowCaster),
        DespawnOnExit(CaveState::Ready),
    ));
    Ok(())
}

/// Nothing shades the sky's own light, so it is dimmed for an eye that has gone under the ground.
fn shine(
    time: Res<Time>,
    quality: Res<Quality>,
    terrain: Res<Terrain>,
    eye: Single<&Transform, (With<Eye>, Without<Dome>)>,
    mut dome: Single<&mut Transform, With<Dome>>,
    light: Single<(&Hour, &mut Openness, &mut DirectionalLight)>,
    mut ambient: ResMut<GlobalAmbientLight>,
) {
    const RAYS: u8 = 12;
    const CLEAR: f32 = 25.0;

    let (hour, mut openness, mut light) = light.into_inner();
    dome.translation = eye.translation;
    let is_open = |ray: &u8| {
        let tilt = Quat::from_rotation_x(0.2 + 1.2 * f32::from(*ray) / f32::from(RAYS));
        let way = Quat::from_rotation_y(2.4 * f32::from(*ray)) * tilt * Vec3::Y;
        terrain.field.raycast(eye.translation, way, CLEAR).is_none()
    };
    let open = (3.0 * (0..RAYS).filter(is_open).count() as f32 / f32::from(RAYS)).min(1.0);
    openness.0.smooth_nudge(&open, 1.0, time.delta_secs());

    light.shadow_maps_enabled = *quality > Quality::Low;
    let unshaded = if light.shadow_maps_enabled {
        1.0
    } else {
        openness.0
    };
    light.illuminance = hour.lux * unshaded;
    ambient.color = hour.ambient.0.into();
    ambient.brightness = hour.ambient.1 * openness.0.max(0.1);
}
