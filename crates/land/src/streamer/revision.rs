//! Redraws edited tiles, a batch at a time, so that both sides of a border change in one frame.

use glam::IVec3;

use super::jobs::{Job, Workers};
use crate::{Store, Tile, block::Meshes};

#[derive(Default)]
pub struct Revision {
    /// The boxes of cells that the running batch will show.
    drawing: Vec<[IVec3; 2]>,
    batch: Vec<(Tile, Job<Meshes>)>,
    /// Those that have changed since it began.
    touched: Vec<[IVec3; 2]>,
}

impl Revision {
    pub fn is_settled(&self) -> bool {
        self.drawing.is_empty() && self.touched.is_empty()
    }

    pub fn touch(&mut self, cells: [IVec3; 2]) {
        self.touched.push(cells);
    }

    /// Whether a tile, if drawn now, would show an edit that its neighbours do not show yet.
    pub fn holds_up(&self, tile: Tile) -> bool {
        let mut unseen = self.drawing.iter().chain(&self.touched);
        unseen.any(|&cells| tile.reads(cells))
    }

    /// The whole of a batch that is done, or nothing.
    pub fn finish(&mut self) -> Vec<(Tile, Meshes)> {
        if !self.batch.iter().all(|(_, job)| job.is_done()) {
            return Vec::new();
        }
        self.drawing.clear();
        let batch = self.batch.drain(..);
        batch.map(|(tile, job)| (tile, job.finish())).collect()
    }

    pub fn begin(&mut self, shown: impl Iterator<Item = Tile>, workers: &Workers, store: &Store) {
        if self.drawing.is_empty() && !self.touched.is_empty() {
            self.drawing.append(&mut self.touched);
            self.batch = shown
                .filter(|&tile| self.holds_up(tile))
                .map(|tile| (tile, workers.hurry(tile, store, |block| block.meshes())))
                .collect();
        }
    }
}
