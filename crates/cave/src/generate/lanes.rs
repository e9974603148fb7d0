//! Arithmetic on sixteen points at once, one above another or side by side.
//!
//! Each function here rounds exactly as its namesake for one point does, at every level of vector
//! instructions. Whatever takes or returns [`Lanes`] must be `#[inline(always)]`, or it is compiled
//! without the instructions that `dispatch!` chose. A closure is not, so kernels use `for` loops.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x16, mask32x16, prelude::*};
use glam::{Vec2, Vec3};

pub const LANES: usize = 16;

/// A number for each point.
pub type Lanes<S> = f32x16<S>;
/// A yes or a no for each point.
pub type Mask<S> = mask32x16<S>;

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn counting<S: Simd>(simd: S) -> Lanes<S> {
    const COUNT: [f32; LANES] = [
        0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.,
    ];
    Lanes::load_array(simd, COUNT)
}

/// Points over one point of the plan.
#[derive(Clone, Copy)]
pub struct Points<S: Simd> {
    pub at: Vec2,
    pub y: Lanes<S>,
}

impl<S: Simd> Points<S> {
    /// The same points, with their heights multiplied by `factor`.
    #[inline(always)]
    pub fn squashed(self, factor: f32) -> Self {
        Self {
            y: self.y * factor,
            ..self
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Vec3) -> Lanes<S> {
        self.at.x * other.x + self.y * other.y + self.at.y * other.z
    }

    #[inline(always)]
    pub fn length_squared(self) -> Lanes<S> {
        self.at.x * self.at.x + self.y * self.y + self.at.y * self.at.y
    }

    #[inline(always)]
    pub fn length(self) -> Lanes<S> {
        self.length_squared().sqrt()
    }
}

impl<S: Simd> Sub<Vec3> for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, origin: Vec3) -> Self {
        Self {
            at: self.at - Vec2::new(origin.x, origin.z),
            y: self.y - origin.y,
        }
    }
}

impl<S: Simd> Add<f32> for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, shift: f32) -> Self {
        Self {
            at: self.at + shift,
            y: self.y + shift,
        }
    }
}

impl<S: Simd> Mul<f32> for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self {
            at: self.at * factor,
            y: self.y * factor,
        }
    }
}

/// Points of the plan that share their x.
#[derive(Clone, Copy)]
pub struct Places<S: Simd> {
    pub x: f32,
    pub z: Lanes<S>,
}

impl<S: Simd> Places<S> {
    /// The dot product of `direction` and each point's offset from `origin`.
    #[inline(always)]
    pub fn along(self, origin: Vec2, direction: Vec2) -> Lanes<S> {
        (self.x - origin.x) * direction.x + (self.z - origin.y) * direction.y
    }

    #[inline(always)]
    pub fn distance(self, to: Vec2) -> Lanes<S> {
        length(Lanes::splat(self.z.simd, self.x - to.x), self.z - to.y)
    }

    #[inline(always)]
    pub fn project(self, a: Vec2, b: Vec2) -> (Lanes<S>, Lanes<S>) {
        let along = self.along(a, b - a) / a.distance_squared(b).max(f32::EPSILON);
        let t = along.max(0.0).min(1.0);
        let (x, z) = (a.x * (1.0 - t) + b.x * t, a.y * (1.0 - t) + b.y * t);
        (along, length(self.x - x, self.z - z))
    }
}

#[inline(always)]
pub fn length<S: Simd>(x: Lanes<S>, y: Lanes<S>) -> Lanes<S> {
    (x * x + y * y).sqrt()
}

#[inline(always)]
pub fn lerp<S: Simd>(from: Lanes<S>, to: Lanes<S>, share: impl SimdInto<Lanes<S>, S>) -> Lanes<S> {
    from + (to - from) * share.simd_into(from.simd)
}

/// How far each value is above the whole number under it: `rem_euclid(1.0)`.
#[inline(always)]
pub fn fraction<S: Simd>(value: Lanes<S>) -> Lanes<S> {
    value - value.floor()
}

#[inline(always)]
pub fn ease<S: Simd>(from: f32, to: f32, value: Lanes<S>) -> Lanes<S> {
    let t = ((value - from) / (to - from)).max(0.0).min(1.0);
    t * t * (3.0 - 2.0 * t)
}

#[inline(always)]
pub fn soft_min<S: Simd>(a: Lanes<S>, b: impl SimdInto<Lanes<S>, S>, width: f32) -> Lanes<S> {
    let b = b.simd_into(a.simd);
    let overlap = (width - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * width)
}

#[inline(always)]
pub fn soft_max<S: Simd>(a: Lanes<S>, b: impl SimdInto<Lanes<S>, S>, width: f32) -> Lanes<S> {
    -soft_min(-a, -b.simd_into(a.simd), width)
}
