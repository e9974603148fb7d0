//! The eye draws the cave at the preset's scale, and a second camera presents that under the text.

use bevy::{
    camera::{RenderTarget, ShadowLodOrigin, visibility::RenderLayers},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::{
        FogVolume, ShadowFilteringMethod,
        cluster::{ClusterConfig, GlobalClusterSettings},
    },
    prelude::*,
    render::render_resource::TextureFormat,
};
use underhush_land::Streamer;

use super::{Staging, sky::Hour};
use crate::{
    client::{Quality, settings::Settings, theme},
    sim::Terrain,
};

const DARK: Color = Color::linear_rgb(0.0006, 0.0008, 0.0011);
/// The colour of deep water, and the share of each colour that a metre of it takes, as an exponent.
const MURK: Color = Color::linear_rgb(0.001, 0.008, 0.01);
const MURK_TAKES: Vec3 = vec3(0.42, 0.14, 0.12);
/// The `low` preset draws this many lines, whatever the size of the window.
const LOW_LINES: f32 = 288.0;
/// Along a side. Every graphics device can draw on a texture this large.
const MOST_PIXELS: f32 = 8000.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(DARK))
        .insert_resource(GlobalAmbientLight::NONE)
        .add_systems(Startup, spawn)
        .add_systems(Update, (fit_canvas, suit_medium.after(Staging::Eye)));
}

/// The camera in the cave.
#[derive(Component)]
pub(in crate::client) struct Eye;

/// The camera that draws the window.
#[derive(Component)]
pub(in crate::client) struct Presenter;

/// What the [`Eye`] draws on.
#[derive(Resource, Deref)]
pub(in crate::client) struct Canvas(Handle<Image>);

fn spawn(
    mut images: ResMut<Assets<Image>>,
    mut clusters: ResMut<GlobalClusterSettings>,
    mut commands: Commands,
) {
    // A handful of lights needs only one cluster, and clustering on the GPU leaves that one dark.
    clusters.gpu_clustering = None;

    let canvas = images.add(Image::new_target_texture(
        16,
        16,
        TextureFormat::Rgba8UnormSrgb,
        None,
    ));
    commands.spawn((
        Eye,
        Camera3d::default(),
        Camera {
            order: -1,
            ..default()
        },
        RenderTarget::from(canvas.clone()),
        Msaa::Off,
        Tonemapping::TonyMcMapface,
        DebandDither::Enabled,
        (
            ShadowLodOrigin,
            ShadowFilteringMethod::Gaussian,
            DistanceFog::default(),
        ),
        ClusterConfig::Single,
        children![(
            FogVolume {
                density_factor: 0.01,
                scattering_asymmetry: 0.0,
                light_intensity: 0.004,
                ..default()
            },
            Transform::from_scale(Vec3::splat(40.0)),
        )],
    ));
    // The whole cave lies in its frustum, and on a shared layer would all count as in view.
    commands.spawn((
        Presenter,
        Camera2d,
        RenderLayers::none(),
        IsDefaultUiCamera,
        Msaa::Off,
    ));
    commands.spawn((
        ImageNode::new(canvas.clone()).with_mode(NodeImageMode::Stretch),
        theme::whole_screen(),
        Pickable::IGNORE,
    ));
    commands.insert_resource(Canvas(canvas));
}

fn fit_canvas(
    settings: Res<Settings>,
    quality: Res<Quality>,
    canvas: Res<Canvas>,
    presenter: Single<&Camera, With<Presenter>>,
    mut images: ResMut<Assets<Image>>,
) {
    let Some(window) = presenter
        .physical_target_size()
        .map(|size| size.as_vec2().max(Vec2::ONE))
    else {
        return;
    };
    let scale = match *quality {
        Quality::Low => (LOW_LINES / window.y).min(1.0),
        Quality::Medium | Quality::High => 1.0,
    };
    let scale =
        (scale * f32::from(settings.render_scale) / 100.0).min(MOST_PIXELS / window.max_element());
    let size = (window * scale).ceil().as_uvec2();
    if images
        .get(&canvas.0)
        .is_some_and(|image| image.size() != size)
        && let Some(mut image) = images.get_mut(&canvas.0)
    {
        image.resize(bevy::image::ToExtents::to_extents(size));
    }
}

fn farthest(quality: Quality) -> f32 {
    if quality == Quality::Low { 36.0 } else { 55.0 }
}

/// From top to bottom, in radians.
pub(super) fn field_of_view(settings: &Settings) -> f32 {
    let across = f32::from(settings.field_of_view).to_radians();
    2.0 * ((across / 2.0).tan() * 9.0 / 16.0).atan()
}

fn lens(fov: f32, far: f32) -> Projection {
    Projection::from(PerspectiveProjection {
        fov,
        near: 0.02,
        near_clip_plane: vec4(0.0, 0.0, -1.0, -0.02),
        far,
        ..default()
    })
}

fn suit_medium(
    settings: Res<Settings>,
    quality: Res<Quality>,
    terrain: Option<Res<Terrain>>,
    hour: Option<Single<&Hour>>,
    eye: Single<(&Transform, &mut DistanceFog, &mut Projection), With<Eye>>,
) {
    let (eye, mut fog, mut projection) = eye.into_inner();
    let far = hour
        .as_ref()
        .map_or(farthest(*quality), |_| Streamer::VIEW * 1.2);
    let fov = field_of_view(&settings);
    if matches!(&*projection, Projection::Perspective(lens) if (lens.fov, lens.far) != (fov, far)) {
        *projection = lens(fov, far);
    }
    let is_under = terrain.is_some_and(|terrain| terrain.waters.is_under(eye.translation));
    (fog.color, fog.falloff) = if is_under {
        (
            MURK,
            FogFalloff::Atmospheric {
                extinction: MURK_TAKES,
                inscattering: MURK_TAKES,
            },
        )
    } else if let Some(hour) = hour {
        // A hill at the edge of the view is faint enough to come and go unnoticed.
        let density = 1.45 / Streamer::VIEW;
        (
            hour.haze.with_alpha(1.0).into(),
            FogFalloff::ExponentialSquared { density },
        )
    } else {
        (
            DARK,
            FogFalloff::from_visibility_squared(farthest(*quality)),
        )
    };
}
