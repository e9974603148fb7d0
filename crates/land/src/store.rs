//! Every cell that edits have changed, compressed by chunk. The seed gives all the others.

mod chunk;

use std::{collections::BTreeMap, fmt};

use glam::IVec3;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
};
use underhush_cave::{CHUNK, Cell, Change, Field, points};

use crate::Tile;
pub use chunk::EditedChunk;

/// What has been dug and built. It serialises as a list of [`EditedChunk`], which may also be sent
/// one at a time and collected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Store {
    chunks: BTreeMap<[i32; 3], EditedChunk>,
}

impl Store {
    /// Deserialising refuses more chunks than this: a tunnel of 4,000 km.
    pub const MOST_CHUNKS: usize = 1 << 18;

    pub fn chunks(&self) -> impl ExactSizeIterator<Item = &EditedChunk> {
        self.chunks.values()
    }

    /// Its size in postcard, or a little more.
    pub fn bytes(&self) -> usize {
        size_of::<u32>() + self.chunks().map(EditedChunk::bytes).sum::<usize>()
    }

    /// Notes the cells in which a change has made `after` differ from `before`.
    pub(crate) fn record(&mut self, change: &Change, before: &Field, after: &Field) {
        let chunk = |cell: IVec3| cell.div_euclid(IVec3::splat(CHUNK));
        for at in points(chunk(change.min), chunk(change.max)) {
            let cells = points(
                change.min.max(at * CHUNK),
                change.max.min((at + 1) * CHUNK - 1),
            );
            let mut changed = cells
                .map(|cell| (cell, after.cell(cell)))
                .filter(|&(cell, new)| new != before.cell(cell))
                .peekable();
            if changed.peek().is_some() {
                let old = self.chunks.get(&at.to_array());
                self.extend([EditedChunk::new(at, old, changed)]);
            }
        }
    }

    /// The part that a tile reads, for a worker to take with it.
    pub(crate) fn excerpt(&self, tile: Tile) -> Self {
        let [first, last] = tile.samples().map(|at| (at << tile.level) >> CHUNK.ilog2());
        let rows = [first.x, i32::MIN, i32::MIN]..=[last.x, i32::MAX, i32::MAX];
        let near = self.chunks.range(rows);
        let near = near.filter(|([_, _, z], _)| (first.y..=last.y).contains(z));
        near.map(|(_, chunk)| chunk.clone()).collect()
    }

    /// The changed cells that are samples of a level. Those of one column come from the bottom up.
    pub(crate) fn cells(&self, level: u8) -> impl Iterator<Item = (IVec3, Cell)> {
        self.chunks().flat_map(move |chunk| chunk.cells(level))
    }
}

impl Extend<EditedChunk> for Store {
    fn extend<I: IntoIterator<Item = EditedChunk>>(&mut self, chunks: I) {
        let chunks = chunks.into_iter();
        self.chunks
            .extend(chunks.map(|chunk| (chunk.at().to_array(), chunk)));
    }
}

impl FromIterator<EditedChunk> for Store {
    fn from_iter<I: IntoIterator<Item = EditedChunk>>(chunks: I) -> Self {
        let mut store = Self::default();
        store.extend(chunks);
        store
    }
}

impl Serialize for Store {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.chunks())
    }
}

impl<'de> Deserialize<'de> for Store {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Chunks)
    }
}

struct Chunks;

impl<'de> Visitor<'de> for Chunks {
    type Value = Store;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "at most {} edited chunks", Store::MOST_CHUNKS)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Store, A::Error> {
        let mut store = Store::default();
        while let Some(chunk) = list.next_element::<EditedChunk>()? {
            if store.chunks.len() == Store::MOST_CHUNKS {
                return Err(A::Error::invalid_length(Store::MOST_CHUNKS + 1, &self));
            }
            if store.chunks.insert(chunk.at().to_array(), chunk).is_some() {
                return Err(A::Error::custom("the land's edits hold one chunk twice"));
            }
        }
        Ok(store)
    }
}
