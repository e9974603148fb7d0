//! A coarse graph over the places, which narrows a search and knows at once what is out of reach.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Index,
};

use glam::{IVec2, Vec3, Vec3Swizzles};
use pathfinding::prelude::astar;

use super::{
    lattice::{Area, Lattice},
    link::cost_of,
    place::Places,
};

/// The side of a tile, in columns. No link is longer, so exits lead only to neighbouring tiles.
const TILE: i32 = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RegionId {
    tile: [i16; 2],
    index: u16,
}

/// Places in one tile that are all joined by walks within it.
#[derive(Clone, PartialEq)]
pub(super) struct Region {
    centre: Vec3,
    exits: Vec<(RegionId, u32)>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Regions {
    tiles: Lattice<Region>,
}

impl Regions {
    pub fn new(columns: IVec2) -> Self {
        let tiles = Lattice::new((columns + TILE - 1) / TILE);
        Self { tiles }
    }

    /// Regroups the places of every tile that `columns` touches.
    pub fn divide(&mut self, places: &mut Places, columns: Area) {
        let tiles = Area::new(columns.min / TILE, columns.max / TILE);
        for tile in self.tiles.clip(tiles).squares() {
            self.tiles.set(tile, group(places, tile));
        }
        for tile in self.tiles.clip(tiles.grown(1)).squares() {
            let exits = self.exits(places, tile);
            for (region, exits) in self.tiles[tile].iter_mut().zip(exits) {
                region.exits = exits.into_iter().collect();
            }
        }
    }

    /// The regions on and beside the best way; or, if there is none, all that can be reached.
    pub fn corridor(
        &self,
        from: RegionId,
        to: RegionId,
    ) -> Result<HashSet<RegionId>, HashSet<RegionId>> {
        let mut reached = Vec::new();
        let found = astar(
            &from,
            |&id| {
                reached.push(id);
                self[id].exits.iter().copied()
            },
            |&id| cost_of(self[id].centre.distance(self[to].centre)),
            |&id| id == to,
        );
        let (way, _) = found.ok_or_else(|| HashSet::from_iter(reached))?;
        let beside = way.iter().flat_map(|&id| &self[id].exits);
        Ok(beside.map(|&(id, _)| id).chain(way.clone()).collect())
    }

    /// For each region of a tile, the least cost from its centre to the centre of each neighbour.
    fn exits(&self, places: &Places, tile: IVec2) -> Vec<BTreeMap<RegionId, u32>> {
        let mut exits = vec![BTreeMap::new(); self.tiles[tile].len()];
        for from in places.within(columns_of(tile)) {
            for link in &from.links {
                if link.gait.is_walk() && link.to.xz() / TILE == tile {
                    continue;
                }
                let to = &places[link.to];
                let [out, back] = [from, to]
                    .map(|place| place.feet.distance(self[place.region].centre) * place.toll);
                let cost = link.cost + cost_of(out + back);
                let least = exits[usize::from(from.region.index)].entry(to.region);
                let least = least.or_insert(cost);
                *least = cost.min(*least);
            }
        }
        exits
    }
}

impl Index<RegionId> for Regions {
    type Output = Region;

    fn index(&self, id: RegionId) -> &Region {
        &self.tiles[IVec2::from(id.tile.map(i32::from))][usize::from(id.index)]
    }
}

fn columns_of(tile: IVec2) -> Area {
    Area::new(tile * TILE, (tile + 1) * TILE - 1)
}

/// Floods the places of a tile into regions, and tells each place its own.
fn group(places: &mut Places, tile: IVec2) -> Vec<Region> {
    const UNSORTED: u16 = u16::MAX;

    let id = |index| RegionId {
        tile: tile.to_array().map(|part| part as i16),
        index,
    };
    let mut cells = Vec::new();
    for column in columns_of(tile).squares() {
        for place in &mut places.columns[column] {
            place.region = id(UNSORTED);
            cells.push(place.cell);
        }
    }
    let mut regions = Vec::new();
    for seed in cells {
        let (mut pending, mut sum, mut count) = (vec![seed], Vec3::ZERO, 0.0);
        while let Some(cell) = pending.pop() {
            let place = &mut places[cell];
            if place.region.index == UNSORTED {
                place.region = id(regions.len() as u16);
                (sum, count) = (sum + place.feet, count + 1.0);
                pending.extend(place.walks().filter(|next| next.xz() / TILE == tile));
            }
        }
        if count > 0.0 {
            regions.push(Region {
                centre: sum / count,
                exits: Vec::new(),
            });
        }
    }
    regions
}
