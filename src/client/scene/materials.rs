//! The materials: one for all that is modelled, and one for each thing that needs its own.

mod prop;
mod sky;
mod water;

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

pub(super) use self::{
    prop::Prop,
    sky::Sky,
    water::{Torrent, Water},
};

const ROCK: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c01");
const PROP: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c02");
const MASONRY: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c03");
const MIST: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c04");
const LAMPLIGHT: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c05");
const RELIEF: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c06");
const NOISE: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c07");
const WATER: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c08");
const CASCADE: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c09");
const SKY: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c0a");
const CONTOURS: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c0b");
const SHAFT: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c0c");
const SHORE: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c0d");
const FIRE: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c0e");
const BILLOW: Handle<Shader> = uuid_handle!("6f0c5f0e-3b1d-4c55-9a53-0b1f6a7e2c0f");

pub(super) fn plugin(app: &mut App) {
    macro_rules! load {
        ($($handle:ident: $name:literal),*) => {$(
            load_internal_asset!(app, $handle, concat!("../../../assets/shaders/", $name, ".wgsl"), Shader::from_wgsl);
        )*};
    }
    load!(LAMPLIGHT: "lamplight", RELIEF: "relief", NOISE: "noise", SHORE: "shore");
    load!(ROCK: "rock", PROP: "prop", MASONRY: "masonry", MIST: "mist", SHAFT: "shaft");
    load!(WATER: "water", CASCADE: "cascade", SKY: "sky", CONTOURS: "contours");
    load!(FIRE: "fire", BILLOW: "billow");
    app.add_plugins((
        MaterialPlugin::<Rock>::default(),
        MaterialPlugin::<Prop>::default(),
        MaterialPlugin::<Masonry>::default(),
        MaterialPlugin::<Mist>::default(),
        MaterialPlugin::<Water>::default(),
        MaterialPlugin::<Torrent>::default(),
        MaterialPlugin::<Fire>::default(),
        MaterialPlugin::<Billow>::default(),
        MaterialPlugin::<Sky>::default(),
        MaterialPlugin::<Shaft>::default(),
        MaterialPlugin::<Contours>::default(),
    ));
}

/// How many there are, of every kind.
pub(in crate::client) fn materials_held(world: &World) -> usize {
    fn held<M: Asset>(world: &World) -> usize {
        world.resource::<Assets<M>>().len()
    }
    held::<StandardMaterial>(world)
        + held::<Rock>(world)
        + held::<Prop>(world)
        + held::<Masonry>(world)
        + held::<Mist>(world)
        + held::<Water>(world)
        + held::<Torrent>(world)
        + held::<Fire>(world)
        + held::<Billow>(world)
        + held::<Sky>(world)
        + held::<Shaft>(world)
        + held::<Contours>(world)
}

/// Triplanar rock. A vertex's colour is its albedo, with how freshly it was cut as alpha, and
/// its first UV is how much of it is clay and how much flowstone. The second is 1 for crystal or -1
/// for basalt, and how much of it is ore.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(RockKey)]
pub(super) struct Rock {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    pub layers: Handle<Image>,
    /// The lowest and highest corners of pools, which mark the rock about them.
    #[uniform(2)]
    pub pools: [Vec4; 2 * Rock::MOST_POOLS],
    /// Whether to spend texture reads on large forms and on blending layers.
    pub rich: bool,
}

impl Rock {
    pub const MOST_POOLS: usize = 16;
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

/// Dressed stone. A vertex's colour is its albedo.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Masonry {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    pub layers: Handle<Image>,
}

impl Material for Masonry {
    fn fragment_shader() -> ShaderRef {
        MASONRY.into()
    }
}

/// The walls of the echo map.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(super) struct Contours {
    #[uniform(0)]
    pub eye: Vec4,
}

impl Material for Contours {
    fn fragment_shader() -> ShaderRef {
        CONTOURS.into()
    }
}

/// A column of lit dust.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Shaft {
    /// With its height as `w`.
    #[uniform(0)]
    pub foot: Vec4,
}

impl Material for Shaft {
    fn fragment_shader() -> ShaderRef {
        SHAFT.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Add
    }
}

/// A flame. A vertex's alpha is how hot it is.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Fire {
    #[uniform(0)]
    pub glow: LinearRgba,
}

impl Material for Fire {
    fn fragment_shader() -> ShaderRef {
        FIRE.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Add
    }
}

/// A ball of dust or spray. The mesh's tag is how thick it is, out of [`Billow::THICKEST`].
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Billow {
    #[uniform(0)]
    pub albedo: LinearRgba,
    /// How fast its curls roll over one another.
    #[uniform(0)]
    pub churn: f32,
}

impl Billow {
    pub const THICKEST: u32 = 255;
    pub const DUST: Self = Self {
        albedo: LinearRgba::rgb(0.15, 0.145, 0.14),
        churn: 0.3,
    };
    pub const FOAM: Self = Self {
        albedo: LinearRgba::rgb(0.36, 0.47, 0.55),
        churn: 2.2,
    };

    /// Of unit radius.
    pub fn ball() -> Mesh {
        Sphere::new(1.0).mesh().uv(16, 8)
    }
}

impl Material for Billow {
    fn fragment_shader() -> ShaderRef {
        BILLOW.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn enable_shadows() -> bool {
        false
    }
}

/// A level sheet of fog or spray, which thins toward the edges of its UVs.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Mist {
    #[uniform(0)]
    pub albedo: LinearRgba,
    /// It thins over this many metres before whatever stands in it, which it would meet in a line.
    #[uniform(0)]
    pub softness: f32,
}

impl Mist {
    pub const FOG: Self = Self {
        albedo: LinearRgba::rgb(0.2, 0.25, 0.3),
        softness: 1.0,
    };
    pub const SPRAY: Self = Self {
        albedo: LinearRgba::rgb(0.6, 0.75, 0.9),
        softness: 0.2,
    };
}

impl Material for Mist {
    fn fragment_shader() -> ShaderRef {
        MIST.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn enable_shadows() -> bool {
        false
    }
}
