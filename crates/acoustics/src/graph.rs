//! The cave's air as a graph of small pieces, linked through openings and through thin walls.

mod cells;
mod link;
mod node;

use std::sync::Arc;

use glam::IVec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use underhush_cave::{Field, points};

use crate::Surfaces;
use cells::BLOCK;
use link::BORE_CELLS;
pub(crate) use link::{Link, THICKEST_WALL};
pub(crate) use node::{Lining, Node, NodeId, nearest_cell, position};

/// Fewer jobs than this are done on the calling thread: a pick stroke is not worth waking others.
const JOBS_PER_THREAD: usize = 256;

/// A clone shares every node and list of links.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Graph {
    nodes: FxHashMap<NodeId, Arc<Node>>,
    air: FxHashMap<NodeId, Arc<[Link]>>,
    /// The crossings that each node's own bores found.
    bored: FxHashMap<NodeId, Arc<[Link]>>,
    /// Those crossings as their far ends have them, sorted by where they lead.
    broached: FxHashMap<NodeId, Arc<Vec<Link>>>,
}

impl Graph {
    pub fn new(field: &Field, surfaces: &Surfaces) -> Self {
        let mut graph = Self::default();
        graph.update(field, surfaces, IVec3::ZERO, field.size().as_ivec3() - 1);
        graph
    }

    /// Works out again all that depends on the cells from `min` to `max`.
    pub fn update(&mut self, field: &Field, surfaces: &Surfaces, min: IVec3, max: IVec3) {
        // A node reads one cell beyond its block.
        let (first, last) = (block_of(min - 1), block_of(max + 1));
        let blocks = |margin: i32| {
            let end = block_of(field.size().as_ivec3() - 1);
            points((first - margin).max(IVec3::ZERO), (last + margin).min(end))
        };
        let reach = (BORE_CELLS + BLOCK - 1) / BLOCK;
        for id in self.ids_in(blocks(reach)) {
            self.unbore(id);
        }
        for id in self.ids_in(blocks(0)) {
            self.nodes.remove(&id);
            self.air.remove(&id);
        }

        let split = |block| Node::split(field, surfaces, block);
        for (block, nodes) in each(blocks(0).collect(), split) {
            let ids = (0..).map(|piece| NodeId::new(block, piece));
            self.nodes.extend(ids.zip(nodes.into_iter().map(Arc::new)));
        }
        let linked = |id| link::through_air(self, field, id).into();
        let air = each(self.ids_in(blocks(1)), linked);
        self.air.extend(air);
        let bored = |id| link::through_rock(self, field, id);
        for (id, links) in each(self.ids_in(blocks(reach)), bored) {
            self.bore(id, links);
        }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[&id]
    }

    /// The node that holds a cell, if it is air.
    pub fn node_at(&self, cell: IVec3) -> Option<NodeId> {
        let mut nodes = self.nodes_in(block_of(cell));
        nodes.find_map(|(id, node)| node.contains(cell).then_some(id))
    }

    /// Every link from a node. Each has its reverse at the far end.
    pub fn links(&self, id: NodeId) -> impl Iterator<Item = &Link> {
        let bored = self.bored.get(&id).map_or(&[][..], |links| links);
        let broached = self.broached.get(&id).map_or(&[][..], |links| links);
        self.air[&id].iter().chain(bored).chain(broached)
    }

    /// The best link from one node to another.
    pub fn link(&self, from: NodeId, to: NodeId) -> Option<&Link> {
        let links = self.links(from).filter(|link| link.to == to);
        links.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn nodes_in(&self, block: IVec3) -> impl Iterator<Item = (NodeId, &Node)> {
        let ids = (0..).map(move |piece| NodeId::new(block, piece));
        ids.map_while(|id| Some((id, &**self.nodes.get(&id)?)))
    }

    fn ids_in(&self, blocks: impl Iterator<Item = IVec3>) -> Vec<NodeId> {
        let nodes = blocks.flat_map(|block| self.nodes_in(block));
        nodes.map(|(id, _)| id).collect()
    }

    fn bore(&mut self, id: NodeId, links: Vec<Link>) {
        for link in &links {
            let broached = Arc::make_mut(self.broached.entry(link.to).or_default());
            let place = broached.partition_point(|other| other.to < id);
            broached.insert(place, link.reversed(id));
        }
        if !links.is_empty() {
            self.bored.insert(id, links.into());
        }
    }

    fn unbore(&mut self, id: NodeId) {
        for link in self.bored.remove(&id).iter().flat_map(|links| links.iter()) {
            if let Some(mut broached) = self.broached.remove(&link.to)
                && broached.len() > 1
            {
                Arc::make_mut(&mut broached).retain(|other| other.to != id);
                self.broached.insert(link.to, broached);
            }
        }
    }
}

fn block_of(cell: IVec3) -> IVec3 {
    cell.div_euclid(IVec3::splat(BLOCK))
}

/// Pairs each job with its result, in order.
fn each<J: Copy + Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<(J, R)> {
    let jobs = jobs.into_par_iter().with_min_len(JOBS_PER_THREAD);
    jobs.map(|job| (job, work(job))).collect()
}
