//! Where towers, forests of pinnacles and arches stand on the ground.

mod form;

use glam::Vec2;

use super::{Part, Shape};
use crate::{
    curves::{ease, mix},
    noise::{Scatter, Spot},
};
pub use form::Form;

const TOWER_PITCH: f32 = 80.0;
const PINNACLE_PITCH: f32 = 11.0;
const ARCH_PITCH: f32 = 140.0;

impl Shape {
    /// The forms that are near enough to `at` to change a sample.
    pub(super) fn forms(&self, at: Vec2, spacing: f32) -> Vec<Form> {
        let ribs = self.sheet(Part::Ribs);
        let towers = self.towers(self.tower_spots().near(at));
        let towers = towers.map(|(spot, radius)| (spot, Form::tower(spot, radius, at, ribs)));
        let pinnacles = self.pinnacles(at, spacing);
        let pinnacles = pinnacles.map(|spot| (spot, Form::pinnacle(spot, at)));
        let arches = self.arches(self.arch_spots().near(at));
        let arches = arches.map(|spot| (spot, Form::arch(spot, at, spacing)));
        let forms = towers.chain(pinnacles).chain(arches);
        forms
            .filter(|(_, form)| form.clearance() < 2.0 * spacing)
            .map(|(spot, form)| form.standing_at(self.ground(spot.at).height))
            .collect()
    }

    pub fn tower_spots(&self) -> Scatter {
        self.scatter(Part::Towers, TOWER_PITCH)
    }

    /// Those of `spots` that have a tower, with its radius. Towers stand in herds.
    pub fn towers(&self, spots: impl Iterator<Item = Spot>) -> impl Iterator<Item = (Spot, f32)> {
        let chance =
            |at| 0.02 + 0.8 * ease(0.05, 0.4, self.sheet(Part::TowerCountry).at(at, 310.0));
        spots
            .filter(move |spot| spot.roll(0) < chance(spot.at) && self.range(spot.at) < 0.3)
            .map(|spot| (spot, mix(11.0, 27.0, spot.roll(1))))
            .filter(|&(spot, radius)| self.wildness(spot.at, 1.4 * radius) == 1.0)
    }

    pub fn arch_spots(&self) -> Scatter {
        self.scatter(Part::Arches, ARCH_PITCH)
    }

    /// Those of `spots` that have an arch.
    pub fn arches(&self, spots: impl Iterator<Item = Spot>) -> impl Iterator<Item = Spot> {
        spots.filter(|spot| {
            spot.roll(0) < 0.25 && self.range(spot.at) < 0.1 && self.wildness(spot.at, 30.0) == 1.0
        })
    }

    pub(super) fn scatter(&self, part: Part, pitch: f32) -> Scatter {
        let sheet = self.sheet(part);
        Scatter { sheet, pitch }
    }

    fn pinnacles(&self, at: Vec2, spacing: f32) -> impl Iterator<Item = Spot> {
        const COARSEST: f32 = 2.0;
        let chance = |at| 0.9 * ease(0.4, 0.6, self.sheet(Part::PinnacleCountry).at(at, 85.0));
        let spots = self.scatter(Part::Pinnacles, PINNACLE_PITCH).near(at);
        spots.filter(move |spot| {
            spacing <= COARSEST
                && spot.roll(0) < chance(spot.at)
                && self.wildness(spot.at, 0.0) == 1.0
        })
    }
}
