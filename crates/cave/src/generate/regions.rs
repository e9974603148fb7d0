//! The flood fill, which leaves one body of air and one of rock.

mod labels;

use std::collections::BTreeSet;

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{
    curves::{Disc, project},
    plan::{Niche, Plan},
    volume::{RAMP, Volume},
};
use crate::{CELL, grid::points};
use labels::Regions;

/// The fewest cells of sealed air that are worth joining to the cave.
const LARGE: usize = 64;
/// The farthest that a joining hole is driven, in cells.
const LONGEST_JOIN: i32 = 5;
const JOIN_RADIUS: f32 = 0.8;

/// Joins the large sealed regions of air to the cave, removes floating rock, and fills what is
/// still sealed.
pub fn tidy(volume: &mut Volume, plan: &Plan) {
    let lift = ((plan.lift.floor + Vec3::Y) / CELL).as_ivec3();
    let mut regions = Regions::new(volume);
    let holes = join(volume, &regions, lift, plan);
    if !holes.is_empty() {
        let reaches =
            |disc: &Disc, x: i32| (x as f32 * CELL - disc.centre.x).abs() < disc.radius + CELL;
        regions = regions.rescan(volume, |x| holes.iter().any(|disc| reaches(disc, x)));
    }
    remove_strays(volume, regions, &[lift]);
}

/// Removes floating rock, and fills every region of air that holds none of some points.
pub fn keep_only(volume: &mut Volume, air: &[Vec3]) {
    let cells: Vec<_> = air.iter().map(|p| (p / CELL).as_ivec3()).collect();
    remove_strays(volume, Regions::new(volume), &cells);
}

fn remove_strays(volume: &mut Volume, mut regions: Regions, air: &[IVec3]) {
    let floating = regions.strays(false, &[IVec3::ZERO]).concat();
    if !floating.is_empty() {
        flip(volume, &floating);
        let rows: BTreeSet<_> = floating.iter().map(|cell| cell.x).collect();
        regions = regions.rescan(volume, |x| rows.contains(&x));
    }
    flip(volume, &regions.strays(true, air).concat());
}

/// Drives the shortest hole from each large sealed region to the cave. Returns where they are.
fn join(volume: &mut Volume, regions: &Regions, lift: IVec3, plan: &Plan) -> Vec<Disc> {
    let cave = regions.of(lift);
    let in_cave = |cell: IVec3| volume.cell(cell).is_air() && regions.of(cell) == cave;
    let spares_pockets = |p: Vec3| {
        let mut niches = plan.niches.iter();
        niches.all(|niche| niche.centre().distance(p.xz()) > Niche::DEPTH + 3.0 * JOIN_RADIUS)
    };
    // Only level holes, which cannot break through a floor into a trap.
    let hole = |cells: &Vec<IVec3>| {
        let steps = [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z];
        let offsets = (2..=LONGEST_JOIN).flat_map(|length| steps.map(|step| step * length));
        let ends = offsets.flat_map(|offset| cells.iter().map(move |&cell| [cell, cell + offset]));
        ends.filter(|&[_, end]| in_cave(end))
            .map(|ends| ends.map(|cell| cell.as_vec3() * CELL))
            .find(|ends| ends.iter().all(|&end| spares_pockets(end)))
    };
    let sealed = regions.strays(true, &[lift]);
    let large = sealed.iter().filter(|cells| cells.len() >= LARGE);
    let holes: Vec<_> = large.filter_map(hole).collect();

    let bounds = |[a, b]: &[Vec3; 2]| Disc::along(a.xz(), b.xz(), JOIN_RADIUS + RAMP);
    volume.stamp(&holes, bounds, |[a, b], column| {
        let aside = project(column.at, a.xz(), b.xz()).1;
        let ground = column.ground;
        column.change(column.inner(), |p, cell| {
            let hole = JOIN_RADIUS - Vec2::new(aside, p.y - a.y).length();
            cell.air = cell
                .air
                .max(hole.min((p.y - ground.floor) * ground.flatness));
        });
    });
    holes.iter().map(bounds).collect()
}

/// Turns whole regions from air to rock or back, and mends the ramp around them so that no ghost of
/// them is left in it.
fn flip(volume: &mut Volume, flipped: &[IVec3]) {
    const AROUND: i32 = (RAMP / CELL) as i32;
    let around = |cell: IVec3| points(cell - AROUND, cell + AROUND);
    let Some(&first) = flipped.first() else {
        return;
    };
    let to_air = !volume.cell(first).is_air();
    let sign = if to_air { 1.0 } else { -1.0 };
    for &cell in flipped {
        volume.change_air(cell, |air| sign * (air.abs() + f32::EPSILON));
    }
    let mut near: Vec<_> = flipped.iter().copied().flat_map(around).collect();
    near.par_sort_unstable_by_key(IVec3::to_array);
    near.dedup();
    near.retain(|&cell| volume.cell(cell).is_air() == to_air);
    // Each depends only on cells of the other kind, which do not change.
    let measure = |cell: IVec3| {
        let across = around(cell).map(|other| (other, volume.cell(other)));
        let across = across.filter(|(_, other)| other.is_air() != to_air);
        let gaps =
            across.map(|(at, other)| (at - cell).as_vec3().length() * CELL - other.air.abs());
        (cell, gaps.fold(RAMP, f32::min))
    };
    for (cell, distance) in near.into_par_iter().map(measure).collect::<Vec<_>>() {
        volume.change_air(cell, |air| sign * air.abs().max(distance));
    }
}
