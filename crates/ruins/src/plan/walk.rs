//! How far it is on foot from one cell of a draft to another.

use glam::IVec3;
use pathfinding::prelude::dijkstra;

use super::draft::{Claim, Draft};
use crate::{Side, grid::CELL};

/// The length of a straight line across so many cells.
pub(super) fn metres(cells: IVec3) -> f32 {
    (cells.as_vec3() * CELL).length()
}

/// In metres, straight across rooms and down the middle of corridors. Infinite if there is no way.
pub(super) fn between(draft: &Draft, from: IVec3, goal: IVec3) -> f32 {
    let strides = |&cell: &IVec3| {
        let centimetres = move |next| (next, (metres(next - cell) * 100.0) as u32);
        onward(draft, cell, goal).into_iter().map(centimetres)
    };
    dijkstra(&from, strides, |&cell| cell == goal)
        .map_or(f32::INFINITY, |(_, centimetres)| centimetres as f32 / 100.0)
}

/// The corridor cells that adjoin one, on its storey or by a staircase.
pub(super) fn along_corridors(draft: &Draft, cell: IVec3) -> impl Iterator<Item = IVec3> {
    let level = Side::ALL.map(|side| cell + side.step()).into_iter();
    let level = level.filter(|&next| draft.claim(next) == Claim::Corridor);
    let flights = draft.staircases.iter().map(|flight| flight.landings());
    level.chain(flights.filter_map(move |ends| other_end(ends, cell)))
}

fn onward(draft: &Draft, cell: IVec3, goal: IVec3) -> Vec<IVec3> {
    let doorways = draft.doorways.iter();
    let doorways = doorways.map(|door| [door.cell, door.reversed().cell]);
    let through = doorways.clone().filter_map(|ends| other_end(ends, cell));
    match draft.claim(cell) {
        Claim::Corridor => through.chain(along_corridors(draft, cell)).collect(),
        room @ Claim::Room(_) => {
            let places = doorways.flatten().chain([goal]);
            let across = places.filter(|&place| draft.claim(place) == room);
            through.chain(across).collect()
        }
        _ => Vec::new(),
    }
}

fn other_end([a, b]: [IVec3; 2], cell: IVec3) -> Option<IVec3> {
    (cell == a).then_some(b).or((cell == b).then_some(a))
}
