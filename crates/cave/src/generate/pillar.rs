//! The nest's six-sided pillars: their shape, and how much of one has been dug away.

mod collapse;

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles, vec2};
use serde::{Deserialize, Serialize};

use super::curves::{Plot, ease, project};
use crate::{CELL, Field, Material, edit::volume_of};

/// The sine of 60 degrees.
const SINE: f32 = 0.866_025_4;
/// The capital's outline: metres from the axis to a face, and above the pillar's height.
const CAPITAL: [Vec2; 7] = [
    vec2(1.7, -4.8),
    vec2(2.1, -3.9),
    vec2(2.65, -3.05),
    vec2(3.3, -2.3),
    vec2(4.0, -1.65),
    vec2(4.75, -1.1),
    vec2(5.8, -0.4),
];
/// The layers of samples that a standing player can dig, from a metre or less above the floor.
const LAYERS: usize = 6;

/// One of the nest's pillars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pillar {
    /// Where its axis meets the floor.
    pub foot: Vec3,
    /// From the axis to a face, at the waist.
    pub radius: f32,
    /// From the foot to where the capital meets the vault.
    pub height: f32,
    /// Whether it bears the roof. Nothing that can be seen tells.
    pub bears: bool,
    /// The direction of one of its corners.
    heading: Vec2,
    /// The rock in each layer before any digging.
    whole: [f32; LAYERS],
}

/// Where a point of the plan lies, as seen from the nearest of a pillar's six faces.
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    face: usize,
    /// Metres from the axis, square to the face.
    pub out: f32,
    /// Metres from the upright plane through the axis and the nearer corner.
    pub from_rib: f32,
}

impl Pillar {
    /// A pillar with no more than this share [left](Self::left) is ready to fall.
    pub const THIN: f32 = 0.45;
    /// The roof lands within this many metres of the axis, in plan.
    pub const REACH: f32 = 4.0;
    /// The farthest from the axis that it shapes any rock or air.
    pub(super) const SPREAD: f32 = 10.0;

    pub(super) fn new(foot: Vec3, radius: f32, height: f32, heading: Vec2) -> Self {
        Self {
            foot,
            radius,
            height,
            bears: false,
            heading,
            whole: [0.0; LAYERS],
        }
    }

    /// Whether a point, such as one that a pick struck, is in it or on it.
    pub fn holds(&self, point: Vec3) -> bool {
        const TOLERANCE: f32 = 0.4;
        (0.15..self.height).contains(&(point.y - self.foot.y))
            && self.air(self.bearing(point.xz()), point.y) < TOLERANCE
    }

    /// The least share of its cross-section, from 0 to 1, that remains at any height that a
    /// standing player reaches. Clay does not count.
    pub fn left(&self, field: &Field) -> f32 {
        let shares = self.sections(field).into_iter().zip(self.whole);
        shares.fold(1.0, |least, (now, whole)| least.min(now / whole))
    }

    /// Takes what stands in `field` as the whole pillar.
    pub(super) fn measure(&mut self, field: &Field) {
        self.whole = self.sections(field);
    }

    fn sections(&self, field: &Field) -> [f32; LAYERS] {
        let lowest = (self.foot.y / CELL) as i32 + 2;
        let reach = self.radius + 1.5 * CELL;
        std::array::from_fn(|layer| {
            let places = Plot::around(self.foot.xz(), reach).places();
            let cells = places.map(|place| IVec3::new(place.x, lowest + layer as i32, place.y));
            cells
                .filter(|&cell| field.material(cell) != Material::Clay)
                .map(|cell| volume_of(&[field.density(cell)]))
                .sum()
        })
    }

    /// The direction of a corner. They are counted round, without end.
    fn corner(&self, index: usize) -> Vec2 {
        (0..index % 6).fold(self.heading, |corner, _| vec2(0.5, SINE).rotate(corner))
    }

    pub(super) fn bearing(&self, at: Vec2) -> Bearing {
        let offset = at - self.foot.xz();
        let bearings = (0..6).map(|face| {
            let [first, second] = [face, face + 1].map(|index| self.corner(index));
            Bearing {
                face,
                out: offset.dot(first + second) / (2.0 * SINE),
                from_rib: first.perp_dot(offset).min(offset.perp_dot(second)),
            }
        });
        let nearest = bearings.max_by(|a, b| a.out.total_cmp(&b.out));
        nearest.expect("it has faces")
    }

    /// Metres from its surface at the height `y`; negative inside.
    pub(super) fn air(&self, bearing: Bearing, y: f32) -> f32 {
        let (radius, top) = (self.radius, Vec2::Y * self.height);
        let shaft = [
            vec2(radius + 1.6, -2.0),
            vec2(radius + 0.2, 0.4),
            vec2(radius, 1.1),
            vec2(radius, 2.6),
            top + vec2(1.3, -6.4),
        ];
        let above = [vec2(6.3, 1.0), vec2(6.3, 50.0)];
        let capital = CAPITAL.into_iter().chain(above).map(|knot| knot + top);

        let point = vec2(bearing.out, y - self.foot.y);
        let (mut from, mut nearest, mut sign) = (vec2(radius + 1.6, -50.0), f32::MAX, 1.0);
        for to in shaft.into_iter().chain(capital) {
            nearest = nearest.min(project(point, from, to).1);
            if (from.y..to.y).contains(&point.y) && (to - from).perp_dot(point - from) > 0.0 {
                sign = -1.0;
            }
            from = to;
        }
        sign * nearest + bearing.fluting()
    }
}

impl Bearing {
    /// How deeply the capital is scooped: twice on each face, between ribs that stand proud.
    fn fluting(self) -> f32 {
        let across = 2.0 * self.from_rib / self.out.max(f32::EPSILON);
        (1.3 * across * (1.0 - across) - 0.16) * ease(1.6, 3.2, self.out)
    }
}
