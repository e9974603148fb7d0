//! The acoustics of a whole cave, and how one point hears another in it.

use std::{iter, mem, sync::Arc};

use glam::{IVec3, Vec3};
use underhush_cave::{Change, Field, walk::Obstacle, water::Waters};

use crate::{
    Bands, Surfaces,
    bands::{gains, spread},
    door::Sheet,
    graph::{Graph, Link, NodeId},
    search::Search,
    spot::Spot,
    water::Medium,
    way::Way,
};

/// A route from centre to centre is longer than its taut way by at most about this factor, and
/// these metres.
const ROUTE_STRETCH: f32 = 1.3;
const ROUTE_ENDS: f32 = 14.0;

/// How a cave carries sound. A clone is a cheap snapshot that later updates leave alone.
///
/// Two are equal when they have the same graph, surfaces and waters.
#[derive(Clone)]
pub struct Acoustics {
    /// The cave's field, with the sheets of `doors` in it.
    pub(crate) field: Field,
    doors: Vec<Sheet>,
    pub(crate) surfaces: Surfaces,
    pub(crate) graph: Arc<Graph>,
    pub(crate) waters: Arc<Waters>,
}

/// A sound as it arrives by the way of least loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard {
    /// The metres of open passage that lose as much.
    pub distance: f32,
    /// The metres that it really travelled.
    pub length: f32,
    /// How many of those were in rock.
    pub rock: f32,
    /// Whether it passed into or out of water, or through a sump.
    pub through_water: bool,
    /// The unit vector from the ear toward where it arrives from.
    pub direction: Vec3,
    /// The last point of the way that is in sight of the ear.
    pub opening: Vec3,
    /// The amplitudes of the wave that took this very way, 1 being the source at 1 m in the open.
    /// An [`crate::Ear`] adds what the walls reflect.
    pub gains: Bands,
}

impl Acoustics {
    /// The acoustics of `field` as it is now.
    pub fn new(field: &Field, surfaces: Surfaces) -> Self {
        Self {
            field: field.clone(),
            doors: Vec::new(),
            surfaces,
            graph: Arc::new(Graph::new(field, &surfaces)),
            waters: Arc::new(Waters::NONE),
        }
    }

    /// Follows an edit, given the field that it left. The result equals a fresh [`Self::new`]
    /// with the same doors shut.
    pub fn update(&mut self, field: &Field, change: &Change) {
        // A sheet depends on the cells before and behind it.
        let margin = i32::from(!self.doors.is_empty());
        self.refresh(field, change.min - margin, change.max + margin);
    }

    /// Replaces the shut doors: thin upright boxes, each of which fills its doorway and takes about
    /// 10 dB at 1 kHz. It costs nothing if they are the same as before.
    pub fn set_doors(&mut self, field: &Field, shut: &[Obstacle]) {
        let sheets = || shut.iter().map(Sheet::new);
        if sheets().eq(self.doors.iter().copied()) {
            return;
        }
        let old = mem::replace(&mut self.doors, sheets().collect());
        let opened = old.iter().filter(|sheet| !self.doors.contains(sheet));
        let closed = self.doors.iter().filter(|sheet| !old.contains(sheet));
        for sheet in opened.chain(closed).copied().collect::<Vec<_>>() {
            self.refresh(field, sheet.min, sheet.max);
        }
    }

    /// Replaces the water. The graph does not depend on it, so this is cheap enough for every tick.
    pub fn set_waters(&mut self, waters: &Waters) {
        if *self.waters != *waters {
            self.waters = Arc::new(waters.clone());
        }
    }

    /// How a sound made at `source` reaches `ear`, if its [`Heard::distance`] is at most `carry`.
    ///
    /// The answer is deterministic, and cheap when `carry` is short or the ear is far.
    pub fn hear(&self, source: Vec3, ear: Vec3, carry: f32) -> Option<Heard> {
        // A place in rock stands for a point on the surface, which may be a little nearer.
        const UNEARTHING: f32 = 1.0;
        if source.distance(ear) > carry + UNEARTHING {
            return None;
        }
        let way = self.best_way(source, ear, carry)?;
        (way.distance() <= carry).then(|| Heard {
            distance: way.distance(),
            length: way.length,
            rock: way.barrier.thickness,
            through_water: way.muffled,
            direction: way.direction,
            opening: way.opening,
            gains: gains(way.passed() * spread(way.length)),
        })
    }

    /// The length of the shortest way that crosses no rock, if there is one.
    pub fn air_path(&self, source: Vec3, ear: Vec3) -> Option<f32> {
        let (source, ear) = (self.spot(source)?, self.spot(ear)?);
        let way = match Way::straight(self.medium(), &ear, &source).filter(Way::is_in_sight) {
            Some(straight) => straight,
            None => self.routed(&source, &ear, f32::INFINITY, |_, link| link.is_open)?,
        };
        way.barrier.is_open().then_some(way.length)
    }

    pub(crate) fn medium(&self) -> Medium<'_> {
        Medium {
            field: &self.field,
            waters: &self.waters,
        }
    }

    pub(crate) fn spot(&self, place: Vec3) -> Option<Spot> {
        Spot::find(&self.field, &self.graph, place)
    }

    /// Takes the cells from `min` to `max` from `field`, and hangs the doors among them.
    fn refresh(&mut self, field: &Field, min: IVec3, max: IVec3) {
        if self.doors.is_empty() {
            self.field = field.clone();
        } else {
            let near: Vec<_> = (self.doors.iter().filter(|sheet| sheet.meets(min, max))).collect();
            self.field.overwrite(min, max, |cell| {
                let sheets = near.iter().filter(|sheet| sheet.meets(cell, cell));
                let densities = sheets.map(|sheet| sheet.density(field, cell));
                let density = densities.fold(field.density(cell), u8::max);
                (density, field.material(cell))
            });
        }
        Arc::make_mut(&mut self.graph).update(&self.field, &self.surfaces, min, max);
    }

    fn best_way(&self, source: Vec3, ear: Vec3, carry: f32) -> Option<Way> {
        let (source, ear) = (self.spot(source)?, self.spot(ear)?);
        let straight = Way::straight(self.medium(), &ear, &source);
        if straight.is_some_and(|way| way.is_in_sight()) {
            return straight;
        }
        let limit = straight.map_or(carry, |way| way.distance().min(carry));
        let routed = self.routed(&source, &ear, limit, |_, _| true);
        // The graph knows nothing of water, so a dry way round a sump takes a search of its own.
        let is_dry = |spot: &Spot| !self.waters.is_under(spot.point);
        let sump = routed.filter(|way| way.muffled && is_dry(&source) && is_dry(&ear));
        let round = sump.and_then(|sump| {
            let limit = limit.min(sump.distance());
            self.routed(&source, &ear, limit, |from, link| !self.is_sump(from, link))
        });
        let ways = straight.into_iter().chain(routed).chain(round);
        ways.min_by(|a, b| a.distance().total_cmp(&b.distance()))
    }

    fn is_sump(&self, from: NodeId, link: &Link) -> bool {
        let [near, far] = [from, link.to].map(|node| self.graph.node(node).centre);
        let [entry, exit] = link.gate.as_ref().map_or([near, far], |gate| gate.ends);
        self.medium().passes_sump(&[near, entry, exit, far])
    }

    /// The best way over `usable` links, unless it is plainly longer than `limit`.
    fn routed(
        &self,
        source: &Spot,
        ear: &Spot,
        limit: f32,
        usable: impl Fn(NodeId, &Link) -> bool,
    ) -> Option<Way> {
        let graph = &*self.graph;
        let goal = graph.node(source.node).centre;
        let rank = |from, link: &Link, distance: f32| {
            let longest = limit * ROUTE_STRETCH + ROUTE_ENDS;
            let least = (distance <= longest && usable(from, link))
                .then(|| distance + graph.node(link.to).centre.distance(goal));
            least.filter(|&least| least <= longest)
        };
        let mut search = Search::new(graph, ear);
        let reached = iter::from_fn(|| {
            let visit = search.settle(graph, rank, |_| {})?;
            Some((visit, search.visits()[visit].node))
        })
        .find(|&(_, node)| node == source.node)?;
        let route = search.route(search.homeward(reached.0));
        Way::along(self.medium(), graph, &route, ear, source, f32::INFINITY)
    }
}

impl PartialEq for Acoustics {
    fn eq(&self, other: &Self) -> bool {
        self.surfaces == other.surfaces && self.graph == other.graph && self.waters == other.waters
    }
}
