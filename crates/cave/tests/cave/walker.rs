//! A body that is driven as the game drives its bots.

use glam::{Vec2, Vec3, Vec3Swizzles};
use underhush_cave::{
    Change, Edit, Field, Hit,
    navigation::{Navigation, next_stroke},
    walk::{Body, Obstacle, Pace, Steer, Stepped, step_with_water},
    water::Waters,
};

use crate::course::MIDDLE;

pub const TICK: f32 = 1.0 / 60.0;
pub const REACH: f32 = 2.4;
/// A swing of the pick, and the tick of it on which the blow lands.
const SWING_TICKS: u32 = 37;
const IMPACT_TICK: u32 = 15;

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
    pub waters: Waters,
    pub seconds: f32,
    pub hardest_landing: f32,
    /// The longest that a pilot has taken to get a metre farther.
    pub longest_stall: f32,
}

impl Walker {
    pub fn new(field: Field, feet: Vec3) -> Self {
        Self {
            body: Body::at(feet),
            pace: Pace::default(),
            field,
            obstacles: Vec::new(),
            waters: Waters::NONE,
            seconds: 0.0,
            hardest_landing: 0.0,
            longest_stall: 0.0,
        }
    }

    /// The feet, relative to `MIDDLE`.
    pub fn offset(&self) -> Vec3 {
        self.body.feet - MIDDLE
    }

    pub fn tick(&mut self, steer: Steer) -> Stepped {
        let (body, field) = (&mut self.body, &self.field);
        let (obstacles, waters) = (&self.obstacles, &self.waters);
        let stepped = step_with_water(body, steer, &self.pace, field, obstacles, waters, TICK);
        assert!(!body.is_buried(field), "a body is never in rock: {body:?}");
        self.seconds += TICK;
        self.hardest_landing = self.hardest_landing.max(stepped.landed.unwrap_or(0.0));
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
        let mut anchor = (self.body.feet, self.seconds);
        for detours in 0..4 {
            let from = self.body.feet;
            let pilot = navigation.pilot(&self.body, &self.field, &self.waters, goal, |_| true);
            let mut pilot = pilot.ok_or("no route")?;
            let route = pilot.route();
            if route.end().distance(goal) > 0.75 {
                return Err(format!(
                    "the route from {from} to {goal} ends at {}",
                    route.end()
                ));
            }
            while !pilot.arrived() && !pilot.lost() {
                let steer = pilot.steer(&self.body, &self.field, TICK);
                self.tick(Steer { sprint, ..steer });
                self.longest_stall = self.longest_stall.max(self.seconds - anchor.1);
                if self.body.feet.distance(anchor.0) > 1.0 {
                    anchor = (self.body.feet, self.seconds);
                }
            }
            if pilot.arrived() {
                let missed = match self.waters.is_under(goal) {
                    true => self.body.feet.xz().distance(goal.xz()),
                    false => self.body.feet.distance(goal),
                };
                assert!(missed < 1.2, "to arrive is to be there, not {missed} m off");
                return Ok(detours);
            }
            println!("lost at {} on the way to {goal}", self.body.feet);
        }
        Err(format!("stuck at {} on the way to {goal}", self.body.feet))
    }

    /// Swings the pick, and makes the edit that `blow` gives if it meets rock.
    pub fn swing(&mut self, aim: Vec3, blow: impl Fn(&Hit) -> Edit) -> Change {
        let hit = self.field.raycast(self.body.eye(), aim, REACH);
        hit.map_or_else(Change::default, |hit| self.field.apply(&blow(&hit)))
    }

    /// Digs and walks toward `goal` until `done`. A blow lands wherever the gaze has got to by then.
    pub fn tunnel(
        &mut self,
        navigation: &mut Navigation,
        goal: Vec3,
        done: impl Fn(&Self) -> bool,
    ) -> Result<(), String> {
        let deadline = self.seconds + 10.0 + 20.0 * self.body.feet.distance(goal);
        let (mut gaze, mut swung) = (Vec3::ZERO, 0);
        while !done(self) {
            if self.seconds > deadline {
                return Err(format!("the tunnel to {goal} stalls at {}", self.body.feet));
            }
            let aim = next_stroke(&self.field, &self.body, goal, REACH);
            gaze = aim.unwrap_or(gaze);
            self.tick(match aim {
                Some(_) => Steer::default(),
                None => toward((goal - self.body.feet).xz().normalize_or_zero()),
            });
            if aim.is_some() || swung > 0 {
                swung = (swung + 1) % SWING_TICKS;
            }
            if swung == IMPACT_TICK {
                let change = self.swing(gaze, |hit| Edit::stroke(hit, gaze));
                navigation.update(&self.field, &change);
            }
        }
        Ok(())
    }
}
