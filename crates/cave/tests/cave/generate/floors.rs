//! Where a body can stand and walk, measured without the game's navigation.

use std::collections::HashMap;

use glam::{IVec2, IVec3, Vec3, Vec3Swizzles};
use pathfinding::prelude::dijkstra_all;
use underhush_cave::{CELL, Field, SOLID};

use super::{compass, open};

const RADIUS: f32 = 0.35;
pub const UPRIGHT: f32 = 1.8;
pub const CROUCHED: f32 = 1.15;
/// The tangent of 35 degrees.
const STEEPEST: f32 = 0.7;

/// The lowest floor over each column of cells that has one, and the tallest body that fits on it.
pub struct Floors(pub HashMap<IVec2, (Vec3, f32)>);

impl Floors {
    pub fn new(field: &Field) -> Self {
        let size = field.size();
        let densities = field.densities(IVec3::ZERO, size);
        let mut floors = HashMap::new();
        for (x, y) in (0..size.x).flat_map(|x| (0..size.y).map(move |y| (x, y))) {
            let air = (0..).zip(densities.row(x, y)).filter(|&(_, &d)| d < SOLID);
            for cell in air.map(|(z, _)| IVec3::new(x as i32, y as i32, z)) {
                floors.entry(cell.xz()).or_insert_with(|| {
                    let air = cell.as_vec3() * CELL;
                    let floor = air - Vec3::Y * open(field, air, Vec3::NEG_Y);
                    (floor, tallest(field, floor))
                });
            }
        }
        Self(floors)
    }

    /// Every place from which a body of `height` reaches `goal`, with the metres that it takes.
    /// `step` says whether it can move that far across for that much gain in height.
    pub fn reaching(&self, goal: Vec3, height: f32, step: fn(f32, f32) -> bool) -> Walks {
        let before = |&place: &IVec2| {
            let (here, _) = self.0[&place];
            let offsets = (0..9).map(|i| IVec2::new(i / 3, i % 3) - 1);
            offsets.filter_map(move |offset| {
                let &(there, fits) = self.0.get(&(place + offset))?;
                let can = fits >= height && step(here.xz().distance(there.xz()), here.y - there.y);
                can.then(|| (place + offset, (here.distance(there) * 1000.0) as u32))
            })
        };
        let found = dijkstra_all(&place_of(goal), before).into_iter();
        let metres = found.map(|(place, (_, millimetres))| (place, millimetres as f32 / 1000.0));
        Walks(metres.chain([(place_of(goal), 0.0)]).collect())
    }

    /// Walks that go both ways, with no jump or drop.
    pub fn walks(&self, goal: Vec3, height: f32) -> Walks {
        self.reaching(goal, height, |across, rise| rise.abs() <= STEEPEST * across)
    }
}

pub struct Walks(pub HashMap<IVec2, f32>);

impl Walks {
    pub fn from(&self, floor: Vec3) -> Option<f32> {
        self.0.get(&place_of(floor)).copied()
    }
}

fn place_of(p: Vec3) -> IVec2 {
    (p.xz() / CELL).round().as_ivec2()
}

/// The tallest cylinder that is in the air from the knees up, where the floor may slope.
fn tallest(field: &Field, floor: Vec3) -> f32 {
    const KNEES: f32 = 0.4;
    let rim = compass(8).map(|side| side * RADIUS).chain([Vec3::ZERO]);
    let clear = rim.map(|side| open(field, floor + side + Vec3::Y * KNEES, Vec3::Y));
    KNEES + clear.fold(f32::MAX, f32::min)
}
