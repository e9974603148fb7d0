//! Where each hanger of a clutch grips the roof, and how it sleeps, stirs and thrashes.

use std::f32::consts::TAU;

use glam::{EulerRot, FloatExt, Quat, Vec2, Vec3, vec3};
use underhush_cave::Field;

use super::{
    flight::{Circuit, open_air},
    hanger,
    skeleton::{JAW_HINGE, NECK, PANELS, hinge},
};
use crate::{
    grain::{Dice, grain, ramp},
    rig::{Binding, Figure, Joint, Side},
};

/// How many hangers a clutch has.
pub const HANGERS: usize = 13;
/// From the middle of a clutch to its farthest grip.
const RADIUS: f32 = 0.66;

/// A whole clutch as one figure: [`HANGERS`] copies of the [`hanger`], one after another.
pub fn figure() -> Figure {
    let (one, mut all) = (hanger(), Figure::default());
    for _ in 0..HANGERS {
        let first = all.rest.len();
        let bindings = one
            .joints
            .iter()
            .zip(&one.weights)
            .map(|(joints, &weights)| {
                Binding(
                    joints
                        .iter()
                        .map(|&joint| first + usize::from(joint))
                        .zip(weights)
                        .collect(),
                )
            });
        all.attach(one.model.clone(), bindings);
        all.rest.extend(&one.rest);
    }
    all
}

/// The hangers of one roost.
pub struct Clutch(Vec<Perch>);

struct Perch {
    grip: Vec3,
    yaw: f32,
    /// From 0 to 1. It sets how deeply this one sleeps, and keeps it out of step with the rest.
    temper: f32,
    circuit: Option<Circuit>,
}

impl Clutch {
    /// Spreads a clutch over the roof round `at`, which is on that roof or up to 1 m under it.
    pub fn new(seed: u32, at: Vec3, field: &Field) -> Self {
        const GOLDEN_ANGLE: f32 = 2.4;
        let mut dice = Dice::new(seed);
        let (start, below) = (dice.angle(), at - Vec3::Y * 0.6);
        let air = open_air(at, field);
        let perch = |i: usize| {
            let out = RADIUS * ((i as f32 + 0.5) / HANGERS as f32).powf(0.6);
            let on = Vec2::from_angle(start + GOLDEN_ANGLE * i as f32 + dice.spread(0.25)) * out;
            let offset = vec3(on.x, 0.0, on.y);
            // One that finds a wall or a chimney over its place moves in toward the middle.
            let roof = [1.0, 0.7, 0.4].into_iter().find_map(|share| {
                let hit = field.raycast(below + offset * share, Vec3::Y, 2.0)?;
                (hit.distance > 0.0).then_some(hit.point)
            });
            let grip = roof.unwrap_or(at + offset * 0.25);
            Perch {
                grip,
                yaw: dice.angle(),
                temper: dice.between(0.0, 1.0),
                circuit: Circuit::find(grip, air, field, &mut dice),
            }
        };
        Self((0..HANGERS).map(perch).collect())
    }

    /// The joints of every hanger in world space, ordered as the [`figure`]'s.
    ///
    /// At an `alarm` of 0 they are folded and breathe, by 0.5 they all stir, and at 1 they are
    /// spread and thrash. The pose follows `alarm` at once, so ease it. Those that have room
    /// are on the wing while `flown` runs from 0 to [`FLIGHT_SECONDS`](super::FLIGHT_SECONDS).
    pub fn pose(&self, seconds: f32, alarm: f32, flown: f32) -> Vec<Joint> {
        self.0
            .iter()
            .flat_map(|perch| perch.pose(seconds, alarm, flown))
            .collect()
    }
}

impl Perch {
    fn pose(&self, seconds: f32, alarm: f32, flown: f32) -> Vec<Joint> {
        let aloft = (self.circuit.as_ref()).map(|circuit| circuit.aloft(self.yaw, flown));
        let flying = aloft.as_ref().map_or(0.0, |aloft| aloft.share);
        let alarm = alarm.max(ramp(0.0, 0.5, flying));
        let stirring = ramp(0.0, 0.25, alarm - 0.25 * self.temper);
        let frenzy = ramp(0.5, 0.8, alarm - 0.2 * self.temper);
        // Rates never follow the alarm, or a change in it would jump the phase.
        let time = seconds * (0.85 + 0.3 * self.temper) + 40.0 * self.temper;
        let wander = |rate: f32, lane: f32| grain(vec3(time * rate, lane * 3.1, self.yaw));
        let beat = |late: f32| (time * 4.5 * TAU - late).sin();
        let breath = (time * 0.3 * TAU).sin();

        let sway =
            |lane| (0.03 + 0.12 * stirring) * wander(0.6, lane) + 0.5 * frenzy * wander(2.6, lane);
        let yaw = 0.7 * stirring * wander(0.5, 2.0);
        let pitch = sway(0.0) + 0.07 * frenzy * beat(1.5);
        let hung = Joint::new(self.grip, Quat::from_rotation_y(self.yaw));
        let mut body = aloft.map_or(hung, |aloft| aloft.body(self.grip));
        body.rotation *= Quat::from_euler(EulerRot::YXZ, yaw, pitch, sway(1.0));
        // Asleep it tucks its face into its wings. Woken, it cranes back to face the floor.
        let peer = 1.1 * stirring * (4.0 * wander(1.2, 3.0)).tanh() * (1.0 - 0.5 * frenzy);
        let crane = 0.85.lerp(-0.85, stirring) - 0.35 * frenzy;
        let head = Joint::new(
            body.carry(Vec3::ZERO, NECK),
            body.rotation
                * Quat::from_euler(EulerRot::YXZ, peer, crane, 0.4 * frenzy * wander(6.0, 4.0)),
        );
        let gape =
            0.25 * stirring * wander(2.0, 5.0).abs() + frenzy * (0.75 + 0.2 * wander(14.0, 5.0));
        let jaw = Joint::new(
            head.carry(NECK, JAW_HINGE),
            head.rotation * Quat::from_rotation_x(gape),
        );

        let mut joints = vec![body, head, jaw];
        for side in Side::BOTH {
            let lane = 6.0 + side as u8 as f32;
            let loosened = 0.03 * breath + stirring * (0.25 + 0.35 * wander(0.9, lane));
            let (mut parent, mut pivot) = (body, Vec3::ZERO);
            for panel in 0..PANELS {
                // The left wing wraps outside the right.
                let wrapped = [[1.05, 1.15, 1.15, 1.1, 1.05], [0.9, 1.1, 1.1, 1.05, 1.05]]
                    [side as usize][panel];
                let flap = 0.05
                    + [0.7, 0.25, 0.25, 0.3, 0.3][panel] * beat(0.6 * panel as f32 + 0.3 * lane);
                let bend = (wrapped * (1.0 - loosened)).lerp(flap, frenzy);
                let at = side.of(hinge(panel));
                let turn = Quat::from_rotation_y(bend * side.of(Vec3::X).x);
                (parent, pivot) = (
                    Joint::new(parent.carry(pivot, at), parent.rotation * turn),
                    at,
                );
                joints.push(parent);
            }
        }
        joints
    }
}
