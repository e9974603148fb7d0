//! Settles a room's groups, and sets their tiles in place.

use glam::Vec3;
use rand::RngExt;

use super::{
    Piece, Relic, Solid,
    surface::{Surface, Surfaces},
    torches::Post,
    works::Works,
};
use crate::{
    Bounds, OPENING, Side, Tile, WALL,
    prototype::{Group, Mounting, Spot},
};

/// Tiles give way to a doorway's opening, its arch and the step or two before it.
const DOORWAY_CLEARANCE: Vec3 = Vec3::new(OPENING.x + 0.6, OPENING.y + 0.5, 0.6);
const RELIQUARY: Vec3 = Vec3::new(3.0, 3.4, 0.3);

/// A group that is there, and what it chose.
#[derive(Clone, Copy)]
struct Choice<'a> {
    index: usize,
    group: &'a Group,
    tile: Tile,
    /// How many sides of each column carry a torch.
    torches: usize,
}

impl<'a> Works<'a> {
    pub fn furnish_room(&mut self, room: usize) {
        let prototype = self.prototype(room);
        for choice in self.choose(&prototype.groups) {
            if choice.tile.mounting().is_lining() {
                self.surface(room, choice);
            }
            for &spot in &choice.group.at {
                self.set(room, choice, spot);
            }
        }
        if room == self.plan.shrine {
            let (foot, inward) = self.reliquary();
            let bounds = Bounds::against(foot, RELIQUARY, inward.opposite());
            self.add(room, Tile::Reliquary, bounds, inward.opposite());
        }
    }

    /// Where a point of a room's file is in the cave.
    pub fn point(&self, room: usize, point: Vec3) -> Vec3 {
        let from_corner = point + Vec3::new(WALL, 0.0, WALL) / 2.0;
        self.plan.rooms[room].point(&self.plan.site, from_corner)
    }

    fn choose(&mut self, groups: &'a [Group]) -> Vec<Choice<'a>> {
        let mut chosen: Vec<Choice> = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let is_there = |name: &String| chosen.iter().any(|other| other.group.name == *name);
            let is_allowed =
                group.needs.iter().all(is_there) && !group.excludes.iter().any(is_there);
            if is_allowed && self.happens(group.chance) {
                chosen.push(Choice {
                    index,
                    group,
                    tile: self.pick(&group.pieces),
                    torches: usize::from(self.happens(group.torches)) * self.pick(&[1, 1, 2]),
                });
            }
        }
        chosen
    }

    fn surface(
        &mut self,
        room: usize,
        Choice {
            index, group, tile, ..
        }: Choice,
    ) {
        let placed = &self.plan.rooms[room];
        let cells: Vec<_> = match group.cells.as_slice() {
            [] => placed.cells().collect(),
            some => some.iter().map(|&cell| placed.cell(cell)).collect(),
        };
        for cell in cells {
            let surface = Surface {
                tile,
                facing: Side::North.turned(placed.turn + self.quarter_turns(group)),
                is_broken: self.happens(group.removal),
                group: Some(index),
            };
            let surfaces = self
                .surfaces
                .entry(cell.to_array())
                .or_insert(Surfaces::PLAIN);
            match tile.mounting() {
                Mounting::Floor => surfaces.floor = surface,
                Mounting::Roof => surfaces.roof = surface,
                _ => surfaces.wall = surface,
            }
        }
    }

    /// Only turns that leave a tile's box as it is.
    fn quarter_turns(&mut self, group: &Group) -> u8 {
        match (group.turns, group.size.x == group.size.z) {
            (false, _) => 0,
            (true, false) => self.pick(&[0, 2]),
            (true, true) => self.pick(&[0, 1, 2, 3]),
        }
    }

    fn set(&mut self, room: usize, choice: Choice, spot: Spot) {
        let Choice { group, tile, .. } = choice;
        let unturned = group.bounds(spot);
        let [a, b] = [unturned.min, unturned.max].map(|corner| self.point(room, corner));
        let (min, max) = (a.min(b), a.max(b));
        let bounds = Bounds { min, max };
        let is_solid = tile.mounting() == Mounting::Solid;
        if !is_solid && self.is_in_a_doorway(&bounds) {
            return;
        }
        let facing = spot
            .facing()
            .turned(self.plan.rooms[room].turn + self.quarter_turns(group));
        let is_broken = self.happens(group.removal);
        let leaves_a_remnant = is_solid || tile == Tile::Urns;
        if is_broken && (!leaves_a_remnant || matches!(tile, Tile::Column(_))) {
            let beside = facing.step().as_vec3() * if is_solid { group.size.z } else { 0.0 };
            self.drop_rubble(
                room,
                self.air(room),
                bounds.foot() + beside,
                Some(choice.index),
            );
        }
        if is_broken && !leaves_a_remnant {
            return;
        }
        let piece = self.add(room, tile, bounds, facing);
        (piece.is_broken, piece.group) = (is_broken, Some(choice.index));
        let solid = solid(piece);
        self.solids.extend(solid);
        if choice.torches > 0 && !is_broken {
            self.posts.push(Post {
                piece: self.pieces.len() - 1,
                sides: choice.torches,
            });
        }
        if group.relics > 0.0 {
            let relic = Relic {
                space: room,
                at: bounds
                    .foot()
                    .with_y(solid.map_or(min.y, |solid| solid.bounds().max.y)),
                variant: self.dice.random(),
            };
            self.offers
                .push((self.dice.random::<f32>() / group.relics, relic));
        }
    }

    /// Whether a box stands before either face of any doorway.
    pub fn is_in_a_doorway(&self, bounds: &Bounds) -> bool {
        self.plan.doorways.iter().any(|doorway| {
            let (cell, side) = (doorway.cell, doorway.side);
            let sill = self.plan.site.opening(cell, side, OPENING).foot();
            let size = DOORWAY_CLEARANCE.with_z(WALL + 2.0 * DOORWAY_CLEARANCE.z);
            Bounds::standing(sill, size, side).cuts(bounds)
        })
    }

    pub fn reliquary(&self) -> (Vec3, Side) {
        let shrine = self.plan.shrine;
        let socket = (self.prototype(shrine).reliquary).expect("a shrine should have a reliquary");
        let side = socket.side.turned(self.plan.rooms[shrine].turn);
        (self.point(shrine, socket.sill()), side)
    }
}

fn solid(piece: &Piece) -> Option<Solid> {
    let Bounds { min, max } = piece.bounds;
    match piece.tile {
        Tile::Steps => Some(Solid::Ramp(piece.bounds, piece.facing)),
        Tile::Column(_) if piece.is_broken => {
            let max = max.with_y(min.y + Piece::STUMP);
            Some(Solid::Block(Bounds { min, max }))
        }
        tile => (tile.mounting() == Mounting::Solid).then_some(Solid::Block(piece.bounds)),
    }
}
