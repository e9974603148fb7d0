//! The shapes that forms are sculpted from.

use glam::{Mat3, Quat, Vec3, Vec4};

use crate::loft::curve;

/// A solid that knows roughly how far any point is from its surface.
pub(crate) struct Shape {
    form: Form,
    centre: Vec3,
    bound: f32,
}

enum Form {
    /// A chain of tapering pieces between points, whose `w` is the radius.
    Cord(Vec<Vec4>),
    Egg {
        radii: Vec3,
        unturn: Mat3,
    },
}

impl Shape {
    /// A smooth cord through `knots`, whose `w` is the radius: a limb, bone, tendon or groove.
    pub fn cord(knots: &[Vec4]) -> Self {
        let path = curve(knots, if knots.len() > 2 { 3 } else { 1 });
        let centre = path.iter().sum::<Vec4>().truncate() / path.len() as f32;
        let reaches = path.iter().map(|p| p.truncate().distance(centre) + p.w);
        Self {
            centre,
            bound: reaches.fold(0.0, f32::max),
            form: Form::Cord(path),
        }
    }

    pub fn ball(centre: Vec3, radius: f32) -> Self {
        Self::egg(centre, Vec3::splat(radius))
    }

    pub fn egg(centre: Vec3, radii: Vec3) -> Self {
        Self::turned_egg(centre, radii, Quat::IDENTITY)
    }

    pub fn turned_egg(centre: Vec3, radii: Vec3, turn: Quat) -> Self {
        let unturn = Mat3::from_quat(turn.inverse());
        Self {
            form: Form::Egg { radii, unturn },
            centre,
            bound: radii.max_element(),
        }
    }

    pub(super) fn may_be_within(&self, p: Vec3, reach: f32) -> bool {
        p.distance_squared(self.centre) < (self.bound + reach).powi(2)
    }

    /// Negative inside.
    pub fn distance(&self, p: Vec3) -> f32 {
        match &self.form {
            Form::Cord(path) => path.windows(2).fold(f32::MAX, |nearest, piece| {
                let (start, span) = (piece[0], piece[1] - piece[0]);
                let along = span.truncate();
                let t = (p - start.truncate()).dot(along) / along.length_squared();
                let closest = start + span * t.clamp(0.0, 1.0);
                nearest.min(p.distance(closest.truncate()) - closest.w)
            }),
            Form::Egg { radii, unturn } => {
                let scaled = *unturn * (p - self.centre) / *radii;
                let (size, slope) = (scaled.length(), (scaled / *radii).length());
                if slope > 0.0 {
                    size * (size - 1.0) / slope
                } else {
                    -radii.min_element()
                }
            }
        }
    }
}
