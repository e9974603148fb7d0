//! How a husk holds itself in each state: always dragged down by the stone on its right side.

use glam::{EulerRot, FloatExt, Quat, Vec3, vec3};

use super::State;
use crate::{
    crew::{
        animator::{ground::Ground, seat},
        form::Form,
        skeleton::{HEAD, NECK, leg},
    },
    grain::{grain, ramp},
    rig::Side,
};

pub(super) struct Manner {
    pub state: State,
    pub yaw: f32,
    pub clock: f32,
    /// 0 standing, and 1 at its full pace.
    pub eagerness: f32,
    /// 1 halfway through getting up or sitting down.
    pub heave: f32,
    /// From the gait: 1 with the weight on the right foot, and 1 with the right leg forward.
    pub support: f32,
    pub stride: f32,
}

/// Angles are in radians.
struct Bearing {
    /// How far the hips are let down and thrust forward, in metres.
    hips: [f32; 2],
    /// The chest and the head: turned left, bowed, and tipped right.
    chest: [f32; 3],
    head: [f32; 3],
    gape: f32,
    /// The right arm and then the left: raised, spread and flexed.
    arms: [[f32; 3]; 2],
}

const SLUMPED: Bearing = Bearing {
    hips: [0.0, 0.0],
    chest: [0.1, 0.6, 0.25],
    head: [0.3, 1.0, 0.45],
    gape: 0.25,
    arms: [[0.35, 0.55, 0.95], [0.15, 0.1, 0.9]],
};
const STRUCK: Bearing = Bearing {
    hips: [0.15, 0.16],
    chest: [0.5, 0.85, 0.1],
    head: [0.0, 0.2, 0.2],
    gape: 0.5,
    arms: [[0.85, 0.05, 0.15], [-0.6, 0.5, 0.6]],
};
const REELING: Bearing = Bearing {
    hips: [0.08, -0.12],
    chest: [-0.45, -0.4, 0.3],
    head: [0.3, -0.85, -0.3],
    gape: 0.55,
    arms: [[-0.25, 0.45, 0.3], [1.3, 0.6, 0.9]],
};

impl Manner {
    pub const AT_REST: Self = Self {
        state: State::Slumped,
        yaw: 0.0,
        clock: 0.0,
        eagerness: 0.0,
        heave: 0.0,
        support: 0.0,
        stride: 0.0,
    };

    /// Turns the `form` of a miner into that of a husk.
    pub fn bend(&self, ground: Ground, form: &mut Form) {
        let facing = Quat::from_rotation_y(self.yaw);
        let mut bearing = match self.state {
            State::Dead => return,
            State::Slumped => SLUMPED,
            State::Shambling => self.shambling(),
            State::WindUp { progress } => self.winding(ramp(0.0, 0.85, progress)),
            State::Striking => STRUCK,
            State::Staggered => REELING,
        };
        bearing.chest[1] += 0.85 * self.heave;
        bearing.head[1] += 0.5 * self.heave;
        let turn = |[turned, bowed, tipped]: [f32; 3], share: f32| {
            facing
                * Quat::from_euler(
                    EulerRot::YXZ,
                    turned * share,
                    -bowed * share,
                    -tipped * share,
                )
        };
        if self.state == State::Slumped {
            seat(ground, facing, [0.68, 0.45], form);
        } else {
            let [sunk, thrust] = bearing.hips;
            form.pelvis += facing * vec3(0.03 * self.support, -sunk, -thrust);
            scuff(ground, form);
        }
        (form.turns[1], form.turns[2]) = (turn(bearing.chest, 0.55), turn(bearing.chest, 1.0));
        form.turns[HEAD] = turn(bearing.head, 1.0);
        form.turns[NECK] = form.turns[2].slerp(form.turns[HEAD], 0.3).normalize();
        form.gape = bearing.gape;
        for (side, angles) in Side::BOTH.into_iter().zip(bearing.arms) {
            form.hold_arm(side, facing, angles);
        }
        form.grips = [0.0, -0.2 - bearing.gape];
    }

    /// From -1 to 1. It sticks, and then gives all at once, as a dry joint does.
    fn tic(&self, rate: f32, lane: f32) -> f32 {
        (12.0 * grain(vec3(self.clock * rate, lane * 3.1, 0.0))).tanh()
    }

    /// It falls onto the heavy side at each stride, and the stone arm swings after.
    fn shambling(&self) -> Bearing {
        let (lurch, eager) = (self.support, self.eagerness);
        let reach = 0.15.lerp(1.05, eager) + 0.1 * self.tic(0.7, 0.0) + 0.12 * lurch;
        Bearing {
            hips: [0.05 + 0.035 * lurch, -0.03],
            chest: [
                -0.25 * eager + 0.15 * self.stride,
                0.5 + 0.12 * lurch,
                0.24 + 0.16 * lurch,
            ],
            head: [
                0.15 * self.tic(0.5, 1.0),
                0.1 * lurch,
                -0.3 + 0.16 * self.tic(0.8, 2.0),
            ],
            gape: 0.3 + 0.1 * self.tic(1.3, 3.0),
            arms: [[0.1 - 0.3 * self.stride, 0.2, 0.2], [reach, 0.08, 0.45]],
        }
    }

    /// The arm shakes under its own weight.
    fn winding(&self, up: f32) -> Bearing {
        let shake = 0.05 * up * grain(Vec3::X * self.clock * 16.0);
        Bearing {
            hips: [0.06, -0.08 * up],
            chest: [-0.6 * up, 0.3.lerp(-0.22, up), 0.24.lerp(-0.2, up)],
            head: [0.0, 0.05, -0.25],
            gape: 0.3 + 0.25 * up,
            arms: [
                [0.1.lerp(2.65, up) + shake, 0.3, 0.2 + 0.9 * up],
                [1.15, 0.15, 0.35],
            ],
        }
    }
}

/// The right foot is too heavy to lift, and is scraped along the floor.
fn scuff(ground: Ground, form: &mut Form) {
    let (leg, ankle) = (leg(Side::Right), &mut form.legs[Side::Right as usize].end);
    let pad = ankle.carry(leg.end, leg.pad);
    if let Some(floor) = ground.under(pad) {
        ankle.translation.y -= 0.5 * (pad.y - floor.point.y).clamp(0.0, 0.15);
    }
}
