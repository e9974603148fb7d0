//! The least-loss routes from an ear to all that it can hear, and the loops that give second ones.
//!
//! Where the search comes to a node from two sides at once, it has gone round some rock: the two
//! branches of its tree close a loop. A source whose route shares part of one branch can also be
//! reached by going round the loop the other way.

use rustc_hash::FxHashMap;

use super::fronts::Fronts;
use crate::{
    graph::{Graph, Link, NodeId},
    search::Search,
    spot::Spot,
};

/// How far an ear hears, in metres of open passage: a wall, and about 130 m beyond it.
const EARSHOT: f32 = 165.0;
/// A source has a second route if it is nearer than the first of these, and then a third.
const OTHER_ROUTES_WITHIN: [f32; 2] = [110.0, 45.0];
/// A shorter loop is only a bump or a column.
const SHORTEST_LOOP: f32 = 18.0;
/// Routes that leave a loop this near to where its branches part have not used it.
const FORK: f32 = 4.0;
/// The most that a second route may add, in metres and as a share of its loop.
const LONGEST_DETOUR: f32 = 65.0;
const WIDEST_DETOUR: f32 = 0.9;

/// One of the two sides of a loop.
#[derive(Clone, Copy, Debug)]
struct Branch {
    /// The visit at which it ends, and the one at which the other side does.
    tips: [usize; 2],
    /// From the ear out along one side and home by the other.
    round_trip: f32,
    /// The same from the fork.
    girth: f32,
}

/// A place where a route can leave the tree to go round a loop.
#[derive(Clone, Copy)]
struct Turning {
    branch: usize,
    /// The visit on the route, and the one on the branch that it steps to.
    step: [usize; 2],
    /// The detour, as a share of the loop.
    width: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Flood {
    pub search: Search,
    branches: Vec<Branch>,
    /// The branches that pass each node.
    passing: FxHashMap<NodeId, Vec<usize>>,
}

impl Flood {
    pub fn new(graph: &Graph, ear: &Spot) -> Self {
        let mut flood = Self {
            search: Search::new(graph, ear),
            branches: Vec::new(),
            passing: FxHashMap::default(),
        };
        let mut fronts = Fronts::default();
        let rank = |_, _: &_, distance| (distance <= EARSHOT).then_some(distance);
        while let Some(visit) = flood
            .search
            .settle(graph, rank, |behind| fronts.touch(behind))
        {
            for other in fronts.meeting(&flood.search, visit) {
                flood.close_loop(graph, visit, other);
            }
        }
        flood
    }

    /// The routes to a node: the best, and then a few others, the most distinct first.
    pub fn routes(&self, graph: &Graph, node: NodeId) -> impl Iterator<Item = Vec<NodeId>> {
        self.search.visit_to(node).into_iter().flat_map(move |end| {
            let best = self.search.route(self.search.homeward(end));
            let distance = self.search.visits()[end].distance;
            let wanted = OTHER_ROUTES_WITHIN
                .iter()
                .filter(|&&within| distance < within);
            let turnings = self.turnings(graph, end).into_iter().take(wanted.count());
            let others = turnings.map(move |turning| self.detour(end, turning));
            std::iter::once(best).chain(others)
        })
    }

    fn close_loop(&mut self, graph: &Graph, one: usize, other: usize) {
        let visits = self.search.visits();
        let mut climbers = [one, other];
        let mut sides = [Vec::new(), Vec::new()];
        while climbers[0] != climbers[1] {
            let [a, b] = climbers.map(|visit| visits[visit].distance);
            let farther = usize::from(a < b);
            sides[farther].push(visits[climbers[farther]].node);
            climbers[farther] = visits[climbers[farther]].parent;
        }
        let fork = visits[climbers[0]].distance;
        let link = graph.link(visits[one].node, visits[other].node);
        let between = link.map_or(0.0, |link| link.distance);
        let round_trip = visits[one].distance + between + visits[other].distance;
        let girth = round_trip - 2.0 * fork;
        if girth < SHORTEST_LOOP || run_together(graph, &sides) {
            return;
        }
        for tips in [[one, other], [other, one]] {
            let side = self.search.homeward(tips[0]).map(|visit| visits[visit]);
            for visit in side.take_while(|visit| visit.distance > fork + FORK) {
                let passing = self.passing.entry(visit.node).or_default();
                passing.push(self.branches.len());
            }
            self.branches.push(Branch {
                tips,
                round_trip,
                girth,
            });
        }
    }

    /// The best turning onto each branch that the route to `end` touches.
    fn turnings(&self, graph: &Graph, end: usize) -> Vec<Turning> {
        let visits = self.search.visits();
        let mut best: Vec<Option<Turning>> = vec![None; self.branches.len()];
        for on_route in self.search.homeward(end) {
            let here = visits[on_route];
            let links = graph.links(here.node).filter(|link| link.is_open);
            let steps = links.map(|link| (link.to, link.distance));
            for (node, step) in steps.chain([(here.node, 0.0)]) {
                let Some((branches, on_branch)) = self.branches_at(node) else {
                    continue;
                };
                for &branch in branches {
                    let Branch {
                        round_trip, girth, ..
                    } = self.branches[branch];
                    let detour = round_trip - visits[on_branch].distance + step - here.distance;
                    let width = detour / girth;
                    let to_beat = best[branch].map_or(WIDEST_DETOUR, |turning| turning.width);
                    if width < to_beat && detour < LONGEST_DETOUR {
                        best[branch] = Some(Turning {
                            branch,
                            step: [on_route, on_branch],
                            width,
                        });
                    }
                }
            }
        }
        let mut turnings: Vec<_> = best.into_iter().flatten().collect();
        turnings.sort_by(|a, b| a.width.total_cmp(&b.width));
        // Fronts often meet twice across one passage, high and low, which is still one loop.
        turnings.dedup_by(|a, b| {
            let [one, other] = [a.branch, b.branch].map(|branch| self.branches[branch].round_trip);
            a.step == b.step && (one - other).abs() < FORK
        });
        turnings
    }

    fn branches_at(&self, node: NodeId) -> Option<(&[usize], usize)> {
        Some((self.passing.get(&node)?, self.search.visit_to(node)?))
    }

    /// The route to `end` that takes a turning.
    fn detour(&self, end: usize, turning: Turning) -> Vec<NodeId> {
        let [on_route, on_branch] = turning.step;
        let [tip, other_tip] = self.branches[turning.branch].tips;
        let down_to = |from: usize, to: usize| {
            let above = self.search.homeward(from).take_while(move |&at| at != to);
            above.chain([to])
        };
        let mut route = self.search.route(self.search.homeward(other_tip));
        route.extend(down_to(tip, on_branch).map(|visit| self.search.visits()[visit].node));
        route.extend(self.search.route(down_to(end, on_route)));
        route.dedup();
        route
    }
}

/// Whether two branches only run side by side down one passage, linked like the rails of a ladder.
fn run_together(graph: &Graph, [one, other]: &[Vec<NodeId>; 2]) -> bool {
    let beside = |side: &[NodeId], rail: &[NodeId]| {
        let rung = |link: &Link| link.is_open && rail.contains(&link.to);
        side.iter().all(|&node| graph.links(node).any(rung))
    };
    beside(one, other) && beside(other, one)
}
