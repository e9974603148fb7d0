//! What a frame has to do to follow the streamer.

use glam::IVec2;
use underhush_cave::{Change, mesh::ChunkMesh};

use crate::Tile;

/// Names a mesh while it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub tile: Tile,
    /// For a seam, the way that it faces in x and z. `None` for the tile's surface.
    pub seam: Option<IVec2>,
}

/// Hide and then show all of it in one frame, and the land never has a hole.
#[derive(Debug, Default)]
#[must_use]
pub struct Update {
    /// Each was shown by an earlier update.
    pub hide: Vec<Piece>,
    /// In world metres. None is empty, and one that replaces another of its name is in `hide` too.
    pub show: Vec<(Piece, ChunkMesh)>,
    /// What the edits did that had waited for their land.
    pub changes: Vec<Change>,
}

impl Update {
    pub(super) fn withdraw(&mut self, piece: Piece) {
        match self.show.iter().position(|&(shown, _)| shown == piece) {
            Some(never_seen) => drop(self.show.swap_remove(never_seen)),
            None => self.hide.push(piece),
        }
    }
}
