//! What time has done: fallen stone below broken tiles, and calcite over walls and roofs.

use glam::{Vec3, vec3};

use super::{Piece, works::Works};
use crate::{Bounds, Hollow, HollowKind, Side, Tile, prototype::Mounting};

/// To each metre of a hollow's walls.
const FLOWS: f32 = 0.3;
/// To each square metre of its roof.
const DRIPS: f32 = 0.03;
/// Stalactites stay above this, and so over a miner's head.
const HEADROOM: f32 = 2.2;

impl Works<'_> {
    pub fn decay(&mut self) {
        let sheds = |piece: &&Piece| {
            piece.is_broken && matches!(piece.tile, Tile::Skirting(_) | Tile::Roof(_))
        };
        let broken: Vec<_> = self.pieces.iter().filter(sheds).cloned().collect();
        for piece in broken {
            let reach = piece.bounds.widened(Vec3::splat(0.1));
            let beside =
                |hollow: &&Hollow| hollow.space == piece.space && hollow.bounds.cuts(&reach);
            if let Some(&hollow) = self
                .hollows
                .iter()
                .filter(beside)
                .find(|hollow| has_a_floor(hollow))
            {
                let from = self.anywhere(piece.bounds);
                self.drop_rubble(piece.space, hollow.bounds, from, piece.group);
            }
        }
        for hollow in self.hollows.clone().into_iter().filter(has_a_floor) {
            let size = hollow.bounds.size();
            for _ in 0..self.about(FLOWS * 2.0 * (size.x + size.z)) {
                self.flow(hollow);
            }
            for _ in 0..self.about(DRIPS * size.x * size.z) {
                self.drip(hollow);
            }
        }
    }

    fn flow(
        &mut self,
        Hollow {
            space, bounds: air, ..
        }: Hollow,
    ) {
        let facing = self.pick(&Side::ALL);
        let inward = facing.step().as_vec3();
        let tallness = air.size().y / 3.0;
        let size = vec3(
            self.between(1.0, 1.8 + 0.7 * tallness),
            air.size().y,
            0.14 + 0.1 * tallness,
        );
        let heel = self.anywhere(air.skin(-inward, 0.0)).with_y(air.min.y);
        let bounds = Bounds::against(heel, size, facing);
        let behind = bounds.skin(-inward, 0.1);
        let is_backed = !self
            .hollows
            .iter()
            .any(|hollow| hollow.bounds.cuts(&behind));
        if is_backed && air.encloses(&bounds) && self.is_bare(space, &bounds) {
            self.add(space, Tile::Flowstone, bounds, facing);
        }
    }

    fn drip(
        &mut self,
        Hollow {
            space, bounds: air, ..
        }: Hollow,
    ) {
        let (width, length) = (
            self.between(0.7, 1.5),
            (air.size().y - HEADROOM) * self.between(0.3, 0.7),
        );
        let foot = self.anywhere(air).with_y(air.max.y - length);
        let bounds = Bounds::standing(foot, vec3(width, length, width), Side::North);
        if air.encloses(&bounds) && self.is_bare(space, &bounds) {
            self.add(space, Tile::Dripstone, bounds, Side::North);
        }
    }

    /// Calcite may swallow props and arches, but leaves what shows the way or holds a light.
    fn is_bare(&self, space: usize, bounds: &Bounds) -> bool {
        let is_spared =
            |piece: &&Piece| piece.tile.mounting() == Mounting::Hung || piece.tile == Tile::Oculus;
        let mut spared = self
            .pieces
            .iter()
            .filter(|piece| piece.space == space)
            .filter(is_spared);
        !spared.any(|piece| piece.bounds.cuts(bounds)) && !self.meets_a_solid(bounds)
    }
}

fn has_a_floor(hollow: &Hollow) -> bool {
    matches!(hollow.kind, HollowKind::Room | HollowKind::Corridor)
}
