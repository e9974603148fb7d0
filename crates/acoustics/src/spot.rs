//! Where a source or an ear joins the graph, even when it is in rock.

use glam::{IVec3, Vec3};
use underhush_cave::{CELL, Field, points};

use crate::{
    barrier::{Barrier, CLEARANCE, depth},
    graph::{Graph, NodeId, THICKEST_WALL, nearest_cell, position},
};

/// A point this little way into rock counts as on the surface, as a footfall or a pick's tip is.
const FREE_DEPTH: f32 = 0.4;

/// A point in the air that stands for a source or an ear.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub point: Vec3,
    /// A cell of `node` beside the point.
    pub cell: Vec3,
    pub node: NodeId,
    /// The rock between the true place and `point`.
    pub buried: Barrier,
}

impl Spot {
    /// There is none for a place that is deep in rock, or not finite.
    pub fn find(field: &Field, graph: &Graph, place: Vec3) -> Option<Self> {
        let extent = field.size().as_vec3() * CELL;
        if !place.is_finite() || place.distance(place.clamp(Vec3::ZERO, extent)) > THICKEST_WALL {
            return None;
        }
        let (point, buried) = match field.is_rock(place) {
            true => unearth(field, place)?,
            false => (place, Barrier::default()),
        };
        let corner = (point / CELL).floor().as_ivec3();
        let holder = |cell| Some((position(cell), graph.node_at(cell)?));
        let in_sight = |&(cell, _): &(Vec3, NodeId)| field.sees(point, cell);
        let (cell, node) = holder(nearest_cell(point)).filter(in_sight).or_else(|| {
            let corners = points(corner, corner + 1).filter_map(holder);
            corners.max_by_key(in_sight)
        })?;
        Some(Self {
            point,
            cell,
            node,
            buried,
        })
    }
}

/// The nearest air to a place in rock, and what it costs to get there.
fn unearth(field: &Field, place: Vec3) -> Option<(Vec3, Barrier)> {
    let way_out = |direction: Vec3, limit| {
        let depth = depth(field, place, direction, limit)?;
        let beyond = place + direction * (depth + CLEARANCE);
        (!field.is_rock(beyond)).then_some((beyond, direction, depth))
    };
    let (point, direction, depth) = way_out(field.normal(place), FREE_DEPTH).or_else(|| {
        points(IVec3::NEG_ONE, IVec3::ONE)
            .filter_map(|step| way_out(step.as_vec3().try_normalize()?, THICKEST_WALL))
            .min_by(|a, b| a.2.total_cmp(&b.2))
    })?;
    let thickness = (depth - FREE_DEPTH).max(0.0);
    Some((point, Barrier::wall(field, place, direction, thickness)))
}
