//! Walks a plan from opening to opening, in straight lines.

use std::collections::HashSet;

use glam::{IVec3, Vec3};
use underhush_ruins::{Catalogue, Plan, Side, TILE};

use super::rules::{self, Verdict, require};

/// A room, a corridor's cell or a staircase, named by one of its cells.
type Place = IVec3;

struct Opening {
    at: Vec3,
    between: [Place; 2],
}

pub fn check(plan: &Plan, catalogue: &Catalogue) -> Verdict {
    let wall = rules::reliquary(plan, catalogue);
    let mut openings = vec![
        opening(plan, plan.site.gate.0, plan.site.gate.1),
        opening(plan, wall.cell, wall.side),
    ];
    openings.extend(inner_openings(plan));
    let (gate, stone) = (openings[0].at, openings[1].at);
    let (from_gate, from_stone) = (distances(&openings, 0), distances(&openings, 1));
    let walk = |distances: &[f32], place| {
        let to_each = openings_of(&openings, place).map(|index| distances[index]);
        to_each.fold(f32::INFINITY, f32::min)
    };

    let rooms = plan.rooms.iter().map(|room| room.min);
    let mut places = rooms.chain(plan.corridors.iter().copied());
    let all_reached = places.all(|place| walk(&from_gate, place).is_finite());
    require(all_reached, "everything can be reached")?;
    let all_lead_on = plan
        .corridors
        .iter()
        .all(|&cell| openings_of(&openings, cell).count() >= 2);
    require(all_lead_on, "no corridor is a dead end")?;

    let vault = &plan.rooms[plan.vault];
    let air = plan.site.hollow(vault.min, vault.max);
    let straight = |from: Vec3| from.distance(from.clamp(air.min, air.max));
    require(
        (25.0..=60.0).contains(&from_gate[1]),
        "the stone is a fair walk in",
    )?;
    let is_far = walk(&from_stone, vault.min) >= 35.0 && straight(stone) >= 20.0;
    require(is_far, "the vault is far from the stone")?;
    let is_far = walk(&from_gate, vault.min) >= 35.0 && straight(gate) >= 25.0;
    require(is_far, "the vault is far from the gate")
}

fn openings_of(openings: &[Opening], place: Place) -> impl Iterator<Item = usize> {
    (0..openings.len()).filter(move |&index| openings[index].between.contains(&place))
}

fn opening(plan: &Plan, cell: IVec3, side: Side) -> Opening {
    let place = |cell: IVec3| {
        let mut rooms = plan.rooms.iter();
        let room = rooms.find(|room| cell.clamp(room.min, room.max) == cell);
        room.map_or(cell, |room| room.min)
    };
    Opening {
        at: plan.site.floor(cell) + side.step().as_vec3() * TILE / 2.0,
        between: [place(cell), place(cell + side.step())],
    }
}

fn inner_openings(plan: &Plan) -> Vec<Opening> {
    let doorways = plan.doorways.iter();
    let mut openings = Vec::from_iter(doorways.map(|door| opening(plan, door.cell, door.side)));
    let corridors: HashSet<_> = plan.corridors.iter().copied().collect();
    for &cell in &plan.corridors {
        let sides = [Side::North, Side::West].into_iter();
        let open = sides.filter(|side| corridors.contains(&(cell + side.step())));
        openings.extend(open.map(|side| opening(plan, cell, side)));
    }
    for flight in &plan.staircases {
        let top = flight.foot + flight.climbs.step() + IVec3::Y;
        let mut head = opening(plan, top, flight.climbs);
        head.between[0] = flight.foot;
        openings.extend([opening(plan, flight.foot, flight.climbs.opposite()), head]);
    }
    openings
}

/// Dijkstra's search.
fn distances(openings: &[Opening], start: usize) -> Vec<f32> {
    let mut distances = vec![f32::INFINITY; openings.len()];
    distances[start] = 0.0;
    let mut left: Vec<_> = (0..openings.len()).collect();
    loop {
        left.sort_by(|&a, &b| distances[b].total_cmp(&distances[a]));
        let Some(nearest) = left.pop() else {
            return distances;
        };
        let Opening { at, between } = openings[nearest];
        for &next in &left {
            if openings[next].between.iter().any(|it| between.contains(it)) {
                let walk = distances[nearest] + at.distance(openings[next].at);
                distances[next] = distances[next].min(walk);
            }
        }
    }
}
