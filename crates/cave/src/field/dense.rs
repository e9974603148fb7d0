//! Moving cells between the sparse field and dense arrays.

use glam::{IVec3, UVec3};

use super::{
    CHUNK, Field,
    brick::{BRICK, CoatBrick, DensityBrick, SAMPLES, Samples, gather, within},
    tree::{BRICK_BITS, Found, Node, Tree},
};
use crate::{Grid, Material, grid::points, material::Coat};

impl Field {
    /// Stores densities from 0 (air) to 1 (rock). A value of 0.5 or more stays rock.
    /// `material` is not asked about open air.
    pub fn from_grid(density: &Grid<f32>, material: impl Fn(UVec3) -> Material + Sync) -> Self {
        let size = density.size();
        let last = size.as_ivec3() - 1;
        let densities = Tree::new(IVec3::NEG_ONE, last, u8::MAX, |origin| {
            DensityBrick::node(&quantized(density, origin))
        });
        let plain = Coat::default();
        let coats = Tree::new(IVec3::ZERO, last, plain.0, |origin| {
            if matches!(densities.brick(origin), Found::Uniform(0)) {
                return Node::Uniform(plain.0);
            }
            CoatBrick::node(&gather(origin, |cell| {
                if cell.cmple(last).all() {
                    Coat::weathered(material(cell.as_uvec3()))
                } else {
                    plain
                }
            }))
        });
        Self {
            size,
            open: None,
            densities,
            coats,
        }
    }

    /// Limestone throughout.
    pub(crate) fn solid(size: UVec3) -> Self {
        let (last, plain) = (size.as_ivec3() - 1, Coat::default().0);
        Self {
            size,
            densities: Tree::new(IVec3::NEG_ONE, last, u8::MAX, |_| Node::Uniform(u8::MAX)),
            coats: Tree::new(IVec3::ZERO, last, plain, |_| Node::Uniform(plain)),
            open: None,
        }
    }

    /// Every density, from 0 (air) to 1 (rock).
    pub fn to_grid(&self) -> Grid<f32> {
        let densities = self.densities(IVec3::ZERO, self.size);
        let scaled = densities.as_slice().iter().map(|&d| f32::from(d) / 255.0);
        Grid::from_vec(self.size, scaled.collect())
    }

    /// The densities of the `size` cells that start at `min`: much faster than asking for each.
    pub fn densities(&self, min: IVec3, size: UVec3) -> Grid<u8> {
        let mut grid = Grid::new(size, u8::MAX);
        let max = min + size.as_ivec3() - 1;
        for brick in points(min >> BRICK_BITS, max >> BRICK_BITS) {
            let origin = brick * BRICK;
            let uniform;
            let samples = match self.densities.brick(origin) {
                Found::Uniform(u8::MAX) => continue,
                Found::Uniform(density) => {
                    uniform = [[[density; SAMPLES]; SAMPLES]; SAMPLES];
                    &uniform
                }
                Found::Varied(brick) => &brick.samples,
            };
            let (from, to) = (origin.max(min), (origin + BRICK - 1).min(max));
            let length = (to.z - from.z + 1) as usize;
            for x in from.x..=to.x {
                for y in from.y..=to.y {
                    let cell = IVec3::new(x, y, from.z);
                    let ([x, y, z], at) = (within(cell), (cell - min).as_uvec3());
                    let row = &mut grid.row_mut(at.x, at.y)[at.z as usize..];
                    copy(&samples[x][y][z..z + length], &mut row[..length]);
                }
            }
        }
        grid
    }

    /// A digest in hexadecimal of the size and of every cell's density, material and cut mark.
    pub fn hash(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.size.to_array().map(u32::to_le_bytes).as_flattened());
        // Uniform nodes are always merged, so equal cells make equal trees.
        let mut bytes = Vec::new();
        for chunk in self.chunks() {
            if self.open.is_some() {
                bytes.extend(chunk.to_array().map(i32::to_le_bytes).as_flattened());
            }
            let first = chunk * (CHUNK / BRICK);
            for brick in points(first, first + CHUNK / BRICK - 1) {
                match self.densities.brick(brick * BRICK) {
                    Found::Uniform(density) => bytes.extend([0, density]),
                    Found::Varied(brick) => {
                        bytes.push(1);
                        bytes.extend(brick.samples.as_flattened().as_flattened());
                    }
                }
                match self.coats.brick(brick * BRICK) {
                    Found::Uniform(coat) => bytes.extend([0, coat]),
                    Found::Varied(brick) => {
                        bytes.push(1);
                        bytes.extend(brick.to_bytes());
                    }
                }
            }
            hasher.update(&bytes);
            bytes.clear();
        }
        hasher.finalize().to_string()
    }
}

/// Copies a whole row of a brick as one word, and a part of one the slow way.
#[inline]
fn copy(from: &[u8], to: &mut [u8]) {
    const ROW: usize = BRICK as usize;
    match (from.first_chunk::<ROW>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) => *to = *from,
        _ => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}

/// The samples of the brick at `origin`.
fn quantized(density: &Grid<f32>, origin: IVec3) -> Samples {
    if density.get(origin).is_none() || density.get(origin + BRICK).is_none() {
        return gather(origin, |cell| {
            density.get(cell).map_or(u8::MAX, |&value| quantize(value))
        });
    }
    let origin = origin.as_uvec3();
    let mut values = [[[0.0; SAMPLES]; SAMPLES]; SAMPLES];
    for (x, plane) in (origin.x..).zip(&mut values) {
        for (y, row) in (origin.y..).zip(plane) {
            row.copy_from_slice(&density.row(x, y)[origin.z as usize..][..SAMPLES]);
        }
    }
    let mut samples = [[[0; SAMPLES]; SAMPLES]; SAMPLES];
    let flat = samples.as_flattened_mut().as_flattened_mut();
    for (sample, &value) in flat.iter_mut().zip(values.as_flattened().as_flattened()) {
        *sample = quantize(value);
    }
    samples
}

/// Rounds to the nearest of 256 levels. Adding 2²³ leaves the rounded value in the low bits of the
/// float, which vectorizes where a saturating cast does not.
#[inline]
pub(super) fn quantize(density: f32) -> u8 {
    const NO_FRACTION: f32 = (1 << 23) as f32;
    (density.clamp(0.0, 1.0) * 255.0 + NO_FRACTION).to_bits() as u8
}
