//! The nest's air, worked out column by column from its plan.

use fearless_simd::Level;
use glam::{UVec3, Vec2, Vec3, Vec3Swizzles, vec2};

use super::plan::{LANDING_HEIGHT, LANDING_RADIUS, Plan, RADIUS, VAULT};
use crate::{
    Material,
    generate::{
        Pillar,
        curves::{Disc, ease, project, soft_min},
        honeycomb::{Honeycomb, whim},
        noise::Noises,
        plan::Lift,
        volume::{Cell, Column, Volume},
    },
};

/// Half the width of a tube and of an alcove, and their heights.
const TUBE: Vec2 = vec2(2.1, 3.8);
const ALCOVE: Vec2 = vec2(1.5, 2.9);

pub fn hollow(level: Level, size: UVec3, plan: &Plan, noises: &Noises) -> Volume {
    let heights = 0.0..plan.lift.top + Lift::OVERHEAD + 2.0;
    let plots = [(plan.middle, RADIUS + 10.0), (plan.landing, RADIUS)];
    let plots = plots.map(|(centre, radius)| (Disc::new(centre, radius), heights.clone()));
    let mut volume = Volume::new(level, size, &plots);
    volume.each(|column| {
        column.ground.floor = plan.on_floor(column.at).y;
        open_halls(column, plan);
        open_ways(column, plan, noises);
        raise_pillars(column, plan, noises);
        lay_floor(column, plan, noises);
    });
    volume
}

/// Where a six-sided column of the rock is broken away: the heights of its stump and of what hangs
/// over it. Toward a wall the two close in steps, like the pipes of an organ.
fn gap(centre: Vec2, plan: &Plan) -> [f32; 2] {
    let (floor, ragged) = (plan.on_floor(centre).y, whim(centre));
    let in_landing = LANDING_RADIUS + 0.5 - centre.distance(plan.landing);
    let (inset, roof) = if in_landing > -4.0 {
        (in_landing, floor + LANDING_HEIGHT)
    } else {
        let lantern = 2.0 * ease(7.0, 0.0, centre.distance(plan.middle));
        (plan.inset(centre), VAULT + 1.1 + lantern)
    };
    let closing = (1.5 - inset).max(0.0);
    let stump = match closing * closing * (1.0 + 0.45 * ragged) {
        // A lower one would only trip.
        ..0.3 => -2.0,
        height => height,
    };
    let hanging = (closing - 1.0).max(0.0) * 1.6 * (1.0 - 0.6 * ragged);
    [floor + stump, roof + 0.7 * ragged - hanging]
}

fn open_halls(column: &mut Column, plan: &Plan) {
    /// A lower gap is a crack that nothing could enter.
    const LEAST_GAP: f32 = 2.0;
    let honeycomb = Honeycomb::around(column.at);
    let gaps = honeycomb.centres.map(|centre| gap(centre, plan));
    column.change(column.inner(), |p, cell| {
        let air = |[low, high]: [f32; 2]| match high - low {
            ..LEAST_GAP => Cell::DEEP.air,
            _ => (p.y - low).min(high - p.y).max(Cell::DEEP.air),
        };
        cell.air = honeycomb.air(gaps.map(air));
    });
}

/// The tubes, the alcoves, and the lift's apron and shaft.
fn open_ways(column: &mut Column, plan: &Plan, noises: &Noises) {
    let (at, floor) = (column.at, column.ground.floor);
    let aside = |line: &[Vec2]| project(at, line[0], line[1]).1;
    let legs = plan.tubes.iter().flat_map(|tube| tube.windows(2));
    let to_tube = legs.map(aside).fold(f32::MAX, f32::min);
    let alcoves = plan.alcoves.iter().map(|line| aside(line));
    let to_alcove = alcoves.fold(f32::MAX, f32::min);
    let to_lift = at.distance(plan.lift.floor.xz());
    if to_tube.min(to_alcove).min(to_lift) > 2.0 * Lift::APRON {
        return;
    }
    column.change(column.inner(), |p, cell| {
        let up = p.y - floor;
        let arch =
            |aside: f32, size: Vec2| size.x - vec2(aside, (up - size.y + size.x).max(0.0)).length();
        // The lava stood at one level after another as it drained, and each left a ridge.
        let ridges = 0.22 * noises.grain.at(Vec3::new(0.2 * p.x, up, 0.2 * p.z), 2.4);
        let ways = arch(to_tube, TUBE).max(arch(to_alcove, ALCOVE)) + ridges;
        let apron = (Lift::FLAT - to_lift).min(4.2 - up);
        let flutes = 0.25 * noises.blocks.at(p * Vec3::new(1.0, 0.2, 1.0), 2.0);
        let shaft =
            (Lift::SHAFT + 0.4 + flutes - to_lift).min(plan.lift.top + Lift::OVERHEAD - p.y);
        cell.air = cell.air.max(ways).max(apron).max(shaft);
    });
}

fn raise_pillars(column: &mut Column, plan: &Plan, noises: &Noises) {
    let at = column.at;
    let near = || {
        let pillars = plan.pillars.iter();
        let near = pillars.filter(|pillar| pillar.foot.xz().distance(at) < Pillar::SPREAD);
        near.map(|pillar| (pillar, pillar.bearing(at)))
    };
    for (pillar, bearing) in near() {
        column.change(column.between(0.0..VAULT + 8.0), |p, cell| {
            let streaks = noises.grain.at(p * Vec3::new(1.0, 0.25, 1.0), 1.6);
            let air = pillar.air(bearing, p.y) + 0.06 * streaks;
            cell.air = cell.air.min(air);
            // Pale ribs are what a lamp can find of a black vault.
            let rib = 0.42 + 0.12 * streaks - 0.9 * ease(6.5, 3.5, p.y - pillar.foot.y);
            if bearing.from_rib < rib && air.abs() < 0.8 && p.y < VAULT + 1.0 {
                cell.material = Some(Material::Flowstone);
            }
        });
    }
    let mut bearers = near().filter(|(pillar, _)| pillar.bears).peekable();
    if bearers.peek().is_some() {
        let bearers: Vec<_> = bearers.collect();
        column.change(column.inner(), |p, cell| {
            let (hall, roughness) = (cell.air, 0.5 * noises.blocks.at(p, 3.5));
            for &(pillar, bearing) in &bearers {
                cell.air = (cell.air).max(pillar.hidden_air(bearing, p, hall, roughness));
            }
        });
    }
}

/// Closes everything from below. A pale crust runs down the dish in streaks, and pools in the lair.
fn lay_floor(column: &mut Column, plan: &Plan, noises: &Noises) {
    let (at, floor) = (column.at, column.ground.floor);
    let (outward, out) = (at - plan.middle).normalize_and_length();
    let streaks = noises.swell.flat(outward * 9.0 + 0.12 * at, 2.5, 2);
    let is_crusted = streaks > (out - 9.0) / 9.0 && plan.to_pillar(at) > 3.0;
    column.change(column.inner(), |p, cell| {
        cell.air = soft_min(cell.air, p.y - floor, 0.3);
        if is_crusted && (p.y - floor).abs() < 0.8 {
            cell.material = Some(Material::Flowstone);
        }
    });
}
