//! The stacks of chunks that are in the field: those round the players, and those that edits need.

use glam::{Vec2, Vec3Swizzles};
use rustc_hash::FxHashSet;
use underhush_cave::{Chunk, Edit, Field};

use super::{
    Streamer,
    jobs::{Orders, Workers},
};
use crate::{Store, Tile, block::Block};

/// A stack is kept this much farther than it is fetched, so that pacing about fetches nothing.
const SLACK: f32 = 16.0;
/// More than a body feels for in one step, or a pick reaches.
const ELBOW_ROOM: f32 = 8.0;
/// How far past its ball an edit reads cells, or changes ones that the next stack repeats.
const EDIT_MARGIN: f32 = 4.0;
/// These bound the work of one update, after a leap or a long queue.
const MOST_DROPS: usize = 8;
const MOST_EDITS: usize = 2;

#[derive(Default)]
pub struct Footing {
    loaded: FxHashSet<Tile>,
    orders: Orders<Vec<Chunk>>,
    waiting: Vec<Edit>,
    /// Whether the last update left anything to fetch or to drop.
    behind: bool,
}

impl Footing {
    pub fn is_settled(&self) -> bool {
        !self.behind && self.waiting.is_empty()
    }

    pub fn is_ready(&self, at: Vec2) -> bool {
        Tile::around(0, at, ELBOW_ROOM).all(|tile| self.loaded.contains(&tile))
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Edit> {
        self.waiting.iter()
    }

    /// Whether an edit can be made now. If not, it joins those that wait.
    pub fn admit(&mut self, edit: &Edit) -> bool {
        // Edits that share no stack give the same rock in either order.
        let is_claimed = |tile| self.waiting.iter().flat_map(stacks).any(|it| it == tile);
        let is_free = stacks(edit).all(|tile| self.loaded.contains(&tile) && !is_claimed(tile));
        if !is_free {
            self.waiting.push(*edit);
        }
        is_free
    }

    /// The waiting edits whose turn has come.
    pub fn due(&mut self) -> Vec<Edit> {
        let (mut due, mut claimed) = (Vec::new(), FxHashSet::default());
        self.waiting.retain(|edit| {
            let is_free = |tile| self.loaded.contains(&tile) && !claimed.contains(&tile);
            let waits = due.len() == MOST_EDITS || !stacks(edit).all(is_free);
            if waits {
                claimed.extend(stacks(edit));
            } else {
                due.push(*edit);
            }
            waits
        });
        due
    }

    /// No stack goes stale on its way here, since an edit that it would read has to wait for it.
    pub fn take_in(&mut self, field: &mut Field) {
        for (tile, chunks) in self.orders.collect_all() {
            for (at, chunk) in Block::stack(tile).zip(chunks) {
                field.put(at, chunk);
            }
            self.loaded.insert(tile);
        }
    }

    pub fn follow(
        &mut self,
        field: &mut Field,
        players: &[Vec2],
        workers: &Workers,
        store: &Store,
    ) {
        let claimed: FxHashSet<_> = self.waiting.iter().flat_map(stacks).collect();
        let distance = |tile: Tile| {
            let distances = players.iter().map(|&at| tile.distance(at));
            let nearest = distances.fold(f32::INFINITY, f32::min);
            if claimed.contains(&tile) {
                nearest.min(ELBOW_ROOM)
            } else {
                nearest
            }
        };

        let left = self
            .loaded
            .extract_if(|&tile| distance(tile) > Streamer::NEAR + SLACK);
        let left: Vec<_> = left.take(MOST_DROPS).collect();
        for at in left.iter().copied().flat_map(Block::stack) {
            field.put(at, Chunk::ROCK);
        }

        let near = players
            .iter()
            .flat_map(|&at| Tile::around(0, at, Streamer::NEAR));
        let wanted = near.chain(claimed.iter().copied());
        let mut wanted: Vec<_> = wanted.filter(|tile| !self.loaded.contains(tile)).collect();
        wanted.sort_by_cached_key(|&tile| distance(tile) as u32);
        self.orders
            .place(&wanted, workers, store, |block| block.chunks());
        self.behind = !wanted.is_empty() || left.len() == MOST_DROPS;
    }
}

fn stacks(edit: &Edit) -> impl Iterator<Item = Tile> + use<> {
    // What an edit reads is a square, which a disc half as wide again holds.
    Tile::around(0, edit.centre().xz(), 1.5 * (edit.radius() + EDIT_MARGIN))
}
