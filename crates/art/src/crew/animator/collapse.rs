//! Death: the knees go, and the body pitches onto its face where there is room for it.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{FloatExt, Quat, Vec3, vec3};

use super::{Cue, ground::Ground};
use crate::{
    crew::skeleton::{arm, leg},
    grain::ramp,
    rig::{
        Joint, Side,
        motion::{align, yaw_of},
    },
};

const SECONDS: f32 = 1.1;
/// The share of the fall at which the chest meets the ground.
const THUD: f32 = 0.8;

/// Each method takes a living pose, and gives what the fall has made of it.
#[derive(Default)]
pub(super) struct Collapse {
    /// 0 alive, and 1 lying still.
    progress: f32,
    /// Turns -z to the way that the head falls.
    lie: Quat,
}

impl Collapse {
    pub fn advance(&mut self, cue: &Cue, ground: Ground, heading: f32, dt: f32) {
        if cue.dead && self.is_upright() {
            self.lie = ground.roomiest(heading, Vec3::NEG_Z);
        }
        let step = if cue.dead { dt } else { -dt } / SECONDS;
        self.progress = (self.progress + step).clamp(0.0, 1.0);
    }

    /// One who dies on the floor has no fall to make. `toward` runs from their feet to their head.
    pub fn lie_at_once(&mut self, toward: Vec3) {
        self.lie = Quat::from_rotation_y(yaw_of(toward).unwrap_or(0.0));
        self.progress = 1.0;
    }

    pub fn is_upright(&self) -> bool {
        self.progress == 0.0
    }

    /// How far the muscles have let go.
    pub fn limp(&self) -> f32 {
        ramp(0.0, 0.4, self.progress)
    }

    /// How far the body has toppled, which it does faster and faster.
    pub fn sprawl(&self) -> f32 {
        f32::inverse_lerp(0.25, THUD, self.progress)
            .clamp(0.0, 1.0)
            .powi(2)
    }

    /// The pelvis, and the turn of each joint of the spine.
    pub fn trunk(&self, pelvis: Vec3, mut turns: [Quat; 5], ground: Ground) -> (Vec3, [Quat; 5]) {
        if self.is_upright() {
            return (pelvis, turns);
        }
        let [kneeling, hips, chest, head] = [
            vec3(0.0, 0.46, -0.05),
            vec3(0.0, 0.14, -0.25),
            vec3(0.0, 0.14, -0.56),
            vec3(0.0, 0.14, -0.9),
        ]
        .map(|at| ground.above(self.lie, at));
        let bounce = 0.035 * (ramp(THUD, 1.0, self.progress) * PI).sin();
        let prone = |from: Vec3, to: Vec3, roll: f32| {
            let along = to - from + self.lie * vec3(0.0, bounce, -0.03);
            align([Vec3::Y, Vec3::X], [along, self.lie * Vec3::X]) * Quat::from_rotation_y(roll)
        };
        let lying = [
            prone(hips, chest, 0.15),
            prone(hips, chest, 0.12),
            prone(chest, head, 0.1),
            prone(chest, head, 0.7),
            prone(chest, head, 1.45),
        ];
        let slumps = [0.05, 0.25, 0.5, 0.8, 1.0];
        for ((turn, lying), slump) in turns.iter_mut().zip(lying).zip(slumps) {
            let slumped = turn.slerp(self.lie * Quat::from_rotation_x(-slump), self.limp());
            *turn = slumped.slerp(lying, self.sprawl()).normalize();
        }
        (
            pelvis.lerp(kneeling, self.limp()).lerp(hips, self.sprawl()),
            turns,
        )
    }

    /// The feet skid out behind, with one knee drawn up.
    pub fn ankle(&self, side: Side, living: Joint, ground: Ground) -> Joint {
        if self.is_upright() {
            return living;
        }
        let (leg, length) = (leg(side), [0.56, 0.42][side as usize]);
        let toes = side.of(vec3(0.15.lerp(1.0, self.sprawl()), -0.45, 0.35));
        let turn = self.lie * align([leg.back, leg.forward], [vec3(0.0, 0.2, -1.0), toes]);
        let at = side.of(vec3(
            0.15,
            0.17.lerp(0.085, self.sprawl()),
            0.3.lerp(length, self.sprawl()),
        ));
        living.mix(
            Joint::new(ground.above(self.lie, at), turn),
            ramp(0.05, 0.5, self.progress),
        )
    }

    /// The left hand ends by the face, and the right by the hip.
    pub fn wrist(&self, side: Side, living: Joint, ground: Ground) -> Joint {
        if self.is_upright() {
            return living;
        }
        let (at, fingers, back) = match side {
            Side::Right => (
                vec3(0.38, 0.05, -0.24),
                vec3(0.1, 0.0, 1.0),
                vec3(0.5, -1.0, 0.0),
            ),
            Side::Left => (vec3(-0.36, 0.055, -1.05), vec3(0.25, 0.0, -1.0), Vec3::Y),
        };
        let turn = self.lie * align([arm(side).forward, arm(side).back], [fingers, back]);
        living.mix(
            Joint::new(ground.above(self.lie, at), turn),
            ramp(0.35, THUD + 0.05, self.progress),
        )
    }

    pub fn pick(&self, held: Joint, ground: Ground) -> Joint {
        if self.is_upright() {
            return held;
        }
        let [grip, head] =
            [vec3(0.55, 0.025, -0.1), vec3(0.7, 0.025, -0.5)].map(|at| ground.above(self.lie, at));
        let along = head - grip + self.lie * Vec3::NEG_Z * 0.03;
        let turn = align(
            [Vec3::Y, Vec3::Z],
            [along, Quat::from_rotation_y(FRAC_PI_2) * along.with_y(0.0)],
        );
        held.mix(
            Joint::new(grip, turn),
            (self.progress / 0.5).min(1.0).powi(2),
        )
    }
}
