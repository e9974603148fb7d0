//! The cells in which two chunks differ, as bytes.
//!
//! First comes an octree of those cells, level by level, with a byte for each node that says which
//! of its eight children hold any. Then come their coats, two to a byte, and then their densities.
//! A coat is given as the bits that flip, since a pick flips the same one in every kind of rock.
//! No bytes at all means that nothing differs.

use glam::UVec3;

use crate::{CHUNK, field::ChunkCells};

const LEVELS: u32 = CHUNK.ilog2();
const CELLS: usize = CHUNK.pow(3) as usize;
/// The length when every cell differs.
pub const MOST_BYTES: usize = (CELLS - 1) / 7 + CELLS / 2 + CELLS;

/// What becomes of one cell.
pub struct CellChange {
    pub at: UVec3,
    pub density: u8,
    pub coat_flips: u8,
}

pub fn between(old: &ChunkCells, new: &ChunkCells) -> Vec<u8> {
    let mut leaves: Vec<_> = new.unlike(old).map(|at| (path(at), at)).collect();
    leaves.sort_unstable_by_key(|&(path, _)| path);

    let mut bytes = Vec::new();
    for level in (0..LEVELS).rev() {
        let child = |&(path, _): &(u32, UVec3)| path >> (3 * level);
        for node in leaves.chunk_by(|a, b| child(a) >> 3 == child(b) >> 3) {
            let children = node.iter().map(child);
            bytes.push(children.fold(0, |mask, child| mask | 1 << (child & 7)));
        }
    }
    let flips = |&(_, at): &(u32, UVec3)| old.coats[at].0 ^ new.coats[at].0;
    for pair in leaves.chunks(2) {
        bytes.push(flips(&pair[0]) | pair.get(1).map_or(0, flips) << 4);
    }
    bytes.extend(leaves.iter().map(|&(_, at)| new.densities[at]));
    bytes
}

/// The changes, or `None` if there are too few bytes or too many.
pub fn read(mut bytes: &[u8]) -> Option<Vec<CellChange>> {
    if bytes.is_empty() {
        return Some(Vec::new());
    }
    let mut nodes = vec![UVec3::ZERO];
    for _ in 0..LEVELS {
        let masks = bytes.split_off(..nodes.len())?;
        let children = nodes.iter().zip(masks).flat_map(|(&node, &mask)| {
            let present = (0..8).filter(move |child| mask >> child & 1 == 1);
            present.map(move |child| node * 2 + UVec3::new(child >> 2, child >> 1 & 1, child & 1))
        });
        nodes = children.collect();
    }
    let coats = bytes.split_off(..nodes.len().div_ceil(2))?;
    let flips = coats.iter().flat_map(|pair| [pair & 0b1111, pair >> 4]);
    let changes = nodes.iter().zip(bytes).zip(flips);
    let changes = changes.map(|((&at, &density), coat_flips)| CellChange {
        at,
        density,
        coat_flips,
    });
    (bytes.len() == nodes.len()).then(|| changes.collect())
}

/// The children that lead from the root to a cell, three bits each, the first highest.
fn path(at: UVec3) -> u32 {
    (0..LEVELS).rev().fold(0, |path, level| {
        let side = at >> level & 1;
        path << 3 | side.x << 2 | side.y << 1 | side.z
    })
}
