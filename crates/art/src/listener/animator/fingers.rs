//! Fingers: loosely hooked in the air, and arched like a spider's legs with each tip on the rock.

use glam::{FloatExt, Quat};

use super::{Moment, limb::Limb};
use crate::{
    listener::skeleton::{ARM, FINGERS, FIRST_FINGER, finger},
    rig::{Joint, Side},
};

/// The bend of each joint toward the palm, in radians.
const LOOSE: [f32; 3] = [0.12, 0.35, 0.4];
const ARCHED: [f32; 3] = [-0.35, 0.75, 0.55];
const CLENCHED: [f32; 3] = [0.55, 1.15, 0.9];
const THROWN: [f32; 3] = [-0.4, 0.3, 0.55];
/// How far the knuckle may turn from the arch to find the rock.
const GIVE: f32 = 0.8;

/// In radians a second, so that a finger does not flick as its tip finds or loses the rock.
const FASTEST: f32 = 20.0;

/// How far each knuckle of one hand has turned for the rock.
#[derive(Default)]
pub(super) struct Fingers([f32; FINGERS]);

impl Fingers {
    pub fn pose(&mut self, now: &Moment, side: Side, limb: &Limb, joints: &mut [Joint]) {
        let (arm, grip) = (ARM.on(side), limb.grip);
        let wrist = joints[arm.first + 3];
        for (index, turned) in self.0.iter_mut().enumerate() {
            let rest = finger(index).map(|p| side.of(p));
            let hinge = arm.back.cross(rest[1] - rest[0]).normalize();
            let chain = |bends: [f32; 3]| {
                let mut joint = Joint::new(wrist.carry(arm.end, rest[0]), wrist.rotation);
                let posed = [0, 1, 2].map(|i| {
                    joint.rotation *= Quat::from_axis_angle(hinge, bends[i]);
                    let here = joint;
                    joint.translation = here.carry(rest[i], rest[i + 1]);
                    here
                });
                (posed, joint.translation)
            };
            // However still it stands, a slow ripple runs through its fingers.
            let ripple = (now.clock * 1.3 - 0.7 * index as f32 + 2.0 * side as u8 as f32).sin();
            let slack = 0.6 + 0.22 * index as f32 + 1.3 * ripple.max(0.0).powi(8);
            let hooked = if limb.clench > 0.0 { CLENCHED } else { THROWN };
            let free = |i: usize| (LOOSE[i] * slack).lerp(hooked[i], limb.clench.abs());
            let curl = [0, 1, 2].map(|i| free(i).lerp(ARCHED[i], grip));
            let pressed = |press: f32| [curl[0] + press, curl[1], curl[2]];
            let press = (1..=7).fold(0.0, |press, halvings| {
                let buried = now.field.is_rock(chain(pressed(press)).1);
                press + GIVE * 0.5f32.powi(halvings) * if buried { -1.0 } else { 1.0 }
            });
            // A loose finger gives way to the rock, but does not reach for it.
            let wanted = press.min(press * grip);
            *turned += (wanted - *turned).clamp(-FASTEST * now.dt, FASTEST * now.dt);
            let bends = pressed(*turned);
            joints[side.joint(FIRST_FINGER + 3 * index)..][..3].copy_from_slice(&chain(bends).0);
        }
    }
}
