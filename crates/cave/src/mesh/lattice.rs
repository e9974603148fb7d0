//! A box of a field's densities, at any spacing, meshed so that it fits the boxes beside it.

use fearless_simd::Level;
use glam::IVec3;

use super::{
    MARGIN, Mesh,
    march::{Window, march},
    section::section,
    volume::{Edge, Volume},
};
use crate::{Grid, SOLID, field::SURFACE};

/// Densities with a rim of one sample, which only gives normals.
pub struct Lattice<'a> {
    pub densities: &'a Grid<u8>,
    /// Where the first sample lies, in spacings from the world's origin.
    pub origin: IVec3,
    /// Metres between samples.
    pub spacing: f32,
}

impl Lattice<'_> {
    /// The surface within the rim. `on_vertex` is told, in order, the two samples that each vertex
    /// lies between.
    pub fn surface(&self, mut on_vertex: impl FnMut([IVec3; 2])) -> Mesh {
        self.march(&mut |edges| edges.iter().for_each(|edge| on_vertex(edge.ends())))
    }

    /// The rock as it is cut by the upright side that faces `outward`, which is along x or z. It
    /// closes the [surface](Self::surface) there, whatever lies beyond. A vertex may lie on a
    /// sample, which `on_vertex` is then told twice.
    pub fn section(&self, outward: IVec3, on_vertex: impl FnMut([IVec3; 2])) -> Mesh {
        section(&self.volume(), self.window(), outward, on_vertex)
    }

    // Not generic, so that the sweep is compiled once, and with this crate's optimisation.
    #[inline(never)]
    pub(super) fn march(&self, on_edges: &mut dyn FnMut(&[Edge])) -> Mesh {
        let (mut mesh, _) = march(Level::new(), &self.volume(), self.window(), on_edges);
        // Thousands of these are kept, and many are nearly empty.
        mesh.shrink_to_fit();
        mesh
    }

    fn window(&self) -> Window {
        Window {
            min: IVec3::ONE,
            max: self.densities.size().as_ivec3() - 2,
        }
    }

    fn volume(&self) -> Volume<'_, u8> {
        Volume {
            grid: self.densities,
            rock: SOLID,
            level: SURFACE,
            beyond: u8::MAX.into(),
            origin: self.origin,
            spacing: self.spacing,
            margin: MARGIN,
        }
    }
}
