//! A bot that digs itself a hole, plugs it with clay, and stays there.

use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::points;

use super::{Brain, Orders, legs::Legs, senses::Senses};
use crate::protocol::{Act, Cage};

/// How much tunnel it puts behind it, and how far back along that the plug goes.
const DEPTH: f32 = 3.0;
const PLUG: f32 = 1.9;
/// Rock this near on both sides and overhead means that it is in its own tunnel.
const SNUG: f32 = 1.3;
/// Nearer clay would be refused, for covering its head.
const ELBOW_ROOM: f32 = 1.0;
/// In cubic metres: more air than any hole of its making holds.
const HOLE: f32 = 40.0;
const SECONDS_BETWEEN_LUMPS: f32 = 0.7;

pub(super) struct Hider {
    legs: Legs,
    /// How far it turns from the way that the gate faces, so that each has a hole of its own.
    turn: f32,
    mouth: Option<Vec3>,
    places_at: f32,
}

impl Hider {
    pub fn new(seat: usize) -> Self {
        Self {
            legs: default(),
            turn: (1.2 - 0.15 * seat as f32) * if seat.is_multiple_of(2) { 1.0 } else { -1.0 },
            mouth: None,
            places_at: 0.0,
        }
    }

    fn burrow(&mut self, heading: Vec3, senses: &Senses, orders: &mut Orders) {
        let (feet, side) = (senses.body.feet, heading.cross(Vec3::Y));
        let walled = |way| senses.field.raycast(feet + Vec3::Y, way, SNUG).is_some();
        let is_inside = [side, -side, Vec3::Y].into_iter().all(walled);
        self.mouth = is_inside.then(|| self.mouth.unwrap_or(feet));
        self.legs.tunnel(feet + heading * 4.0, senses, orders);
    }
}

/// The rock in sight that is nearest to the lowest gap in the plug.
fn next_lump(heading: Vec3, senses: &Senses) -> Option<Vec3> {
    let (eye, side) = (senses.body.eye(), heading.cross(Vec3::Y));
    let middle = senses.body.feet + Vec3::Y - heading * PLUG;
    let section = || {
        let marks = points(ivec3(-9, -12, 0), ivec3(9, 12, 0));
        marks.map(|mark| middle + (side * mark.x as f32 + Vec3::Y * mark.y as f32) * 0.125)
    };
    let gaps = section().filter(|&mark| senses.field.sees(eye, mark));
    let gap = gaps.min_by_key(|mark| FloatOrd(mark.y))?;
    section()
        .filter_map(|mark| {
            senses
                .field
                .raycast(eye, (mark - eye).normalize(), senses.reach)
        })
        .filter(|hit| hit.distance > ELBOW_ROOM)
        .map(|hit| hit.point)
        .min_by_key(|point| FloatOrd(point.distance(gap)))
}

impl Brain for Hider {
    fn decide(&mut self, senses: &Senses, orders: &mut Orders) {
        let feet = senses.body.feet;
        if senses.lift.is_shut() {
            return;
        }
        if Cage::holds(&senses.cage, feet + senses.cage.back() * 0.6) {
            orders.intent.steer.direction = senses.cage.forward().xz();
            return;
        }
        let heading = Quat::from_rotation_y(self.turn) * *senses.cage.forward();
        if self.mouth.is_none_or(|mouth| mouth.distance(feet) < DEPTH) {
            return self.burrow(heading, senses, orders);
        }
        if senses.now < self.places_at {
            return;
        }
        self.places_at = senses.now + SECONDS_BETWEEN_LUMPS;
        if senses.field.is_enclosed(senses.body.eye(), HOLE) {
            return;
        }
        match next_lump(heading, senses).filter(|_| senses.clay >= 1.0) {
            Some(lump) => {
                orders.look_at(senses, lump);
                orders.act = Some(Act::PlaceClay);
            }
            // It tries again from farther in, which also yields clay.
            None => self.mouth = Some(feet - heading * (DEPTH - PLUG)),
        }
    }
}
