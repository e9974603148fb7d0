//! What must hold whatever the noise did: room to walk, the lift's shaft, and the stones' cover.

use glam::{Vec3, Vec3Swizzles};

use super::{
    Pocket,
    curves::{Disc, soft_min},
    plan::{Leg, Lift, Niche, Plan},
    volume::{Cell, RAMP, Volume},
};
use crate::{CELL, Material};

/// Makes the rock around each pocket solid. Clearing the route then planes it to the right cover.
pub fn wall_in_pockets(volume: &mut Volume, plan: &Plan) {
    around_pockets(volume, plan, |distance, cell| {
        cell.air = soft_min(cell.air, distance - Niche::SHELL, 0.7);
    });
}

pub fn hollow_pockets(volume: &mut Volume, plan: &Plan) {
    around_pockets(volume, plan, |distance, cell| {
        cell.air = cell.air.max(Pocket::RADIUS - distance);
        if distance < Pocket::RADIUS + CELL {
            cell.material = Material::Crystal;
        } else if distance < Niche::SHELL + CELL && cell.material == Material::Crystal {
            // A vein on the outside would give the stone away.
            cell.material = Material::Limestone;
        }
    });
}

/// Changes the cells near each pocket, given their distance from its middle.
fn around_pockets(volume: &mut Volume, plan: &Plan, change: impl Fn(f32, &mut Cell) + Sync) {
    let centres = plan.niches.map(|niche| niche.pocket(volume).centre);
    let reach = Niche::SHELL + 3.0 * RAMP;
    let bounds = |centre: &Vec3| Disc::new(centre.xz(), reach);
    volume.stamp(&centres, bounds, |centre, column| {
        for (p, cell) in column.between(centre.y - reach..centre.y + reach) {
            change(p.distance(*centre), cell);
        }
    });
}

/// Opens the walking line and the lift's shaft, and closes the edge of the field.
pub fn clear(volume: &mut Volume, plan: &Plan) {
    let near = |leg: &Leg| leg.bounds(RAMP);
    volume.stamp(&plan.legs, near, |leg, column| {
        let (inside, ground) = (-leg.aside(column.at), column.ground);
        let roof = ground.floor + leg.headroom;
        for (p, cell) in column.between(0.0..roof + RAMP) {
            let above = (p.y - ground.floor) * ground.flatness;
            let lane = inside.min(above).min((roof - p.y) * ground.flatness);
            cell.air = cell.air.max(lane);
            // Where the lane is all floor, the floor is exactly the planned one.
            if inside > 0.0 && above < RAMP {
                cell.air = cell.air.min(above);
            }
        }
    });

    let bounds = |lift: &Lift| Disc::new(lift.floor.xz(), Lift::SHAFT + RAMP);
    volume.stamp(&[plan.lift], bounds, |lift, column| {
        let inside = Lift::SHAFT - lift.distance(column.at);
        for (p, cell) in column.iter_mut() {
            let shaft = (p.y - lift.floor.y).min(lift.top + Lift::OVERHEAD - p.y);
            cell.air = cell.air.max(inside.min(shaft));
        }
    });

    let extent = plan.site.extent;
    volume.each(|column| {
        for (p, cell) in column.iter_mut() {
            cell.air = cell.air.min(p.min(extent - p).min_element() - CELL);
        }
    });
}
