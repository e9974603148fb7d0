//! How far it is on foot from one spot in a draft to another.

use glam::IVec3;
use pathfinding::prelude::dijkstra;

use super::draft::{Claim, Draft};
use crate::{Side, Socket, Staircase, grid::CELL};

/// The middle of a cell's floor, or of one of its edges.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    cell: IVec3,
    half_tiles: IVec3,
}

impl From<IVec3> for Spot {
    fn from(cell: IVec3) -> Self {
        let half_tiles = cell * 2;
        Self { cell, half_tiles }
    }
}

impl From<Socket> for Spot {
    fn from(Socket { cell, side }: Socket) -> Self {
        let half_tiles = cell * 2 + side.step();
        Self { cell, half_tiles }
    }
}

/// The length of a straight line across so many cells.
pub(super) fn metres(cells: IVec3) -> f32 {
    (cells.as_vec3() * CELL).length()
}

/// Measures walks that go straight from the middle of one opening to the middle of the next.
pub(super) struct Walks<'a> {
    draft: &'a Draft<'a>,
    /// The doorways and the ends of staircases, from both of their sides, each with its place.
    openings: Vec<(IVec3, Socket)>,
}

impl<'a> Walks<'a> {
    pub fn new(draft: &'a Draft<'a>) -> Self {
        let ends = draft.staircases.iter().flat_map(Staircase::ends);
        let openings = (draft.doorways.iter().copied().chain(ends))
            .flat_map(|opening| [opening, opening.reversed()])
            .map(|opening| (place(draft, opening.cell), opening))
            .collect();
        Self { draft, openings }
    }

    /// In metres. It is infinite if there is no way.
    pub fn between(&self, from: Spot, goal: Spot) -> f32 {
        let strides = |&here: &Spot| {
            self.onward(here, goal).map(move |next| {
                let centimetres = metres(next.half_tiles - here.half_tiles) * 50.0;
                (next, centimetres.round() as u32)
            })
        };
        dijkstra(&from, strides, |&spot| spot == goal)
            .map_or(f32::INFINITY, |(_, centimetres)| centimetres as f32 / 100.0)
    }

    /// The far side of each way out of a spot's place, and the goal if it is in there.
    fn onward(&self, Spot { cell, .. }: Spot, goal: Spot) -> impl Iterator<Item = Spot> {
        let here = place(self.draft, cell);
        let openings = self.openings.iter().filter(move |(at, _)| *at == here);
        let is_open = |way: &Socket| {
            [way.cell, way.reversed().cell].map(|it| self.draft.claim(it)) == [Claim::Corridor; 2]
        };
        let sides = Side::ALL.map(|side| Socket { cell, side });
        (openings.map(|&(_, opening)| opening))
            .chain(sides.into_iter().filter(is_open))
            .map(|way| way.reversed().into())
            .chain((place(self.draft, goal.cell) == here).then_some(goal))
    }
}

/// One cell that stands for the whole of a room, a staircase or a corridor's cell.
fn place(draft: &Draft, cell: IVec3) -> IVec3 {
    match draft.claim(cell) {
        Claim::Room(room) => draft.rooms[room].min,
        Claim::Staircase(flight) => draft.staircases[flight].foot,
        _ => cell,
    }
}
