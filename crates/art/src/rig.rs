//! What all bodies share: joints, skin bound to them, and limbs that reach.

mod limb;
pub(crate) mod motion;
mod skin;

use glam::{Quat, Vec3};

pub(crate) use limb::LimbRest;
pub(crate) use skin::Binding;
pub use skin::Figure;

/// A joint's place. There is no hierarchy: rest joints are in model space, posed ones in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// Where it is.
    pub translation: Vec3,
    /// How it is turned.
    pub rotation: Quat,
}

impl Joint {
    pub(crate) fn new(translation: Vec3, rotation: Quat) -> Self {
        Self {
            translation,
            rotation,
        }
    }

    /// Where this joint, which rests at `pivot`, carries the point that rests at `point`.
    pub(crate) fn carry(&self, pivot: Vec3, point: Vec3) -> Vec3 {
        self.translation + self.rotation * (point - pivot)
    }

    /// `share` of the way to `other`.
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        Self::new(
            self.translation.lerp(other.translation, share),
            self.rotation.slerp(other.rotation, share).normalize(),
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Right,
    Left,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    /// Moves a point or direction from the right side to this one, or back.
    pub fn of(self, v: Vec3) -> Vec3 {
        match self {
            Self::Right => v,
            Self::Left => v.with_x(-v.x),
        }
    }
}
