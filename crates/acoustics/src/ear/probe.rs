//! Measuring the room around an ear with rays along golden-angle directions.

use std::{
    f32::consts::{PI, TAU},
    sync::LazyLock,
};

use glam::{Vec2, Vec3};
use underhush_cave::{CELL, Field, Hit};

use crate::{
    Room, SPEED_OF_SOUND, Surfaces,
    bands::{AIR_DB, Spectrum, reflection_db},
    barrier::CLEARANCE,
};

pub(super) const RAYS: usize = 512;
/// The solid angle that each ray stands for.
pub(super) const RAY_ANGLE: f32 = 2.0 * TAU / RAYS as f32;
/// A ray that gets this far has left for good.
pub(super) const RANGE: f32 = 200.0;

/// The room is measured from up to this far off the ear, toward the middle: from beside a wall too
/// few rays go into the room.
const STEP_BACK: f32 = 3.0;
/// A shorter step is not worth casting the rays again.
const LEAST_STEP: f32 = 1.0;
/// One ray in this many goes on bouncing, once for each pair of primes.
const WANDERERS: usize = 3;
const PRIMES: [[f32; 2]; 6] = [
    [2., 3.],
    [5., 7.],
    [11., 13.],
    [19., 23.],
    [29., 31.],
    [41., 43.],
];
/// A wall's slope is taken over this far to each side of a point.
const SMOOTHING: f32 = 1.25 * CELL;
/// The field rounds off creases, and the wall that this loses adds about these metres to the mean
/// flight in a room of any size.
const LOST_CREASES: f32 = 0.4 * CELL;
/// Rays that rise at least this steeply measure the ceiling.
const OVERHEAD: f32 = 0.95;
/// Walls that absorb nothing would ring for a minute.
const LONGEST_RT60: f32 = 20.0;

/// Evenly spread unit vectors, from straight up to straight down.
pub(super) static DIRECTIONS: LazyLock<[Vec3; RAYS]> = LazyLock::new(|| {
    let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
    std::array::from_fn(|index| {
        let height = 1.0 - 2.0 * (index as f32 + 0.5) / RAYS as f32;
        let around = Vec2::from_angle(index as f32 * golden_angle) * (1.0 - height * height).sqrt();
        Vec3::new(around.x, height, around.y)
    })
});

/// What each of [`DIRECTIONS`] meets from one point.
#[derive(Clone, Debug)]
pub(super) struct View {
    pub origin: Vec3,
    pub hits: Vec<Option<Hit>>,
}

impl View {
    pub fn new(field: &Field, origin: Vec3) -> Self {
        let cast = |&direction| field.raycast(origin, direction, RANGE);
        Self {
            origin,
            hits: DIRECTIONS.iter().map(cast).collect(),
        }
    }

    /// Each direction, and how far the air goes along it.
    fn depths(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let depths = self
            .hits
            .iter()
            .map(|hit| hit.map_or(RANGE, |hit| hit.distance));
        DIRECTIONS.iter().copied().zip(depths)
    }

    fn volume(&self) -> f32 {
        self.depths().map(|(_, depth)| depth.powi(3)).sum::<f32>() * RAY_ANGLE / 3.0
    }

    /// A point in sight that is clearer of the walls.
    fn vantage(&self, field: &Field) -> Vec3 {
        // Weighing by depth alone keeps one long ray down a passage from deciding it.
        let lean: Vec3 = self
            .depths()
            .map(|(direction, depth)| direction * depth)
            .sum();
        let (toward, offset) = (lean * (3.0 / RAYS as f32)).normalize_and_length();
        let step = offset.min(STEP_BACK);
        let blocked = field.raycast(self.origin, toward, 2.0 * step);
        self.origin + toward * blocked.map_or(step, |hit| hit.distance / 2.0)
    }

    fn ceiling(&self) -> f32 {
        let overhead = self.depths().take_while(|(up, _)| up.y > OVERHEAD);
        let mut heights: Vec<f32> = overhead.map(|(up, depth)| up.y * depth).collect();
        heights.sort_by(f32::total_cmp);
        heights[heights.len() / 2]
    }
}

/// A room, and the mean absorption of its walls.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Probe {
    pub room: Room,
    pub absorption: Spectrum,
}

impl Probe {
    pub fn new(field: &Field, surfaces: &Surfaces, ear: &View) -> Self {
        let vantage = Some(ear.vantage(field)).filter(|at| at.distance(ear.origin) > LEAST_STEP);
        let stepped = vantage.map(|vantage| View::new(field, vantage));
        let view = stepped.as_ref().unwrap_or(ear);
        let (mean_free_path, absorption) = wander(field, surfaces, view);
        let db_per_metre = reflection_db(absorption) / mean_free_path + AIR_DB;
        let rt60 = 60.0 / (db_per_metre * SPEED_OF_SOUND);
        let escaped = view.hits.iter().filter(|hit| hit.is_none()).count();
        let room = Room {
            volume: view.volume(),
            mean_free_path,
            ceiling: ear.ceiling(),
            openness: escaped as f32 / RAYS as f32,
            rt60: rt60.min(Spectrum::splat(LONGEST_RT60)).into(),
        };
        Self { room, absorption }
    }
}

/// The mean free path and the mean absorption, from rays that bounce on at random.
fn wander(field: &Field, surfaces: &Surfaces, view: &View) -> (f32, Spectrum) {
    let (mut flown, mut absorbed, mut walls) = (0.0, Spectrum::ZERO, 0.0);
    for (index, &first) in view.hits.iter().step_by(WANDERERS).enumerate() {
        let mut from = first;
        for bounce in 0..PRIMES.len() {
            let Some(wall) = from else { break };
            from = field.raycast(lifted(&wall), scattered(wall.normal, index, bounce), RANGE);
            // Flights count from the second wall on, when a ray has forgotten where it set out.
            if bounce > 0 {
                let share = from.map_or(1.0, |hit| flatness(field, &hit));
                flown += from.map_or(RANGE, |hit| hit.distance);
                absorbed +=
                    from.map_or(Spectrum::ONE, |hit| surfaces.absorption(hit.material)) * share;
                walls += share;
            }
        }
    }
    if walls == 0.0 {
        return (RANGE, Spectrum::ONE);
    }
    let flight = (flown / walls).max(CLEARANCE);
    (flight * flight / (flight + LOST_CREASES), absorbed / walls)
}

/// The area of smooth wall that a unit of area at a hit stands for. A slope that is sampled as a
/// staircase has more area than the slope, in steps too small for sound to notice.
fn flatness(field: &Field, hit: &Hit) -> f32 {
    let fall = Vec3::AXES.map(|axis| {
        field.sample(hit.point - axis * SMOOTHING) - field.sample(hit.point + axis * SMOOTHING)
    });
    let smooth = Vec3::from(fall).normalize_or(hit.normal);
    smooth.dot(hit.normal).max(0.0)
}

/// A point just off the wall, from which the next ray can start.
pub(super) fn lifted(hit: &Hit) -> Vec3 {
    hit.point + hit.normal * CLEARANCE
}

/// The direction in which a ray leaves a wall at one of its bounces, by Lambert's law.
fn scattered(normal: Vec3, ray: usize, bounce: usize) -> Vec3 {
    // Multiples of the roots of distinct primes spread evenly, and independently of each other.
    let [area, turn] = PRIMES[bounce].map(|prime| ((ray as f32 + 0.5) * prime.sqrt()).fract());
    let (u, v) = normal.any_orthonormal_pair();
    let aside = Vec2::from_angle(turn * TAU) * area.sqrt();
    u * aside.x + v * aside.y + normal * (1.0 - area).sqrt()
}
