//! One arm or leg: stepping from hold to hold, with its bones placed by inverse kinematics.

use std::f32::consts::PI;

use glam::{FloatExt, Quat, Vec3, vec3};

use super::hold::{Hold, Search};
use crate::{
    grain::ramp,
    rig::{
        Joint, LimbRest,
        motion::{clearance, ease, escape, square_to},
    },
};

/// Against the trunk, in metres and radians a second. A step that needs more comes down late.
const FASTEST_REACH: f32 = 10.0;
const FASTEST_TURN: f32 = 14.0;

pub(super) struct Limb {
    hold: Hold,
    /// How far through a step it is, from 0 to 1.
    swing: Option<f32>,
    /// The way that the elbow or knee points.
    bend: Vec3,
    /// 1 when the fingers are on the rock and 0 when they are loose.
    pub grip: f32,
    /// How far a gesture has hooked them.
    pub clench: f32,
}

impl Limb {
    pub fn new(at: Vec3) -> Self {
        Self {
            hold: Hold {
                pad: at,
                rotation: Quat::IDENTITY,
                firm: false,
            },
            swing: None,
            bend: Vec3::ZERO,
            grip: 0.0,
            clench: 0.0,
        }
    }

    pub fn planted(&self) -> Option<Vec3> {
        self.hold.firm.then_some(self.hold.pad)
    }

    pub fn is_stepping(&self) -> bool {
        self.swing.is_some()
    }

    pub fn lift(&mut self) {
        if self.hold.firm {
            (self.hold.firm, self.swing) = (false, Some(0.0));
        }
    }

    /// Whether it is planted somewhere that it would no longer choose.
    pub fn is_misplaced(&self, search: &Search) -> bool {
        self.hold.firm && {
            let best = search.best(0.0);
            best.pad.distance(self.hold.pad) > 0.3
        }
    }

    /// Moves the hand or foot on, with a step taking `seconds`.
    pub fn advance(&mut self, search: &Search, seconds: f32) {
        let now = search.now;
        let clench = search.gesture().map(|gesture| gesture.clench);
        self.clench = self.clench.lerp(clench.unwrap_or(0.0), ease(22.0, now.dt));
        self.hold.firm &= clench.is_none();
        let dug_away = clearance(now.field, self.hold.pad).abs() > 0.06;
        if dug_away || !spans(search, &self.hold) {
            self.lift();
        }
        let gripping = self.hold.firm || self.swing.is_some_and(|t| t > 0.75);
        self.grip = self.grip.lerp(gripping.into(), ease(25.0, now.dt));
        if self.hold.firm {
            return;
        }

        let before = self.swing.unwrap_or(0.0);
        let after = (before + now.dt / seconds).min(1.0);
        let best = search.best((1.0 - after) * seconds);
        if self.swing.is_none() && !best.firm {
            self.hold.pad += search.carriage.velocity * now.dt;
            let haste = if clench.is_some() { 40.0 } else { 9.0 };
            self.approach(&best, ease(haste, now.dt), search);
        } else if after < 1.0 {
            // Closing a share of what is left lets the target change in mid-step without a jump.
            let [done, due] = [before, after].map(|t| t.lerp(ramp(0.0, 1.0, t), 0.6));
            self.approach(&best, (due - done) / (1.0 - done), search);
            self.swing = Some(after);
        } else if self.approach(&best, 1.0, search) {
            (self.hold, self.swing) = (best, None);
        }
    }

    /// Closes `share` of the way to `target`, or as much as it can. Says whether it is there.
    fn approach(&mut self, target: &Hold, share: f32, search: &Search) -> bool {
        let Hold { pad, rotation, .. } = self.hold;
        // Close to the shoulder or hip, a small move swings the whole limb round.
        let span = self.raised(search).end(search.rest).distance(search.root);
        let speed = search.carriage.velocity.length() + FASTEST_REACH.min(span * FASTEST_TURN);
        let seconds = pad.distance(target.pad) / speed
            + rotation.angle_between(target.rotation) / FASTEST_TURN;
        let hurry = 1.0 + 0.7 * self.clench.abs();
        let share = share.min(hurry * search.now.dt / seconds);
        self.hold.pad = pad.lerp(target.pad, share);
        self.hold.rotation = rotation.slerp(target.rotation, share).normalize();
        share == 1.0
    }

    /// The hold, raised off the rock and drooping in the middle of a step.
    fn raised(&self, search: &Search) -> Hold {
        if self.hold.firm {
            return self.hold;
        }
        let rest = search.rest;
        let arc = (self.swing.unwrap_or(0.0) * PI).sin();
        // Hands are lifted higher than feet, to clear their long fingers.
        let lift = if search.is_arm { 0.24 } else { 0.11 };
        let height = arc * (lift + 0.015 * search.carriage.velocity.length());
        let pad = self.hold.pad + self.hold.rotation * rest.back * height;
        let droop = Quat::from_axis_angle(rest.back.cross(rest.forward), arc * arc * 0.5);
        Hold {
            pad: pad + escape(search.now.field, pad, height * 0.5),
            rotation: self.hold.rotation * droop,
            firm: false,
        }
    }

    /// Writes the limb's four joints.
    pub fn pose(&mut self, search: &Search, joints: &mut [Joint]) {
        let (rest, root) = (search.rest, search.root);
        let hold = self.raised(search);
        let end = Joint::new(hold.end(rest), hold.rotation);
        rest.reach(root, end, joints, |axis, centre, radius| {
            self.turn_bend(search, axis, centre, radius);
            self.bend
        });
    }

    /// Swings the elbow or knee, which circles `centre` at `radius`, to its habit and off the rock.
    fn turn_bend(&mut self, search: &Search, axis: Vec3, centre: Vec3, radius: f32) {
        let now = search.now;
        let prone = now.posture.prone();
        let habit = if search.is_arm {
            search
                .outward(vec3(0.5, -0.2, 0.8).lerp(vec3(0.8, 0.55, 0.5), prone) + now.posture.elbow)
        } else {
            // A knee is a hinge: under a leg that trails it points down, and never flips over the top.
            let across = search.carriage.heading() * Vec3::X;
            let hinged = across.cross(axis) + search.outward(Vec3::X) * 0.2.lerp(0.65, prone);
            hinged.lerp(
                search.outward(vec3(1.0, 0.3, 0.15)),
                0.8 * now.posture.flare,
            )
        };
        let habit = square_to(habit, axis);
        let before = square_to(self.bend, axis);
        let wanted = (0..4).fold(
            square_to(before.lerp(habit, ease(12.0, now.dt)), axis),
            |bend, _| {
                let push = escape(now.field, centre + bend * radius, 0.09);
                square_to(bend * radius.max(0.1) + push.clamp_length_max(0.1), axis)
            },
        );
        self.bend = square_to(before.rotate_towards(wanted, FASTEST_TURN * now.dt), axis);
    }
}

fn spans(search: &Search, hold: &Hold) -> bool {
    let rest: &LimbRest = search.rest;
    LimbRest::SPANS.contains(&(hold.end(rest).distance(search.root) / rest.length()))
}
