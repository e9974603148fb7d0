//! Binary glTF 2.0.

use std::io::{self, Write};

use glam::Vec3;
use gltf_json::{
    Accessor, Buffer, Index, Node, Root, Scene,
    accessor::{ComponentType, GenericComponentType, Type},
    buffer::{Target, View},
    material::{Material, PbrMetallicRoughness, StrengthFactor},
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};

use super::{Fault, write_floats, write_words};
use crate::mesh::Mesh;

const VERSION: u32 = 2;
const WORD: usize = 4;

pub fn write(out: &mut impl Write, mesh: &Mesh, colors: &[[f32; 3]]) -> Result<(), Fault> {
    let root = describe(mesh, colors);
    let mut json = root.to_vec().map_err(io::Error::from)?;
    json.resize(json.len().next_multiple_of(WORD), b' ');
    let binary = root.buffers.first().map(|buffer| buffer.byte_length.0);
    let (file_header, chunk_header) = (3 * WORD as u64, 2 * WORD as u64);
    let chunks = [json.len() as u64].into_iter().chain(binary);
    let total = file_header + chunks.map(|bytes| chunk_header + bytes).sum::<u64>();
    let total = u32::try_from(total).map_err(|_| Fault::GlbTooLarge)?;

    let tag = |name: &[u8; WORD]| u32::from_le_bytes(*name);
    write_words(out, [tag(b"glTF"), VERSION, total])?;
    write_words(out, [json.len() as u32, tag(b"JSON")])?;
    out.write_all(&json)?;
    if let Some(bytes) = binary {
        write_words(out, [bytes as u32, tag(b"BIN\0")])?;
        for vectors in [&mesh.positions, &mesh.normals, colors] {
            write_floats(out, vectors.as_flattened())?;
        }
        write_words(out, mesh.indices.iter().copied())?;
    }
    Ok(())
}

/// A scene of one node. glTF allows no empty accessor, so an empty mesh leaves the node bare.
fn describe(mesh: &Mesh, colors: &[[f32; 3]]) -> Root {
    let mut root = Root::default();
    root.asset.generator = Some("Underhush".into());
    let mesh = (mesh.triangles() > 0).then(|| add_mesh(&mut root, mesh, colors));
    let node = root.push(Node {
        mesh,
        ..Node::default()
    });
    root.scene = Some(root.push(Scene {
        nodes: vec![node],
        extensions: None,
        extras: Default::default(),
    }));
    root
}

fn add_mesh(root: &mut Root, mesh: &Mesh, colors: &[[f32; 3]]) -> Index<gltf_json::Mesh> {
    root.push(Buffer {
        byte_length: 0_u64.into(),
        uri: None,
        extensions: None,
        extras: Default::default(),
    });
    let attributes = [
        (Semantic::Positions, &*mesh.positions),
        (Semantic::Normals, &mesh.normals),
        (Semantic::Colors(0), colors),
    ]
    .into_iter()
    .filter(|(_, vectors)| !vectors.is_empty())
    .map(|(semantic, vectors)| (Valid(semantic), add_vectors(root, vectors)))
    .collect();
    let indices = add_accessor(root, mesh.indices.len(), Target::ElementArrayBuffer);
    // The default material is a metal, which most viewers show as black.
    let rock = root.push(Material {
        pbr_metallic_roughness: PbrMetallicRoughness {
            metallic_factor: StrengthFactor(0.0),
            ..Default::default()
        },
        ..Default::default()
    });
    root.push(gltf_json::Mesh {
        primitives: vec![Primitive {
            attributes,
            indices: Some(indices),
            material: Some(rock),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: Default::default(),
        }],
        weights: None,
        extensions: None,
        extras: Default::default(),
    })
}

fn add_vectors(root: &mut Root, vectors: &[[f32; 3]]) -> Index<Accessor> {
    let index = add_accessor(root, vectors.len(), Target::ArrayBuffer);
    let bound = |pick: fn(Vec3, Vec3) -> Vec3| {
        let bound = vectors.iter().copied().map(Vec3::from).reduce(pick)?;
        Some(bound.to_array().to_vec().into())
    };
    let accessor = &mut root.accessors[index.value()];
    (accessor.min, accessor.max) = (bound(Vec3::min), bound(Vec3::max));
    index
}

/// Describes `count` more vectors or indices at the end of the one buffer.
fn add_accessor(root: &mut Root, count: usize, target: Target) -> Index<Accessor> {
    let (component, shape) = match target {
        Target::ArrayBuffer => (ComponentType::F32, Type::Vec3),
        Target::ElementArrayBuffer => (ComponentType::U32, Type::Scalar),
    };
    let bytes = (count * shape.multiplicity() * component.size()) as u64;
    let offset = root.buffers[0].byte_length;
    root.buffers[0].byte_length.0 += bytes;
    let view = root.push(View {
        buffer: Index::new(0),
        byte_length: bytes.into(),
        byte_offset: Some(offset),
        byte_stride: None,
        target: Some(Valid(target)),
        extensions: None,
        extras: Default::default(),
    });
    root.push(Accessor {
        buffer_view: Some(view),
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(shape),
        min: None,
        max: None,
        normalized: false,
        sparse: None,
        extensions: None,
        extras: Default::default(),
    })
}
