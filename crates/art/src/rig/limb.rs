//! An arm or a leg, and the inverse kinematics that bend it.

use std::ops::Range;

use glam::{Quat, Vec3};

use super::{Joint, Side, motion::align};

/// An arm or a leg: two long bones, and a hand or foot.
#[derive(Clone, Copy)]
pub(crate) struct LimbRest {
    /// Shoulder or hip.
    pub root: Vec3,
    /// Elbow or knee.
    pub middle: Vec3,
    /// Wrist or ankle.
    pub end: Vec3,
    /// The way that the elbow or knee points.
    pub bend: Vec3,
    /// The point that is set on the rock.
    pub pad: Vec3,
    /// The way that the fingers or toes point.
    pub forward: Vec3,
    /// Away from the palm or sole.
    pub back: Vec3,
    /// The first of its four joints.
    pub first: usize,
}

impl LimbRest {
    /// The shares of its length that a limb can span. Never quite straight, or folded flat.
    pub const SPANS: Range<f32> = 0.12..0.995;

    /// The third joint lies halfway down the lower bone, and spreads the twist of the fourth.
    pub fn joints(&self) -> [Vec3; 4] {
        let twist = self.middle.midpoint(self.end);
        [self.root, self.middle, twist, self.end]
    }

    pub fn length(&self) -> f32 {
        self.root.distance(self.middle) + self.middle.distance(self.end)
    }

    /// The same shape on `side`.
    pub fn mirrored(self, side: Side) -> Self {
        Self {
            root: side.of(self.root),
            middle: side.of(self.middle),
            end: side.of(self.end),
            bend: side.of(self.bend),
            pad: side.of(self.pad),
            forward: side.of(self.forward),
            back: side.of(self.back),
            ..self
        }
    }

    /// Writes the four joints of a limb that reaches from `root` toward `target`.
    ///
    /// The elbow or knee can lie anywhere on a circle. Given that circle's axis, centre and
    /// radius, `bend` chooses the unit vector from the centre to it.
    pub fn reach(
        &self,
        root: Vec3,
        target: Joint,
        joints: &mut [Joint],
        bend: impl FnOnce(Vec3, Vec3, f32) -> Vec3,
    ) {
        let gap = target.translation - root;
        let (axis, length) = (gap.normalize_or(Vec3::NEG_Y), self.length());
        let span = gap
            .length()
            .clamp(length * Self::SPANS.start, length * Self::SPANS.end);
        let end = root + axis * span;

        let (upper, lower) = (self.middle - self.root, self.end - self.middle);
        let along = (span * span + upper.length_squared() - lower.length_squared()) / (2.0 * span);
        let out = (upper.length_squared() - along * along).max(0.0).sqrt();
        let bend = bend(axis, root + axis * along, out);
        let middle = root + axis * along + bend * out;

        let (rest_hinge, hinge) = ((self.end - self.root).cross(self.bend), axis.cross(bend));
        let upper_turn = align([upper, rest_hinge], [middle - root, hinge]);
        let lower_turn = align([lower, rest_hinge], [end - middle, hinge]);
        let untwisted = Quat::from_rotation_arc(
            target.rotation * lower.normalize(),
            (end - middle).normalize(),
        );
        let twist = lower_turn.slerp(untwisted * target.rotation, 0.55);
        joints[self.first..][..4].copy_from_slice(&[
            Joint::new(root, upper_turn),
            Joint::new(middle, lower_turn),
            Joint::new(middle.midpoint(end), twist.normalize()),
            Joint::new(end, target.rotation),
        ]);
    }
}
