//! A tile's surface, and the seams that close it against tiles of other levels.

use glam::{IVec3, Vec3};
use underhush_cave::{
    SOLID,
    mesh::{ChunkMesh, Lattice, Mesh},
};

use super::Block;
use crate::Tile;

pub struct Meshes {
    pub surface: ChunkMesh,
    /// The cut face of the rock on each of [`Tile::SIDES`].
    pub seams: [ChunkMesh; 4],
}

impl Block<'_> {
    pub fn meshes(&self) -> Meshes {
        let lattice = Lattice {
            densities: &self.densities(),
            origin: self.origin,
            spacing: self.tile.spacing(),
        };
        let mut ends = Vec::new();
        let surface = lattice.surface(|vertex| ends.push(vertex));
        Meshes {
            surface: self.paint(surface, &ends),
            seams: Tile::SIDES.map(|side| {
                let mut ends = Vec::new();
                let seam =
                    lattice.section(IVec3::new(side.x, 0, side.y), |vertex| ends.push(vertex));
                self.paint(seam, &ends)
            }),
        }
    }

    /// `ends` holds the two samples that each vertex lies between.
    fn paint(&self, mesh: Mesh, ends: &[[IVec3; 2]]) -> ChunkMesh {
        let vertices = ends.iter().zip(&mesh.positions).zip(&mesh.normals);
        let coats = vertices.map(|((ends, &p), &normal)| {
            let rock = ends[usize::from(self.column(ends[0]).density(ends[0].y as usize) < SOLID)];
            let (material, _) = self.rock(rock);
            let edits = ends.map(|end| self.edited.get(&end));
            let cut = edits.iter().flatten().filter(|(_, cut)| *cut).count() as f32 / 2.0;
            let colour = if self.is_built(rock) {
                material.albedo().into()
            } else {
                self.shape.colour(
                    &self.column(rock).profile,
                    p.into(),
                    normal.into(),
                    material,
                )
            };
            let colour = colour.lerp(Vec3::from(material.albedo()), cut);
            (material, colour.extend(cut).to_array())
        });
        let (materials, colors) = coats.unzip();
        ChunkMesh {
            mesh,
            materials,
            colors,
        }
    }

    /// Clay that was built with is bare, unlike the soil that it stands on.
    fn is_built(&self, at: IVec3) -> bool {
        self.edited.get(&at).is_some_and(|&(_, cut)| !cut)
    }
}
