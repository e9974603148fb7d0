//! Searches over places.

use glam::{IVec3, Vec3};
use pathfinding::prelude::{astar, build_path, dijkstra_partial};

use super::{
    link::cost_of,
    place::{Place, Places},
};

/// The best way over allowed places to `goal`.
pub(super) fn direct(
    places: &Places,
    start: &Place,
    goal: &Place,
    allowed: impl Fn(&Place) -> bool,
) -> Option<Vec<IVec3>> {
    let found = astar(
        &start.cell,
        |&cell| exits(&places[cell], &allowed),
        |&cell| cost_of(places[cell].feet.distance(goal.feet)),
        |&cell| cell == goal.cell,
    );
    found.map(|(cells, _)| cells)
}

/// The best way over allowed places to `goal`, or else to the one that gets nearest to `aim`.
pub(super) fn flood(
    places: &Places,
    start: &Place,
    goal: &Place,
    aim: Vec3,
    allowed: impl Fn(&Place) -> bool,
) -> Vec<IVec3> {
    let mut nearest = start;
    let (parents, found) = dijkstra_partial(
        &start.cell,
        |&cell| {
            let place = &places[cell];
            if place.feet.distance(aim) < nearest.feet.distance(aim) && allowed(place) {
                nearest = place;
            }
            exits(place, &allowed)
        },
        |&cell| cell == goal.cell,
    );
    build_path(&found.unwrap_or(nearest.cell), &parents)
}

/// A place that is not allowed is a dead end. That asks once about it, and not once for each link.
fn exits<'a, F: Fn(&Place) -> bool>(
    place: &'a Place,
    allowed: &F,
) -> impl Iterator<Item = (IVec3, u32)> + use<'a, F> {
    let links = if allowed(place) {
        &place.links[..]
    } else {
        &[]
    };
    links.iter().map(|link| (link.to, link.cost))
}
