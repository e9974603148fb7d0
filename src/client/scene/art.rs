//! Makes every model and texture on a worker thread, and turns them into assets.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::{
        render_resource::{Extent3d, TextureDimension, TextureFormat},
        renderer::RenderAdapterInfo,
    },
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use rayon::prelude::*;
use underhush_art::{
    Model, crew, husk, lift,
    listener::{self, Figure},
    props, roost,
    textures::{self, Layer},
};

use super::{
    gear::Gear,
    lamp::FLAME,
    materials::{Fire, Masonry, Mist, Prop, Rock},
    skin::Skin,
};
use crate::client::Quality;

/// Longer than any shaft.
pub(super) const CABLE_METRES: f32 = 40.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, start).add_systems(
        Update,
        (
            finish.run_if(resource_exists::<Making>),
            suit_rock.run_if(resource_exists::<Art>.and_then(resource_changed::<Quality>)),
        ),
    );
}

#[derive(Resource)]
pub(in crate::client) struct Art {
    pub(super) rock: Handle<Rock>,
    pub(super) plain: Handle<Prop>,
    pub(super) crystal: Handle<Prop>,
    pub(super) dead_stone: Handle<Prop>,
    pub(super) fire: Handle<Fire>,
    /// Many flames lie over one another, so each is dimmer and redder.
    pub(super) campfire: Handle<Fire>,
    pub(super) firefly: Handle<Prop>,
    pub(super) masonry: Handle<Masonry>,
    pub(super) fog: Handle<Mist>,
    /// A level square with sides of a metre.
    pub(super) sheet: Handle<Mesh>,
    pub(super) pick: Handle<Mesh>,
    pub(super) pick_arm: Handle<Mesh>,
    pub(super) carrying_arms: Handle<Mesh>,
    pub(super) stones: Vec<Handle<Mesh>>,
    pub(super) chips: Vec<Handle<Mesh>>,
    pub(super) cage: Handle<Mesh>,
    pub(super) gate: Handle<Mesh>,
    pub(super) lever: Handle<Mesh>,
    pub(super) bell: Handle<Mesh>,
    pub(super) cable: Handle<Mesh>,
    gear: Vec<Handle<Mesh>>,
    pub(super) listener: Skin,
    pub(super) husk: Skin,
    pub(super) roost: Skin,
    /// Undyed.
    pub(super) miner: Figure,
}

impl Art {
    pub(super) fn gear(&self, gear: Gear) -> Mesh3d {
        Mesh3d(self.gear[gear as usize].clone())
    }

    /// The model with its material.
    pub(super) fn prop(&self, gear: Gear) -> impl Bundle + use<> {
        (self.gear(gear), MeshMaterial3d(self.plain.clone()))
    }
}

#[derive(Resource)]
struct Making(Task<Made>);

struct Made {
    layers: Image,
    figures: [Figure; 4],
    gear: Vec<Model>,
    props: [Model; 8],
    stones: Vec<Model>,
    chips: Vec<Model>,
}

fn start(mut commands: Commands) {
    commands.insert_resource(Making(AsyncComputeTaskPool::get().spawn(async {
        Made {
            layers: layers(),
            figures: {
                let ((listener, roost), (miner, husk)) = rayon::join(
                    || (listener::figure(), roost::figure()),
                    || (crew::figure(), husk::figure()),
                );
                [listener, miner, husk, roost]
            },
            gear: Gear::MAKERS.into_par_iter().map(|make| make()).collect(),
            props: [
                props::pick(),
                props::pick_arm(),
                props::carrying_arms(),
                lift::cage(),
                lift::gate(),
                lift::lever(),
                lift::bell(),
                lift::cable(CABLE_METRES),
            ],
            stones: (0..lift::RACK.len())
                .into_par_iter()
                .map(props::stone)
                .collect(),
            chips: (0..6).map(props::chip).collect(),
        }
    })));
}

fn finish(
    mut making: ResMut<Making>,
    adapter: Res<RenderAdapterInfo>,
    quality: Res<Quality>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) -> Result {
    let Some(mut made) = check_ready(&mut making.0) else {
        return Ok(());
    };
    made.layers.sampler = layer_sampler(&adapter);
    let add = |model| assets.add(prop_mesh(model));
    let [
        pick,
        pick_arm,
        carrying_arms,
        cage,
        gate,
        lever,
        bell,
        cable,
    ] = made.props.map(add);
    let [listener, miner, husk, roost] = made.figures;
    let layers = assets.add(made.layers);
    let glowing = |glow: LinearRgba| {
        assets.add(Prop {
            glow: glow.with_alpha(1.0),
            ..default()
        })
    };
    commands.remove_resource::<Making>();
    commands.insert_resource(Art {
        rock: assets.add(Rock {
            layers: layers.clone(),
            pools: default(),
            rich: *quality > Quality::Low,
        }),
        masonry: assets.add(Masonry { layers }),
        fog: assets.add(Mist::FOG),
        sheet: assets.add(Plane3d::default().into()),
        dead_stone: glowing(LinearRgba::rgb(0.25, 0.9, 1.8)),
        fire: assets.add(Fire { glow: FLAME * 7.0 }),
        campfire: assets.add(Fire {
            glow: LinearRgba::rgb(2.6, 0.8, 0.12),
        }),
        firefly: glowing(LinearRgba::rgb(5.0, 9.0, 1.2)),
        plain: assets.add(Prop::default()),
        crystal: assets.add(Prop {
            glow: LinearRgba::rgb(0.03, 0.16, 0.24),
            clarity: 1.0,
            veins: 2.4,
            ..default()
        }),
        pick,
        pick_arm,
        carrying_arms,
        stones: made.stones.into_iter().map(add).collect(),
        chips: made.chips.into_iter().map(add).collect(),
        cage,
        gate,
        lever,
        bell,
        cable,
        gear: made.gear.into_iter().map(add).collect(),
        listener: Skin::new(listener, &assets)?,
        husk: Skin::new(husk, &assets)?,
        roost: Skin::new(roost, &assets)?,
        miner,
    });
    Ok(())
}

fn suit_rock(quality: Res<Quality>, art: Res<Art>, mut rocks: ResMut<Assets<Rock>>) {
    if let Some(mut rock) = rocks.get_mut(&art.rock) {
        rock.rich = *quality > Quality::Low;
    }
}

pub(super) fn mesh(model: Model) -> Mesh {
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, model.positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, model.normals)
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, model.colors)
    .with_inserted_indices(Indices::U32(model.indices))
}

/// For a [`Prop`]. Its UVs hold each vertex's place in the model, so that the grain moves with it.
pub(super) fn prop_mesh(model: Model) -> Mesh {
    let split = model.positions.iter().map(|&[x, y, z]| ([x, y], [z, 0.0]));
    let (across, deep): (Vec<_>, Vec<_>) = split.unzip();
    mesh(model)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, across)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, deep)
}

fn layers() -> Image {
    let layers: Vec<_> = Layer::ALL.into_par_iter().map(textures::layer).collect();
    let mut image = Image::new_uninit(
        Extent3d {
            width: textures::SIZE,
            height: textures::SIZE,
            depth_or_array_layers: layers.len() as u32,
        },
        TextureDimension::D2,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.texture_descriptor.mip_level_count = layers[0].len() as u32;
    image.data = Some(layers.concat().concat().into_flattened());
    image
}

/// Floors are seen at a glancing angle, which blurs them without anisotropic filtering. That is
/// nearly free on a graphics card, and dear in software.
fn layer_sampler(adapter: &RenderAdapterInfo) -> ImageSampler {
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    if adapter.device_type != wgpu_types::DeviceType::Cpu {
        sampler.set_anisotropic_filter(8);
    }
    ImageSampler::Descriptor(sampler)
}
