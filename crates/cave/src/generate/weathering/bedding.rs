//! The beds of the limestone, which weather into ledges and break off in flat roofs.

use fearless_simd::{dispatch, prelude::*};
use glam::{FloatExt, Vec2};

use super::nearness;
use crate::CELL;
use crate::generate::{
    curves::ease,
    lanes::{self, Lanes, Mask, lerp},
    noise::Noises,
    plan::Plan,
    random::Streams,
    volume::{Column, RAMP, Volume},
};

/// The height over which one bed gives way to the next. Any less would alias on the cells.
const PARTING: f32 = 0.7;
/// The greatest rise of the beds per metre.
const DIP: f32 = 0.11;
/// How far from a wall weathering reaches.
const NEAR: f32 = 2.0 + RAMP;

struct Bed {
    base: f32,
    thickness: f32,
    /// How far it is worn back from its neighbours, in metres.
    recess: f32,
}

/// Where one bed gives way to the next in a column, and the distance to the face of each.
struct Parting {
    level: f32,
    below: f32,
    above: f32,
}

struct Beds {
    /// From the bottom up, far enough for any dip.
    beds: Vec<Bed>,
    dip: Vec2,
    strike: Vec2,
}

/// Cuts ledges, stepped roofs, broken faces and scallops into every wall.
pub fn bed(volume: &mut Volume, plan: &Plan, noises: &Noises, streams: &Streams) {
    let beds = Beds::new(plan, streams);
    let level = volume.level();
    volume.each(|column| dispatch!(level, simd => beds.weather(simd, column, noises)));
}

impl Beds {
    fn new(plan: &Plan, streams: &Streams) -> Self {
        let mut dice = streams.open("beds", 0);
        let dip = dice.heading() * dice.between(0.4, 1.0) * DIP;
        let spare = plan.site.extent.length() * DIP + 10.0;
        let (mut beds, mut base) = (Vec::new(), -spare);
        while base < plan.site.extent.y + spare {
            // Thick, hard beds stand out between thin, soft ones.
            let (thickness, recess) = match beds.len() % 2 {
                0 => (dice.between(1.1, 2.3), dice.between(-0.5, -0.1)),
                _ => (dice.between(0.9, 1.4), dice.between(0.35, 0.95)),
            };
            beds.push(Bed {
                base,
                thickness,
                recess,
            });
            base += thickness;
        }
        Self {
            beds,
            dip,
            strike: plan.site.joints[0],
        }
    }

    #[inline(always)]
    fn weather<S: Simd>(&self, simd: S, column: &mut Column, noises: &Noises) {
        let Some(near_wall) = near_wall(simd, column) else {
            return;
        };
        let (at, freedom) = (column.at, column.ground.freedom);
        let heave = self.dip.dot(at) + 0.5 * noises.swell.flat(at, 19.0, 6);
        let partings = self.partings(column, near_wall, heave, noises);
        // Where the rock is massive, water has scalloped it instead.
        let bedded = ease(-0.8, -0.35, noises.swell.flat(at, 14.0, 7)).lerp(1.0, 0.25);
        let strength = 0.88 * bedded * ease(0.0, 0.45, freedom);
        let scalloped = (0.55 - 0.45 * bedded) * freedom.sqrt();

        for stack in column.stacks(column.inner()) {
            let (p, air) = (column.points(simd, stack), column.read(simd, stack));
            let Some(stack) = stack.only(air.abs().simd_lt(NEAR)) else {
                continue;
            };
            let stepped = stepped(&partings, p.y - heave);
            let ribs = noises.grain.along(p.squashed(0.45), 2.0);
            let worn = scalloped * noises.scallops.along(p, 2.6) + 0.12 * freedom.sqrt() * ribs;
            column.write(
                stack,
                air + ((stepped - air) * strength + worn) * nearness(air),
            );
        }
    }

    /// The partings that shape a column's cells from `lowest` to `highest`, from the bottom up.
    #[inline(always)]
    fn partings(
        &self,
        column: &Column,
        [lowest, highest]: [i32; 2],
        heave: f32,
        noises: &Noises,
    ) -> Vec<Parting> {
        let top = column.kept().end as f32 * CELL;
        let is_past = |bed: &Bed, y: i32| {
            y as f32 * CELL - heave > bed.base + PARTING / 2.0 && bed.base + heave < top
        };
        let first = self.beds.partition_point(|bed| is_past(bed, lowest));
        let count = self.beds[first..]
            .iter()
            .take_while(|bed| is_past(bed, highest))
            .count()
            + 1;

        // Each bed has one upright face, where the wall was at its middle, broken along the joints.
        // A hard bed breaks with the soft one over it.
        let (jointed, freedom) = (self.strike.rotate(column.at), column.ground.freedom.sqrt());
        let broken = |index: usize| 0.6 * noises.blocks.flat(jointed, 4.4, index / 2);
        let face = |bed: &Bed, broken: f32| {
            let middle = column.air((heave + bed.base + bed.thickness / 2.0).max(0.0));
            middle + (bed.recess + broken) * freedom
        };
        let mut breakage = broken(first - 1);
        let mut below = face(&self.beds[first - 1], breakage);
        let mut partings = Vec::with_capacity(count);
        for (index, bed) in (first..).zip(&self.beds[first..first + count]) {
            if index % 2 == 0 {
                breakage = broken(index);
            }
            let above = face(bed, breakage);
            partings.push(Parting {
                level: bed.base,
                below,
                above,
            });
            below = above;
        }
        partings
    }
}

/// The y of the lowest and of the highest cell that weathering reaches.
#[inline(always)]
fn near_wall<S: Simd>(simd: S, column: &Column) -> Option<[i32; 2]> {
    let mut found: Option<[i32; 2]> = None;
    for stack in column.stacks(column.inner()) {
        if let Some(near) = stack.only(column.read(simd, stack).abs().simd_lt(NEAR)) {
            let [lowest, highest] = near.ends();
            found = Some([found.map_or(lowest, |[first, _]| first), highest]);
        }
    }
    found
}

/// The distance to the stepped wall at each level, from the first parting that it is not past.
#[inline(always)]
fn stepped<S: Simd>(partings: &[Parting], level: Lanes<S>) -> Lanes<S> {
    let simd = level.simd;
    let [mut parted, mut below, mut above] = [level; 3];
    let mut is_open = Mask::splat(simd, true);
    for parting in partings {
        parted = is_open.select(Lanes::splat(simd, parting.level), parted);
        below = is_open.select(Lanes::splat(simd, parting.below), below);
        above = is_open.select(Lanes::splat(simd, parting.above), above);
        is_open = level.simd_gt(parting.level + PARTING / 2.0);
    }
    lerp(
        below,
        above,
        lanes::ease(-PARTING / 2.0, PARTING / 2.0, level - parted),
    )
}
