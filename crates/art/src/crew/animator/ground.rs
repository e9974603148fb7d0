//! Finds what a miner stands or lies on: rock, or the lift's deck.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use underhush_cave::Field;

use super::Cue;
use crate::rig::motion::room;

/// How far above and below a player's own floor a foot may be put.
const HIGHEST: f32 = 0.5;
const LOWEST: f32 = 0.4;

/// The floor around a player.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub field: &'a Field,
    root: Vec3,
    deck: Option<f32>,
}

/// A point of the floor, and the way that it faces.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub point: Vec3,
    pub normal: Vec3,
}

impl<'a> Ground<'a> {
    pub fn new(field: &'a Field, cue: &Cue) -> Self {
        Self {
            field,
            root: cue.feet,
            deck: cue.deck,
        }
    }

    /// The floor straight over or under `p`, if it is within a step of the player's own.
    pub fn under(&self, p: Vec3) -> Option<Spot> {
        if let Some(deck) = self.deck {
            return Some(Spot {
                point: p.with_y(deck),
                normal: Vec3::Y,
            });
        }
        let above = p.with_y(self.root.y + HIGHEST);
        let hit = self.field.raycast(above, Vec3::NEG_Y, HIGHEST + LOWEST)?;
        (hit.distance > 0.0 && hit.normal.y > 0.5).then_some(Spot {
            point: hit.point,
            normal: hit.normal,
        })
    }

    /// The floor at a level `offset` from the player, or nearer if a wall or a drop is there.
    /// With no rock at all, they are on something that the field does not hold, which is level.
    pub fn near(&self, offset: Vec3) -> Spot {
        let mut places = [1.0, 0.8, 0.6, 0.4, 0.2, 0.0].into_iter();
        let found = places.find_map(|share| self.under(self.root + offset * share));
        found.unwrap_or(Spot {
            point: self.root + offset,
            normal: Vec3::Y,
        })
    }

    /// The point `at.y` above the floor, at a place given for a body that is turned to `lie`.
    pub fn above(&self, lie: Quat, at: Vec3) -> Vec3 {
        self.near(lie * at.with_y(0.0)).point + Vec3::Y * at.y
    }

    /// The turn nearest to `heading` that leaves most room for a body that lies along the unit
    /// vector `length`.
    pub fn roomiest(&self, heading: f32, length: Vec3) -> Quat {
        let room =
            |way: Vec3, most: f32| room(self.field, self.root + Vec3::Y * HIGHEST, way, most);
        let room = |lie: &Quat| room(*lie * length, 1.3) + room(*lie * -length, 0.9);
        let lie = |eighths: f32| Quat::from_rotation_y(heading + eighths * TAU / 8.0);
        // Of equals the last is taken, which is straight ahead.
        let ways = [3.0, -3.0, 2.0, -2.0, 1.0, -1.0, 0.0].map(lie).into_iter();
        ways.max_by(|a, b| room(a).total_cmp(&room(b)))
            .unwrap_or_default()
    }
}
