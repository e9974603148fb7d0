//! The two materials: one for rock, and one for everything modelled.

use bevy::{
    asset::{load_internal_asset, uuid_handle},
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};

const LAMPLIGHT: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c01");
const ROCK: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c02");
const PROP: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c03");

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(
        app,
        LAMPLIGHT,
        "../../../assets/shaders/lamplight.wgsl",
        Shader::from_wgsl
    );
    load_internal_asset!(
        app,
        ROCK,
        "../../../assets/shaders/rock.wgsl",
        Shader::from_wgsl
    );
    load_internal_asset!(
        app,
        PROP,
        "../../../assets/shaders/prop.wgsl",
        Shader::from_wgsl
    );
    app.add_plugins((
        MaterialPlugin::<Rock>::default(),
        MaterialPlugin::<Prop>::default(),
    ));
}

/// Triplanar rock. A vertex's colour is its albedo, with how freshly it was cut as alpha, and
/// its UV is how much of it is clay and how much flowstone.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(RockKey)]
pub(super) struct Rock {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    pub layers: Handle<Image>,
    /// Whether to spend texture reads on large forms and on blending layers.
    pub rich: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RockKey {
    rich: bool,
}

impl From<&Rock> for RockKey {
    fn from(rock: &Rock) -> Self {
        Self { rich: rock.rich }
    }
}

impl Material for Rock {
    fn fragment_shader() -> ShaderRef {
        ROCK.into()
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = descriptor
            .fragment
            .as_mut()
            .filter(|_| key.bind_group_data.rich)
        {
            fragment.shader_defs.push("RICH".into());
        }
        Ok(())
    }
}

/// A vertex's colour is its albedo. Its alpha is its roughness, or on something that glows, how much.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Prop {
    #[uniform(0)]
    pub glow: LinearRgba,
    /// It is lit as if it were this many times as far from the eye, and as large.
    #[uniform(0)]
    pub true_scale: f32,
}

impl Default for Prop {
    fn default() -> Self {
        Self {
            glow: LinearRgba::NONE,
            true_scale: 1.0,
        }
    }
}

impl Material for Prop {
    fn fragment_shader() -> ShaderRef {
        PROP.into()
    }
}
