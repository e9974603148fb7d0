//! The places that the game needs: loot, fog and fireflies, open floor and the lift's landing.

use std::ops::RangeInclusive;

use glam::{Vec3, vec3};

use super::{Gathering, GatheringKind, Relic, Thicket, works::Works};
use crate::{
    Bounds, HollowKind, OPENING, Side,
    prototype::{LATTICE, WALKWAY},
};

const RELICS: RangeInclusive<usize> = 4..=8;
const FOG_DEPTH: f32 = 1.2;
/// The chance for each cell of a corridor.
const CORRIDOR_FOG: f32 = 0.06;
const SWARM: Vec3 = vec3(4.5, 2.6, 4.5);

impl Works<'_> {
    /// Those that won their chance, made up or cut down to a fair number.
    pub fn relics(&mut self) -> Vec<Relic> {
        self.offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let won = self.offers.partition_point(|&(rank, _)| rank < 1.0);
        let count = won.clamp(*RELICS.start(), *RELICS.end());
        self.offers
            .iter()
            .take(count)
            .map(|&(_, relic)| relic)
            .collect()
    }

    pub fn gatherings(&mut self, thickets: &[Thicket]) -> Vec<Gathering> {
        let mut gatherings = Vec::new();
        for hollow in self.hollows.clone() {
            let (space, air) = (hollow.space, hollow.bounds);
            let (fog, fireflies) = match hollow.kind {
                HollowKind::Room => (self.prototype(space).fog, self.prototype(space).fireflies),
                HollowKind::Corridor => (CORRIDOR_FOG, 0.0),
                _ => continue,
            };
            let mut gather = |kind, bounds| {
                gatherings.push(Gathering {
                    space,
                    kind,
                    bounds,
                })
            };
            if self.happens(fog) {
                let max = air.max.with_y(air.min.y + FOG_DEPTH);
                gather(GatheringKind::Fog, Bounds { max, ..air });
            }
            if self.happens(fireflies) {
                let here = thickets.iter().filter(|thicket| air.holds(thicket.centre));
                let lushest = here.max_by(|a, b| a.radius.total_cmp(&b.radius));
                let over = lushest.map_or(air.foot(), |thicket| thicket.centre);
                let swarm = Bounds::standing(over, SWARM, Side::North);
                gather(GatheringKind::Fireflies, swarm.within(&air).unwrap_or(air));
            }
        }
        gatherings
    }

    /// The nearest point to the middle of a room's lowest floor that a walkway fits round.
    pub fn open_floor(&self, room: usize) -> Vec3 {
        let air = self.air(room);
        let reach = (air.size() / (2.0 * LATTICE)).as_ivec3();
        let offsets = (-reach.x..=reach.x).flat_map(|x| (-reach.z..=reach.z).map(move |z| (x, z)));
        let mut offsets: Vec<_> = offsets.collect();
        offsets.sort_by_key(|(x, z)| x * x + z * z);
        let is_open = |&feet: &Vec3| {
            let body = Bounds::standing(feet, vec3(WALKWAY, OPENING.y, WALKWAY), Side::North);
            air.encloses(&body) && !self.meets_a_solid(&body)
        };
        let mut points = (offsets.into_iter())
            .map(|(x, z)| air.foot() + vec3(x as f32, 0.0, z as f32) * LATTICE);
        points.find(is_open).unwrap_or(air.foot())
    }

    /// The cage faces a wall with a doorway in it.
    pub fn landing(&self) -> (Vec3, Side) {
        let vault = self.plan.vault;
        let way_in = self.plan.doorways.iter().find_map(|doorway| {
            let from_within = (doorway.room == vault).then_some(doorway.side);
            from_within.or((doorway.beyond == Some(vault)).then_some(doorway.side.opposite()))
        });
        (self.air(vault).foot(), way_in.unwrap_or(Side::North))
    }
}
