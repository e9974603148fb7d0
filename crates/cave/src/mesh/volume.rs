//! The samples that the mesher reads, and the vertex on an edge between two of them.

use fearless_simd::{f32x16, prelude::*, u8x64};
use glam::{IVec3, Vec3};

use super::signs::WORD;
use crate::Grid;

/// A density as it is stored.
pub trait Sample: Copy + Into<f32> + Sync {
    /// A bit for each sample that is less than `limit`.
    fn below(simd: impl Simd, samples: &[Self; WORD], limit: Self) -> u64;
}

impl Sample for u8 {
    #[inline(always)]
    fn below(simd: impl Simd, samples: &[u8; WORD], limit: u8) -> u64 {
        u8x64::from_slice(simd, samples).simd_lt(limit).to_bitmask()
    }
}

impl Sample for f32 {
    #[inline(always)]
    fn below(simd: impl Simd, samples: &[f32; WORD], limit: f32) -> u64 {
        let mut bits = 0;
        for (part, samples) in samples.as_chunks::<16>().0.iter().enumerate() {
            bits |= f32x16::from_slice(simd, samples)
                .simd_lt(limit)
                .to_bitmask()
                << (16 * part);
        }
        bits
    }
}

/// A grid of densities, and where it lies in the world.
pub struct Volume<'a, T> {
    pub grid: &'a Grid<T>,
    /// The least sample that is rock.
    pub rock: T,
    /// The density at the surface.
    pub level: f32,
    /// The density of the rock beyond the grid.
    pub beyond: f32,
    /// The world's lattice point at which the grid starts.
    pub origin: IVec3,
    /// Metres between samples.
    pub spacing: f32,
    /// How near a vertex may come to a sample, in cells. Vertices that met there would make
    /// triangles with no area.
    pub margin: f32,
}

/// The edge from a sample to the next along an axis.
#[derive(Clone, Copy)]
pub struct Edge {
    pub at: IVec3,
    pub axis: u8,
}

impl Edge {
    #[inline(always)]
    pub fn ends(self) -> [IVec3; 2] {
        [self.at, self.at + IVec3::AXES[usize::from(self.axis)]]
    }
}

/// Where the surface crosses an edge.
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
}

impl<T: Sample> Volume<'_, T> {
    /// The vertex on an edge. It depends only on the world's lattice and the samples around it, so
    /// neighbouring chunks agree bit for bit.
    pub fn vertex(&self, edge: Edge) -> Vertex {
        let axis = usize::from(edge.axis);
        let [(from, from_fall), (to, to_fall)] = edge.ends().map(|end| self.sample(end));
        let share = (self.level - from) / (to - from);
        let share = share.max(self.margin).min(1.0 - self.margin);
        let mut position = (self.origin + edge.at).as_vec3();
        position[axis] += share;

        let mut fall = from_fall + (to_fall - from_fall) * share;
        // Across a thin wall, differences taken over two cells can point into the rock.
        if fall[axis] * (from - to) <= 0.0 {
            fall[axis] = from - to;
        }
        let along = Vec3::AXES[axis] * (from - to).signum();
        Vertex {
            position: (position * self.spacing).into(),
            normal: fall.normalize_or(along).into(),
        }
    }

    /// Whether all the samples that an edge's vertex reads are within the grid.
    #[inline(always)]
    pub fn surrounds(&self, edge: Edge) -> bool {
        let [from, to] = edge.ends();
        from.cmpgt(IVec3::ZERO).all() && (to + 1).cmplt(self.grid.size().as_ivec3()).all()
    }

    /// How far apart neighbours along each axis are stored.
    #[inline(always)]
    pub fn steps(&self) -> [usize; 3] {
        let size = self.grid.size().as_usizevec3();
        [size.y * size.z, size.z, 1]
    }

    /// Where a sample within the grid is stored.
    #[inline(always)]
    pub fn index(&self, at: IVec3) -> usize {
        at.as_usizevec3().dot(self.steps().into())
    }

    /// A sample, and how density falls across it.
    fn sample(&self, at: IVec3) -> (f32, Vec3) {
        let value = |at| self.grid.get(at).map_or(self.beyond, |&value| value.into());
        let fall = IVec3::AXES.map(|axis| value(at - axis) - value(at + axis));
        (value(at), fall.into())
    }
}
