//! Chooses the tiles to draw: small ones near the eye, and large ones far from it.
//!
//! A tile gives way to its four children, or they to it, only when the newcomers are all meshed.

mod stage;

use glam::{IVec3, Vec2};

use super::{
    Streamer, Update,
    jobs::{Orders, Workers},
    revision::Revision,
};
use crate::{Store, Tile, block::Meshes};
use stage::Stage;

/// A tile is split when the eye is within this many of its sides.
const SPLIT: f32 = 1.25;
/// It is made whole again farther off, so that pacing about changes nothing.
const MERGE: f32 = 1.5;
/// The coarsest tiles are fetched this far before they come into view, and dropped as far again.
const LEAD: f32 = 40.0;

#[derive(Default)]
pub struct View {
    stage: Stage,
    orders: Orders<Meshes>,
    revision: Revision,
    /// What the last update wanted to draw, and could not yet.
    wanted: Vec<Tile>,
    /// An update makes one swap at most, which bounds what a frame has to upload.
    swapped: bool,
}

impl View {
    pub fn is_settled(&self) -> bool {
        self.wanted.is_empty() && !self.swapped && self.revision.is_settled()
    }

    /// Notes a box of cells that has changed.
    pub fn touch(&mut self, cells: [IVec3; 2]) {
        self.orders.cancel(|tile| tile.reads(cells));
        self.revision.touch(cells);
    }

    pub fn follow(
        &mut self,
        eye: Option<Vec2>,
        workers: &Workers,
        store: &Store,
        update: &mut Update,
    ) {
        for (tile, meshes) in self.revision.finish() {
            if self.stage.shows(tile) {
                self.stage.show(tile, meshes, update);
            }
        }
        let is_near = |tile: Tile, eye| tile.root().distance(eye) < Streamer::VIEW + 2.0 * LEAD;
        self.stage
            .hide(|tile| !eye.is_some_and(|eye| is_near(tile, eye)), update);

        self.wanted.clear();
        self.swapped = false;
        if let Some(eye) = eye {
            for root in Tile::around(Tile::COARSEST, eye, Streamer::VIEW + 2.0 * LEAD) {
                self.visit(root, eye, update);
            }
            self.wanted
                .sort_by_cached_key(|tile| (tile.distance(eye) / tile.size() * 8.0) as u32);
        }
        self.stage.close_seams(update);

        self.revision.begin(self.stage.tiles(), workers, store);
        let wanted = self.wanted.iter().copied();
        let free: Vec<_> = wanted
            .filter(|&tile| !self.revision.holds_up(tile))
            .collect();
        self.orders
            .place(&free, workers, store, |block| block.meshes());
    }

    fn visit(&mut self, tile: Tile, eye: Vec2, update: &mut Update) {
        let sides = tile.distance(eye) / tile.size();
        if self.stage.shows(tile) {
            if tile.level > 0 && sides < SPLIT {
                self.swap(tile, tile.children(), update);
            }
        } else if !self.stage.shows_part_of(tile) {
            if tile.distance(eye) < Streamer::VIEW + LEAD {
                self.swap(tile, [tile], update);
            }
        } else if sides > MERGE {
            self.swap(tile, [tile], update);
        } else {
            for child in tile.children() {
                self.visit(child, eye, update);
            }
        }
    }

    /// Shows `new` in place of all that is within `square`, or asks for them.
    fn swap<const N: usize>(&mut self, square: Tile, new: [Tile; N], update: &mut Update) {
        let meshed = (!self.swapped).then(|| self.orders.collect(new));
        let Some(meshed) = meshed.flatten() else {
            return self.wanted.extend(new);
        };
        self.swapped = true;
        self.stage.hide(|tile| square.holds(tile), update);
        for (tile, meshes) in meshed {
            self.stage.show(tile, meshes, update);
        }
    }
}
