//! Turns a draft into a plan: drops the rooms that were not reached, and numbers the spaces.

#[cfg(test)]
mod tests;

use glam::IVec3;
use pathfinding::prelude::bfs_reach;

use super::{
    FEWEST_ROOMS,
    draft::{Claim, Draft},
};
use crate::{Doorway, Plan, Role, Room, Side, Space};

impl Draft<'_> {
    /// `None` if what can be reached is too small, lies on one floor, or lacks a role.
    pub fn finish(&self) -> Option<Plan> {
        let reached = self.reached();
        let kept: Vec<_> = (0..reached.len()).filter(|&room| reached[room]).collect();
        let rooms: Vec<Room> = kept.iter().map(|&room| self.rooms[room].clone()).collect();
        if rooms.len() < FEWEST_ROOMS || rooms.iter().all(|room| room.min.y == rooms[0].min.y) {
            return None;
        }
        let with_role = |role| rooms.iter().position(|room| self.role(room) == role);
        let renumbered = |room| kept.binary_search(&room).ok();
        let link = |&[a, b]: &[usize; 2]| Some([renumbered(a)?, renumbered(b)?]);
        let spaces = rooms.iter().map(|room| Space {
            cells: room.cells().collect(),
        });
        let mut plan = Plan {
            site: self.site,
            links: self.links.iter().filter_map(link).collect(),
            corridors: self.corridors.clone(),
            staircases: self.staircases.clone(),
            doorways: Vec::new(),
            spaces: spaces.chain(self.runs()).collect(),
            entrance: with_role(Role::Entrance)?,
            shrine: with_role(Role::Shrine)?,
            vault: with_role(Role::Vault)?,
            rooms,
        };
        plan.doorways = self.doorways_of(&plan);
        Some(plan)
    }

    fn doorways_of(&self, plan: &Plan) -> Vec<Doorway> {
        let doorways = self.doorways.iter().filter_map(|door| {
            Some(Doorway {
                cell: door.cell,
                side: door.side,
                room: plan.space_of(door.cell)?,
                beyond: plan.space_of(door.reversed().cell),
            })
        });
        doorways.collect()
    }

    /// Each connected run of corridors and stairs.
    fn runs(&self) -> Vec<Space> {
        let mut runs: Vec<Space> = Vec::new();
        for &start in &self.corridors {
            if runs.iter().any(|run| run.cells.contains(&start)) {
                continue;
            }
            let mut cells: Vec<IVec3> = bfs_reach(start, |&cell| self.adjoining(cell)).collect();
            for flight in &self.staircases {
                if cells.contains(&flight.landings()[0]) {
                    cells.extend(flight.cells());
                }
            }
            runs.push(Space { cells });
        }
        runs
    }

    /// The corridor cells that one leads to, on its storey or by a staircase.
    fn adjoining(&self, cell: IVec3) -> impl Iterator<Item = IVec3> {
        let level = Side::ALL.map(|side| cell + side.step()).into_iter();
        let flights = self.staircases.iter().map(|flight| flight.landings());
        level
            .filter(|&next| self.claim(next) == Claim::Corridor)
            .chain(flights.filter(move |ends| ends.contains(&cell)).flatten())
    }
}
