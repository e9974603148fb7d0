//! Making and comparing the boxes that pieces fill.

use glam::{Vec3, Vec3Swizzles};

use crate::{Bounds, Side};

/// Boxes that meet by less than this only touch.
const TOUCH: f32 = 0.001;

impl Bounds {
    /// `size` is its width, height and depth as it faces, and `foot` the middle of its underside.
    pub(crate) fn standing(foot: Vec3, size: Vec3, facing: Side) -> Self {
        let size = match facing {
            Side::North | Side::South => size,
            Side::East | Side::West => size.zyx(),
        };
        let min = foot - size.with_y(0.0) / 2.0;
        let max = min + size;
        Self { min, max }
    }

    /// The same, given the middle of the lower edge of its back.
    pub(crate) fn against(heel: Vec3, size: Vec3, facing: Side) -> Self {
        Self::standing(heel + facing.step().as_vec3() * size.z / 2.0, size, facing)
    }

    /// The middle of its underside.
    pub fn foot(&self) -> Vec3 {
        self.middle().with_y(self.min.y)
    }

    /// Whether the two share some volume.
    pub fn cuts(&self, other: &Self) -> bool {
        (self.max.min(other.max) - self.min.max(other.min)).min_element() > TOUCH
    }

    pub(crate) fn encloses(&self, other: &Self) -> bool {
        (other.min - self.min)
            .min(self.max - other.max)
            .min_element()
            > -TOUCH
    }

    pub(crate) fn holds(&self, point: Vec3) -> bool {
        point.clamp(self.min, self.max) == point
    }

    pub(crate) fn size(&self) -> Vec3 {
        self.max - self.min
    }

    pub(crate) fn middle(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub(crate) fn widened(&self, by: Vec3) -> Self {
        let (min, max) = (self.min - by, self.max + by);
        Self { min, max }
    }

    /// The part of it that is in `other`, if there is any.
    pub(crate) fn within(&self, other: &Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        self.cuts(other).then_some(Self { min, max })
    }

    /// The layer of this depth that lies outside its face toward a unit axis.
    pub(crate) fn skin(&self, toward: Vec3, depth: f32) -> Self {
        let (is_up, is_down) = (toward.cmpgt(Vec3::ZERO), toward.cmplt(Vec3::ZERO));
        Self {
            min: Vec3::select(is_up, self.max, self.min) + toward.min(Vec3::ZERO) * depth,
            max: Vec3::select(is_down, self.min, self.max) + toward.max(Vec3::ZERO) * depth,
        }
    }

    /// Boxes that together fill what is left of it outside `hole`.
    pub(crate) fn without(mut self, hole: &Self) -> Vec<Self> {
        let Some(hole) = self.within(hole) else {
            return vec![self];
        };
        let mut parts = Vec::new();
        for axis in 0..3 {
            let (mut before, mut after) = (self, self);
            (before.max[axis], after.min[axis]) = (hole.min[axis], hole.max[axis]);
            (self.min[axis], self.max[axis]) = (hole.min[axis], hole.max[axis]);
            parts.extend(
                [before, after]
                    .into_iter()
                    .filter(|part| part.size()[axis] > TOUCH),
            );
        }
        parts
    }
}
