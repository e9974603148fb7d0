//! The moves that a route is made of: where each leads, and what it builds.

use glam::IVec3;

use crate::{
    Side, Socket, Staircase,
    plan::draft::{Claim, Draft},
};

/// From one landing to the other, in cells.
pub(super) const FLIGHT_LENGTH: i32 = 3;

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
        let is_here = move |entry: &Self| entry.behind() == self.cell;
        passages.chain(entries.iter().copied().filter(is_here))
    }

    pub fn behind(self) -> IVec3 {
        self.cell - self.heading.step()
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
    pub fn doorway(self) -> Option<Socket> {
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

    pub fn flight(self) -> Option<Staircase> {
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
