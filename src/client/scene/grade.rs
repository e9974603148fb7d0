//! What is done to the picture once the cave is lit: exposure, grading, and each preset's effects.

use bevy::{
    anti_alias::smaa::Smaa,
    camera::{Exposure, Hdr},
    core_pipeline::prepass::{DepthPrepass, NormalPrepass},
    light::VolumetricFog,
    pbr::ScreenSpaceAmbientOcclusion,
    post_process::{bloom::Bloom, effect_stack::Vignette},
    prelude::*,
    render::view::{ColorGrading, ColorGradingSection},
};

use super::Eye;
use crate::client::{Quality, Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            suit_quality.run_if(resource_changed::<Quality>),
            expose.run_if(resource_changed::<Settings>),
        ),
    );
}

/// What the brightness setting multiplies light by.
pub(in crate::client) fn exposure_gain(settings: &Settings) -> f32 {
    (f32::from(settings.brightness) / 100.0).powi(2)
}

fn expose(settings: Res<Settings>, mut exposure: Single<&mut Exposure, With<Eye>>) {
    exposure.ev100 = Exposure::default().ev100 - exposure_gain(&settings).log2();
}

fn suit_quality(quality: Res<Quality>, eye: Single<Entity, With<Eye>>, mut commands: Commands) {
    let mut eye = commands.entity(*eye);
    eye.remove::<(Hdr, Bloom, Smaa, Vignette, DepthPrepass)>()
        .remove::<(VolumetricFog, ScreenSpaceAmbientOcclusion, NormalPrepass)>()
        .insert(grading());
    if *quality >= Quality::Medium {
        let vignette = Vignette {
            intensity: 0.22,
            ..default()
        };
        eye.insert((Hdr, Bloom::NATURAL, Smaa::default(), vignette, DepthPrepass));
    }
    if *quality >= Quality::High {
        let haze = VolumetricFog {
            ambient_intensity: 0.0,
            step_count: 24,
            jitter: 0.3,
            ..default()
        };
        let occlusion = ScreenSpaceAmbientOcclusion {
            constant_object_thickness: 0.6,
            ..default()
        };
        eye.insert((haze, occlusion));
    }
}

/// As for an eye in the dark, colour drains from whatever is barely lit.
fn grading() -> ColorGrading {
    let saturated = |saturation| ColorGradingSection {
        saturation,
        ..default()
    };
    ColorGrading {
        shadows: saturated(0.9),
        midtones: saturated(1.08),
        ..default()
    }
}
