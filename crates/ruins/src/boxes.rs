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
        self.min.midpoint(self.max).with_y(self.min.y)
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
}
