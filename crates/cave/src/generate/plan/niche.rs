//! Choosing the walls of the cave that hide a stone.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Gate, network::Network, route::routes, site::PARTITION};
use crate::generate::{
    PassageKind, Pocket,
    curves::{Disc, raised},
    random::Dice,
    volume::Volume,
};

/// A place to stand, and the wall in front of it that hides a pocket.
#[derive(Clone, Copy)]
pub struct Niche {
    /// Where the way to it leaves a route.
    pub turning: Vec3,
    pub stand: Vec2,
    pub facing: Vec2,
}

/// A hall or a passage, by index.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Host {
    Room(usize),
    Way(usize),
}

impl Niche {
    /// From the place to stand to the wall.
    pub const STANDOFF: f32 = 1.1;
    /// From the wall to the middle of the pocket.
    pub const DEPTH: f32 = Pocket::RADIUS + 1.17;
    /// How far it may be drawn back toward its route.
    const LEEWAY: f32 = 2.2;
    pub const CHEST: f32 = 1.25;

    /// Draws the niche back to where the wall really is, so that no hollow in it gives the stone away.
    pub fn settle(&mut self, volume: &Volume) {
        const STEP: f32 = 0.05;
        let most = Self::LEEWAY.min(self.stand.distance(self.turning.xz()));
        for _ in 0..(most / STEP) as usize {
            let face = self.pocket(volume).centre - raised(self.facing, 0.0) * Self::DEPTH;
            if volume.air(face) < 0.0 {
                self.stand -= self.facing * STEP;
            }
        }
    }

    /// The middle of the pocket, in plan.
    pub fn centre(&self) -> Vec2 {
        self.stand + self.facing * (Self::STANDOFF + Self::DEPTH)
    }

    pub fn pocket(&self, volume: &Volume) -> Pocket {
        let stand = volume.floor(self.stand);
        Pocket {
            centre: raised(self.centre(), stand.y + Self::CHEST),
            stand,
        }
    }

    /// The first stone in a tunnel out of the lift's hall, the last in hall `far` unless the ruin
    /// beyond that has it, and the rest spread through the halls within a walk of `reach`.
    pub fn choose(network: &Network, far: usize, reach: f32, dice: &mut Dice) -> Option<Vec<Self>> {
        let mut search = Search {
            network,
            dice,
            found: Vec::new(),
        };
        let ways = (0..network.ways.len()).map(Host::Way);
        search.any_of(ways.clone(), Self::near_lift)?;
        match &network.gate {
            Some(gate) => search.found.push((Host::Room(far), Self::at_gate(gate))),
            None => search.any_of([Host::Room(far)], Self::anywhere)?,
        }

        let walks = network.walks(|_| true);
        let mut rooms: Vec<_> = (1..walks.len()).filter(|&i| walks[i] <= reach).collect();
        while search.found.len() < 5 {
            let loneliness = |&room: &usize| search.distance(network.rooms[room].hub.xz());
            rooms.sort_by(|a, b| loneliness(b).total_cmp(&loneliness(a)));
            let rooms = rooms.iter().copied().map(Host::Room);
            search.any_of(
                rooms.chain(ways.clone()).chain([Host::Room(0)]),
                Self::anywhere,
            )?;
        }
        let order = [0, 2, 3, 4]
            .into_iter()
            .chain(network.gate.is_none().then_some(1));
        Some(order.map(|index| search.found[index].1).collect())
    }

    /// Stands in for the ruin's stone, so that the others keep away from it.
    fn at_gate(gate: &Gate) -> Self {
        Self {
            turning: gate.sill,
            stand: gate.sill.xz(),
            facing: gate.inward,
        }
    }

    fn near_lift(network: &Network, host: Host, dice: &mut Dice) -> Option<Self> {
        let Host::Way(index) = host else { return None };
        let way = &network.ways[index];
        (way.rooms[0] == 0 && way.kind == PassageKind::Tunnel).then_some(())?;
        let walk = dice.between(19.0, 25.0) * network.site.scale.sqrt();
        let inside = walk - network.lift.floor.distance(way.floor[0]);
        Self::beside(network, index, inside as usize, dice)
    }

    fn anywhere(network: &Network, host: Host, dice: &mut Dice) -> Option<Self> {
        match host {
            Host::Room(index) => {
                let room = &network.rooms[index];
                Self::toward(network, host, room.hub, dice.heading())
                    .filter(|niche| room.admits(niche.stand))
            }
            Host::Way(index) => {
                let point = dice.count(0..network.ways[index].floor.len());
                Self::beside(network, index, point, dice)
            }
        }
    }

    fn beside(network: &Network, index: usize, point: usize, dice: &mut Dice) -> Option<Self> {
        let way = &network.ways[index];
        let inner = 2..way.floor.len() - 2;
        (way.kind == PassageKind::Tunnel && inner.contains(&point)).then_some(())?;
        let ahead = (way.floor[point + 1] - way.floor[point - 1])
            .xz()
            .normalize();
        Self::toward(
            network,
            Host::Way(index),
            way.floor[point],
            ahead.perp() * dice.sign(),
        )
    }

    /// The niche where a line from `turning` meets the planned wall, if there is rock behind it.
    fn toward(network: &Network, host: Host, turning: Vec3, facing: Vec2) -> Option<Self> {
        let (own, claim) = match host {
            Host::Room(index) => (network.rooms[index].bores().collect(), index),
            Host::Way(index) => {
                let bores: Vec<_> = network.ways[index].bores.iter().collect();
                (bores, network.rooms.len() + index)
            }
        };
        let air = |at: Vec2| {
            let chest = raised(at, turning.y + Self::CHEST);
            own.iter()
                .map(|bore| bore.air(chest))
                .fold(f32::MIN, f32::max)
        };
        let mut wall = turning.xz() + facing * (Self::STANDOFF + 0.1);
        while air(wall) > 0.0 {
            wall += facing * air(wall).max(0.2);
        }
        // It starts a little beyond the planned wall, since the real one may be there.
        let beyond = 0.7 * network.site.scale;
        let niche = Self {
            turning,
            stand: wall + facing * (beyond - Self::STANDOFF),
            facing,
        };
        let hollow = Disc::new(niche.centre(), Pocket::RADIUS);
        // Other walls stay well back, so that the stone is plainly loudest at this one.
        let gap = 0.3 + (PARTITION - 0.3) * network.site.scale;
        let mut others = network
            .claims()
            .enumerate()
            .filter(|&(index, _)| index != claim);
        let drawn_back =
            hollow.centre - facing * Self::LEEWAY.min(niche.stand.distance(turning.xz()));
        let hidden = air(hollow.centre) < -0.85 * (Self::DEPTH + beyond)
            && network.site.holds(hollow.grown(0.3))
            && others.all(|(_, other)| other.avoids(hollow, gap))
            && routes(network).all(|leg| leg.aside(drawn_back) > Self::DEPTH + 0.2);
        hidden.then_some(niche)
    }
}

struct Search<'a> {
    network: &'a Network,
    dice: &'a mut Dice,
    found: Vec<(Host, Niche)>,
}

impl Search<'_> {
    /// Adds a niche in the first of `hosts` that has none and can take one.
    fn any_of(
        &mut self,
        hosts: impl IntoIterator<Item = Host>,
        propose: fn(&Network, Host, &mut Dice) -> Option<Niche>,
    ) -> Option<()> {
        const TRIES: usize = 24;
        for host in hosts {
            if self.found.iter().any(|&(taken, _)| taken == host) {
                continue;
            }
            for _ in 0..TRIES {
                let niche = propose(self.network, host, self.dice);
                let apart = |niche: &Niche| self.distance(niche.centre()) > 4.0 * Niche::DEPTH;
                if let Some(niche) = niche.filter(apart) {
                    self.found.push((host, niche));
                    return Some(());
                }
            }
        }
        None
    }

    /// The distance to the nearest pocket so far.
    fn distance(&self, at: Vec2) -> f32 {
        let distances = self
            .found
            .iter()
            .map(|(_, niche)| niche.centre().distance(at));
        distances.fold(f32::MAX, f32::min)
    }
}
