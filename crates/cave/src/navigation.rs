//! A graph of the places where a body can stand, which follows every dig, and ways to use it.

mod clamber;
mod landfall;
mod lattice;
mod link;
mod pilot;
mod place;
mod region;
mod route;
mod search;
mod swimming;
mod tunnel;

use std::collections::VecDeque;

use glam::{IVec2, Vec3, Vec3Swizzles};
use pathfinding::prelude::bfs_reach;
use rustc_hash::FxHashSet;

use crate::{
    CELL, Change, Field,
    walk::{Obstacle, Terrain},
};
use lattice::Area;
use place::{Place, Places};
use region::Regions;

pub use clamber::clamber;
pub use pilot::Pilot;
pub use route::Route;
pub use tunnel::next_stroke;

/// Where a body can go, and how.
///
/// After any run of updates it equals a graph built afresh from the same field and obstacles.
/// A clone is a cheap snapshot that later updates leave alone.
#[derive(Clone, PartialEq)]
pub struct Navigation {
    places: Places,
    regions: Regions,
    obstacles: Vec<Obstacle>,
}

impl Navigation {
    /// Surveys a whole field, in parallel.
    pub fn new(field: &Field) -> Self {
        let columns = field.size().xz().as_ivec2();
        let mut navigation = Self::blank(columns);
        navigation.survey(field, Area::new(IVec2::ZERO, columns - 1));
        navigation
    }

    /// A graph with no places, which no update gives any.
    pub fn empty() -> Self {
        Self::blank(IVec2::ZERO)
    }

    fn blank(columns: IVec2) -> Self {
        Self {
            places: Places::new(columns),
            regions: Regions::new(columns),
            obstacles: Vec::new(),
        }
    }

    /// Follows an edit that `field` already holds.
    pub fn update(&mut self, field: &Field, change: &Change) {
        if !change.chunks.is_empty() {
            self.survey(field, Area::new(change.min.xz(), change.max.xz()));
        }
    }

    /// Replaces the obstacles. It costs nothing if they are the same as before.
    pub fn set_obstacles(&mut self, field: &Field, obstacles: &[Obstacle]) {
        let old = std::mem::replace(&mut self.obstacles, obstacles.to_vec());
        let gone = old.iter().filter(|obstacle| !obstacles.contains(obstacle));
        let come = obstacles.iter().filter(|obstacle| !old.contains(obstacle));
        let column = |point: Vec3| (point.xz() / CELL).round().as_ivec2();
        let footprints = gone
            .chain(come)
            .map(|obstacle| Area::new(column(obstacle.min), column(obstacle.max)));
        if let Some(area) = footprints.reduce(Area::union) {
            self.survey(field, area);
        }
    }

    /// The place nearest to `point`, whether or not anything leads there.
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.places.nearest(point, |_| true).map(|place| place.feet)
    }

    /// The places that a body at `point` can walk to and back from without going farther than
    /// `radius` from it, fewest steps first.
    pub fn places_near(&self, point: Vec3, radius: f32) -> Vec<Vec3> {
        let within = |feet: Vec3| feet.distance(point) <= radius;
        let Some(start) = self.places.under(point, |_| true) else {
            return Vec::new();
        };
        let onward = |&cell: &_| {
            let walks = self.places[cell].walks();
            walks.filter(|&next| within(self.places[next].feet))
        };
        bfs_reach(start.cell, onward)
            .map(|cell| self.places[cell].feet)
            .filter(|&feet| within(feet))
            .collect()
    }

    /// Visits places breadth first, from the one nearest to `point`.
    ///
    /// `visit` takes a place, the one that it was come to from, and the value that was returned for
    /// that one, which starts at zero. The search goes on only from where it returns a value.
    pub fn spread(&self, point: Vec3, visit: &mut dyn FnMut(Vec3, Vec3, f32) -> Option<f32>) {
        let start = self.places.nearest(point, |_| true);
        let mut queued: FxHashSet<_> = start.iter().map(|place| place.cell).collect();
        let mut queue: VecDeque<_> = start.map(|place| (place, point, 0.0)).into_iter().collect();
        while let Some((place, from, value)) = queue.pop_front() {
            if let Some(value) = visit(place.feet, from, value) {
                let fresh = place.links.iter().filter(|link| queued.insert(link.to));
                queue.extend(fresh.map(|link| (&self.places[link.to], place.feet, value)));
            }
        }
    }

    /// A way to the place nearest to `to` among those that can be reached.
    ///
    /// `None` only if the field has no places, or a point is not finite.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<Route> {
        self.route_within(from, to, |_| true)
    }

    /// As [`route`](Self::route), over only the places that `allowed` accepts.
    ///
    /// It costs more when the best way is not allowed: it may then visit every place that is.
    pub fn route_within(
        &self,
        from: Vec3,
        to: Vec3,
        allowed: impl Fn(Vec3) -> bool,
    ) -> Option<Route> {
        let places = &self.places;
        let allowed = |place: &Place| allowed(place.feet);
        let start = places.under(from, allowed)?;
        let mut goal = places.nearest(to, allowed)?;
        let corridor = match self.regions.corridor(start.region, goal.region) {
            Ok(corridor) => corridor,
            Err(reached) => {
                goal = places.nearest(to, |place| {
                    reached.contains(&place.region) && allowed(place)
                })?;
                self.regions.corridor(start.region, goal.region).ok()?
            }
        };
        let in_corridor = |place: &Place| corridor.contains(&place.region) && allowed(place);
        let cells = search::direct(places, start, goal, in_corridor)
            .unwrap_or_else(|| search::flood(places, start, goal, to, allowed));
        Some(Route::new(
            cells.into_iter().map(|cell| &places[cell]),
            &self.obstacles,
        ))
    }

    /// Rebuilds all that can depend on what is solid in `changed`.
    fn survey(&mut self, field: &Field, changed: Area) {
        let terrain = Terrain {
            field,
            obstacles: &self.obstacles,
        };
        let placed = changed.grown(place::SIGHT);
        let linked = placed.grown(link::LONGEST);
        self.places.find(terrain, placed);
        link::connect(&mut self.places, terrain, linked);
        self.regions.divide(&mut self.places, linked);
    }
}
