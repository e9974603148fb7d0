//! Standing water, and falling water.

use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};

use super::{CASCADE, WATER};

/// A level sheet, which is seen from both sides.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(in crate::client::scene) struct Water {
    /// Where the surface was last broken, with when on the shaders' clock. Rings spread from each.
    #[uniform(0)]
    pub stirs: [Vec4; 12],
}

impl Material for Water {
    fn fragment_shader() -> ShaderRef {
        WATER.into()
    }

    fn reads_view_transmission_texture(&self) -> bool {
        true
    }

    // It needs the depth of its bed, and not its own.
    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(in crate::client::scene) struct Torrent {}

impl Material for Torrent {
    fn fragment_shader() -> ShaderRef {
        CASCADE.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn enable_shadows() -> bool {
        false
    }
}
