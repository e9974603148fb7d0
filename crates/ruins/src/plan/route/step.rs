//! The moves that a route is made of: what each costs, and what it builds.

use glam::IVec3;

use crate::{
    Side, Socket, Staircase,
    plan::draft::{Claim, Draft},
};

const OLD_CELL: u32 = 5;
const NEW_CELL: u32 = 10;
const OLD_STAIRCASE: u32 = 2 * OLD_CELL;
const NEW_STAIRCASE: u32 = 40;
const NEW_DOORWAY: u32 = 12;
const TURN: u32 = 8;
/// For leaving a new cell that has a corridor beside it, so that two never run abreast.
const ABREAST: u32 = 30;
/// From one landing to the other, in cells.
const FLIGHT_LENGTH: i32 = 3;

/// A move that ends in a cell. All but [`Way::Enter`] end in a corridor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub cell: IVec3,
    pub heading: Side,
    pub way: Way,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Way {
    Leave,
    Level,
    Stairs { is_up: bool },
    Enter,
}

/// A route to a room that lies so many cells away costs at least this.
pub(super) fn least_cost(offset: IVec3) -> u32 {
    let apart = offset.abs();
    OLD_CELL * (apart.x + apart.z - 1).max(apart.y * FLIGHT_LENGTH) as u32
}

impl Step {
    /// Every step that could follow this one, whatever is in the way.
    pub fn onward(self, entries: &[Self]) -> impl Iterator<Item = Self> {
        let passages = [0, 1, 3].into_iter().flat_map(move |quarters| {
            let heading = self.heading.turned(quarters);
            let (next, landing) = (heading.step(), heading.step() * FLIGHT_LENGTH);
            [
                (next, Way::Level),
                (landing + IVec3::Y, Way::Stairs { is_up: true }),
                (landing - IVec3::Y, Way::Stairs { is_up: false }),
            ]
            .map(|(offset, way)| Self {
                cell: self.cell + offset,
                heading,
                way,
            })
        });
        let is_here = move |entry: &Self| entry.cell - entry.heading.step() == self.cell;
        passages.chain(entries.iter().copied().filter(is_here))
    }

    /// `None` if it cannot be built.
    pub fn cost(self, draft: &Draft, last: Option<Self>) -> Option<u32> {
        let bend = last.map_or(0, |last| last.bend_cost(draft, self.heading));
        Some(self.cell_cost(draft)? + self.way_cost(draft)? + bend)
    }

    /// Builds whatever of it is not there yet, or returns false.
    pub fn build(self, draft: &mut Draft) -> bool {
        if self.cost(draft, None).is_none() || self.fills_a_square(draft) {
            return false;
        }
        if let Some(door) = self.doorway().filter(|door| !draft.doorways.contains(door)) {
            draft.doorways.push(door);
        }
        if let Some(flight) = self.flight().filter(|it| !draft.staircases.contains(it)) {
            draft.add_staircase(flight);
        }
        if draft.is_diggable(self.cell) {
            draft.add_corridor(self.cell);
        }
        true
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
            (Some(door), _) => draft.has_room_for_doorway(door).then_some(NEW_DOORWAY),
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

    /// Four corridor cells in a square would be a ring round a stub of wall.
    fn fills_a_square(self, draft: &Draft) -> bool {
        let is_corridor = |offset: IVec3| draft.claim(self.cell + offset) == Claim::Corridor;
        draft.is_diggable(self.cell)
            && Side::ALL.into_iter().any(|side| {
                let (ahead, beside) = (side.step(), side.turned(1).step());
                [ahead, beside, ahead + beside].into_iter().all(is_corridor)
            })
    }

    /// As it is seen from within its room.
    fn doorway(self) -> Option<Socket> {
        let behind = Socket {
            cell: self.cell,
            side: self.heading.opposite(),
        };
        match self.way {
            Way::Leave => Some(behind.reversed()),
            Way::Enter => Some(behind),
            Way::Level | Way::Stairs { .. } => None,
        }
    }

    fn flight(self) -> Option<Staircase> {
        let Way::Stairs { is_up } = self.way else {
            return None;
        };
        Some(Staircase::leaving(
            self.cell,
            self.heading.opposite(),
            !is_up,
        ))
    }
}
