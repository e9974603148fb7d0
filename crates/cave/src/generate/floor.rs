//! The floor: one smooth height over each point of the plan, with nothing hollow beneath it. That
//! is why the cave has no hole that a walker cannot leave.

mod blend;
pub mod relief;

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{IVec2, UVec3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{
    curves::{Plot, ease},
    lanes::soft_min,
    noise::Noises,
    plan::{Lift, Plan},
    volume::{Column, Row, Volume},
};
use crate::{CELL, Material};

/// How far from a passage's line, or beyond a hall's wall, its floor has a say.
const REACH: f32 = 12.0;
/// The distance from the walking line at which nothing depends on it any more.
const FAR_ASIDE: f32 = 6.0;

/// What is known of a column as a whole.
#[derive(Clone, Copy)]
pub struct Ground {
    /// The floor's height.
    pub floor: f32,
    /// The cosine of the floor's slope.
    pub flatness: f32,
    /// How freely the walls may stray from the plan, up to 1.
    pub freedom: f32,
    /// Metres from the edge of the walking line; negative on it.
    pub aside: f32,
    /// How much of the floor is sediment, from 0 to 1.
    pub sediment: f32,
}

impl Default for Ground {
    fn default() -> Self {
        Self {
            floor: 0.0,
            flatness: 1.0,
            freedom: 0.0,
            aside: FAR_ASIDE,
            sediment: 0.0,
        }
    }
}

impl Ground {
    /// Makes the floor at `at` dead level with `middle` if that is near, and eases toward it beyond.
    fn level(&mut self, at: Vec2, middle: Vec3) {
        let apron = ease(Lift::APRON + 4.0, Lift::FLAT, middle.xz().distance(at));
        self.floor += (middle.y - self.floor) * apron;
    }
}

/// What works out the [`Ground`] of a row's columns, all but its flatness.
pub fn layer(level: Level, size: UVec3, plan: &Plan, noises: &Noises) -> impl Fn(&mut Row) + Sync {
    let blend = blend::blender(level, size, plan);
    move |row| {
        blend(row);
        row.columns_mut()
            .for_each(|column| roughen(column, plan, noises));
    }
}

/// Works out every column's [`Ground::flatness`] from the floors' heights.
pub fn measure_slopes(volume: &mut Volume) {
    volume.derive(flatness, |column, flat| column.ground.flatness = flat);
}

/// Like [`measure_slopes`], only for the columns of some plots.
pub fn measure_slopes_in(volume: &mut Volume, plots: &[Plot]) {
    let measure = |place| Some((place, flatness(volume, volume.column(place)?)));
    let in_plot = |plot: &Plot| plot.places().filter_map(measure).collect::<Vec<_>>();
    let slopes: Vec<_> = plots.par_iter().map(in_plot).collect();
    for (place, flat) in slopes.into_iter().flatten() {
        if let Some(column) = volume.column_mut(place) {
            column.ground.flatness = flat;
        }
    }
}

/// Raises banks and shelves beside the walking line, and lays sediment in the flats.
fn roughen(column: &mut Column, plan: &Plan, noises: &Noises) {
    let (at, ground) = (column.at, &mut column.ground);
    ground.sediment = ease(-0.25, 0.15, noises.swell.flat(at, 17.0, 0));
    let relief = (plan.site.geology.relief)(at, ground, noises);
    ground.floor += relief * ground.freedom.sqrt();
    ground.level(at, plan.lift.floor);
    if let Some(gate) = &plan.gate {
        ground.level(at, gate.sill);
        // The porch keeps its size where it meets the wall.
        ground.freedom *= ease(0.0, REACH, at.distance(gate.sill.xz())).max(0.2);
    }
}

fn flatness(volume: &Volume, column: &Column) -> f32 {
    let place = column.place();
    let floor = |step| volume.column(place + step).unwrap_or(column).ground.floor;
    let rise = Vec2::from(IVec2::AXES.map(|step| floor(step) - floor(-step))) / (2.0 * CELL);
    1.0 / (1.0 + rise.length_squared()).sqrt()
}

/// Closes every hollow from below, with scree banked against some of the walls.
pub fn cover(volume: &mut Volume, sediment: Material, noises: &Noises) {
    let level = volume.level();
    volume.each(|column| dispatch!(level, simd => close_below(simd, column, sediment, noises)));
}

#[inline(always)]
fn close_below<S: Simd>(simd: S, column: &mut Column, sediment: Material, noises: &Noises) {
    /// How deep sediment lies, and how far up the walls it has stained them.
    const SILTED: std::ops::Range<f32> = -1.3..0.45;
    let ground = column.ground;
    let scree = ease(0.0, 0.8, noises.swell.flat(column.at, 6.0, 5));
    let fillet = 0.45 + 1.5 * scree * ground.freedom * ease(0.0, 1.5, ground.aside);
    let cliff = ease(0.7, 0.4, ground.flatness);
    for stack in column.stacks(column.inner()) {
        let p = column.points(simd, stack);
        let up = p.y - ground.floor;
        let mut above = up * ground.flatness;
        if cliff > 0.0 {
            above += 0.45 * cliff * noises.blocks.along(p.squashed(2.0), 3.0);
        } else if ground.sediment > 0.5 {
            column.paint(
                stack,
                up.simd_ge(SILTED.start) & up.simd_lt(SILTED.end),
                sediment,
            );
        }
        column.write(stack, soft_min(column.read(simd, stack), above, fillet));
    }
}
