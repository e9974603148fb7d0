//! The density between eight samples, and where a line through it first meets rock.

use glam::{Vec3, Vec4};

use super::SURFACE;

/// The trilinear density in a unit cube, less the density of the surface: rock is 0 or more.
pub struct Cube {
    /// The terms in 1, z, y and yz.
    near: Vec4,
    /// The terms in x, xz, xy and xyz.
    across: Vec4,
}

impl Cube {
    /// From corners in C order.
    #[inline]
    pub fn new(corners: [u8; 8]) -> Self {
        let terms = |[a, b, c, d]: [f32; 4]| Vec4::new(a, b - a, c - a, d - c - b + a);
        let [a, b, c, d, e, f, g, h] = corners.map(f32::from);
        let near = terms([a, b, c, d]);
        Self {
            near: near - Vec4::X * SURFACE,
            across: terms([e, f, g, h]) - near,
        }
    }

    #[inline]
    pub fn value(&self, p: Vec3) -> f32 {
        let [one, z, y, yz] = (self.near + self.across * p.x).to_array();
        one + z * p.z + (y + yz * p.z) * p.y
    }

    #[inline]
    pub fn gradient(&self, p: Vec3) -> Vec3 {
        let [_, z, y, yz] = (self.near + self.across * p.x).to_array();
        let [x, xz, xy, xyz] = self.across.to_array();
        Vec3::new(
            x + xz * p.z + (xy + xyz * p.z) * p.y,
            y + yz * p.z,
            z + yz * p.y,
        )
    }

    /// The fraction of the way from `from` to `from + step` at which rock begins.
    #[inline(always)]
    pub fn first_rock(&self, from: Vec3, step: Vec3) -> Option<f32> {
        let [_, xz, xy, xyz] = self.across.to_array();
        let cubic = Cubic([
            self.value(from),
            self.gradient(from).dot(step),
            (xy + xyz * from.z) * step.x * step.y
                + (xz + xyz * from.y) * step.x * step.z
                + (self.near.w + xyz * from.x) * step.y * step.z,
            xyz * step.element_product(),
        ]);
        cubic.first_root()
    }
}

/// Coefficients, from the constant up.
struct Cubic([f32; 4]);

impl Cubic {
    fn at(&self, t: f32) -> f32 {
        let [a, b, c, d] = self.0;
        a + t * (b + t * (c + t * d))
    }

    /// The least `t` from 0 to 1 at which it is no longer negative.
    #[inline]
    fn first_root(&self) -> Option<f32> {
        let [a, b, c, d] = self.0;
        if a >= 0.0 {
            return Some(0.0);
        }
        // A curve stays below the highest of its Bézier control points.
        if (3.0 * a + b).max(3.0 * a + 2.0 * b + c).max(a + b + c + d) < 0.0 {
            return None;
        }
        // Between its turning points it is monotonic. Those that do not exist come out as NaN or
        // infinite, and are passed over.
        let q = -(c + (c * c - 3.0 * d * b).sqrt().copysign(c));
        let (one, other) = (q / (3.0 * d), b / q);
        let mut low = 0.0;
        for high in [one.min(other), one.max(other), 1.0] {
            if high > low && high <= 1.0 {
                if self.at(high) >= 0.0 {
                    return Some(self.root_between(low, high));
                }
                low = high;
            }
        }
        None
    }

    /// False position, with bisection whenever that makes poor headway.
    fn root_between(&self, mut low: f32, mut high: f32) -> f32 {
        const CLOSE_ENOUGH: f32 = 0.005;
        const MOST_STEPS: u32 = 16;
        let (mut below, mut above) = (self.at(low), self.at(high));
        for step in 0..MOST_STEPS {
            let bisect = step > 2 && step % 2 == 1;
            let share = if bisect { 0.5 } else { below / (below - above) };
            let t = low + (high - low) * share;
            let value = self.at(t);
            if value.abs() < CLOSE_ENOUGH {
                return t;
            } else if value < 0.0 {
                (low, below) = (t, value);
            } else {
                (high, above) = (t, value);
            }
        }
        low
    }
}
