//! Binary little-endian PLY.

use std::io::{self, Write};

use super::{write_floats, write_words};
use crate::mesh::Mesh;

pub fn write(out: &mut impl Write, mesh: &Mesh, colors: &[[f32; 3]]) -> io::Result<()> {
    writeln!(out, "ply\nformat binary_little_endian 1.0")?;
    writeln!(out, "element vertex {}", mesh.positions.len())?;
    for name in ["x", "y", "z", "nx", "ny", "nz"] {
        writeln!(out, "property float {name}")?;
    }
    if !colors.is_empty() {
        for name in ["red", "green", "blue"] {
            writeln!(out, "property uchar {name}")?;
        }
    }
    writeln!(out, "element face {}", mesh.triangles())?;
    writeln!(out, "property list uchar int vertex_indices\nend_header")?;

    for (vertex, (position, normal)) in mesh.positions.iter().zip(&mesh.normals).enumerate() {
        write_floats(out, position)?;
        write_floats(out, normal)?;
        if let Some(color) = colors.get(vertex) {
            out.write_all(&color.map(srgb))?;
        }
    }
    for &triangle in mesh.indices.as_chunks::<3>().0 {
        out.write_all(&[3])?;
        write_words(out, triangle)?;
    }
    Ok(())
}

/// Viewers take a PLY's colours to be sRGB.
fn srgb(linear: f32) -> u8 {
    let encoded = if linear <= 0.003_130_8 {
        12.92 * linear
    } else {
        1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055
    };
    (encoded * 255.0).round() as u8
}
