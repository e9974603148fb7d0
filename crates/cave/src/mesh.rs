//! Marching cubes: closed, manifold triangle meshes of a field's chunks or of any dense grid.

mod cases;
mod lattice;
mod march;
mod section;
mod signs;
#[cfg(test)]
mod tests;
mod tile;
mod triangles;
mod vertices;
mod volume;

use fearless_simd::Level;
use glam::{IVec3, UVec3};
use rayon::prelude::*;

use crate::{CELL, CHUNK, Field, Grid, Material, SOLID, material::Coat};
pub use lattice::Lattice;
use march::{Window, march};
pub use tile::{tile, tile_of};
use volume::Volume;

/// How near a vertex may come to a sample, in cells. Eight-bit densities never come this near.
const MARGIN: f32 = 1.0 / 1024.0;

/// Triangles that share their vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// In world metres.
    pub positions: Vec<[f32; 3]>,
    /// Unit vectors toward the air, from the density's gradient.
    pub normals: Vec<[f32; 3]>,
    /// Three to a triangle, counter-clockwise seen from the air.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The number of triangles.
    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }

    /// A closed surface has about two triangles for each vertex.
    fn with_room(vertices: usize) -> Self {
        Self {
            positions: Vec::with_capacity(vertices),
            normals: Vec::with_capacity(vertices),
            indices: Vec::with_capacity(6 * vertices),
        }
    }

    fn shrink_to_fit(&mut self) {
        self.positions.shrink_to_fit();
        self.normals.shrink_to_fit();
        self.indices.shrink_to_fit();
    }
}

/// The surface in one chunk, with a material and a colour for each vertex.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChunkMesh {
    /// Vertices on the chunk's faces are bit-equal to those of its neighbours.
    pub mesh: Mesh,
    /// The rock behind each vertex.
    pub materials: Vec<Material>,
    /// The material's linear albedo, and then 0 for weathered rock up to 1 for freshly cut.
    pub colors: Vec<[f32; 4]>,
}

/// Meshes one chunk from every `stride`th sample. The stride is rounded up to a power of two from
/// 1 to [`CHUNK`], and chunks of one stride fit together.
pub fn chunk(field: &Field, chunk: IVec3, stride: u32) -> ChunkMesh {
    if !field.has_surface(chunk) {
        return ChunkMesh::default();
    }
    let stride = stride.min(CHUNK as u32).next_power_of_two() as i32;
    let cubes = CHUNK / stride;
    // Gradients need one more sample on every side.
    let (origin, size) = (chunk * cubes - 1, UVec3::splat(cubes as u32 + 3));
    let cell = |at: IVec3| (origin + at) * stride;
    let grid = match stride {
        1 => field.densities(origin, size),
        _ => Grid::from_fn(size, |at| field.density(cell(at.as_ivec3()))),
    };
    let lattice = Lattice {
        densities: &grid,
        origin,
        spacing: CELL * stride as f32,
    };
    let coat = field.coats_around(chunk);
    painted(&lattice, |at| coat(cell(at)))
}

/// Meshes rock with two samples of air all round it. The first sample is at the origin.
pub(crate) fn island(densities: &Grid<u8>, coats: &Grid<Coat>) -> ChunkMesh {
    let lattice = Lattice {
        densities,
        origin: IVec3::ZERO,
        spacing: CELL,
    };
    painted(&lattice, |at| coats[at.as_uvec3()])
}

fn painted(lattice: &Lattice, coat: impl Fn(IVec3) -> Coat) -> ChunkMesh {
    // The rock behind each vertex, and how many ends of its edge are cut.
    let mut paints = Vec::new();
    let mesh = lattice.march(&mut |edges| {
        paints.extend(edges.iter().map(|edge| {
            let [from, to] = edge.ends();
            let coats = [coat(from), coat(to)];
            let rock = coats[usize::from(lattice.densities[from.as_uvec3()] < SOLID)];
            (
                rock.material(),
                u8::from(coats[0].is_cut()) + u8::from(coats[1].is_cut()),
            )
        }));
    });
    let albedos = Material::ALL.map(Material::albedo);
    let color = |&(material, cut_ends): &(Material, u8)| {
        let [red, green, blue] = albedos[material as usize];
        [red, green, blue, f32::from(cut_ends) / 2.0]
    };
    ChunkMesh {
        mesh,
        materials: paints.iter().map(|&(material, _)| material).collect(),
        colors: paints.iter().map(color).collect(),
    }
}

/// Meshes every chunk that has a surface, in parallel, in the order of [`Field::surface_chunks`].
pub fn field(field: &Field) -> Vec<(IVec3, ChunkMesh)> {
    let chunks = field.surface_chunks().into_par_iter().with_max_len(1);
    chunks.map(|at| (at, chunk(field, at, 1))).collect()
}

/// Meshes a dense grid whose samples are `cell` metres apart, in parallel. Values of `threshold` or
/// more are rock, and so is everything beyond the grid, so the mesh is closed. The result does not
/// depend on the number of threads.
pub fn grid(grid: &Grid<f32>, threshold: f32, cell: f32) -> Mesh {
    /// Fewer cells than this are not worth handing to another thread.
    const SLAB_CELLS: usize = 1 << 16;
    const SLABS_PER_THREAD: usize = 4;

    let size = grid.size().as_ivec3();
    let volume = Volume {
        grid,
        rock: threshold,
        level: threshold,
        beyond: if threshold > 1.0 {
            2.0 * threshold
        } else {
            1.0
        },
        origin: IVec3::ZERO,
        spacing: cell,
        // Far from the origin, floats are too coarse for the usual margin.
        margin: MARGIN.max(size.max_element() as f32 * 4.0 * f32::EPSILON),
    };
    let slabs = match rayon::current_num_threads() {
        1 => 1,
        threads => (grid.as_slice().len() / SLAB_CELLS).clamp(1, threads * SLABS_PER_THREAD),
    };
    let thickness = (size.x as usize + 1).div_ceil(slabs);
    let pieces: Vec<_> = (-1..size.x)
        .into_par_iter()
        .step_by(thickness)
        .map(|x| {
            let window = Window {
                min: IVec3::new(x, -1, -1),
                max: size.with_x(size.x.min(x + thickness as i32)),
            };
            march(Level::new(), &volume, window, &mut |_| {})
        })
        .collect();
    stack(pieces)
}

/// Joins slabs, each of which ends with some vertices that the next one begins with.
fn stack(slabs: Vec<(Mesh, usize)>) -> Mesh {
    let mut slabs = slabs.into_iter();
    let (mut mesh, mut shared) = slabs.next().unwrap_or_default();
    for (slab, on_last_plane) in slabs {
        let first = (mesh.positions.len() - shared) as u32;
        mesh.positions.extend(&slab.positions[shared..]);
        mesh.normals.extend(&slab.normals[shared..]);
        let indices = slab.indices.iter();
        mesh.indices.extend(indices.map(|index| first + index));
        shared = on_last_plane;
    }
    mesh
}
