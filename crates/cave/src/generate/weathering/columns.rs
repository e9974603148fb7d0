//! Halls of six-sided columns, and between them tubes that the lava left smooth.

use glam::{FloatExt, Vec2};

use super::nearness;
use crate::{
    CELL,
    generate::{
        curves::{ease, raised},
        honeycomb::{Honeycomb, whim},
        noise::Noises,
        plan::Plan,
        random::Streams,
        volume::{Column, RAMP, Volume},
    },
};

/// The farthest that a distance is measured.
const FAR: f32 = 1.5 * RAMP;

pub fn joint(volume: &mut Volume, plan: &Plan, noises: &Noises, _: &Streams) {
    let jointed = |volume: &Volume, _, column: &Column| -> Vec<f32> {
        let ground = column.ground;
        let in_hall = ease(0.62, 0.85, ground.freedom / plan.site.scale);
        let honeycomb = Honeycomb::around(column.at);
        let prisms = honeycomb
            .centres
            .map(|centre| Prism::new(volume, centre, ground.freedom));
        let air = |y: i32| {
            let (air, y) = (column.cell(y).air, y as f32 * CELL);
            let share = nearness(air);
            if share == 0.0 {
                return air;
            }
            // The lava stood at one level after another as it drained, and each left a ridge.
            let level = raised(0.04 * column.at, y - ground.floor);
            let lined = air + 0.3 * ground.freedom * noises.grain.at(level, 2.4);
            let columned = honeycomb.air(prisms.each_ref().map(|prism| prism.air(y)));
            air.lerp(lined.lerp(columned, in_hall), share)
        };
        (column.first..).take(column.cells.len()).map(air).collect()
    };
    volume.derive(jointed, |column, distances| {
        for (cell, air) in column.cells.iter_mut().zip(distances) {
            cell.air = air;
        }
    });
}

/// One column, which is whole or broken away right across: the heights at which it changes
/// between rock and air, from the bottom up.
struct Prism(Vec<f32>);

impl Prism {
    fn new(volume: &Volume, centre: Vec2, freedom: f32) -> Self {
        let Some(column) = volume.nearest(centre) else {
            return Self(Vec::new());
        };
        let heights = column.first - 1..column.first + column.cells.len() as i32;
        let breaks = heights.filter_map(|y| {
            let [below, above] = [y, y + 1].map(|y| column.cell(y));
            let height = (y as f32 + below.air / (below.air - above.air)) * CELL;
            let ragged = 0.8 * freedom * whim(centre);
            (below.is_air() != above.is_air()).then_some(height + ragged)
        });
        Self(breaks.collect())
    }

    /// The distance to rock, straight up or down.
    fn air(&self, y: f32) -> f32 {
        let distance = self
            .0
            .iter()
            .fold(FAR, |least, at| least.min((at - y).abs()));
        let is_air = self.0.partition_point(|&at| at < y) % 2 == 1;
        if is_air { distance } else { -distance }
    }
}
