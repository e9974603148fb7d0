//! Choosing where lakes and puddles can lie, and sinking their beds.

use std::slice;

use glam::{IVec2, Vec2, Vec3Swizzles};

use super::{Basin, Puddles};
use crate::{
    CELL,
    generate::{
        curves::{Disc, Plot, ease, soft_min},
        noise::Noises,
        plan::{Lift, Niche, Plan, Room},
        random::Dice,
        volume::{Column, RAMP, Volume},
    },
};

/// How steeply a bed shelves.
const SHELVING: f32 = 0.38;
/// From a hall's floor down to its lake, which is more than the floor's bumps.
const FREEBOARD: f32 = 0.2;
/// The depth on the walking line, so that a stone can be carried through every hall.
const FORD: f32 = 0.45;
const DEEPEST: f32 = 2.6;
/// The lowest bed.
const BOTTOM: f32 = 1.5;

pub struct Survey<'a> {
    plan: &'a Plan,
    noises: &'a Noises,
    /// Floor that keeps its height.
    dry: Vec<Disc>,
    pub basins: Vec<Basin>,
}

impl<'a> Survey<'a> {
    pub fn new(plan: &'a Plan, noises: &'a Noises, basins: Vec<Basin>) -> Self {
        let mut dry = vec![
            Disc::new(plan.lift.floor.xz(), Lift::FLAT),
            Disc::new(plan.lair, 2.0),
        ];
        for niche in &plan.niches {
            dry.extend([
                Disc::new(niche.stand, 1.2),
                Disc::new(niche.centre(), Niche::DEPTH),
            ]);
        }
        dry.extend(
            plan.gate
                .iter()
                .map(|gate| Disc::new(gate.sill.xz(), Lift::FLAT + 1.0)),
        );
        let ways = plan.ways.iter().flat_map(|way| &way.floor);
        dry.extend(ways.map(|p| Disc::new(p.xz(), 0.5)));
        Self {
            plan,
            noises,
            dry,
            basins,
        }
    }

    /// Floods as much of a hall as will not drain down a passage, and returns the water's level.
    pub fn lake(&mut self, volume: &mut Volume, room: &Room) -> Option<f32> {
        let level = room.hub.y - FREEBOARD;
        let holds = |plot: Plot| self.is_free(plot) && lowest_floor(volume, plot) > level;
        let mut plot = Plot::around((room.hub.xz() / CELL).round() * CELL, 4.0 * CELL);
        holds(plot).then_some(())?;
        for _ in 0..((room.radius() * 2.0 + 3.0) / CELL) as usize {
            for axis in Vec2::AXES {
                let Plot { min, max } = plot;
                let (step, span) = (axis * CELL, (max - min) * (1.0 - axis));
                let before = Plot {
                    min: min - step,
                    max: min - step + span,
                };
                let after = Plot {
                    min: max + step - span,
                    max: max + step,
                };
                plot = [before, after]
                    .into_iter()
                    .filter(|&it| holds(it))
                    .fold(plot, Plot::union);
            }
        }
        let depth = |aside: f32| soft_min(FORD + SHELVING * aside.max(0.0), DEEPEST, 0.5);
        // It runs in under the walls, but no farther than they can be.
        let within = |column: &Column| room.inset(column.at) + 6.0;
        self.sink(volume, Basin { plot, level }, depth, within);
        Some(level)
    }

    /// Deepens the best hollow of a hall. Returns whether it had one.
    pub fn puddle(
        &mut self,
        volume: &mut Volume,
        room: &Room,
        size: &Puddles,
        dice: &mut Dice,
    ) -> bool {
        const TRIES: usize = 120;
        /// The share of the depth that makes it worth having.
        const ENOUGH: f32 = 0.8;
        let within = |at: Vec2, column: &Column| {
            (size.radius - at.distance(column.at)).min(column.ground.aside)
        };
        let hollow = |at: Vec2| {
            let (column, plot) = (volume.nearest(at)?, Plot::around(at, size.radius + 2.0));
            let floor = column.ground.floor;
            let is_open = column.air(floor + 0.4) > 0.25 && column.air(floor + 1.3) > 1.0;
            (is_open && column.ground.aside > 1.5 && self.is_free(plot)).then_some(())?;
            let level = lowest_floor(volume, Plot::around(at, size.radius)) - 0.06;
            let drop = cut(
                floor - level,
                self.shore(&self.dry, plot, column.at, within(at, column)),
            );
            Some((level - floor + drop, at, Basin { plot, level }))
        };
        let spots = (0..TRIES).map(|_| room.hub.xz() + dice.scatter(1.4 * room.radius()));
        let best = spots.filter_map(hollow).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, at, basin)) = best.filter(|best| best.0 > ENOUGH * size.depth) else {
            return false;
        };
        self.sink(volume, basin, |_| size.depth, |column| within(at, column));
        true
    }

    /// Lowers the floor toward the `depth` for its distance from the walking line, shelving up to
    /// the edges of the plot, of what is dry, and of where `within` is positive.
    fn sink(
        &mut self,
        volume: &mut Volume,
        basin: Basin,
        depth: impl Fn(f32) -> f32 + Sync,
        within: impl Fn(&Column) -> f32 + Sync,
    ) {
        // Dry floor that is farther than the plot's own edge cannot be the nearest shore.
        let reach = (basin.plot.max - basin.plot.min).min_element() / 2.0 + CELL;
        let is_near = |disc: &Disc| {
            let nearest = disc.centre.clamp(basin.plot.min, basin.plot.max);
            disc.gap(Disc::new(nearest, 0.0)) < reach
        };
        let dry: Vec<_> = self.dry.iter().copied().filter(is_near).collect();
        volume.stamp(slice::from_ref(&basin), Basin::disc, |basin, column| {
            let bed = (basin.level - depth(column.ground.aside)).max(BOTTOM);
            let shore = self.shore(&dry, basin.plot, column.at, within(column));
            let floor = column.ground.floor;
            let drop = soft_min(floor - bed, cut(floor - basin.level, shore), 0.2);
            if drop > 0.0 {
                column.sink(drop);
            }
        });
        self.basins.push(basin);
    }

    /// How far a point is from floor that keeps its height, which is at most `within`.
    fn shore(&self, dry: &[Disc], plot: Plot, at: Vec2, within: f32) -> f32 {
        let inset = (at - plot.min).min(plot.max - at);
        // A straight shore would show the box.
        let edge =
            soft_min(inset.x, inset.y, 3.0) - 0.9 * (1.0 + self.noises.swell.flat(at, 11.0, 8));
        let gaps = dry.iter().map(|disc| disc.gap(Disc::new(at, 0.0)));
        gaps.fold(edge.min(within), f32::min)
    }

    /// Whether a plot is inside the field, and clear of the ruin and of all water so far.
    fn is_free(&self, plot: Plot) -> bool {
        let ruin = self.plan.gate.iter().map(|gate| Plot {
            min: gate.walls.min.xz(),
            max: gate.walls.max.xz(),
        });
        let mut taken = self.basins.iter().map(|basin| basin.plot).chain(ruin);
        plot.min.min_element() >= 0.0
            && plot.max.cmple(self.plan.site.extent.xz()).all()
            && !taken.any(|other| other.meets(plot))
    }
}

/// How far a floor that stands `height` over the water may be lowered, `shore` metres from floor
/// that keeps its height. A bank is cut away too, or no water could lie between high ones.
fn cut(height: f32, shore: f32) -> f32 {
    SHELVING * shore + (height - FREEBOARD).max(0.0) * ease(0.0, 3.0, shore)
}

/// The lowest floor in a plot that has air over it, or may yet have.
fn lowest_floor(volume: &Volume, plot: Plot) -> f32 {
    let floor = |place: IVec2| {
        let column = volume.column(place)?;
        let floor = column.ground.floor;
        let is_open = |up: f32| column.air(floor + up) > -RAMP / 2.0;
        (column.ground.aside < CELL || is_open(0.3) || is_open(RAMP)).then_some(floor)
    };
    plot.places().filter_map(floor).fold(f32::MAX, f32::min)
}
