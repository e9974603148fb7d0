//! What must hold whatever the noise did: room to walk, the lift's shaft, and the stones' cover.

use fearless_simd::{dispatch, prelude::*};
use glam::{Vec3, Vec3Swizzles};

use super::{
    Pocket,
    curves::{Disc, raised, soft_min},
    lanes,
    plan::{Leg, Lift, Niche, Plan},
    volume::{Cell, Column, RAMP, Volume},
};
use crate::{CELL, Material};

/// How far from its middle a pocket changes the rock.
const POCKET_REACH: f32 = Niche::DEPTH + 2.0 * Niche::STANDOFF + RAMP;
/// The width over which a lane's corners and edges are rounded.
const ROUNDING: f32 = 0.5;

/// Makes the rock around each pocket solid, thinnest toward the place to stand.
pub fn wall_in_pockets(volume: &mut Volume, plan: &Plan) {
    /// Half of what the cover behind a pocket is thicker than the cover in front.
    const SET_BACK: f32 = 0.3;
    /// What interpolating between cells takes from a round shell, which the front would not lose.
    const SHRINKAGE: f32 = 0.1;
    let place = |niche: &Niche| (niche.pocket(volume).centre, raised(niche.facing, 0.0));
    let pockets: Vec<_> = plan.niches.iter().map(place).collect();
    let bounds = |(centre, _): &(Vec3, Vec3)| Disc::new(centre.xz(), POCKET_REACH);
    volume.stamp(&pockets, bounds, |&(centre, facing), column| {
        around(centre, column, |offset, cell| {
            let shell = offset.distance(facing * SET_BACK) - Niche::DEPTH - SET_BACK - SHRINKAGE;
            let in_front = offset.distance(-facing * (Niche::DEPTH + Niche::STANDOFF));
            cell.air = soft_min(cell.air, shell, 0.7).max(Niche::STANDOFF - in_front);
        });
    });
}

pub fn hollow_pockets(volume: &mut Volume, pockets: &[Pocket]) {
    let bounds = |pocket: &Pocket| Disc::new(pocket.centre.xz(), POCKET_REACH);
    volume.stamp(pockets, bounds, |pocket, column| {
        around(pocket.centre, column, |offset, cell| {
            let distance = offset.length();
            cell.air = cell.air.max(Pocket::RADIUS - distance);
            if distance < Pocket::RADIUS + CELL {
                cell.material = Some(Material::Crystal);
            } else if distance < Niche::DEPTH + RAMP && cell.material == Some(Material::Crystal) {
                // A vein on the outside would give the stone away.
                cell.material = None;
            }
        });
    });
}

/// Changes the cells of a column that are near a pocket, given their offsets from its middle.
fn around(centre: Vec3, column: &mut Column, change: impl Fn(Vec3, &mut Cell)) {
    let cells = column.between(centre.y - POCKET_REACH..centre.y + POCKET_REACH);
    column.change(cells, |p, cell| change(p - centre, cell));
}

/// Opens the walking line and the lift's shaft, and closes the edge of the field.
pub fn clear(volume: &mut Volume, plan: &Plan) {
    let (near, level) = (|leg: &Leg| leg.bounds(RAMP + ROUNDING), volume.level());
    volume.stamp(&plan.legs(), near, |leg, column| {
        dispatch!(level, simd => open_lane(simd, column, leg));
    });

    let bounds = |lift: &Lift| Disc::new(lift.floor.xz(), Lift::FLAT);
    volume.stamp(&[plan.lift], bounds, |lift, column| {
        let inside = Lift::SHAFT - lift.distance(column.at);
        column.change(column.inner(), |p, cell| {
            let shaft = (p.y - lift.floor.y).min(lift.top + Lift::OVERHEAD - p.y);
            cell.air = cell.air.max(inside.min(shaft));
        });
        lay_true(column);
    });

    let extent = plan.site.extent;
    volume.each(|column| dispatch!(level, simd => close_edge(simd, column, extent)));
}

#[inline(always)]
fn open_lane<S: Simd>(simd: S, column: &mut Column, leg: &Leg) {
    let (inside, ground) = (-leg.aside(column.at), column.ground);
    let roof = ground.floor + leg.headroom;
    for stack in column.stacks(column.between(0.0..roof + RAMP)) {
        let y = column.points(simd, stack).y;
        let lane = lanes::soft_min((roof - y) * ground.flatness, inside, ROUNDING);
        let lane = lanes::soft_min(lane, (y - ground.floor) * ground.flatness, ROUNDING);
        column.write(stack, column.read(simd, stack).max(lane));
    }
    if inside > 0.0 {
        lay_true(column);
    }
}

#[inline(always)]
fn close_edge<S: Simd>(simd: S, column: &mut Column, extent: Vec3) {
    let to_side = column.at.min(extent.xz() - column.at).min_element();
    for stack in column.stacks(column.inner()) {
        let y = column.points(simd, stack).y;
        let most = y.min(extent.y - y).min(to_side) - CELL;
        if let Some(stack) = stack.only(column.read(simd, stack).simd_ge(most)) {
            column.write(stack, most);
        }
    }
}

/// Puts a column's floor exactly at its planned height, which the rock beside it has pulled on.
fn lay_true(column: &mut Column) {
    /// Steeper ground is a shaft's cliff, which stays rough.
    const WALKABLE: f32 = 0.7;
    let ground = column.ground;
    if ground.flatness > WALKABLE {
        let cells = column.between(ground.floor - CELL..ground.floor + CELL);
        column.change(cells, |p, cell| {
            cell.air = (p.y - ground.floor) * ground.flatness;
        });
    }
}
