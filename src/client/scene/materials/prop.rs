//! The material of all that is modelled.

use bevy::{prelude::*, render::render_resource::AsBindGroup, shader::ShaderRef};

use super::PROP;

/// A vertex's colour is its albedo. Its alpha is its roughness, or on something that glows, how much.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(in crate::client::scene) struct Prop {
    #[uniform(0)]
    pub glow: LinearRgba,
    /// It is lit as if it were this many times as far from the eye, and as large.
    #[uniform(0)]
    pub true_scale: f32,
    /// What the light of lamps on it is multiplied by. Other light gains the square root.
    #[uniform(0)]
    pub gain: f32,
    /// From 0 to 1, how much it is lit from within, as a crystal is.
    #[uniform(0)]
    pub clarity: f32,
    /// What the glow of its vertices is multiplied by, where that is seen through a clear body.
    #[uniform(0)]
    pub veins: f32,
    pub alpha_mode: AlphaMode,
}

impl Default for Prop {
    fn default() -> Self {
        Self {
            glow: LinearRgba::NONE,
            true_scale: 1.0,
            gain: 1.0,
            clarity: 0.0,
            veins: 8.0,
            alpha_mode: AlphaMode::Opaque,
        }
    }
}

impl Material for Prop {
    fn fragment_shader() -> ShaderRef {
        PROP.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        self.alpha_mode
    }
}
