//! Where a body can stand and walk, measured without the game's navigation.

use std::collections::HashMap;

use glam::{IVec2, IVec3, Vec3, Vec3Swizzles};
use pathfinding::prelude::dijkstra_all;
use underhush_cave::{CELL, Field, SOLID, generate::Cave};

use super::{compass, is_in_ruin, open};

const RADIUS: f32 = 0.35;
pub const UPRIGHT: f32 = 1.8;
pub const CROUCHED: f32 = 1.15;
/// The tangent of 35 degrees.
const STEEPEST: f32 = 0.7;

/// The lowest floor over each column of cells that has one, and in the ruin every floor.
pub struct Floors(HashMap<IVec2, Vec<Floor>>);

#[derive(Clone, Copy)]
struct Floor {
    point: Vec3,
    /// The tallest body that fits on it.
    fits: f32,
    /// The height from which no step leads to or from it, because that is another storey.
    ceiling: f32,
}

/// A column, and the number of one of its floors.
type Place = (IVec2, usize);

impl Floors {
    pub fn new(cave: &Cave) -> Self {
        let (field, size) = (&cave.field, cave.field.size());
        let densities = field.densities(IVec3::ZERO, size);
        let mut floors = HashMap::<_, Vec<_>>::new();
        for (x, y) in (0..size.x).flat_map(|x| (1..size.y).map(move |y| (x, y))) {
            let pairs = (0..).zip(densities.row(x, y).iter().zip(densities.row(x, y - 1)));
            let lowest = pairs.filter(|&(_, (&here, &below))| here < SOLID && below >= SOLID);
            for cell in lowest.map(|(z, _)| IVec3::new(x as i32, y as i32, z)) {
                let (air, column) = (cell.as_vec3() * CELL, floors.entry(cell.xz()).or_default());
                let ceiling = match is_in_ruin(cave, air) {
                    true => air.y + open(field, air, Vec3::Y),
                    false if column.is_empty() => f32::MAX,
                    false => continue,
                };
                let point = air - Vec3::Y * open(field, air, Vec3::NEG_Y);
                column.push(Floor {
                    point,
                    fits: tallest(field, point),
                    ceiling,
                });
            }
        }
        Self(floors)
    }

    /// Every place from which a body of `height` reaches `goal`, with the metres that it takes.
    /// `step` says whether it can move that far across for that much gain in height.
    pub fn reaching(&self, goal: Vec3, height: f32, step: fn(f32, f32) -> bool) -> Walks<'_> {
        let before = |&(column, number): &Place| {
            let here = self.0[&column][number];
            let columns = (0..9).map(move |i| column + IVec2::new(i / 3, i % 3) - 1);
            let floors = columns.flat_map(|column| self.over(column));
            floors.filter_map(move |(place, there)| {
                let offset = here.point - there.point;
                let meet = here.point.y.max(there.point.y) < here.ceiling.min(there.ceiling);
                let can = meet && there.fits >= height && step(offset.xz().length(), offset.y);
                can.then(|| (place, (offset.length() * 1000.0) as u32))
            })
        };
        let goal = self.place_of(goal).expect("the goal is on a floor");
        let found = dijkstra_all(&goal, before).into_iter();
        let metres = found.map(|(place, (_, millimetres))| (place, millimetres as f32 / 1000.0));
        Walks {
            floors: self,
            metres: metres.chain([(goal, 0.0)]).collect(),
        }
    }

    /// Walks that go both ways, with no jump or drop.
    pub fn walks(&self, goal: Vec3, height: f32) -> Walks<'_> {
        self.reaching(goal, height, |across, rise| rise.abs() <= STEEPEST * across)
    }

    fn over(&self, column: IVec2) -> impl Iterator<Item = (Place, &Floor)> {
        let floors = self.0.get(&column).into_iter().flatten().enumerate();
        floors.map(move |(number, floor)| ((column, number), floor))
    }

    fn place_of(&self, p: Vec3) -> Option<Place> {
        let mut floors = self.over((p.xz() / CELL).round().as_ivec2());
        Some(floors.find(|(_, floor)| p.y < floor.ceiling)?.0)
    }
}

pub struct Walks<'a> {
    floors: &'a Floors,
    pub metres: HashMap<Place, f32>,
}

impl Walks<'_> {
    pub fn from(&self, floor: Vec3) -> Option<f32> {
        self.metres.get(&self.floors.place_of(floor)?).copied()
    }
}

/// The tallest cylinder that is in the air from the knees up, where the floor may slope.
fn tallest(field: &Field, floor: Vec3) -> f32 {
    const KNEES: f32 = 0.4;
    let rim = compass(8).map(|side| side * RADIUS).chain([Vec3::ZERO]);
    let clear = rim.map(|side| open(field, floor + side + Vec3::Y * KNEES, Vec3::Y));
    KNEES + clear.fold(f32::MAX, f32::min)
}
