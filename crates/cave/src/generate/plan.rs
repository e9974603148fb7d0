//! The plan of a cave: halls, the passages between them, the lift, the ruin's gate and the
//! stones' pockets.

mod bore;
mod gate;
mod landmark;
mod lift;
mod network;
mod niche;
mod room;
mod route;
pub mod section;
mod site;
mod sump;
mod walks;
mod way;

use std::ops::Range;

use glam::{UVec3, Vec2, Vec3Swizzles};

pub use bore::Bore;
pub use gate::Gate;
pub use landmark::Landmark;
pub use lift::Lift;
pub use niche::Niche;
pub use room::{Room, Vaulting};
pub use route::Leg;
pub use site::Site;
pub use sump::Sump;
pub use way::Way;

use super::{
    Breach, PassageKind, Pocket,
    geology::Geology,
    random::{Dice, Streams},
    volume::Volume,
};
use network::Network;

/// How far beyond the plan a wall of full freedom can end up, in metres.
const SLACK: f32 = 1.8;
/// The fewest halls that make a loop.
const FEWEST_HALLS: usize = 3;
/// The share of the depth under the lift that some hall must go down.
const LEAST_DESCENT: f32 = 0.4;
/// Metres from hub to hub between the lift and the last stone, in a cave of the default size.
const LAST_WALK: Range<f32> = 140.0..195.0;
/// The same to the hall from which a tunnel leads on to the one before the ruin.
const TO_RUIN: Range<f32> = 40.0..75.0;

pub struct Plan {
    pub site: Site,
    pub lift: Lift,
    pub gate: Option<Gate>,
    pub rooms: Vec<Room>,
    pub ways: Vec<Way>,
    /// One for each pocket but the ruin's.
    pub niches: Vec<Niche>,
    routes: Vec<Leg>,
    pub lair: Vec2,
}

impl Plan {
    /// Drafts plans until one meets every rule.
    pub fn draw(size: UVec3, geology: &'static Geology, streams: &Streams) -> Self {
        /// Drafts before asking for less, which an awkwardly shaped field needs.
        const PATIENCE: usize = 40;
        // Few pairs of halls are level enough for a sump.
        let patience = PATIENCE * (1 + geology.wetness.sumps);
        let draft = |number| {
            let dice = &mut streams.open("plan", number);
            Self::draft(size, geology, number / patience, dice)
        };
        (0..).find_map(draft).expect("the drafts never run out")
    }

    pub fn bores(&self) -> impl Iterator<Item = &Bore> {
        let ways = self.ways.iter().flat_map(|way| &way.bores);
        self.rooms.iter().flat_map(Room::bores).chain(ways)
    }

    /// The whole walking line.
    pub fn legs(&self) -> Vec<Leg> {
        let spurs = self.niches.iter().map(route::spur);
        self.routes.iter().copied().chain(spurs).collect()
    }

    pub fn pockets(&self, volume: &Volume, ruin: Option<&Breach>) -> Vec<Pocket> {
        let in_cave = self.niches.iter().map(|niche| niche.pocket(volume));
        in_cave.chain(ruin.map(Breach::pocket)).collect()
    }

    fn draft(
        size: UVec3,
        geology: &'static Geology,
        concessions: usize,
        dice: &mut Dice,
    ) -> Option<Self> {
        let site = Site::new(size, geology, dice);
        let halls = ((site.capacity() + dice.between(-0.5, 1.9)) as usize).max(FEWEST_HALLS);
        let mut network = Network::found(site, dice)?;
        let (span, has_ruin) = (site.span().max(1.0), Gate::belongs_in(size));
        let to_ruin = has_ruin.then_some(TO_RUIN.start * span..TO_RUIN.end * span);
        network.grow(halls, LAST_WALK.end * span, to_ruin, dice);
        let enough = (halls * 4).div_ceil(5 + concessions).max(FEWEST_HALLS);
        (network.rooms.len() >= enough && network.gate.is_some() == has_ruin).then_some(())?;

        network.close_loops(dice);
        let has = |kind| network.ways.iter().any(|way| way.kind == kind);
        let varied = network.loops() >= 3 && has(PassageKind::Squeeze) && has(PassageKind::Shaft);
        let varied = varied && (geology.wetness.sumps == 0 || has(PassageKind::Sump));
        let level = network.lift.floor.y;
        let is_deep = |room: &Room| level - room.hub.y > LEAST_DESCENT * (level - site::LOWEST);
        let varied = varied && network.rooms.iter().any(is_deep);
        let modest = concessions > 0 || site.scale < 0.7 || site.extent.y < 30.0;
        (varied || modest && network.loops() > 0).then_some(())?;

        let (far, reach) = if has_ruin {
            (gate_hall(&mut network)?, LAST_WALK.start * span)
        } else {
            let far = far_hall(&network, concessions)?;
            (far, network.walks(|_| true)[far])
        };
        let niches = Niche::choose(&network, far, reach, dice)?;
        Some(Self {
            site,
            niches,
            routes: route::routes(&network).collect(),
            lair: lair(&network, far),
            lift: network.lift,
            gate: network.gate,
            rooms: network.rooms,
            ways: network.ways,
        })
    }
}

/// The hall of the last stone: the farthest that is not too far for the size of the cave.
fn far_hall(network: &Network, concessions: usize) -> Option<usize> {
    let (shortest, upright) = (
        network.walks(|_| true),
        network.walks(|kind| kind == PassageKind::Tunnel),
    );
    let span = network.site.span();
    let within = (1..shortest.len()).filter(|&hall| upright[hall] < LAST_WALK.end * span.max(1.0));
    let far = within.max_by(|&a, &b| shortest[a].total_cmp(&shortest[b]))?;
    let least = LAST_WALK.start * span.min(1.0) * network.site.scale / (1 + concessions) as f32;
    (shortest[far] >= least).then_some(far)
}

/// The hall before the gate, if the ruin can make up the rest of the walk to the last stone.
fn gate_hall(network: &mut Network) -> Option<usize> {
    let (shortest, upright) = (
        network.walks(|_| true),
        network.walks(|kind| kind == PassageKind::Tunnel),
    );
    let gate = network.gate.as_mut()?;
    let porch = network.rooms[gate.hall].hub.distance(gate.sill);
    let least = LAST_WALK.start - shortest[gate.hall] - porch;
    let most = LAST_WALK.end * network.site.span() - upright[gate.hall] - porch;
    gate.narrow(least..most)?;
    Some(gate.hall)
}

/// The hub that is farthest from the lift, leaving the hall of the last stone or the gate alone.
fn lair(network: &Network, far: usize) -> Vec2 {
    let walks = network.walks(|_| true);
    let remoteness =
        |hall: usize| walks[hall] + network.lift.distance(network.rooms[hall].hub.xz());
    let halls = (1..walks.len()).filter(|&hall| hall != far);
    let hall = halls.max_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)));
    network.rooms[hall.unwrap_or(far)].hub.xz()
}
