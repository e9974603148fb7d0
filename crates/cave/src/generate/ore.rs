//! Clumps of ore, which crowd where a noise of their own is high.

use glam::{Vec3, Vec3Swizzles};
use underhush_ruins::Bounds;

use super::{
    PassageKind,
    curves::raised,
    noise::Noise,
    plan::{Niche, Plan},
    random::Streams,
    volume::Volume,
};
use crate::{Field, Material};

/// The least distance between two clumps that show.
const APART: f32 = 9.0;
/// Metres across the rich and the poor parts of a cave.
const LODE: f32 = 22.0;
/// From a wall to the point from which it is looked at.
const STANDOFF: f32 = 0.7;

/// A wall that a miner can stand before.
#[derive(Clone, Copy)]
pub struct Outcrop {
    wall: Vec3,
    /// Level, and into the wall.
    aim: Vec3,
}

/// Sets clumps in the richest walls, and behind some of them another that only digging finds.
pub fn seed(volume: &mut Volume, plan: &Plan, streams: &Streams) -> Vec<Outcrop> {
    let mut dice = streams.open("ore", 0);
    let noise = Noise::rolling(&mut dice);
    let tunnels = plan
        .ways
        .iter()
        .filter(|way| way.kind == PassageKind::Tunnel);
    let hubs = plan.rooms.iter().flat_map(|room| [room.hub; 30]);
    let floors = tunnels
        .flat_map(|way| way.floor.iter().copied())
        .chain(hubs);
    let mut outcrops: Vec<_> = floors
        .filter_map(|floor| {
            let eye = floor + Vec3::Y * dice.between(1.0, 1.8);
            Outcrop::seen(volume, eye, raised(dice.heading(), 0.0))
        })
        .filter(|outcrop| is_free(plan, outcrop.wall))
        .collect();
    outcrops.sort_by(|a, b| noise.at(b.wall, LODE).total_cmp(&noise.at(a.wall, LODE)));

    let wanted = plan.site.geology.veins as f32 * plan.site.scale * plan.site.span();
    let chosen = spaced(outcrops, wanted.ceil() as usize);
    for Outcrop { wall, aim } in &chosen {
        clump(volume, wall + aim * 0.2, dice.between(0.75, 1.0), &noise);
        let buried = wall + aim * 2.4 + 0.6 * dice.direction();
        if dice.chance(0.5) && volume.air(buried) < -1.5 && is_free(plan, buried) {
            clump(volume, buried, dice.between(0.7, 1.0), &noise);
        }
    }
    chosen
}

/// Sets up to `wanted` clumps in the walls beside some floors, in a cave that has nothing to spare.
pub fn seed_along(
    volume: &mut Volume,
    floors: impl Iterator<Item = Vec3>,
    wanted: usize,
    streams: &Streams,
) -> Vec<Outcrop> {
    /// A wall that is any farther lies across a hall, and may be a pillar.
    const BESIDE: f32 = 4.0;
    let mut dice = streams.open("ore", 0);
    let noise = Noise::rolling(&mut dice);
    let beside = |floor: Vec3| {
        let outcrop = Outcrop::seen(volume, floor + Vec3::Y * 1.4, raised(dice.heading(), 0.0))?;
        (outcrop.wall.distance(floor) < BESIDE).then_some(outcrop)
    };
    let chosen = spaced(floors.filter_map(beside).collect(), wanted);
    for Outcrop { wall, aim } in &chosen {
        clump(volume, wall + aim * 0.2, dice.between(0.75, 1.0), &noise);
    }
    chosen
}

/// The first outcrops that are well apart.
fn spaced(outcrops: Vec<Outcrop>, wanted: usize) -> Vec<Outcrop> {
    let mut chosen = Vec::<Outcrop>::new();
    for outcrop in outcrops {
        let is_apart = chosen
            .iter()
            .all(|it| it.wall.distance(outcrop.wall) > APART);
        if is_apart && chosen.len() < wanted {
            chosen.push(outcrop);
        }
    }
    chosen
}

/// The points at which the ore shows in the finished field.
pub fn veins(field: &Field, outcrops: &[Outcrop]) -> Vec<Vec3> {
    let showing = |&Outcrop { wall, aim }: &Outcrop| {
        let hit = field.raycast(wall - aim * STANDOFF, aim, 2.0 * STANDOFF)?;
        (hit.distance > 0.0 && hit.material == Material::Ore).then_some(hit.point)
    };
    outcrops.iter().filter_map(showing).collect()
}

impl Outcrop {
    /// The wall along `aim`, if it is upright, thick, and at a height to be dug from a floor.
    fn seen(volume: &Volume, eye: Vec3, aim: Vec3) -> Option<Self> {
        let wall = volume.wall(eye, aim);
        let front = wall - aim * STANDOFF;
        let floor = volume.floor(front.xz());
        let is_open = |up: f32| volume.air(floor + Vec3::Y * up) > 0.1;
        let suits = (0.9..1.9).contains(&(wall.y - floor.y))
            && floor.y > eye.y - 1.9
            && [0.4, 1.0, 1.7].into_iter().all(is_open)
            && volume.air(front) > 0.3
            && [1.0, 2.0]
                .into_iter()
                .all(|depth| volume.air(wall + aim * depth) < -0.6);
        suits.then_some(Self { wall, aim })
    }
}

/// Whether a clump there would leave the stones' cover unmarked, and the ruin alone.
fn is_free(plan: &Plan, p: Vec3) -> bool {
    const REACH: f32 = 2.0;
    let mut pockets = plan.niches.iter().map(Niche::centre);
    let mut ruins = plan.gate.iter().map(|gate| gate.walls);
    pockets.all(|centre| centre.distance(p.xz()) > Niche::DEPTH + 2.0 * REACH)
        && ruins.all(|walls| p.distance(p.clamp(walls.min, walls.max)) > REACH)
}

fn clump(volume: &mut Volume, centre: Vec3, radius: f32, noise: &Noise) {
    const RAGGED: f32 = 0.35;
    let reach = radius * (1.0 + RAGGED);
    let bounds = Bounds {
        min: centre - reach,
        max: centre + reach,
    };
    volume.work_in(bounds, |p, cell| {
        if p.distance(centre) < radius * (1.0 + RAGGED * noise.at(p, 1.2)) {
            cell.material = Some(Material::Ore);
        }
    });
}
