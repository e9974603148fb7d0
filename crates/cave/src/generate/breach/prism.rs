//! Boxes and wedges, which can be taken from one another exactly.

use fearless_simd::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use underhush_ruins::{Bounds, Side, Solid};

use crate::generate::lanes::{Lanes, Points};

/// Anything thinner is only what rounding has left between two faces that meet.
const SLIVER: f32 = 0.005;

/// The part of a box that lies behind some planes.
#[derive(Clone)]
pub struct Prism {
    pub bounds: Bounds,
    planes: Vec<Plane>,
}

#[derive(Clone, Copy)]
struct Plane {
    point: Vec3,
    normal: Vec3,
}

impl From<Bounds> for Prism {
    fn from(bounds: Bounds) -> Self {
        let planes = Vec::new();
        Self { bounds, planes }
    }
}

impl From<Solid> for Prism {
    fn from(solid: Solid) -> Self {
        match solid {
            Solid::Block(bounds) => bounds.into(),
            Solid::Ramp(bounds, side) => Self {
                bounds,
                planes: vec![slope(bounds, side)],
            },
        }
    }
}

impl Prism {
    /// The distance to it, which is zero on and in it.
    #[inline(always)]
    pub fn distance<S: Simd>(&self, p: Points<S>) -> Lanes<S> {
        let Bounds { min, max } = self.bounds;
        let to_box = Points {
            at: p.at - p.at.clamp(min.xz(), max.xz()),
            y: p.y - p.y.max(min.y).min(max.y),
        };
        let mut distance = to_box.length();
        for plane in &self.planes {
            distance = distance.max((p - plane.point).dot(plane.normal));
        }
        distance
    }

    /// Adds the parts of it that lie outside `other` to `parts`.
    fn split(mut self, other: &Self, parts: &mut Vec<Self>) {
        let min = self.bounds.min.max(other.bounds.min);
        let max = self.bounds.max.min(other.bounds.max);
        if (max - min).min_element() < SLIVER {
            return parts.push(self);
        }
        for axis in 0..3 {
            let (mut before, mut after) = (self.clone(), self.clone());
            (before.bounds.max[axis], after.bounds.min[axis]) = (min[axis], max[axis]);
            let is_thick = |part: &Self| part.bounds.max[axis] - part.bounds.min[axis] >= SLIVER;
            parts.extend([before, after].into_iter().filter(is_thick));
            (self.bounds.min[axis], self.bounds.max[axis]) = (min[axis], max[axis]);
        }
        for plane in &other.planes {
            let mut beyond = self.clone();
            beyond.planes.push(Plane {
                normal: -plane.normal,
                ..*plane
            });
            parts.push(beyond);
        }
    }
}

/// What is left of `prisms` outside all of `others`.
pub fn without(mut prisms: Vec<Prism>, others: &[Prism]) -> Vec<Prism> {
    let mut parts = Vec::new();
    for other in others {
        for prism in prisms.drain(..) {
            prism.split(other, &mut parts);
        }
        std::mem::swap(&mut prisms, &mut parts);
    }
    prisms
}

/// The top of a wedge that fills `bounds` and rises toward `side`.
fn slope(bounds: Bounds, side: Side) -> Plane {
    let (size, toward) = (bounds.max - bounds.min, side.step().as_vec3());
    Plane {
        point: bounds.min.midpoint(bounds.max),
        normal: (Vec3::Y * size.dot(toward).abs() - toward * size.y).normalize(),
    }
}
