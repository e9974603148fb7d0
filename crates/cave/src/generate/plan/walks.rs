//! How far it is through a network.

use glam::Vec3;
use pathfinding::prelude::dijkstra_all;

use super::{Way, network::Network};
use crate::generate::PassageKind;

impl Network {
    /// Metres from the lift to each hall's hub, over the passages that `usable` allows.
    pub fn walks(&self, usable: impl Fn(PassageKind) -> bool) -> Vec<f32> {
        const PER_METRE: f32 = 100.0;
        let onward = |&room: &usize| -> Vec<_> {
            let ways = self.ways.iter().filter(|way| usable(way.kind));
            let leaving = ways.filter_map(|way| match way.rooms {
                [from, to] if from == room => Some((to, way)),
                [to, from] if from == room && way.kind != PassageKind::Shaft => Some((to, way)),
                _ => None,
            });
            let cost = |way| (self.hub_to_hub(way) * PER_METRE) as u32;
            leaving.map(|(to, way)| (to, cost(way))).collect()
        };
        let reached = dijkstra_all(&0, onward);
        let walk = |room| reached.get(&room).map_or(0, |&(_, cost)| cost) as f32 / PER_METRE;
        (0..self.rooms.len()).map(walk).collect()
    }

    pub fn hub_to_hub(&self, way: &Way) -> f32 {
        let across = |(room, mouth): (usize, Vec3)| self.rooms[room].hub.distance(mouth);
        way.length() + way.mouths().map(across).iter().sum::<f32>()
    }
}
