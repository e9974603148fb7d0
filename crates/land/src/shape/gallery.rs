//! Caves that wind under the ground, and open where a scar, a doline or a slope cuts into them.

use glam::{Vec2, vec2};

use super::{MOST_CRAG, Part, Shape, doline::Doline, ground::Ground};
use crate::{
    Land,
    curves::{ease, mix, soft_max},
};

/// A cave, as it is under one point of the plan.
pub struct Gallery {
    pub floor: f32,
    radius: f32,
    /// Metres from its middle line.
    aside: f32,
}

impl Gallery {
    pub const ROUGHNESS: f32 = 0.45;

    /// Metres inside the rock round it at height `y`. Its floor is smooth sediment.
    pub fn depth(&self, y: f32, crag: f32) -> f32 {
        let axis = self.floor + 0.45 * self.radius;
        let vault = vec2(self.aside, y - axis).length() - self.radius + crag * Self::ROUGHNESS;
        soft_max(vault, self.floor - y, 0.8)
    }
}

impl Shape {
    /// Galleries follow the lines along which a noise is zero.
    pub(super) fn gallery(&self, at: Vec2, ground: &Ground, spacing: f32) -> Option<Gallery> {
        const COARSEST: f32 = 2.0;
        const MEANDER: f32 = 105.0;
        /// About the metres over which that noise changes by one.
        const METRES: f32 = 62.0;
        const WIDEST: f32 = 5.5;

        let sheet = self.sheet(Part::Galleries);
        if spacing > COARSEST {
            return None;
        }
        let mut course = sheet.octaves(at, MEANDER, 2);
        let mut floor =
            ground.swell - mix(1.0, 13.0, ease(-0.75, 0.0, sheet.layer(2).at(at, 90.0)));
        // A collapse is the fallen roof of a gallery, so one is drawn aside to pass through it.
        for doline in self.dolines(self.doline_spots().near(at)) {
            let middle = doline.spot.at;
            let pull = ease(Doline::REACH, 0.3 * Doline::REACH, at.distance(middle));
            if doline.collapsed && pull > 0.0 {
                course = mix(
                    course,
                    doline.spot.heading().dot(at - middle) / METRES,
                    pull,
                );
                floor = mix(floor, self.ground(middle).height - 0.3, pull);
            }
        }
        let aside = METRES * course.abs();
        if aside > WIDEST + MOST_CRAG * Gallery::ROUGHNESS + 2.0 * spacing + 1.0 {
            return None;
        }
        let radius = mix(2.6, WIDEST, ease(0.0, 0.7, sheet.layer(3).at(at, 37.0)));
        // They pinch out before they can undermine the camp, or trench a lake's shore.
        let open = self.wildness(at, 0.0) * ease(2.0, 7.0, ground.swell - Land::LAKE_LEVEL);
        Some(Gallery {
            floor: floor.max(Land::LAKE_LEVEL + 0.4),
            radius: mix(-3.0, radius, open),
            aside,
        })
    }
}
