//! Joining the meshes of chunks into one.

use std::collections::HashMap;

use glam::IVec3;

use crate::{
    CELL, CHUNK,
    mesh::{ChunkMesh, Mesh},
};

/// One mesh, and the albedo of each of its vertices. A vertex on the face between two chunks is
/// bit-equal in both, so it is found by its position and kept once.
pub fn weld(chunks: &[(IVec3, ChunkMesh)]) -> (Mesh, Vec<[f32; 3]>) {
    let (mut whole, mut albedos) = (Mesh::default(), Vec::new());
    let mut on_faces = HashMap::new();
    let is_face = |coordinate: &f32| coordinate % (CHUNK as f32 * CELL) == 0.0;
    for (_, ChunkMesh { mesh, colors, .. }) in chunks {
        let vertices = mesh.positions.iter().zip(&mesh.normals).zip(colors);
        let renumbered: Vec<u32> = vertices
            .map(|((&position, &normal), &[red, green, blue, _])| {
                let mut add = || {
                    whole.positions.push(position);
                    whole.normals.push(normal);
                    albedos.push([red, green, blue]);
                    albedos.len() as u32 - 1
                };
                if position.iter().any(is_face) {
                    let key = position.map(f32::to_bits);
                    *on_faces.entry(key).or_insert_with(add)
                } else {
                    add()
                }
            })
            .collect();
        let indices = mesh.indices.iter().map(|&old| renumbered[old as usize]);
        whole.indices.extend(indices);
    }
    (whole, albedos)
}
