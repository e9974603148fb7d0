//! Finds the cheapest way from one room to another with A*, and builds it.

mod cost;
mod step;

use pathfinding::prelude::astar;

use self::step::{Step, Way};
use super::draft::Draft;
use crate::{Room, Socket};

/// A* cannot see a route cross itself, so a step that does is barred and the search run again.
const SEARCHES: usize = 4;
/// How far a route may stray beyond its two rooms, in cells.
const STRAY: i32 = 4;

/// The draft with a way between two rooms, if there is one that digs at most `longest` cells.
pub(super) fn join<'a>(draft: &Draft<'a>, rooms: [usize; 2], longest: usize) -> Option<Draft<'a>> {
    let [from, to] = rooms.map(|room| &draft.rooms[room]);
    let mut barred = Vec::new();
    for _ in 0..SEARCHES {
        let route = search(draft, from, to, &barred)?;
        let mut built = draft.clone();
        match route.into_iter().find(|step| !step.build(&mut built)) {
            Some(clash) => barred.push(clash),
            None => {
                built.links.push(rooms);
                return (built.corridors.len() - draft.corridors.len() <= longest).then_some(built);
            }
        }
    }
    None
}

/// Roughly what it would cost to join two rooms by their handiest sockets.
pub(super) fn estimate(draft: &Draft, rooms: [usize; 2]) -> Option<u32> {
    let [exits, entries] = rooms.map(|room| Vec::from_iter(draft.open_sockets(&draft.rooms[room])));
    let from = |&exit| {
        entries
            .iter()
            .map(move |&entry| cost::estimate(exit, entry))
    };
    exits.iter().flat_map(from).min()
}

fn search(draft: &Draft, from: &Room, to: &Room, barred: &[Step]) -> Option<Vec<Step>> {
    let through = |socket: Socket, way| Step {
        cell: socket.reversed().cell,
        heading: socket.side,
        way,
    };
    let exits = draft.sockets(from).map(|door| through(door, Way::Leave));
    let exits: Vec<_> = exits.collect();
    let entries = draft
        .sockets(to)
        .map(|door| through(door.reversed(), Way::Enter));
    let entries: Vec<_> = entries.collect();
    let toll = |&entry: &Step| Some((entry, entry.cost(draft, None)?));
    let is_reachable = |entry: &&Step| draft.is_passable(entry.behind());
    let tolls = Vec::from_iter(entries.iter().filter(is_reachable).filter_map(toll));
    if tolls.is_empty() {
        return None;
    }
    let (min, max) = (from.min.min(to.min) - STRAY, from.max.max(to.max) + STRAY);
    let is_allowed = |step: &Step| step.cell.clamp(min, max) == step.cell && !barred.contains(step);

    let successors = |last: &Option<Step>| {
        let priced = |step: Step| Some((Some(step), step.cost(draft, *last)?));
        let first = exits.iter().copied().filter(|_| last.is_none());
        let later = last.iter().flat_map(|last| last.onward(&entries));
        Vec::from_iter(first.chain(later).filter(is_allowed).filter_map(priced))
    };
    let least_left = |last: &Option<Step>| {
        let last = last.filter(|step| step.way != Way::Enter);
        let by =
            |&(entry, toll): &(Step, u32)| Some(toll + cost::least(entry.behind() - last?.cell));
        tolls.iter().filter_map(by).min().unwrap_or(0)
    };
    let has_arrived = |last: &Option<Step>| last.is_some_and(|step| step.way == Way::Enter);
    let (route, _) = astar(&None, successors, least_left, has_arrived)?;
    Some(route.into_iter().flatten().collect())
}
