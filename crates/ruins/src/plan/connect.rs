//! Chooses the rooms to join: a spanning tree of their Delaunay edges, and then a few loops.

use std::ops::RangeInclusive;

use glam::IVec3;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::{
    delaunay,
    draft::Draft,
    route, spacing,
    walk::{self, Walks},
};
use crate::{Room, grid::CELL};

const LOOPS: RangeInclusive<usize> = 2..=3;
/// How many of the edges outside the tree are tried as loops.
const LOOP_TRIES: usize = 5;
/// A loop has to shorten the walk between its rooms by so many metres.
const LEAST_SAVING: f32 = 20.0;
/// How much longer than a straight line a new way tends to be.
const USUAL_DETOUR: f32 = 1.4;
/// The most corridor cells that may be dug for one edge.
const LONGEST_BRANCH: usize = 11;
const LONGEST_LOOP: usize = 8;

/// Gives up if the gate, the stone and the vault end up too near, too far, or unconnected.
pub(super) fn rooms<'a>(draft: Draft<'a>, dice: &mut Pcg64Mcg) -> Option<Draft<'a>> {
    let centres: Vec<_> = draft.rooms.iter().map(centre).collect();
    let mut edges = delaunay::edges(&centres);
    edges.sort_by_cached_key(|&edge| route::estimate(&draft, edge).unwrap_or(u32::MAX));
    let tree = Some(span(draft, &mut edges)).filter(spacing::holds)?;
    Some(close_loops(tree, edges, dice.random_range(LOOPS)))
}

/// In quarters of a metre, which makes it whole.
fn centre(room: &Room) -> IVec3 {
    (room.min + room.max) * (CELL * 2.0).as_ivec3()
}

/// Prim's algorithm, written out because an edge is only known to be usable once it is routed.
/// A room comes with its wings. Takes the edges that it tries out of the list, cheapest first.
fn span<'a>(mut draft: Draft<'a>, edges: &mut Vec<[usize; 2]>) -> Draft<'a> {
    loop {
        let reached = draft.reached();
        let Some(next) = edges.iter().position(|&[a, b]| reached[a] != reached[b]) else {
            edges.retain(|&[a, _]| reached[a]);
            return draft;
        };
        if let Some(joined) = route::join(&draft, edges.remove(next), LONGEST_BRANCH) {
            draft = joined;
        }
    }
}

/// Tries the cheapest of the edges whose rooms are a long way round from each other.
fn close_loops(mut draft: Draft, edges: Vec<[usize; 2]>, wanted: usize) -> Draft {
    let enough = draft.links.len() + wanted;
    let mut tries = 0;
    for edge in edges {
        let [a, b] = edge.map(|room| draft.rooms[room].heart());
        let walk_in = |draft: &Draft| Walks::new(draft).between(a.into(), b.into());
        let to_beat = walk_in(&draft) - LEAST_SAVING;
        if to_beat < walk::metres(a - b) * USUAL_DETOUR {
            continue;
        }
        if let Some(looped) = route::join(&draft, edge, LONGEST_LOOP)
            && walk_in(&looped) <= to_beat
            && spacing::holds(&looped)
        {
            draft = looped;
        }
        tries += 1;
        if tries == LOOP_TRIES || draft.links.len() == enough {
            break;
        }
    }
    draft
}
