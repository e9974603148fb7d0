//! How far it is through a ruin, judged from its plan alone.

use glam::IVec3;
use pathfinding::prelude::dijkstra;
use underhush_ruins::{Occupant, Plan, STOREY, Side, Staircase};

/// About how many metres a walker goes from the gate to the middle of the shrine.
pub fn to_shrine(plan: &Plan) -> f32 {
    const PER_METRE: f32 = 100.0;
    let shrine = &plan.rooms[plan.shrine];
    let goal = ((shrine.min + shrine.max) / 2).with_y(shrine.min.y);
    let steps = |&from: &IVec3| {
        onward(plan, from, goal).into_iter().map(move |to| {
            // Stairs are seldom on the straight line.
            let detour = (to.y - from.y).abs() as f32 * STOREY / 2.0;
            let metres = plan.site.floor(from).distance(plan.site.floor(to)) + detour;
            (to, (metres * PER_METRE) as u32)
        })
    };
    let found = dijkstra(&plan.site.gate.0, steps, |&cell| cell == goal);
    found.map_or(f32::INFINITY, |(_, cost)| cost as f32 / PER_METRE)
}

/// The cells that are one corridor, flight, doorway or room away. In a room only its doorways and
/// `goal` count.
fn onward(plan: &Plan, from: IVec3, goal: IVec3) -> Vec<IVec3> {
    let flights = plan.staircases.iter().map(Staircase::landings);
    let doorways = (plan.doorways.iter()).map(|way| [way.cell, way.cell + way.side.step()]);
    let other_end = |[a, b]: [IVec3; 2]| (a == from).then_some(b).or((b == from).then_some(a));
    let through = flights.chain(doorways.clone()).filter_map(other_end);
    let around: Vec<_> = match plan.occupant(from) {
        Occupant::Room(_) => doorways.flatten().chain([goal]).collect(),
        Occupant::Corridor => Side::ALL.map(|side| from + side.step()).into(),
        Occupant::Rock | Occupant::Staircase(_) => Vec::new(),
    };
    let is_open = |&cell: &IVec3| plan.occupant(cell) == plan.occupant(from);
    around.into_iter().filter(is_open).chain(through).collect()
}
