//! The least-loss search over the graph, outward from an ear.

use std::{cmp::Reverse, collections::BinaryHeap, iter};

use rustc_hash::FxHashMap;

use crate::{
    graph::{Graph, Link, NodeId},
    spot::Spot,
};

/// A node that the search has come to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub node: NodeId,
    /// From the root, in metres of open passage.
    pub distance: f32,
    /// The visit before this one. The root is its own parent.
    pub parent: usize,
    settled: bool,
}

/// The ways from one root, as a tree that grows in order of loss.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    visits: Vec<Visit>,
    index: FxHashMap<NodeId, usize>,
    /// The bits of a positive float sort as the float does.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Search {
    pub fn new(graph: &Graph, root: &Spot) -> Self {
        let visit = Visit {
            node: root.node,
            distance: root.point.distance(graph.node(root.node).centre),
            parent: 0,
            settled: false,
        };
        Self {
            visits: vec![visit],
            index: FxHashMap::from_iter([(root.node, 0)]),
            frontier: BinaryHeap::from([Reverse((0, 0))]),
        }
    }

    /// Makes the way to one more node final, and returns its visit.
    ///
    /// `rank` takes a node, a link from it and the distance to its far end. It gives that end's
    /// place in the queue, or `None` to leave the link out. `behind` is told of each settled visit
    /// across air.
    pub fn settle(
        &mut self,
        graph: &Graph,
        rank: impl Fn(NodeId, &Link, f32) -> Option<f32>,
        mut behind: impl FnMut(usize),
    ) -> Option<usize> {
        let parent = iter::from_fn(|| self.frontier.pop())
            .map(|Reverse((_, visit))| visit as usize)
            .find(|&visit| !self.visits[visit].settled)?;
        self.visits[parent].settled = true;
        let here = self.visits[parent];
        for link in graph.links(here.node) {
            let distance = here.distance + link.distance;
            // Most walls are too thick to matter, and looking up a node is the slow part.
            if !link.is_open && rank(here.node, link, distance).is_none() {
                continue;
            }
            let known = self.index.get(&link.to).copied();
            match known.map(|visit| (visit, &self.visits[visit])) {
                Some((place, visit)) if visit.settled && link.is_open => behind(place),
                Some((_, visit)) if visit.settled || visit.distance <= distance => {}
                _ => {
                    let Some(rank) = rank(here.node, link, distance) else {
                        continue;
                    };
                    let visit = Visit {
                        node: link.to,
                        distance,
                        parent,
                        settled: false,
                    };
                    let place = self.record(known, visit);
                    self.frontier.push(Reverse((rank.to_bits(), place as u32)));
                }
            }
        }
        Some(parent)
    }

    pub fn visits(&self) -> &[Visit] {
        &self.visits
    }

    /// The visit to a node, if the search has come to it.
    pub fn visit_to(&self, node: NodeId) -> Option<usize> {
        self.index.get(&node).copied()
    }

    /// The visits from this one back to the root, both included.
    pub fn homeward(&self, visit: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(visit), |&visit| {
            (visit != 0).then(|| self.visits[visit].parent)
        })
    }

    /// The nodes of `homeward` visits, in order from the root.
    pub fn route(&self, homeward: impl Iterator<Item = usize>) -> Vec<NodeId> {
        let mut route: Vec<_> = homeward.map(|visit| self.visits[visit].node).collect();
        route.reverse();
        route
    }

    fn record(&mut self, known: Option<usize>, visit: Visit) -> usize {
        if let Some(place) = known {
            self.visits[place] = visit;
            return place;
        }
        self.index.insert(visit.node, self.visits.len());
        self.visits.push(visit);
        self.visits.len() - 1
    }
}
