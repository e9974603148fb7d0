//! The rhythm in which the feet step, and the legs that follow them.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec3};

use super::{Cue, Moment, foot::Foot};
use crate::{
    crew::skeleton::{PELVIS, SPINE, TOES, joint, leg},
    grain::ramp,
    rig::{
        Joint, Side,
        motion::{ease, square_to},
    },
};

pub(super) struct Gait {
    pub feet: [Foot; 2],
    /// From 0 to 1 over two steps. The right foot lands at 0.
    phase: f32,
    /// The share of the cycle for which a foot is down.
    duty: f32,
    /// 0 at rest, and 1 in full stride.
    pub vigour: f32,
    resting: bool,
}

impl Gait {
    pub fn new(cue: &Cue) -> Self {
        Self {
            feet: Side::BOTH.map(|side| Foot::new(side, cue)),
            phase: 0.0,
            duty: 0.6,
            vigour: 0.0,
            resting: true,
        }
    }

    /// 1 when the right leg is farthest forward, and -1 when the left is.
    pub fn stride(&self) -> f32 {
        ((self.phase + 0.08) * TAU).cos() * self.vigour
    }

    /// 1 when the weight is over the right foot, and -1 over the left.
    pub fn support(&self) -> f32 {
        ((self.phase - self.duty / 2.0) * TAU).cos() * self.vigour
    }

    /// 1 when the weight is over either foot, and -1 between them.
    pub fn load(&self) -> f32 {
        ((self.phase - self.duty / 2.0) * 2.0 * TAU).cos() * self.vigour
    }

    pub fn advance(&mut self, now: &Moment) {
        let carriage = now.carriage;
        let (speed, moving) = (carriage.speed(), carriage.is_moving());
        let course = carriage.hips().inverse() * carriage.velocity.normalize_or_zero();
        // The seconds that two steps take, and the most ground that passes under a planted foot.
        let cycle = 0.78.lerp(0.6, ramp(1.0, 5.5, speed)) * (1.0 - 0.12 * course.z.max(0.0));
        let sweep = 0.84.lerp(0.66, carriage.crouch())
            * (1.0 - 0.3 * course.x.abs() - 0.12 * course.z.max(0.0));
        self.duty = (sweep / (speed * cycle)).min(0.6);
        let lead = carriage.velocity * self.duty * cycle * (0.42 + 0.12 * course.z.max(0.0));
        let vigour = ramp(0.0, 1.5, speed) * (1.0 - carriage.flight);
        self.vigour = self.vigour.lerp(vigour, ease(12.0, now.dt));

        if carriage.airborne {
            // The leg that was swinging leads the jump.
            let leading = usize::from(self.phase < 0.5);
            for (i, foot) in self.feet.iter_mut().enumerate() {
                foot.fly(now, i == leading);
            }
            return;
        }
        if self.feet[0].is_flying() {
            self.land(moving, cycle);
        }
        let errors = self.feet.each_ref().map(|foot| foot.error(now, lead));
        let wants = errors.map(|error| moving || error > 1.0);
        if self.resting && wants.contains(&true) {
            // The foot that is worse placed goes first, with the other in the middle of its stance.
            self.phase = 0.15 + if errors[0] > errors[1] { 0.5 } else { 0.0 };
        }
        self.resting =
            !wants.contains(&true) && self.feet.iter().all(|foot| foot.planted().is_some());
        self.phase = (self.phase + now.dt / cycle).fract();
        for (i, foot) in self.feet.iter_mut().enumerate() {
            let phase = (self.phase + 0.5 * i as f32).fract();
            let due = wants[i] && (self.duty..0.8).contains(&phase);
            if foot.planted().is_some() && (due || foot.must_lift(now)) {
                let longest = if moving { 0.5 } else { 0.3 };
                foot.lift(((1.0 - phase) * cycle).clamp(0.16, longest));
            }
            foot.advance(now, lead);
        }
    }

    /// Both feet come down together, or one does and the run goes on.
    fn land(&mut self, moving: bool, cycle: f32) {
        const TOUCHDOWN: f32 = 0.05;
        let leading = usize::from(self.phase < 0.5);
        self.phase = 1.0 - TOUCHDOWN / cycle - 0.5 * leading as f32;
        self.resting = false;
        self.feet[leading].lift(TOUCHDOWN);
        self.feet[1 - leading].lift(if moving {
            TOUCHDOWN + cycle / 2.0
        } else {
            TOUCHDOWN
        });
    }

    /// Writes the joints of both legs.
    pub fn pose(&self, now: &Moment, joints: &mut [Joint]) {
        let pelvis = joints[PELVIS];
        for (side, foot) in Side::BOTH.into_iter().zip(&self.feet) {
            let (leg, limp) = (leg(side), now.collapse.sprawl());
            let ankle = now.collapse.ankle(side, foot.ankle(), now.ground);
            let across = pelvis.rotation.slerp(foot.sole, 0.4 * (1.0 - limp)) * Vec3::X;
            let outward = across * side.of(Vec3::X).x;
            let splay = (0.06 + 0.3 * now.carriage.crouch()).lerp(2.5, limp * limp);
            leg.reach(
                pelvis.carry(SPINE[PELVIS], leg.root),
                ankle,
                joints,
                |axis, _, _| square_to(across.cross(axis) + outward * splay, axis),
            );
            let ankle = joints[leg.first + 3];
            let toes = foot.toes().slerp(ankle.rotation, limp).normalize();
            joints[joint(side, TOES)] = Joint::new(ankle.carry(leg.end, leg.pad), toes);
        }
    }
}
