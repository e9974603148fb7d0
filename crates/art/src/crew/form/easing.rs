//! Hides the jump between two poses, by adding it to the new one and letting it die away.

use glam::{Quat, Vec3};

use super::{CHEST, Form, Reach};
use crate::{
    grain::ramp,
    rig::{Joint, Side, motion::square_to},
};

/// In radians a second, so that an elbow or knee swings round and never flips.
const FASTEST_HINGE: f32 = 14.0;

/// Unlike a cross-fade, it needs only the new pose, and leaves alone what the two agree on.
#[derive(Default)]
pub(crate) struct Easing {
    /// The last form shown, with its places taken from the feet.
    shown: Option<Form>,
    jump: Option<Form>,
    /// The seconds that the jump takes to die away, and those that are left.
    seconds: f32,
    left: f32,
    /// Whether an elbow or knee has yet to catch up.
    lagging: bool,
}

impl Easing {
    /// Says that the next form is of a new pose, to be reached in `seconds`.
    pub fn begin(&mut self, seconds: f32) {
        (self.jump, self.seconds, self.left) = (None, seconds, seconds);
    }

    pub fn is_done(&self) -> bool {
        self.left == 0.0 && !self.lagging
    }

    /// 0 at each end of a change, and 1 in the middle of it.
    pub fn midway(&self) -> f32 {
        let share = if self.left > 0.0 {
            ramp(0.0, self.seconds, self.left)
        } else {
            0.0
        };
        4.0 * share * (1.0 - share)
    }

    /// What to show `dt` later, for a body at `feet` that wants to be in `form`.
    pub fn follow(&mut self, mut form: Form, feet: Vec3, dt: f32) -> Form {
        form.shift(-feet);
        if let Some(shown) = self.shown.filter(|_| !self.is_done()) {
            let mut local = form.within_chest();
            let jump = *self
                .jump
                .get_or_insert_with(|| shown.within_chest().less(&local));
            self.left = (self.left - dt).max(0.0);
            let share = ramp(0.0, self.seconds, self.left);
            local = local.combine(
                &jump,
                |a, b| a + b * share,
                |a, b| (Quat::from_scaled_axis(b.to_scaled_axis() * share) * a).normalize(),
            );
            // A hand with far to go swings out in front, and not through its own shoulder.
            for (hand, moved) in local.arms.iter_mut().zip(jump.arms) {
                let far = ramp(0.4, 1.1, moved.end.translation.length());
                hand.end.translation.z -= 0.35 * far * self.midway();
            }
            form = local.carried(local.spine()[CHEST]);
            self.lagging = form.trail(&shown, FASTEST_HINGE * dt);
        }
        self.shown = Some(form);
        form.shift(feet);
        form
    }
}

impl Form {
    fn shift(&mut self, by: Vec3) {
        self.pelvis += by;
        self.pick.translation += by;
        for reach in self.arms.iter_mut().chain(&mut self.legs) {
            reach.end.translation += by;
        }
    }

    /// With the arms and the pick given from the chest, so that they go round with it in a roll.
    fn within_chest(self) -> Self {
        let chest = self.spine()[CHEST];
        let back = chest.rotation.inverse();
        self.carried(Joint::new(back * -chest.translation, back))
    }

    fn carried(mut self, by: Joint) -> Self {
        let carry = |joint: Joint| {
            Joint::new(
                by.carry(Vec3::ZERO, joint.translation),
                (by.rotation * joint.rotation).normalize(),
            )
        };
        self.pick = carry(self.pick);
        for arm in &mut self.arms {
            (arm.end, arm.hinge) = (carry(arm.end), by.rotation * arm.hinge);
        }
        self
    }

    /// Holds each hinge within `most` radians of where it was, and says whether any was held back.
    fn trail(&mut self, before: &Self, most: f32) -> bool {
        let roots = [
            Side::BOTH.map(|side| self.shoulder(side)),
            Side::BOTH.map(|side| self.hip(side)),
        ];
        let limbs = self
            .arms
            .iter_mut()
            .chain(&mut self.legs)
            .zip(before.arms.iter().chain(&before.legs));
        let mut held = false;
        for ((limb, before), &root) in limbs.zip(roots.as_flattened()) {
            let axis = (limb.end.translation - root).normalize_or(Vec3::NEG_Y);
            let [from, to] = [before.hinge, limb.hinge].map(|hinge| square_to(hinge, axis));
            let turn = from.cross(to).dot(axis).atan2(from.dot(to));
            limb.hinge = Quat::from_axis_angle(axis, turn.clamp(-most, most)) * from;
            held |= turn.abs() > most;
        }
        held
    }

    fn less(&self, other: &Self) -> Self {
        let beside = |turn: Quat, to: Quat| if turn.dot(to) < 0.0 { -turn } else { turn };
        let mut jump = self.combine(
            other,
            |a, b| a - b,
            |a, b| beside(a * b.inverse(), Quat::IDENTITY),
        );
        // In a roll of about half a turn, the whole spine must go round the same way.
        for i in 1..jump.turns.len() {
            jump.turns[i] = beside(jump.turns[i], jump.turns[i - 1]);
        }
        jump
    }

    fn combine(
        &self,
        other: &Self,
        places: impl Fn(Vec3, Vec3) -> Vec3,
        turns: impl Fn(Quat, Quat) -> Quat,
    ) -> Self {
        let joint = |a: Joint, b: Joint| {
            Joint::new(
                places(a.translation, b.translation),
                turns(a.rotation, b.rotation),
            )
        };
        let reach = |a: Reach, b: Reach| Reach {
            end: joint(a.end, b.end),
            hinge: places(a.hinge, b.hinge),
        };
        let numbers = |form: &Self| Vec3::new(form.gape, form.grips[0], form.grips[1]);
        let [gape, grips @ ..] = places(numbers(self), numbers(other)).to_array();
        Self {
            pelvis: places(self.pelvis, other.pelvis),
            turns: std::array::from_fn(|i| turns(self.turns[i], other.turns[i])),
            gape,
            arms: [0, 1].map(|i| reach(self.arms[i], other.arms[i])),
            legs: [0, 1].map(|i| reach(self.legs[i], other.legs[i])),
            grips,
            pick: joint(self.pick, other.pick),
        }
    }
}
