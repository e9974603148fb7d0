//! One foot: planted, stepping or in the air.

use std::f32::consts::PI;

use glam::{FloatExt, Quat, Vec3, vec3};

use super::{Cue, Moment};
use crate::{
    crew::skeleton::leg,
    grain::ramp,
    rig::{
        Joint, Side,
        motion::{align, ease},
    },
};

/// Against the body, in metres a second. A step that needs more comes down late.
const FASTEST: f32 = 9.0;
/// The farthest that a planted ankle is left from under the body.
const REACH: f32 = 0.56;

pub(super) struct Foot {
    side: Side,
    /// The ball of the foot.
    pad: Vec3,
    /// Its turn when laid flat.
    pub sole: Quat,
    /// How far the heel is raised about the ball, in radians.
    heel: f32,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Planted,
    Stepping(Step),
    Flying,
}

#[derive(Clone, Copy)]
struct Step {
    /// Where the foot left from, against the body. Known once the step has begun.
    from: Option<Vec3>,
    done: f32,
    seconds: f32,
}

impl Foot {
    pub fn new(side: Side, cue: &Cue) -> Self {
        let sole = Quat::from_rotation_y(cue.yaw);
        let pad = cue.feet + sole * leg(side).pad;
        Self {
            side,
            pad,
            sole,
            heel: 0.0,
            state: State::Flying,
        }
    }

    pub fn planted(&self) -> Option<Vec3> {
        matches!(self.state, State::Planted).then_some(self.pad)
    }

    pub fn is_flying(&self) -> bool {
        matches!(self.state, State::Flying)
    }

    /// How much the hips must heed it: fully when it is down, and more and more as it comes down.
    pub fn bearing(&self) -> f32 {
        match self.state {
            State::Planted => 1.0,
            State::Stepping(step) => ramp(0.65, 1.0, step.done),
            State::Flying => 0.0,
        }
    }

    pub fn ankle(&self) -> Joint {
        let (leg, turn) = (
            leg(self.side),
            self.sole * Quat::from_rotation_x(-self.heel),
        );
        Joint::new(self.pad + turn * (leg.end - leg.pad), turn)
    }

    /// The toes stay flat on the ground, and straighten once they leave it.
    pub fn toes(&self) -> Quat {
        let free = match self.state {
            State::Planted => 0.0,
            State::Stepping(step) => ramp(0.0, 0.25, step.done) * ramp(1.0, 0.85, step.done),
            State::Flying => 1.0,
        };
        self.sole * Quat::from_rotation_x(-self.heel * free)
    }

    /// Its place against the body when at rest, and the way that it points. The left is ahead.
    fn stance(&self, now: &Moment) -> (Vec3, Vec3) {
        let carriage = now.carriage;
        let (still, crouch) = (ramp(1.5, 0.3, carriage.speed()), carriage.crouch());
        let width = 0.075.lerp(0.14, still.max(crouch)) + 0.02 * crouch;
        let stagger = still * (0.035 + 0.1 * crouch + 0.12 * now.swing.engaged());
        let place = self.side.of(vec3(width, 0.0, -0.1 + 0.06 * crouch))
            + Vec3::Z * stagger * self.side.of(Vec3::X).x;
        let toes = self
            .side
            .of(vec3(0.08 + 0.15 * still, 0.0, -1.0))
            .normalize();
        (carriage.hips() * place, carriage.hips() * toes)
    }

    /// How badly placed it is. Above 1 is worth a step.
    pub fn error(&self, now: &Moment, lead: Vec3) -> f32 {
        let (place, toes) = self.stance(now);
        let best = now.ground.near(place + lead).point;
        let pointing = (self.sole * Vec3::NEG_Z).with_y(0.0).normalize_or(toes);
        (best.distance(self.pad) / 0.1).max(pointing.angle_between(toes) / 0.45)
    }

    /// Whether it has been left behind, or the ground has gone from under it.
    pub fn must_lift(&self, now: &Moment) -> bool {
        let pad = self.pad + now.carriage.ride;
        let from_body = self.ankle().translation + now.carriage.ride - now.cue.feet;
        let floor = now
            .ground
            .under(pad)
            .map_or(now.cue.feet.y, |spot| spot.point.y);
        from_body.with_y(0.0).length() > REACH || (floor - pad.y).abs() > 0.02
    }

    pub fn lift(&mut self, seconds: f32) {
        self.state = State::Stepping(Step {
            from: None,
            done: 0.0,
            seconds,
        });
    }

    /// Tucked up on the way up, and reaching for the ground on the way down.
    pub fn fly(&mut self, now: &Moment, leading: bool) {
        let (carriage, (place, toes)) = (now.carriage, self.stance(now));
        let tuck = ramp(-6.0, 0.0, carriage.climb) * (1.0 - 0.7 * carriage.crouch());
        let (stride, height, heel) = if leading {
            (0.06, 0.3, 0.25)
        } else {
            (-0.07, 0.22, 0.8)
        };
        let pedal =
            ramp(-6.0, -11.0, carriage.climb) * carriage.rhythm(100.0) * self.side.of(Vec3::X).x;
        let wanted = place
            + carriage.velocity * stride
            + toes * (0.2 * pedal + stride * tuck)
            + Vec3::Y * (0.03 + height * tuck + 0.1 * pedal.abs());
        let share = ease(13.0, now.dt);
        self.pad = (self.pad + carriage.moved).lerp(now.cue.feet + wanted, share);
        self.sole = self.sole.slerp(flat(Vec3::Y, toes), share).normalize();
        self.heel = self.heel.lerp(heel, share);
        self.state = State::Flying;
    }

    /// `lead` is how far ahead of its place it comes down, to be carried back by the stride.
    pub fn advance(&mut self, now: &Moment, lead: Vec3) {
        if let State::Stepping(step) = self.state {
            return self.step(now, step, lead);
        }
        self.pad += now.carriage.ride;
        let behind = (now.cue.feet - self.pad)
            .with_y(0.0)
            .dot(self.sole * Vec3::NEG_Z);
        let heel =
            ramp(-0.12, 0.5, behind) + 0.55 * now.carriage.crouch() * ramp(-0.25, 0.1, behind);
        self.heel = self.heel.lerp(heel.min(1.05), ease(35.0, now.dt));
    }

    fn step(&mut self, now: &Moment, step: Step, lead: Vec3) {
        let (carriage, root) = (now.carriage, now.cue.feet);
        let carried = self.pad + carriage.moved;
        let from = step.from.unwrap_or(carried - root);
        let t = (step.done + now.dt / step.seconds).min(1.0);
        let (place, toes) = self.stance(now);

        // It leaves and meets the ground moving back under the body, as a planted foot does.
        let follow_through = (carriage.velocity * step.seconds * 0.45).clamp_length_max(0.85);
        let level = from.with_y(0.0).lerp(place + lead, ramp(0.0, 1.0, t))
            - follow_through * t * (1.0 - t) * (1.0 - 2.0 * t);
        let floor = now.ground.near(level);
        // In a run the heel is kicked up early, and higher the faster it is.
        let onward = (carriage.velocity.normalize_or_zero().dot(toes) + 0.3).clamp(0.0, 1.0);
        let kick = (0.17 * carriage.running() + 0.17 * carriage.sprinting()) * onward;
        let arc = (t.powf(0.75) * PI).sin().max(0.0) * ramp(0.0, 0.25, step.seconds);
        let height = (root.y + from.y)
            .lerp(floor.point.y, ramp(0.0, 0.8, t))
            .max(floor.point.y)
            + arc * (0.05 + 0.015 * carriage.speed() + kick * arc);
        let wanted = if t < 1.0 {
            floor.point.with_y(height)
        } else {
            floor.point
        };

        self.pad = carried.move_towards(wanted, FASTEST * now.dt);
        let share = ease(8.0 + 40.0 * t * t, now.dt);
        self.sole = self.sole.slerp(flat(floor.normal, toes), share).normalize();
        let trailing = (0.3 + 0.45 * onward + 2.2 * kick)
            * ramp(0.85, 0.25, t)
            * ramp(0.0, 2.0, carriage.speed() + 0.5);
        self.heel = self.heel.lerp(trailing, ease(30.0, now.dt));
        self.state = if t == 1.0 && self.pad == wanted {
            State::Planted
        } else {
            State::Stepping(Step {
                from: Some(from),
                done: t,
                ..step
            })
        };
    }
}

fn flat(normal: Vec3, toes: Vec3) -> Quat {
    align([Vec3::Y, Vec3::NEG_Z], [normal, toes])
}
