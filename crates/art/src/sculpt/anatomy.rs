//! A notation for bodies, in millimetres. What is written for the right side is mirrored on the left.

use glam::{I16Vec3, Vec3, Vec4};

use super::{Sculpt, Shape};
use crate::rig::Side;

const MILLIMETRE: f32 = 0.001;

/// A place, and the radius there.
type Knot = [i16; 4];

/// The first number of each is how widely it blends with what came before.
pub(crate) enum Feature {
    /// A bone, muscle or tendon.
    Cord(i16, &'static [Knot]),
    /// A cord that is cut away.
    Hollow(i16, &'static [Knot]),
    /// A middle and three radii.
    Egg(i16, [i16; 3], [i16; 3]),
    /// A middle, the reach each way from it, and the radius of the edges.
    Block(i16, [i16; 3], [i16; 3], i16),
    /// Skin stretched between three points, and half its thickness.
    Web(i16, [[i16; 3]; 3], i16),
}

impl<P: Copy> Sculpt<P> {
    /// Sculpts `features` as `part`. `frame` takes their places, in metres, to model space.
    pub fn grow(&mut self, part: P, frame: fn(Vec3) -> Vec3, features: &[Feature]) {
        let metres = |millimetres: i16| f32::from(millimetres) * MILLIMETRE;
        let size = |v: [i16; 3]| I16Vec3::from(v).as_vec3() * MILLIMETRE;
        let place = |p: [i16; 3]| frame(size(p));
        let path = |knots: &[Knot]| -> Vec<Vec4> {
            let knot = |&[x, y, z, radius]: &Knot| place([x, y, z]).extend(metres(radius));
            knots.iter().map(knot).collect()
        };
        self.part = part;
        for feature in features {
            match *feature {
                Feature::Cord(blend, knots) => self.add_cords(metres(blend), &path(knots)),
                Feature::Hollow(blend, knots) => {
                    cords(&path(knots)).for_each(|cord| self.cut(metres(blend), cord));
                }
                Feature::Egg(blend, centre, radii) => {
                    self.add(metres(blend), Shape::egg(place(centre), size(radii)));
                }
                Feature::Block(blend, centre, half, rounding) => {
                    for side in Side::BOTH
                        .into_iter()
                        .take(if centre[0] == 0 { 1 } else { 2 })
                    {
                        let centre = side.of(place(centre));
                        self.add(
                            metres(blend),
                            Shape::block(centre, size(half), metres(rounding)),
                        );
                    }
                }
                Feature::Web(blend, corners, thickness) => {
                    for side in Side::BOTH {
                        let corners = corners.map(|corner| side.of(place(corner)));
                        self.add(metres(blend), Shape::web(corners, metres(thickness)));
                    }
                }
            }
        }
    }

    /// Adds a cord, given in metres, and its reflection.
    pub fn add_cords(&mut self, blend: f32, knots: &[Vec4]) {
        cords(knots).for_each(|cord| self.add(blend, cord));
    }
}

/// A cord on the middle line is its own reflection.
fn cords(knots: &[Vec4]) -> impl Iterator<Item = Shape> {
    let sides = if knots.iter().all(|knot| knot.x == 0.0) {
        1
    } else {
        2
    };
    Side::BOTH.into_iter().take(sides).map(|side| {
        let reflect = |knot: &Vec4| side.of(knot.truncate()).extend(knot.w);
        Shape::cord(&knots.iter().map(reflect).collect::<Vec<_>>())
    })
}
