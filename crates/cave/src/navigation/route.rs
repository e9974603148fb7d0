//! A way through the cave, as the places along it and how each is reached.

use glam::Vec3;

use super::{link::Gait, place::Place};
use crate::walk::Obstacle;

/// A chain of linked places. It has at least one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    points: Vec<Vec3>,
    pub(super) legs: Vec<Leg>,
    /// What it goes round, besides the rock.
    pub(super) obstacles: Vec<Obstacle>,
}

/// The stretch that ends at the point with the same index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leg {
    pub gait: Gait,
    /// There is room to cut the corner at its end.
    pub open: bool,
}

impl Route {
    pub(super) fn new<'a>(places: impl Iterator<Item = &'a Place>, obstacles: &[Obstacle]) -> Self {
        let mut last: Option<&Place> = None;
        let (points, legs) = places
            .map(|place| {
                let mut links = last.replace(place).into_iter().flat_map(|last| &last.links);
                let setting_out = if place.low { Gait::Crouch } else { Gait::Walk };
                let link = links.find(|link| link.to == place.cell);
                let leg = Leg {
                    gait: link.map_or(setting_out, |link| link.gait),
                    open: place.is_open(),
                };
                (place.feet, leg)
            })
            .unzip();
        Self {
            points,
            legs,
            obstacles: obstacles.to_vec(),
        }
    }

    /// Points on the floor, about half a metre apart except across a mantle or a drop.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// In metres.
    pub fn length(&self) -> f32 {
        let legs = self.points.windows(2);
        legs.map(|ends| ends[0].distance(ends[1])).sum()
    }

    /// The last point, which is short of the goal if that cannot be reached.
    pub fn end(&self) -> Vec3 {
        self.points[self.points.len() - 1]
    }
}
