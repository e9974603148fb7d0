//! Where the rooms are, and the corridors, stairs and doorways between them.

mod connect;
mod delaunay;
mod draft;
mod fallback;
mod finish;
mod gate;
mod hollows;
mod place;
mod room;
mod route;
mod sight;
mod spacing;
mod staircase;
mod walk;

use glam::{IVec3, Vec3};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

pub use self::{
    hollows::{Hollow, HollowKind},
    room::Room,
    staircase::Staircase,
};
use crate::{Catalogue, Side, Site};

const ATTEMPTS: usize = 40;
const FEWEST_ROOMS: usize = 6;
const FEWEST_ROOMS_WHEN_GRAND: usize = 9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Its gate has moved along the rim if no entrance could stand at the one asked for.
    pub site: Site,
    pub rooms: Vec<Room>,
    /// The pairs of rooms that a corridor was routed between, or that meet door to door.
    pub links: Vec<[usize; 2]>,
    /// Level cells, one storey high. Two that lie side by side are open to each other.
    pub corridors: Vec<IVec3>,
    pub staircases: Vec<Staircase>,
    /// Every way into a room, the gate among them.
    pub doorways: Vec<Doorway>,
    /// The rooms in order, and then each connected run of corridors and stairs.
    pub spaces: Vec<Space>,
    /// The room that the gate opens into.
    pub entrance: usize,
    /// The room with the stone bricked up in its wall.
    pub shrine: usize,
    /// The room of the second lift. Nothing is built above it.
    pub vault: usize,
}

/// An opening in the middle of one side of a room's cell, at the height of that cell's floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doorway {
    pub cell: IVec3,
    pub side: Side,
    pub room: usize,
    /// The space on the other side, or `None` for the cave.
    pub beyond: Option<usize>,
}

/// Air that no door divides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Space {
    pub cells: Vec<IVec3>,
}

/// What takes up a cell. Rooms and staircases are given by their index in the [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Rock,
    Room(usize),
    Corridor,
    Staircase(usize),
}

impl Plan {
    /// # Panics
    ///
    /// If the site is smaller than [`Site::LEAST`].
    pub fn draw(site: Site, catalogue: &Catalogue, seed: u64) -> Self {
        let starts = gate::entrances(site, catalogue);
        let mut dice = Pcg64Mcg::seed_from_u64(seed);
        let mut modest = None;
        for _ in 0..ATTEMPTS {
            let plan = place::rooms(&starts, &mut dice)
                .and_then(|draft| connect::rooms(draft, &mut dice))
                .and_then(|draft| draft.finish());
            match plan {
                Some(plan) if plan.is_grand() => return plan,
                plan => modest = modest.or(plan),
            }
        }
        modest.unwrap_or_else(|| Self::fallback(site, catalogue))
    }

    pub fn occupant(&self, cell: IVec3) -> Occupant {
        let claims = |flight: &Staircase| flight.cells().contains(&cell);
        if let Some(room) = self.rooms.iter().position(|room| room.contains(cell)) {
            Occupant::Room(room)
        } else if let Some(flight) = self.staircases.iter().position(claims) {
            Occupant::Staircase(flight)
        } else if self.corridors.contains(&cell) {
            Occupant::Corridor
        } else {
            Occupant::Rock
        }
    }

    pub fn space_of(&self, cell: IVec3) -> Option<usize> {
        let holds = |space: &Space| space.cells.contains(&cell);
        self.spaces.iter().position(holds)
    }

    /// A space takes in its own half of each wall, and its roof.
    pub fn space_at(&self, point: Vec3) -> Option<usize> {
        self.space_of(self.site.cell_at(point))
    }

    fn is_grand(&self) -> bool {
        // Without a loop, each space has just one doorway that leads toward the cave.
        let has_loop = self.doorways.len() > self.spaces.len();
        has_loop
            && self.rooms.len() >= FEWEST_ROOMS_WHEN_GRAND
            && self.rooms.iter().any(|room| room.is_wing)
            && !self.staircases.is_empty()
    }
}
