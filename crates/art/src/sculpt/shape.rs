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
    Block {
        core: Vec3,
        rounding: f32,
    },
    Web {
        corners: [Vec3; 3],
        normal: Vec3,
        thickness: f32,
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

    /// A triangle that reaches `thickness` out on every side: stretched skin, or a blade of bone.
    pub fn web(corners: [Vec3; 3], thickness: f32) -> Self {
        let [a, b, c] = corners;
        let centre = (a + b + c) / 3.0;
        let normal = (b - a).cross(c - a).normalize();
        Self {
            centre,
            bound: corners
                .iter()
                .map(|p| p.distance(centre))
                .fold(0.0, f32::max)
                + thickness,
            form: Form::Web {
                corners,
                normal,
                thickness,
            },
        }
    }

    /// An upright box that reaches `half` each way, with edges of radius `rounding`.
    pub fn block(centre: Vec3, half: Vec3, rounding: f32) -> Self {
        let core = half - rounding;
        Self {
            form: Form::Block { core, rounding },
            centre,
            bound: half.length(),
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
                nearest.min(to_piece(p, piece[0], piece[1]))
            }),
            &Form::Block { core, rounding } => {
                let beyond = (p - self.centre).abs() - core;
                beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - rounding
            }
            &Form::Web {
                corners: [a, b, c],
                normal,
                thickness,
            } => {
                let edges = [(a, b), (b, c), (c, a)];
                if edges
                    .iter()
                    .all(|&(from, to)| (to - from).cross(p - from).dot(normal) > 0.0)
                {
                    (p - a).dot(normal).abs() - thickness
                } else {
                    let to_edge = |(from, to): (Vec3, Vec3)| {
                        to_piece(p, from.extend(thickness), to.extend(thickness))
                    };
                    edges.map(to_edge).into_iter().fold(f32::MAX, f32::min)
                }
            }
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

/// The distance to a straight piece of cord.
fn to_piece(p: Vec3, from: Vec4, to: Vec4) -> f32 {
    let along = (to - from).truncate();
    let t = (p - from.truncate()).dot(along) / along.length_squared();
    let closest = from.lerp(to, t.clamp(0.0, 1.0));
    p.distance(closest.truncate()) - closest.w
}
