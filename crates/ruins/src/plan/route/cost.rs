//! What the steps of a route cost. Old ways are cheap, and so are straight ones.

use glam::IVec3;

use super::step::{FLIGHT_LENGTH, Step, Way};
use crate::{
    Side, Socket,
    plan::draft::{Claim, Draft},
};

const OLD_CELL: u32 = 5;
const NEW_CELL: u32 = 10;
const OLD_STAIRCASE: u32 = 2 * OLD_CELL;
const NEW_STAIRCASE: u32 = 40;
const NEW_DOORWAY: u32 = 12;
/// For each half tile that a new doorway is from the middle of its wall.
const OFF_CENTRE: u32 = 4;
const TURN: u32 = 10;
/// For leaving a new cell that has a corridor beside it, so that two never run abreast.
const ABREAST: u32 = 30;

/// Roughly what a new way between two sockets would cost, if nothing stood in it.
pub(super) fn estimate(from: Socket, to: Socket) -> u32 {
    let apart = (to.reversed().cell - from.reversed().cell).abs();
    let level = (apart.x + apart.z).abs_diff(apart.y * FLIGHT_LENGTH);
    let bends = u32::from(from.side != to.side.opposite()) + u32::from(apart.x * apart.z != 0);
    NEW_CELL * level + (NEW_STAIRCASE + NEW_CELL) * apart.y as u32 + TURN * bends
}

/// A way across so many cells costs at least this.
pub(super) fn least(offset: IVec3) -> u32 {
    let apart = offset.abs();
    OLD_CELL * (apart.x + apart.z).max(apart.y * FLIGHT_LENGTH) as u32
}

impl Step {
    /// `None` if it cannot be built.
    pub fn cost(self, draft: &Draft, last: Option<Self>) -> Option<u32> {
        let bend = last.map_or(0, |last| last.bend_cost(draft, self.heading));
        Some(self.cell_cost(draft)? + self.way_cost(draft)? + bend)
    }

    fn cell_cost(self, draft: &Draft) -> Option<u32> {
        match draft.claim(self.cell) {
            Claim::Free | Claim::Lane => Some(NEW_CELL),
            Claim::Corridor => Some(OLD_CELL),
            _ => (self.way == Way::Enter).then_some(0),
        }
    }

    fn way_cost(self, draft: &Draft) -> Option<u32> {
        match (self.doorway(), self.flight()) {
            (Some(door), _) if draft.doorways.contains(&door) => Some(0),
            (Some(door), _) => new_doorway_cost(draft, door),
            (_, Some(flight)) if draft.staircases.contains(&flight) => Some(OLD_STAIRCASE),
            (_, Some(flight)) => draft
                .has_room_for_staircase(&flight)
                .then_some(NEW_STAIRCASE),
            (None, None) => Some(0),
        }
    }

    /// The cost of going on from this step's cell toward `heading`.
    fn bend_cost(self, draft: &Draft, heading: Side) -> u32 {
        let is_passed_by = |side: Side| {
            side != heading
                && side != self.heading.opposite()
                && draft.claim(self.cell + side.step()) == Claim::Corridor
        };
        let is_abreast = draft.is_diggable(self.cell) && Side::ALL.into_iter().any(is_passed_by);
        u32::from(heading != self.heading) * TURN + u32::from(is_abreast) * ABREAST
    }
}

fn new_doorway_cost(draft: &Draft, door: Socket) -> Option<u32> {
    let room = draft.rooms.iter().find(|room| room.contains(door.cell))?;
    let cost = NEW_DOORWAY + OFF_CENTRE * room.off_centre(door);
    draft.has_room_for_doorway(door).then_some(cost)
}
