//! Small pieces of geometry that every stage uses.

use glam::{IVec2, Vec2};

use crate::CELL;
pub use crate::blend::{ease, raised, soft_max, soft_min};

/// How far along the line from `a` (0) to `b` (1) a point lies, and its distance from that segment.
#[inline]
pub fn project(at: Vec2, a: Vec2, b: Vec2) -> (f32, f32) {
    let along = (at - a).dot(b - a) / a.distance_squared(b).max(f32::EPSILON);
    (along, at.distance(a.lerp(b, along.clamp(0.0, 1.0))))
}

/// A round part of the plan.
#[derive(Clone, Copy)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

impl Disc {
    pub fn new(centre: Vec2, radius: f32) -> Self {
        Self { centre, radius }
    }

    /// The least disc that holds everything within `reach` of a segment.
    pub fn along(a: Vec2, b: Vec2, reach: f32) -> Self {
        Self::new(a.midpoint(b), a.distance(b) / 2.0 + reach)
    }

    pub fn grown(self, margin: f32) -> Self {
        Self::new(self.centre, self.radius + margin)
    }

    /// The distance between two rims; negative when the discs overlap.
    pub fn gap(self, other: Self) -> f32 {
        self.centre.distance(other.centre) - self.radius - other.radius
    }
}

/// A part of the plan whose sides lie along the axes.
#[derive(Clone, Copy)]
pub struct Plot {
    pub min: Vec2,
    pub max: Vec2,
}

impl Plot {
    /// The square that holds all within `reach` of a point.
    pub fn around(centre: Vec2, reach: f32) -> Self {
        Self {
            min: centre - reach,
            max: centre + reach,
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Whether the two overlap or touch.
    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The least and the greatest x and z of its columns, in cells.
    pub fn corners(self) -> [IVec2; 2] {
        [(self.min / CELL).ceil(), (self.max / CELL).floor()].map(|corner| corner.as_ivec2())
    }

    /// The x and z of each of its columns, in cells.
    pub fn places(self) -> impl Iterator<Item = IVec2> {
        let [min, max] = self.corners();
        (min.x..=max.x).flat_map(move |x| (min.y..=max.y).map(move |z| IVec2::new(x, z)))
    }
}
