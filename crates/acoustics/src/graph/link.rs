//! The links between nodes: through air to those next door, and through walls to those beyond.

use glam::{IVec3, Vec3};
use underhush_cave::{CELL, Field, SOLID, points};

use super::{
    Graph,
    node::{Bore, Node, NodeId, position},
};
use crate::barrier::{Barrier, THICKENING};

/// The longest bore, in cells. Only a straight line from source to ear crosses a thicker wall.
pub(super) const BORE_CELLS: i32 = 13;
pub(crate) const THICKEST_WALL: f32 = BORE_CELLS as f32 * CELL;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub to: NodeId,
    /// From centre to centre, in metres of open passage.
    pub distance: f32,
    /// Whether it runs through air alone. The gate knows too, but a search is quicker not to look.
    pub is_open: bool,
    /// Where to cross, if the centres do not see each other.
    pub gate: Option<Box<Gate>>,
}

/// A cell of each of two nodes, and what lies on the line between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gate {
    pub ends: [Vec3; 2],
    pub barrier: Barrier,
}

impl Link {
    /// The same link as its far end has it.
    pub(super) fn reversed(&self, from: NodeId) -> Self {
        let mut reversed = Self {
            to: from,
            ..self.clone()
        };
        if let Some(gate) = &mut reversed.gate {
            gate.ends.reverse();
        }
        reversed
    }

    fn gated(near: &Node, to: NodeId, far: &Node, gate: Gate) -> Self {
        Self {
            to,
            distance: length_by(near, gate.ends, far) + gate.barrier.distance(),
            is_open: gate.barrier.is_open(),
            gate: Some(Box::new(gate)),
        }
    }
}

/// The links from a node to those in the 26 blocks around it.
pub(super) fn through_air(graph: &Graph, field: &Field, id: NodeId) -> Vec<Link> {
    let steps = points(IVec3::NEG_ONE, IVec3::ONE).filter(|&step| step != IVec3::ZERO);
    let around = steps.flat_map(|step| graph.nodes_in(id.block() + step));
    // Each pair is always worked out from the same end, so that both get the same answer.
    let link = |(other, _)| match id < other {
        true => join(graph, field, id, other),
        false => join(graph, field, other, id).map(|link| link.reversed(other)),
    };
    around.filter_map(link).collect()
}

fn join(graph: &Graph, field: &Field, from: NodeId, to: NodeId) -> Option<Link> {
    let (near, far) = (graph.node(from), graph.node(to));
    if field.sees(near.centre, far.centre) {
        return Some(Link {
            to,
            distance: near.centre.distance(far.centre),
            is_open: true,
            gate: None,
        });
    }
    let step = Some(to.block() - from.block()).filter(|step| step.length_squared() == 1)?;
    let gate = Gate {
        ends: near.doorway(far, step)?.map(position),
        barrier: Barrier::default(),
    };
    Some(Link::gated(near, to, far, gate))
}

/// The best crossing from a node to each other one that its bores come out in.
pub(super) fn through_rock(graph: &Graph, field: &Field, id: NodeId) -> Vec<Link> {
    let near = graph.node(id);
    let mut found = Vec::new();
    for bore in &near.bores {
        let Some(exit) = drill(field, bore) else {
            continue;
        };
        if let Some(to) = graph.node_at(exit)
            && to != id
            && graph.air[&id].iter().all(|link| link.to != to)
        {
            let ends = [bore.cell, exit].map(position);
            // The denser an air cell, the nearer the rock begins.
            let crowding = 2.0 * (field.sample(ends[0]) + field.sample(ends[1]));
            let thickness = ends[0].distance(ends[1]) + crowding;
            let guess = length_by(near, ends, graph.node(to)) + thickness * THICKENING;
            found.push((to, guess, ends));
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    found.dedup_by_key(|&mut (to, ..)| to);
    let link = |(to, _, ends): (NodeId, f32, [Vec3; 2])| {
        let barrier = Barrier::between(field, ends[0], ends[1], THICKEST_WALL)?;
        Some(Link::gated(
            near,
            to,
            graph.node(to),
            Gate { ends, barrier },
        ))
    };
    found.into_iter().filter_map(link).collect()
}

/// The first air cell along a bore.
fn drill(field: &Field, bore: &Bore) -> Option<IVec3> {
    /// Steps are counted in fractions of a cell with this many bits.
    const FRACTION: i32 = 8;
    let inward = bore.inward.as_vec3();
    let stride = (inward / inward.abs().max_element() * (1 << FRACTION) as f32).as_ivec3();
    let steps = (BORE_CELLS << FRACTION) / stride.length_squared().isqrt();
    (1..=steps)
        .map(|step| bore.cell + ((stride * step + (1 << (FRACTION - 1))) >> FRACTION))
        .find(|&cell| field.density(cell) < SOLID)
}

fn length_by(near: &Node, [entry, exit]: [Vec3; 2], far: &Node) -> f32 {
    near.centre.distance(entry) + entry.distance(exit) + exit.distance(far.centre)
}
