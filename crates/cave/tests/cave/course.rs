//! Obstacle courses, and a walker to send through them.

use glam::{UVec3, Vec2, Vec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_cave::{
    CELL, Change, Edit, Field, Grid, Material,
    navigation::{Navigation, Pilot, next_stroke},
    walk::{Body, Obstacle, Pace, Steer, Stepped, step},
};

pub const TICK: f32 = 1.0 / 60.0;
pub const REACH: f32 = 2.4;
/// The height of a course's level ground, off the lattice so that nothing lines up by luck.
pub const FLOOR: f32 = 4.1;
/// The middle of a course, which is a cube of 24 m.
pub const MIDDLE: Vec3 = Vec3::new(12.0, FLOOR, 12.0);

/// A field from the signed distance to rock of a point, given relative to `MIDDLE`.
pub fn course(distance: impl Fn(Vec3) -> f32 + Sync) -> Field {
    let density = |cell: UVec3| 0.5 - distance(cell.as_vec3() * CELL - MIDDLE) / 2.0;
    let grid = Grid::from_fn(UVec3::splat(48), |cell| density(cell).clamp(0.0, 1.0));
    Field::from_grid(&grid, |_| Material::Limestone)
}

/// Level ground with a ledge of some height from x = 2 on.
pub fn ledge(height: f32) -> Field {
    course(|p| p.y.min((2.0 - p.x).max(p.y - height)))
}

/// Level ground that rises toward +x from x = 0.
pub fn ramp(degrees: f32) -> Field {
    let (sin, cos) = degrees.to_radians().sin_cos();
    course(|p| p.y.min(p.y * cos - p.x * sin))
}

/// A low hall, made rough all over by seeded edits.
pub fn rough_hall(seed: u64) -> Field {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut field = course(|p| p.y.min(3.5 - p.y).min(8.0 - p.xz().length()));
    for _ in 0..120 {
        let place = Vec3::from(std::array::from_fn(|_| random.random_range(-1.0..1.0)));
        let centre = MIDDLE + place * Vec3::new(8.0, 2.5, 8.0) + Vec3::Y * 1.7;
        let radius = random.random_range(0.3..1.2);
        if centre.xz().distance(MIDDLE.xz()) > 2.0 {
            field.apply(&match random.random() {
                true => Edit::hollow(centre, radius),
                false => Edit::fill(centre, radius, Material::Clay),
            });
        }
    }
    field
}

/// The lift's cage, with its deck on `floor` and its one open side toward `facing`.
pub fn cage(floor: Vec3, facing: Vec3) -> Vec<Obstacle> {
    let slab = |middle: Vec3, half: Vec3| Obstacle {
        min: floor + middle - half,
        max: floor + middle + half,
    };
    let across = facing.cross(Vec3::Y);
    let walls = [-facing, across, -across]
        .map(|side| slab(side * 1.45 + Vec3::Y * 1.4, 1.5 - side.abs() * 1.45));
    let deck = slab(Vec3::ZERO, Vec3::new(1.5, 0.05, 1.5));
    walls.into_iter().chain([deck]).collect()
}

pub fn toward(direction: Vec2) -> Steer {
    Steer {
        direction,
        ..Steer::default()
    }
}

/// A body in a world, checked on every tick never to be in rock.
#[derive(Clone)]
pub struct Walker {
    pub body: Body,
    pub pace: Pace,
    pub field: Field,
    pub obstacles: Vec<Obstacle>,
    pub seconds: f32,
}

impl Walker {
    pub fn new(field: Field, feet: Vec3) -> Self {
        Self {
            body: Body::at(feet),
            pace: Pace::default(),
            field,
            obstacles: Vec::new(),
            seconds: 0.0,
        }
    }

    /// The feet, relative to `MIDDLE`.
    pub fn offset(&self) -> Vec3 {
        self.body.feet - MIDDLE
    }

    pub fn tick(&mut self, steer: Steer) -> Stepped {
        let (body, field) = (&mut self.body, &self.field);
        let stepped = step(body, steer, &self.pace, field, &self.obstacles, TICK);
        assert!(!body.is_buried(field), "a body is never in rock: {body:?}");
        self.seconds += TICK;
        stepped
    }

    /// Holds the controls, and gives the body as it was after each tick.
    pub fn hold(&mut self, steer: Steer, seconds: f32) -> Vec<(Body, Stepped)> {
        let ticks = 0..(seconds / TICK).round() as u32;
        let tick = |_| {
            let stepped = self.tick(steer);
            (self.body, stepped)
        };
        ticks.map(tick).collect()
    }

    /// Pilots to `goal`, and gives the number of times that it got lost and routed again.
    pub fn travel(
        &mut self,
        navigation: &Navigation,
        goal: Vec3,
        sprint: bool,
    ) -> Result<u32, String> {
        for detours in 0..4 {
            let route = navigation.route(self.body.feet, goal).ok_or("no route")?;
            if route.end().distance(goal) > 0.75 {
                return Err(format!(
                    "the route from {} to {goal} ends at {}",
                    self.body.feet,
                    route.end()
                ));
            }
            let mut pilot = Pilot::new(route);
            while !pilot.arrived() && !pilot.lost() {
                let steer = pilot.steer(&self.body, &self.field, TICK);
                self.tick(Steer { sprint, ..steer });
            }
            if pilot.arrived() {
                let missed = self.body.feet.distance(goal);
                assert!(missed < 1.2, "to arrive is to be there, not {missed} m off");
                return Ok(detours);
            }
        }
        Err(format!("stuck at {} on the way to {goal}", self.body.feet))
    }

    /// Swings the pick, and makes the edit that `blow` gives if it meets rock.
    pub fn swing(&mut self, aim: Vec3, blow: impl Fn(&underhush_cave::Hit) -> Edit) -> Change {
        let hit = self.field.raycast(self.body.eye(), aim, REACH);
        hit.map_or_else(Change::default, |hit| self.field.apply(&blow(&hit)))
    }

    /// Digs and walks toward `goal`, a stroke every 0.6 s, until `done`.
    pub fn tunnel(
        &mut self,
        navigation: &mut Navigation,
        goal: Vec3,
        done: impl Fn(&Self) -> bool,
    ) -> Result<(), String> {
        let deadline = self.seconds + 10.0 + 20.0 * self.body.feet.distance(goal);
        while !done(self) {
            if self.seconds > deadline {
                return Err(format!("the tunnel to {goal} stalls at {}", self.body.feet));
            }
            if let Some(aim) = next_stroke(&self.field, &self.body, goal, REACH) {
                let change = self.swing(aim, |hit| Edit::stroke(hit, aim));
                navigation.update(&self.field, &change);
                self.hold(Steer::default(), 0.6);
            } else {
                self.tick(toward((goal - self.body.feet).xz().normalize_or_zero()));
            }
        }
        Ok(())
    }
}
