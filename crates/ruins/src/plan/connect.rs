//! Chooses the rooms to join: a spanning tree of their Delaunay edges, and then a few loops.

use std::ops::RangeInclusive;

use glam::IVec3;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::{delaunay, draft::Draft, route, spacing, walk};
use crate::{Room, grid::CELL};

const LOOPS: RangeInclusive<usize> = 2..=3;
/// How many of the edges outside the tree are tried as loops.
const LOOP_TRIES: usize = 7;
/// A loop has to shorten the walk between its rooms by so many metres.
const LEAST_SAVING: f32 = 14.0;
/// The most corridor cells that may be dug for one edge.
const LONGEST_BRANCH: usize = 11;
const LONGEST_LOOP: usize = 8;

/// Gives up if the gate, the stone and the vault end up too near, too far, or unconnected.
pub(super) fn rooms<'a>(draft: Draft<'a>, dice: &mut Pcg64Mcg) -> Option<Draft<'a>> {
    let centres: Vec<_> = draft.rooms.iter().map(centre).collect();
    let mut edges = delaunay::edges(&centres);
    edges.sort_by_key(|&[a, b]| centres[a].distance_squared(centres[b]));
    let tree = Some(span(draft, &mut edges)).filter(spacing::holds)?;
    Some(close_loops(tree, edges, dice.random_range(LOOPS)))
}

/// In quarters of a metre, which makes it whole.
fn centre(room: &Room) -> IVec3 {
    (room.min + room.max) * (CELL * 2.0).as_ivec3()
}

/// Prim's algorithm, written out because an edge is only known to be usable once it is routed.
/// A room comes with its wings. Takes the edges that it tries out of the list, shortest first.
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

/// Tries first the edges whose rooms are farthest apart on foot for how near they stand.
fn close_loops(mut draft: Draft, edges: Vec<[usize; 2]>, wanted: usize) -> Draft {
    let walk = |draft: &Draft, [a, b]: [usize; 2]| {
        walk::between(draft, draft.rooms[a].heart(), draft.rooms[b].heart())
    };
    let detour = |[a, b]: [usize; 2]| {
        let straight = walk::metres(draft.rooms[a].heart() - draft.rooms[b].heart());
        walk(&draft, [a, b]) / straight
    };
    let mut edges: Vec<_> = edges.into_iter().map(|edge| (edge, detour(edge))).collect();
    edges.sort_by(|(_, a), (_, b)| b.total_cmp(a));

    let enough = draft.links.len() + wanted;
    for (edge, _) in edges.into_iter().take(LOOP_TRIES) {
        if let Some(looped) = route::join(&draft, edge, LONGEST_LOOP)
            && walk(&draft, edge) - walk(&looped, edge) >= LEAST_SAVING
            && spacing::holds(&looped)
        {
            draft = looped;
        }
        if draft.links.len() == enough {
            break;
        }
    }
    draft
}
