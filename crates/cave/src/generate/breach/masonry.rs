//! Building the ruin into the rock, exactly as it is planned.

use glam::{IVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use underhush_ruins::{Bounds, OPENING, WALL};

use super::{
    Breach,
    prism::{Prism, without},
};
use crate::{
    CELL, Grid, Material,
    generate::{
        curves::raised,
        plan::{Gate, Lift},
        volume::{RAMP, Volume},
    },
};

/// How far behind each face the field's surface lies. The samples on a face are then just air,
/// which makes inner corners sharp and hides the surface behind the tiles.
const SKIN: f32 = 0.03;

/// Fills the site with masonry, and cuts the ruin and its lift's shaft out of that.
pub fn build(volume: &mut Volume, gate: &Gate, breach: &Breach) {
    fill(volume, gate.walls);
    hollow(volume, gate, breach);
    sink_shaft(volume, breach);
}

/// Makes a box solid masonry, whatever the cave had worn into it.
fn fill(volume: &mut Volume, bounds: Bounds) {
    let block = Prism::from(bounds);
    volume.work_in(grown(bounds, RAMP), |p, cell| {
        let outside = block.distance(p);
        let inside = (p - bounds.min).min(bounds.max - p).min_element().max(0.0);
        cell.air = cell.air.min(outside - inside + SKIN);
        if outside == 0.0 {
            cell.material = Some(Material::Masonry);
        }
    });
}

fn hollow(volume: &mut Volume, gate: &Gate, breach: &Breach) {
    let plan = &breach.ruin.plan;
    let hollows = plan.hollows().into_iter().map(|hollow| hollow.bounds);
    let hollows: Vec<_> = hollows.chain([threshold(gate)]).map(Prism::from).collect();
    let solids: Vec<_> = breach.solids().map(Prism::from).collect();

    // Distances to the shapes themselves would leave a face wherever two of them abut.
    let around = grown(gate.walls, WALL + RAMP);
    let to_rock = || {
        let mut rock = without(vec![around.into()], &hollows);
        rock.extend_from_slice(&solids);
        distances(&rock, around)
    };
    let to_air = || distances(&without(hollows.clone(), &solids), around);
    let (to_rock, to_air) = rayon::join(to_rock, to_air);
    volume.work_in(around, |p, cell| {
        let place = ((p - around.min) / CELL).as_uvec3();
        cell.air = cell.air.max(to_rock[place] - to_air[place] + SKIN);
    });
}

/// The cave's air just before the gate, which the gate's own has to run on into.
fn threshold(gate: &Gate) -> Bounds {
    let aside = raised(gate.inward.perp(), 0.0) * (OPENING.x / 2.0 + RAMP);
    let near = gate.sill + aside;
    let far = gate.before(WALL) - aside + Vec3::Y * (OPENING.y + RAMP);
    Bounds {
        min: near.min(far),
        max: near.max(far),
    }
}

/// From each sample of `around` to the nearest prism, as far as the field's ramp runs.
fn distances(prisms: &[Prism], around: Bounds) -> Grid<f32> {
    const REACH: f32 = RAMP + SKIN;
    let last = ((around.max - around.min) / CELL).as_ivec3();
    let mut grid = Grid::new((last + 1).as_uvec3(), REACH);
    let within_reach = |prism: &Prism| {
        let Bounds { min, max } = grown(prism.bounds, REACH);
        let from = ((min - around.min) / CELL).ceil().as_ivec3();
        let to = ((max - around.min) / CELL).as_ivec3();
        (from.max(IVec3::ZERO), to.min(last))
    };
    let boxes: Vec<_> = prisms.iter().map(within_reach).collect();
    let (width, area) = (last.z + 1, (last.y + 1) * (last.z + 1));
    let planes = grid.as_mut_slice().par_chunks_mut(area as usize);
    planes.zip(0..last.x + 1).for_each(|(plane, x)| {
        let all = prisms.iter().zip(&boxes);
        for (prism, (from, to)) in all.filter(|(_, (from, to))| (from.x..=to.x).contains(&x)) {
            for y in from.y..to.y + 1 {
                for z in from.z..to.z + 1 {
                    let p = around.min + IVec3::new(x, y, z).as_vec3() * CELL;
                    let nearest = &mut plane[(y * width + z) as usize];
                    *nearest = nearest.min(prism.distance(p));
                }
            }
        }
    });
    grid
}

/// A lined well over the lift.
fn sink_shaft(volume: &mut Volume, Breach { lift, .. }: &Breach) {
    let (rim, top) = (
        Vec3::new(1.0, 0.0, 1.0) * Lift::SHAFT,
        lift.top + Lift::OVERHEAD,
    );
    let well = Bounds {
        min: lift.floor - rim,
        max: lift.floor.with_y(top) + rim,
    };
    volume.work_in(grown(well, RAMP), |p, cell| {
        let inside = Lift::SHAFT - p.xz().distance(lift.floor.xz());
        let between = (p.y - lift.floor.y + SKIN).min(top - p.y);
        cell.air = cell.air.max(inside.min(between));
        cell.material = Some(Material::Masonry);
    });
}

fn grown(bounds: Bounds, margin: f32) -> Bounds {
    Bounds {
        min: bounds.min - margin,
        max: bounds.max + margin,
    }
}
