//! One way from an ear to a source: a route through the graph, pulled taut and measured.

mod bearing;
mod crossing;
mod taut;

use glam::Vec3;
use underhush_cave::Field;

use crate::{
    ArrivalKind,
    bands::{AIR_DB, Spectrum, left_after},
    barrier::{Barrier, METRES_PER_DB},
    graph::{Graph, NodeId, THICKEST_WALL},
    spot::Spot,
    water::{Medium, WATER_DB},
};
use crossing::Side;

/// The most that bends cost, in decibels. It is far less than diffraction alone would take,
/// because reflections carry sound round the bends of a passage too.
const SHADOW_DB: Spectrum = Spectrum::new(3.0, 6.0, 10.0);
/// The detour, in metres, that costs half of that.
const HALF_SHADOW: Spectrum = Spectrum::new(4.0, 2.5, 1.5);
/// The share by which an estimated length may be off.
const ESTIMATE_ERROR: f32 = 0.05;
/// The most rock that a straight line is followed through.
const THICKEST_LINE: f32 = 2.0 * THICKEST_WALL;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub length: f32,
    pub barrier: Barrier,
    /// Whether it passes the surface of water.
    pub muffled: bool,
    /// From the ear toward where the sound comes from.
    pub direction: Vec3,
    /// The last point in sight of the ear.
    pub opening: Vec3,
    /// How much longer it is than a straight line.
    detour: f32,
    bends: usize,
}

impl Way {
    /// The straight line, through whatever lies on it.
    pub fn straight(medium: Medium, ear: &Spot, source: &Spot) -> Option<Self> {
        let (field, from, to) = (medium.field, ear.point, source.point);
        let Some(hit) = field.raycast(from, to - from, from.distance(to)) else {
            let line = [vec![from, to]];
            return Some(Self::measure(
                medium,
                &line,
                Barrier::default(),
                [ear, source],
            ));
        };
        let barrier = Barrier::between(field, from, to, THICKEST_LINE)?;
        let stretches = [vec![from, hit.point], vec![to]];
        Some(Self::measure(medium, &stretches, barrier, [ear, source]))
    }

    /// The shortest line that keeps to the passages and walls of `route`, which runs from the
    /// ear's node to the source's. The length of a route that is longer than `exact_within` is
    /// only estimated, for a fraction of the rays.
    pub fn along(
        medium: Medium,
        graph: &Graph,
        route: &[NodeId],
        ear: &Spot,
        source: &Spot,
        exact_within: f32,
    ) -> Option<Self> {
        let field = medium.field;
        let mut stretches = stretches(field, graph, route, ear, source)?;
        let exact = stretches.iter().map(|line| taut::length(line)).sum::<f32>() <= exact_within;
        let mut barrier = Barrier::default();
        for far in 1..stretches.len() {
            let [before, after] = stretches.get_disjoint_mut([far - 1, far]).ok()?;
            before.reverse();
            let [entry, exit] = crossing::best(field, [side(field, before), side(field, after)]);
            before.reverse();
            before.push(entry);
            after.insert(0, exit);
            barrier = barrier + Barrier::between(field, entry, exit, THICKEST_LINE)?;
        }
        taut::clear_pillar(field, &mut stretches[0]);
        for (index, stretch) in stretches.iter_mut().enumerate() {
            match index {
                _ if exact => taut::pull(field, stretch),
                0 => taut::pull_start(field, stretch),
                _ => taut::round_off(stretch[0], &mut stretch[1..]),
            }
        }
        taut::pin_start(field, &mut stretches[0]);
        Some(Self::measure(medium, &stretches, barrier, [ear, source]))
    }

    /// The metres of open passage that lose as much.
    pub fn distance(&self) -> f32 {
        self.length + self.barrier.distance() + self.water_db().x * METRES_PER_DB
    }

    /// Whether the ear sees the source.
    pub fn is_in_sight(&self) -> bool {
        self.bends == 0
    }

    pub fn kind(&self) -> ArrivalKind {
        match (self.barrier.is_open(), self.is_in_sight()) {
            (false, _) => ArrivalKind::Through,
            (true, false) => ArrivalKind::Bent,
            (true, true) => ArrivalKind::Direct,
        }
    }

    /// The share of energy that gets past the rock, the water and the bends.
    pub fn unhindered(&self) -> Spectrum {
        let shadow_db = SHADOW_DB * self.detour / (self.detour + HALF_SHADOW);
        left_after(self.barrier.loss_db + shadow_db + self.water_db())
    }

    /// The share of energy that gets past all of those, and that the air leaves.
    pub fn passed(&self) -> Spectrum {
        self.unhindered() * left_after(AIR_DB * self.length)
    }

    /// Whether an ear would take two ways for one.
    pub fn repeats(&self, other: &Self) -> bool {
        // A wall sounds over a wide patch, and many lines cross it nearly as well as the best.
        let both_through = !self.barrier.is_open() && !other.barrier.is_open();
        let (metres, cosine) = if both_through {
            (8.0, 0.0)
        } else {
            (2.5, 0.93)
        };
        let metres = f32::max(metres, self.length * ESTIMATE_ERROR);
        (self.length - other.length).abs() < metres && self.direction.dot(other.direction) > cosine
    }

    fn water_db(&self) -> Spectrum {
        WATER_DB * f32::from(self.muffled)
    }

    fn measure(
        medium: Medium,
        stretches: &[Vec<Vec3>],
        barrier: Barrier,
        ends: [&Spot; 2],
    ) -> Self {
        let [ear, source] = ends;
        let line = stretches.concat();
        let length = taut::length(&line);
        let to_wall = (stretches.len() > 1).then(|| taut::length(&stretches[0]));
        let buried = ear.buried + source.buried;
        Self {
            length: length + buried.thickness,
            barrier: barrier + buried,
            muffled: medium.muffles(&line),
            direction: bearing::of(medium.field, &line, to_wall),
            opening: line[1],
            detour: (length - ear.point.distance(source.point)).max(0.0),
            bends: line.len() - 2,
        }
    }
}

/// The points of a route, split into stretches of air wherever it crosses a wall.
fn stretches(
    field: &Field,
    graph: &Graph,
    route: &[NodeId],
    ear: &Spot,
    source: &Spot,
) -> Option<Vec<Vec<Vec3>>> {
    let mut stretches = Vec::new();
    let mut line = vec![ear.point];
    let first = graph.node(ear.node);
    line.extend(first.thread(field, ear.cell, first.centre));
    for pair in route.windows(2) {
        let (near, far) = (graph.node(pair[0]), graph.node(pair[1]));
        let Some(gate) = &graph.link(pair[0], pair[1])?.gate else {
            line.push(far.centre);
            continue;
        };
        line.extend(near.thread(field, near.centre, gate.ends[0]));
        if !gate.barrier.is_open() {
            stretches.push(std::mem::take(&mut line));
        }
        line.extend(far.thread(field, gate.ends[1], far.centre));
    }
    let last = graph.node(source.node);
    line.extend(last.thread(field, last.centre, source.cell));
    line.push(source.point);
    stretches.push(line);
    Some(stretches)
}

/// Describes the start of a stretch, which is at a wall.
fn side(field: &Field, stretch: &mut Vec<Vec3>) -> Side {
    taut::skip(field, stretch, 0);
    Side {
        gate: stretch[0],
        bend: stretch[1],
    }
}
