//! The ruin's air as distances, which can be measured before there is any rock to cut it from.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{IVec2, IVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use underhush_ruins::{Bounds, OPENING, WALL};

use super::{
    Breach,
    masonry::{SKIN, grown},
    prism::{Prism, without},
};
use crate::{
    CELL, Grid,
    generate::{
        curves::raised,
        lanes::{LANES, Lanes, Points, counting},
        plan::Gate,
        volume::{RAMP, Volume},
    },
};

/// Distances are measured as far as the field's ramp runs.
const REACH: f32 = RAMP + SKIN;

/// The distances from each sample of a box around the ruin, by x, z and then y.
pub struct Hollows {
    around: Bounds,
    to_rock: Grid<f32>,
    to_air: Grid<f32>,
}

impl Hollows {
    pub(in crate::generate) fn new(level: Level, gate: &Gate, breach: &Breach) -> Self {
        let plan = &breach.ruin.plan;
        let hollows = plan.hollows().into_iter().map(|hollow| hollow.bounds);
        let hollows: Vec<_> = hollows.chain([threshold(gate)]).map(Prism::from).collect();
        let solids: Vec<_> = breach.solids().map(Prism::from).collect();

        // Distances to the shapes themselves would leave a face wherever two of them abut.
        let around = grown(gate.walls, WALL + RAMP);
        let to_rock = || {
            let mut rock = without(vec![around.into()], &hollows);
            rock.extend_from_slice(&solids);
            distances(level, &rock, around)
        };
        let to_air = || distances(level, &without(hollows.clone(), &solids), around);
        let (to_rock, to_air) = rayon::join(to_rock, to_air);
        Self {
            around,
            to_rock,
            to_air,
        }
    }

    pub(super) fn cut(&self, volume: &mut Volume) {
        volume.work_through(self.around, |column, cells| {
            let lowest = raised(column.at, cells.start as f32 * CELL);
            let first = ((lowest - self.around.min) / CELL).as_uvec3();
            let [to_rock, to_air] = [&self.to_rock, &self.to_air]
                .map(|grid| &grid.row(first.x, first.z)[first.y as usize..]);
            for ((air, to_rock), to_air) in
                column.airs_mut(cells).iter_mut().zip(to_rock).zip(to_air)
            {
                *air = air.max(to_rock - to_air + SKIN);
            }
        });
    }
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

/// From each sample of `around` to the nearest prism. Each column is filled out to whole vectors.
fn distances(level: Level, prisms: &[Prism], around: Bounds) -> Grid<f32> {
    let last = ((around.max - around.min) / CELL).as_ivec3();
    let height = (last.y as usize + 1).next_multiple_of(LANES);
    let size = (last + 1).as_uvec3().with_y(height as u32);
    let mut grid = Grid::new(size.xzy(), REACH);
    let within_reach = |prism: &Prism| {
        let Bounds { min, max } = grown(prism.bounds, REACH);
        let from = ((min - around.min) / CELL).ceil().as_ivec3();
        let to = ((max - around.min) / CELL).as_ivec3();
        [from.max(IVec3::ZERO), to.min(last)]
    };
    let boxes: Vec<_> = prisms.iter().map(within_reach).collect();
    let planes = grid.as_mut_slice().par_chunks_mut(size.z as usize * height);
    planes.zip(0..last.x + 1).for_each(|(plane, x)| {
        let all = prisms.iter().zip(&boxes);
        for (prism, &[from, to]) in all.filter(|(_, [from, to])| (from.x..=to.x).contains(&x)) {
            let cells = [from.with_x(x), to];
            dispatch!(level, simd => approach(simd, plane, height, around.min, prism, cells));
        }
    });
    grid
}

/// Lowers some distances in a plane of columns, each `height` tall, to those to a prism.
#[inline(always)]
fn approach<S: Simd>(
    simd: S,
    plane: &mut [f32],
    height: usize,
    origin: Vec3,
    prism: &Prism,
    [from, to]: [IVec3; 2],
) {
    for base in (from.y & -(LANES as i32)..to.y + 1).step_by(LANES) {
        let ys = counting(simd) + base as f32;
        let is_within = ys.simd_ge(from.y as f32) & ys.simd_le(to.y as f32);
        for z in from.z..to.z + 1 {
            let p = Points {
                at: origin.xz() + IVec2::new(from.x, z).as_vec2() * CELL,
                y: origin.y + ys * CELL,
            };
            let stack = &mut plane[z as usize * height + base as usize..][..LANES];
            let old = Lanes::from_slice(simd, stack);
            let nearest = is_within.select(old.min(prism.distance(p)), old);
            nearest.store_slice(stack);
        }
    }
}
