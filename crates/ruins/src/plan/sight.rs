//! Which parts of a ruin could be seen from where.

use glam::{IVec3, Vec3};
use pathfinding::prelude::bfs_reach;

use crate::{Bounds, Plan, STOREY, TILE};

impl Plan {
    /// The spaces that open air joins to one. `None` stands for the cave, and for all that is dug.
    pub fn in_view(
        &self,
        from: Option<usize>,
        is_open: impl Fn(usize) -> bool,
        is_pierced: impl Fn(usize) -> bool,
    ) -> Vec<Option<usize>> {
        let doorways = self
            .doorways
            .iter()
            .enumerate()
            .filter(|&(number, _)| is_open(number));
        let holes = (0..self.spaces.len()).filter(|&space| is_pierced(space));
        let openings: Vec<_> = doorways
            .map(|(_, doorway)| (Some(doorway.room), doorway.beyond))
            .chain(holes.map(|space| (Some(space), None)))
            .flat_map(|(a, b)| [(a, b), (b, a)])
            .collect();
        let beyond = |&space: &Option<usize>| {
            let outward = openings.iter().filter(move |(from, _)| *from == space);
            outward.map(|&(_, to)| to)
        };
        bfs_reach(from, beyond).collect()
    }

    /// The spaces whose walls, floor or roof may lie in a box.
    pub fn spaces_near(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        let reach = Vec3::new(TILE, STOREY, TILE);
        let is_near = move |&cell: &IVec3| {
            let floor = self.site.floor(cell);
            (floor - floor.clamp(bounds.min, bounds.max.max(bounds.min)))
                .abs()
                .cmple(reach)
                .all()
        };
        (0..self.spaces.len()).filter(move |&space| self.spaces[space].cells.iter().any(is_near))
    }
}
