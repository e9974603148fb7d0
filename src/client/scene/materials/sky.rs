//! The sky.

use bevy::{prelude::*, render::render_resource::AsBindGroup, shader::ShaderRef};

use super::SKY;

/// For the inside of a shell round the eye.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(in crate::client::scene) struct Sky {
    /// At the horizon. Its alpha is 0 by night, and 1 at dawn.
    #[uniform(0)]
    pub haze: LinearRgba,
    #[uniform(0)]
    pub zenith: LinearRgba,
    /// Of the moon or the sun.
    #[uniform(0)]
    pub light: LinearRgba,
    #[uniform(0)]
    pub toward_light: Vec3,
}

impl Material for Sky {
    fn fragment_shader() -> ShaderRef {
        SKY.into()
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}
