//! The two-handed swing of the pick: up over the right shoulder, and down along the gaze.

use std::f32::consts::PI;

use glam::{EulerRot, FloatExt, Quat, Vec3, vec3};

use super::Cue;
use crate::{grain::ramp, rig::Joint};

const TOP: f32 = 0.25;
const IMPACT: f32 = 0.4;
/// The pick sticks in the rock until this, and is then wrenched out.
const FREED: f32 = 0.5;
const DROPPED: f32 = 0.72;

/// The body and the pick at one instant.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// The pick's grip, from between the shoulders, facing -z.
    grip: Vec3,
    /// In radians: the haft tipped back, and to the left.
    tip: f32,
    cant: f32,
    /// How far up the haft the right hand is.
    pub slide: f32,
    /// The trunk bent forward and turned left, in radians, and the hips sunk, in metres.
    pub lean: f32,
    pub twist: f32,
    pub sink: f32,
}

#[rustfmt::skip]
const KEYS: [Key; 4] = [
    Key { grip: vec3(0.07, -0.3, -0.31), tip: -0.35, cant: -0.45, slide: 0.2, lean: 0.1, twist: -0.2, sink: 0.03 },
    Key { grip: vec3(0.23, 0.2, -0.17), tip: 1.15, cant: -0.2, slide: 0.15, lean: -0.16, twist: -0.65, sink: 0.0 },
    Key { grip: vec3(0.02, 0.0, -0.5), tip: -0.8, cant: -0.05, slide: 0.02, lean: 0.4, twist: 0.2, sink: 0.09 },
    Key { grip: vec3(0.02, -0.28, -0.37), tip: -0.95, cant: -0.15, slide: 0.08, lean: 0.3, twist: 0.1, sink: 0.07 },
];

impl Key {
    fn at(t: f32) -> Self {
        let [ready, raised, struck, dropped] = KEYS;
        if t < TOP {
            ready.mix(raised, ramp(0.0, TOP, t))
        } else if t < IMPACT {
            // It falls faster and faster, on an arc, with the head trailing the hands.
            let fall = f32::inverse_lerp(TOP, IMPACT, t).powi(2);
            let mut key = raised.mix(struck, fall);
            key.grip += vec3(0.0, 0.1, -0.07) * (fall * PI).sin();
            key.tip += 0.2 * (fall * PI).sin();
            key
        } else if t < DROPPED {
            let mut key = struck.mix(dropped, ramp(FREED - 0.04, DROPPED, t));
            key.tip += 0.12 * (ramp(IMPACT, FREED, t) * PI).sin();
            key
        } else {
            dropped.mix(ready, ramp(DROPPED, 1.0, t))
        }
    }

    fn mix(self, to: Self, t: f32) -> Self {
        Self {
            grip: self.grip.lerp(to.grip, t),
            tip: self.tip.lerp(to.tip, t),
            cant: self.cant.lerp(to.cant, t),
            slide: self.slide.lerp(to.slide, t),
            lean: self.lean.lerp(to.lean, t),
            twist: self.twist.lerp(to.twist, t),
            sink: self.sink.lerp(to.sink, t),
        }
    }

    /// The pick, for shoulders at `origin` that `aim`.
    pub fn pick(&self, origin: Vec3, aim: Quat) -> Joint {
        let turn = Quat::from_euler(EulerRot::XZY, self.tip, self.cant, 0.0);
        Joint::new(origin + aim * self.grip, aim * turn)
    }
}

#[derive(Default)]
pub(super) struct Swing {
    progress: f32,
    /// Above 1, it counts down the wait for another blow before the left hand lets go.
    grasp: f32,
}

impl Swing {
    /// 0 with the pick in one hand, and 1 with it in both.
    pub fn engaged(&self) -> f32 {
        ramp(0.0, 1.0, self.grasp)
    }

    pub fn arms(&self) -> Key {
        Key::at(self.progress)
    }

    /// The trunk moves a little before the arms, which is what gives a blow its weight.
    pub fn trunk(&self) -> Key {
        Key::at(
            self.progress + 0.05 * ramp(0.0, 0.1, self.progress) * ramp(IMPACT, TOP, self.progress),
        )
    }

    pub fn advance(&mut self, cue: &Cue, dt: f32) {
        let swing = cue.swing.filter(|_| !cue.carrying && !cue.dead);
        // It only runs forward, so a swing that is cut short or joined late makes no jump.
        let (to, pace) = swing.map_or((0.0, 1.7), |t| (t, 5.0));
        let gap = (to - self.progress).rem_euclid(1.0);
        if gap < 0.95 {
            self.progress = (self.progress + gap.min(pace * dt)).fract();
        }
        self.grasp = match swing {
            Some(_) => (self.grasp + dt / 0.13).min(1.5),
            None => (self.grasp - dt / 0.35).max(0.0),
        };
    }
}
