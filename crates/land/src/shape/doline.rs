//! Hollows where the rock has dissolved: grassy funnels, and collapses that open into a cave.

use glam::Vec2;

use super::{Part, Shape};
use crate::{
    curves::{ease, mix},
    noise::{Scatter, Spot},
};

const PITCH: f32 = 68.0;

#[derive(Clone, Copy)]
pub struct Doline {
    pub spot: Spot,
    radius: f32,
    pub collapsed: bool,
}

impl Doline {
    /// Metres from its middle beyond which it changes nothing.
    pub const REACH: f32 = 0.6 * PITCH;

    /// How far it lowers the ground at `at`.
    pub fn sag(self, at: Vec2) -> f32 {
        let off = (at - self.spot.at) / self.radius;
        let funnel = ease(1.0, 0.0, off.length());
        // One side of a collapse is a ramp, so that it is no trap.
        let ramp = ease(0.2, 0.9, off.normalize_or_zero().dot(self.spot.heading()));
        let collapse = ease(mix(0.85, 1.5, ramp), mix(0.55, 0.2, ramp), off.length());
        0.5 * self.radius * if self.collapsed { collapse } else { funnel }
    }
}

impl Shape {
    pub fn doline_spots(&self) -> Scatter {
        self.scatter(Part::Dolines, PITCH)
    }

    /// The dolines on those of `spots` that have one.
    pub fn dolines(&self, spots: impl Iterator<Item = Spot>) -> impl Iterator<Item = Doline> {
        let doline = |spot: Spot| {
            let collapsed = spot.roll(2) < 0.4;
            let radius = mix(if collapsed { 15.0 } else { 9.0 }, 24.0, spot.roll(1));
            Doline {
                spot,
                radius,
                collapsed,
            }
        };
        spots
            .filter(|spot| spot.roll(0) < 0.45)
            .map(doline)
            .filter(|it| self.wildness(it.spot.at, it.radius) > 0.0)
    }
}
