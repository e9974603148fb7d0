//! The samples that the mesher reads, and the vertex on an edge between two of them.

use std::array;

use glam::{IVec3, Vec3, Vec3A};

use crate::Grid;

/// A density as it is stored.
pub trait Sample: Copy + PartialOrd + Into<f32> + Sync {}

impl Sample for u8 {}
impl Sample for f32 {}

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

/// Where the surface crosses an edge.
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
}

impl<T: Sample> Volume<'_, T> {
    /// The vertex on the edge that runs from `at` along `AXIS`. It depends only on the world's
    /// lattice and the samples around it, so neighbouring chunks agree bit for bit.
    #[inline]
    pub fn vertex<const AXIS: usize>(&self, at: IVec3) -> Vertex {
        let ends = [at, at + IVec3::AXES[AXIS]];
        let size = self.grid.size().as_ivec3();
        let [(from, from_fall), (to, to_fall)] =
            if at.cmpgt(IVec3::ZERO).all() && (ends[1] + 1).cmplt(size).all() {
                [self.inner_sample(ends[0]), self.inner_sample(ends[1])]
            } else {
                ends.map(|end| self.outer_sample(end))
            };
        let share = (self.level - from) / (to - from);
        let share = share.max(self.margin).min(1.0 - self.margin);
        let mut position = (self.origin + at).as_vec3();
        position[AXIS] += share;

        let mut fall = from_fall + (to_fall - from_fall) * share;
        // Across a thin wall, differences taken over two cells can point into the rock.
        if fall[AXIS] * (from - to) <= 0.0 {
            fall[AXIS] = from - to;
        }
        let along = Vec3::AXES[AXIS] * (from - to).signum();
        Vertex {
            position: (position * self.spacing).into(),
            normal: Vec3::from(fall).normalize_or(along).into(),
        }
    }

    /// A sample away from the grid's faces, and how density falls across it.
    #[inline(always)]
    fn inner_sample(&self, at: IVec3) -> (f32, Vec3A) {
        let (size, at) = (self.grid.size().as_usizevec3(), at.as_usizevec3());
        let (plane, row) = (size.y * size.z, size.z);
        let index = at.x * plane + at.y * row + at.z;
        let value = |index: usize| self.grid.as_slice()[index].into();
        let before = Vec3A::new(value(index - plane), value(index - row), value(index - 1));
        let after = Vec3A::new(value(index + plane), value(index + row), value(index + 1));
        (value(index), before - after)
    }

    #[cold]
    fn outer_sample(&self, at: IVec3) -> (f32, Vec3A) {
        let value = |at| self.grid.get(at).map_or(self.beyond, |&value| value.into());
        let fall = |axis| value(at - IVec3::AXES[axis]) - value(at + IVec3::AXES[axis]);
        (value(at), Vec3A::from_array(array::from_fn(fall)))
    }
}
