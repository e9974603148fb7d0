//! Choosing where pillars, landmarks, boulders, flowstone and crystal go.

mod landmarks;
mod pillars;

use fearless_simd::{dispatch, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    curves::{Disc, raised},
    forms::{self, Form, Shape},
    geology::Geology,
    noise::Noises,
    plan::{Lift, Plan, Room},
    random::{Dice, Streams},
    volume::{Column, Volume},
};
use crate::Material::{self, Flowstone};
pub use pillars::Pillar;

/// The radius of a patch of crystal.
pub const VEIN: f32 = 1.5;

/// What later stages need to know of the furnishing.
pub struct Sights {
    /// The middle of each hall's landmark.
    pub landmarks: Vec<Vec3>,
    /// Points in the air, each just in front of a patch of crystal.
    pub veins: Vec<Vec3>,
    /// Points in the air beside flowstone, where the roof drips most.
    pub drips: Vec<Vec3>,
}

/// Adds each hall's landmark, and lesser forms all through the cave.
pub fn furnish(volume: &mut Volume, plan: &Plan, noises: &Noises, streams: &Streams) -> Sights {
    let mut mason = Mason {
        volume,
        geology: plan.site.geology,
        lift: plan.lift,
        dice: streams.open("furniture", 0),
        forms: Vec::new(),
        veins: Vec::new(),
        drips: Vec::new(),
    };
    let landmarks = plan.rooms.iter().map(|room| mason.hall(room)).collect();
    for way in &plan.ways {
        for &floor in way.floor.iter().step_by(5) {
            mason.passage(floor);
        }
    }
    let Mason {
        forms,
        veins,
        drips,
        ..
    } = mason;
    forms::add(volume, &forms, noises);
    let around = |vein: &Vec3| Disc::new(vein.xz(), 2.0 * VEIN);
    let level = volume.level();
    volume.stamp(&veins, around, |&vein, column| {
        dispatch!(level, simd => encrust(simd, column, vein, noises));
    });
    Sights {
        landmarks,
        veins,
        drips,
    }
}

#[inline(always)]
fn encrust<S: Simd>(simd: S, column: &mut Column, vein: Vec3, noises: &Noises) {
    for stack in column.stacks(column.inner()) {
        let p = column.points(simd, stack);
        let reach = VEIN * (1.0 + 0.4 * noises.grain.along(p, 1.5));
        column.paint(stack, (p - vein).length().simd_lt(reach), Material::Crystal);
    }
}

struct Mason<'a> {
    volume: &'a Volume,
    geology: &'a Geology,
    lift: Lift,
    dice: Dice,
    forms: Vec<Form>,
    veins: Vec<Vec3>,
    drips: Vec<Vec3>,
}

impl Mason<'_> {
    /// Furnishes a hall, and returns the middle of its landmark.
    fn hall(&mut self, room: &Room) -> Vec3 {
        let landmark = self.landmark(room);
        let mut taken = vec![landmark.xz()];
        let is_free = |taken: &[Vec2], at: Vec2| taken.iter().all(|other| other.distance(at) > 6.5);
        for _ in 0..(room.radius() / 5.0 * self.geology.pillars) as usize {
            let by_wall = |at: Vec2| (1.8..3.4).contains(&room.inset(at)) && is_free(&taken, at);
            if let Some(foot) = self.spot(room, 2.2, by_wall) {
                self.pillar(room, foot);
                taken.push(foot.xz());
            }
        }
        for _ in 0..(room.radius() / 3.0 * self.geology.rockfalls) as usize {
            if let Some(floor) =
                self.spot(room, 1.4, |at| is_free(&taken, at) && room.inset(at) < 3.0)
            {
                let count = self.dice.count(2..7);
                self.rockfall(floor.xz(), 3.2, count, |_| 0.0);
            }
        }
        if !self.geology.has_calcite {
            return landmark;
        }
        for _ in 0..self.dice.count(1..4) {
            let heading = self.dice.heading();
            self.cascade(room.hub, heading, 3.0 * room.freedom);
        }
        if self.dice.chance(0.5) {
            self.vein(room.hub);
        }
        landmark
    }

    fn passage(&mut self, floor: Vec3) {
        let heading = self.dice.heading();
        if self.dice.chance(0.45 * self.geology.rockfalls) {
            self.rockfall(floor.xz() + heading * 2.2, 1.2, 2, |_| 0.0);
        } else if self.geology.has_calcite && self.dice.chance(0.3) {
            self.cascade(floor, heading, 1.7);
        } else if self.geology.has_calcite && self.dice.chance(0.1) {
            self.vein(floor);
        }
    }

    /// Boulders within `radius` of a point, lying `heap` above the floor and off the walking line.
    fn rockfall(&mut self, centre: Vec2, radius: f32, count: usize, heap: impl Fn(Vec2) -> f32) {
        for _ in 0..count {
            let at = centre + self.dice.scatter(radius);
            let size = self
                .dice
                .mostly_low(0.95, 1.9)
                .min(self.volume.aside(at) + 0.1);
            let rest = self.volume.floor(at) + Vec3::Y * (heap(at) + 0.4 * size);
            if size >= 0.8 && self.volume.air(rest + Vec3::Y * 0.6) > 0.0 {
                self.forms.push(Form::boulder(
                    rest,
                    size,
                    self.geology.debris,
                    &mut self.dice,
                ));
            }
        }
    }

    /// Flowstone pouring down the wall that lies toward `heading`.
    fn cascade(&mut self, floor: Vec3, heading: Vec2, radius: f32) {
        let wall = self
            .volume
            .wall(floor + Vec3::Y * 2.0, raised(heading, 0.0));
        let (front, at) = (
            wall - raised(heading, 0.0),
            wall.xz() + heading * 0.15 * radius,
        );
        if self.volume.aside(at) > 0.8 * radius && radius > 1.0 {
            let foot = raised(at, self.volume.floor(front.xz()).y - 0.3);
            let height = self.volume.roof(front.with_y(foot.y)) + 1.0;
            let shape = Shape::Spire([1.0, 0.58, 0.45]);
            self.forms
                .push(Form::new(shape, Flowstone, foot, radius, height));
            self.drips.push(front - raised(heading, 0.0) * 0.5 * radius);
        }
    }

    fn vein(&mut self, floor: Vec3) {
        let aim = raised(self.dice.heading(), self.dice.between(0.0, 0.25)).normalize();
        self.veins
            .push(self.volume.wall(floor + Vec3::Y, aim) - aim * 0.6);
    }

    /// A point of a hall's floor at least `aside` from the walking line, if one turns up.
    fn spot(&mut self, room: &Room, aside: f32, suits: impl Fn(Vec2) -> bool) -> Option<Vec3> {
        (0..30).find_map(|_| {
            let at = room.hub.xz() + self.dice.scatter(1.5 * room.radius());
            let free = room.inset(at) > 0.0 && self.volume.aside(at) > aside;
            (free && suits(at)).then(|| self.volume.floor(at))
        })
    }
}
