//! A* over places.

use glam::Vec3;
use pathfinding::prelude::astar;

use super::{
    Route,
    link::cost_of,
    place::{Place, Places},
};

/// The best way over allowed places to `goal`, or else to the one that gets nearest to `aim`.
pub(super) fn toward(
    places: &Places,
    start: &Place,
    goal: &Place,
    aim: Vec3,
    allowed: impl Fn(&Place) -> bool,
) -> Option<Route> {
    let allowed = &allowed;
    let search = |goal: &Place| {
        let mut nearest = start;
        let found = astar(
            &start.cell,
            |&cell| {
                let place = &places[cell];
                // Asking on the way out rather than on the way in asks once for each place.
                let links = if allowed(place) {
                    &place.links[..]
                } else {
                    &[]
                };
                if !links.is_empty() && place.feet.distance(aim) < nearest.feet.distance(aim) {
                    nearest = place;
                }
                links.iter().map(|link| (link.to, link.cost))
            },
            |&cell| cost_of(places[cell].feet.distance(goal.feet)),
            |&cell| cell == goal.cell,
        );
        found.map(|(cells, _)| cells).ok_or(nearest)
    };
    let cells = search(goal).or_else(search).ok()?;
    Some(Route::new(cells.into_iter().map(|cell| &places[cell])))
}
