//! A bot that digs and places without pause, to strain the terrain and the movement.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Brain, Orders, legs::Legs, senses::Senses};
use crate::protocol::{Act, Cage, Gaze};

/// It keeps clear of the cage, which it cannot dig, and of the edge of the world.
const FROM_CAGE: std::ops::Range<f32> = 4.0..25.0;

pub(super) struct Digger {
    random: Pcg32,
    legs: Legs,
    heading: Vec3,
    turns_at: f32,
    places_at: f32,
}

impl Digger {
    pub fn new(seat: usize) -> Self {
        Self {
            random: Pcg32::seed_from_u64(seat as u64),
            legs: default(),
            heading: Vec3::ZERO,
            turns_at: 0.0,
            places_at: 0.0,
        }
    }

    fn random_direction(&mut self, pitches: std::ops::Range<f32>) -> Vec3 {
        let gaze = Gaze {
            yaw: self.random.random_range(0.0..TAU),
            pitch: self.random.random_range(pitches),
        };
        gaze.rotation() * Vec3::NEG_Z
    }
}

impl Brain for Digger {
    fn decide(&mut self, senses: &Senses, orders: &mut Orders) {
        if senses.lift.is_shut() {
            return;
        }
        let feet = senses.body.feet;
        let from_cage = (feet - senses.cage.translation).with_y(0.0);
        if Cage::holds(&senses.cage, feet) {
            orders.intent.steer.direction = senses.cage.forward().xz();
            return;
        }
        if from_cage.length() < FROM_CAGE.start {
            self.heading = from_cage.normalize();
        } else if from_cage.length() > FROM_CAGE.end {
            self.heading = -from_cage.normalize();
        } else if senses.now >= self.turns_at {
            self.heading = self.random_direction(-0.3..0.3);
            self.turns_at = senses.now + self.random.random_range(10.0..25.0);
        }

        self.legs.tunnel(feet + self.heading * 4.0, senses, orders);
        if !orders.intent.dig {
            // With no wall ahead there is always the floor.
            orders.look_at(senses, feet - self.heading);
            orders.intent.dig = true;
        }
        if senses.clay >= 1.0 && senses.now >= self.places_at {
            self.places_at = senses.now + self.random.random_range(1.0..6.0);
            orders.intent.gaze = Gaze::along(self.random_direction(-1.4..0.2));
            orders.act = Some(Act::PlaceClay);
        }
    }
}
