//! The beds of the limestone, which weather into ledges and break off in flat roofs.

use glam::{FloatExt, Vec2, Vec3};

use crate::CELL;
use crate::generate::{
    curves::ease,
    noise::Noises,
    plan::Plan,
    random::Streams,
    volume::{Column, RAMP, Volume},
};

/// The height over which one bed gives way to the next. Any less would alias on the cells.
const PARTING: f32 = 0.7;
/// The greatest rise of the beds per metre.
const DIP: f32 = 0.11;

struct Bed {
    base: f32,
    thickness: f32,
    /// How far it is worn back from its neighbours, in metres.
    recess: f32,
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
    volume.each(|column| beds.weather(column, noises));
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

    fn weather(&self, column: &mut Column, noises: &Noises) {
        let is_near_wall = |air: f32| air.abs() < 2.0 + RAMP;
        if column.cells.iter().all(|cell| cell.air < -2.0 - RAMP) {
            return;
        }
        let (at, freedom) = (column.at, column.ground.freedom);
        let heave = self.dip.dot(at) + 0.5 * noises.swell.flat(at, 19.0, 6);
        let bed_at = |y: i32| {
            self.beds
                .partition_point(|bed| bed.base + heave < y as f32 * CELL)
        };
        let lowest = bed_at(column.first) - 2;
        let beds = &self.beds[lowest..=bed_at(column.first + column.cells.len() as i32)];

        // Each bed has one upright face, where the wall was at its middle, broken along the joints.
        let jointed = self.strike.rotate(at);
        let face = |(index, bed): (usize, &Bed)| {
            let broken = 0.6 * noises.blocks.flat(jointed, 4.4, (lowest + index) / 2);
            let middle = column.air((heave + bed.base + bed.thickness / 2.0).max(0.0));
            middle + (bed.recess + broken) * freedom.sqrt()
        };
        let faces: Vec<f32> = beds.iter().enumerate().map(face).collect();
        // Where the rock is massive, water has scalloped it instead.
        let bedded = ease(-0.8, -0.35, noises.swell.flat(at, 14.0, 7)).lerp(1.0, 0.25);
        let strength = 0.88 * bedded * ease(0.0, 0.45, freedom);
        let scalloped = (0.55 - 0.45 * bedded) * freedom.sqrt();

        let mut upper = 1;
        for (p, cell) in column.iter_mut().filter(|(_, cell)| is_near_wall(cell.air)) {
            let level = p.y - heave;
            while level > beds[upper].base + PARTING / 2.0 && upper + 1 < beds.len() {
                upper += 1;
            }
            let share = ease(-PARTING / 2.0, PARTING / 2.0, level - beds[upper].base);
            let stepped = faces[upper - 1].lerp(faces[upper], share);
            let ribs = noises.grain.at(p * Vec3::new(1.0, 0.45, 1.0), 2.0);
            let worn = scalloped * noises.scallops.at(p, 2.6) + 0.12 * freedom.sqrt() * ribs;
            let fade = ease(2.0 + RAMP, 2.0, cell.air.abs());
            cell.air += ((stepped - cell.air) * strength + worn) * fade;
        }
    }
}
