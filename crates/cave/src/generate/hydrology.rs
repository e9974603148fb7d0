//! Making room for water in the rock, and then finding how much the finished field holds.

mod basin;
mod cascades;
mod survey;

use glam::Vec3;
use rayon::prelude::*;

use super::{
    curves::Plot,
    floor,
    noise::Noises,
    plan::{Plan, Sump},
    random::Streams,
    volume::Volume,
};
use crate::{CELL, Field, water::Waters};
use basin::Basin;
use cascades::Spout;
use survey::Survey;

/// How much water a stratum has.
pub struct Wetness {
    pub puddles: Puddles,
    /// Whether every hall that can hold a lake does.
    pub has_lakes: bool,
    /// The most that a cave has. If it may have any, one of the default size has at least one.
    pub sumps: usize,
    /// The most that a cave has.
    pub cascades: usize,
}

/// Pools in hollows off the walking line.
pub struct Puddles {
    most: usize,
    /// Of the hollow. The water is about half as wide.
    radius: f32,
    depth: f32,
}

impl Wetness {
    pub const DRY: Self = Self {
        puddles: Puddles::new(0, 0.0, 0.0),
        has_lakes: false,
        sumps: 0,
        cascades: 0,
    };
}

impl Puddles {
    pub const fn new(most: usize, radius: f32, depth: f32) -> Self {
        Self {
            most,
            radius,
            depth,
        }
    }
}

/// Where the water will be.
pub struct Hydrology {
    basins: Vec<Basin>,
    spouts: Vec<Spout>,
}

impl Hydrology {
    /// Sinks the beds of lakes and puddles, and opens the roof over each waterfall.
    pub fn carve(volume: &mut Volume, plan: &Plan, noises: &Noises, streams: &Streams) -> Self {
        let (wetness, mut dice) = (&plan.site.geology.wetness, streams.open("water", 0));
        let sumps = plan.ways.iter().filter_map(Sump::of);
        let mut survey = Survey::new(plan, noises, sumps.map(Basin::from).collect());
        let mut halls: Vec<_> = (0..plan.rooms.len()).collect();
        dice.shuffle(&mut halls);
        let (mut lakes, mut puddles) = (Vec::new(), 0);
        for hall in halls {
            let room = &plan.rooms[hall];
            if wetness.has_lakes
                && let Some(level) = survey.lake(volume, room)
            {
                // The first stone must be heard from the lift, so no water falls in its hall.
                lakes.extend((hall != 0).then_some((room, level)));
            } else if puddles < wetness.puddles.most {
                puddles += usize::from(survey.puddle(volume, room, &wetness.puddles, &mut dice));
            }
        }
        let sunk = survey.basins.iter().map(Basin::disc);
        let sloped = sunk.map(|disc| Plot::around(disc.centre, disc.radius + 2.0 * CELL));
        floor::measure_slopes_in(volume, &sloped.collect::<Vec<_>>());
        Self {
            spouts: cascades::open(volume, plan, &lakes, &mut dice),
            basins: survey.basins,
        }
    }

    /// Fills each basin as far as the finished rock holds water.
    pub fn fill(&self, field: &Field) -> Waters {
        let pools: Vec<_> = self
            .basins
            .par_iter()
            .filter_map(|basin| basin.pool(field))
            .collect();
        let surface = |p: Vec3| {
            let holding = pools.iter().find(|pool| p.clamp(pool.min, pool.max) == p);
            holding.map_or(p, |pool| p.with_y(pool.max.y))
        };
        let cascades = self
            .spouts
            .iter()
            .filter_map(|spout| spout.cascade(field, surface));
        Waters {
            cascades: cascades.collect(),
            pools,
            ..Waters::NONE
        }
    }
}
