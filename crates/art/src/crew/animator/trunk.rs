//! The spine and head: leaning, crouching, bobbing, looking and talking.

use glam::{EulerRot, FloatExt, Quat, Vec3, vec3};

use super::{Moment, gait::Gait};
use crate::{
    crew::bones::stacked,
    crew::skeleton::{
        BLANKET, BLANKET_AT, CHEST, EYE, HEAD, HELMET, JAW, JAW_HINGE, NECK, PELVIS, SCARF, SPINE,
        leg,
    },
    grain::ramp,
    rig::{
        Joint, Side,
        motion::{ease, escape, shortest},
    },
};

#[derive(Default)]
pub(super) struct Trunk {
    /// How far the hips are let down for the feet to reach the ground.
    stoop: f32,
    /// How far the knees give on landing, and how fast.
    give: f32,
    give_speed: f32,
    was_airborne: bool,
    /// How far the body shrinks back from rock in front of its face.
    recoil: Vec3,
    voice: f32,
    /// Rises with sprinting, and deepens the breath.
    winded: f32,
}

impl Trunk {
    /// Writes the spine, the head and what is worn on them.
    pub fn pose(&mut self, now: &Moment, gait: &Gait, joints: &mut [Joint]) {
        self.react(now);
        let turns = self.turns(now, gait);
        let pelvis = self.place(now, gait, &turns);
        let (pelvis, turns) = now.collapse.trunk(pelvis, turns, now.ground);
        let spine = stacked(pelvis, &turns);
        joints[..=HEAD].copy_from_slice(&spine);

        let (chest, head) = (spine[CHEST], spine[HEAD]);
        let syllables = 0.6 + 0.25 * now.carriage.rhythm(290.0) + 0.15 * now.carriage.rhythm(170.0);
        let gape =
            0.2 * self.voice.sqrt() * syllables + 0.05 * self.winded + 0.1 * now.collapse.limp();
        joints[JAW] = Joint::new(
            head.carry(SPINE[HEAD], JAW_HINGE),
            head.rotation * Quat::from_rotation_x(-gape),
        );
        joints[HELMET] = head;
        joints[SCARF] = Joint::new(
            spine[NECK].translation,
            chest.rotation.slerp(turns[NECK], 0.15),
        );
        let jolt = Quat::from_rotation_z(0.06 * gait.support() * now.carriage.running());
        joints[BLANKET] = Joint::new(chest.carry(SPINE[CHEST], BLANKET_AT), chest.rotation * jolt);
    }

    fn react(&mut self, now: &Moment) {
        /// The natural frequency of the knees, in radians a second.
        const SPRING: f32 = 13.0;
        let (carriage, dt) = (now.carriage, now.dt);
        if self.was_airborne && !carriage.airborne {
            self.give_speed += (-0.7 * carriage.climb).clamp(0.0, 7.0);
        }
        self.was_airborne = carriage.airborne;
        self.give_speed =
            (self.give_speed - SPRING * SPRING * dt * self.give) / (1.0 + SPRING * dt).powi(2);
        self.give += self.give_speed * dt;
        let voice = if now.cue.dead { 0.0 } else { now.cue.speaking };
        self.voice = self.voice.lerp(voice, ease(25.0, dt));
        self.winded = self.winded.lerp(carriage.sprinting(), ease(0.4, dt));
    }

    /// How each joint of the spine is turned.
    fn turns(&self, now: &Moment, gait: &Gait) -> [Quat; 5] {
        let (carriage, blow, engaged) = (now.carriage, now.swing.trunk(), now.swing.engaged());
        let (crouch, pitch) = (carriage.crouch(), carriage.pitch);
        let upright = 1.0 - 0.6 * crouch;
        let breath = carriage
            .rhythm(15.0)
            .lerp(2.0 * carriage.rhythm(40.0), self.winded);
        let lean = 0.04
            + (1.0 - 0.35 * carriage.laden) * crouch.powf(0.7) * 0.92
            + 1.2 * self.give
            + upright * (engaged * (blow.lean - 0.2 * pitch) - 0.14 * carriage.laden);
        let curl = -pitch
            * if pitch > 0.0 {
                0.25 + 0.25 * crouch
            } else {
                0.3 * upright
            }
            - 0.018 * breath;
        let twist = shortest(carriage.yaw - carriage.heading);
        let onward = -(carriage.hips().inverse() * carriage.velocity).z;
        let pump = gait.stride()
            * (onward / 3.0).clamp(-1.0, 1.0)
            * (1.0 - engaged)
            * (1.0 - 0.6 * carriage.laden);
        let roll = 0.035 * gait.support() + 0.015 * carriage.rhythm(5.0) * (1.0 - gait.vigour);
        // It leans into its speed, and further into a change of speed.
        let drive = carriage.momentum * 0.045 + (carriage.velocity - carriage.momentum) * 0.06;
        let tilt = Quat::from_scaled_axis(Vec3::Y.cross(drive) * (1.0 - crouch));

        // For pelvis, waist and chest: the share of the twist, of the stride, the lean and the curl.
        let [pelvis, waist, chest] = [
            [0.0, 0.13, 0.65, 0.0],
            [0.35, -0.02, 0.95, 0.45],
            [0.65, -0.2, 1.15, 1.0],
        ]
        .map(|[twisted, pumped, leant, curled]| {
            let yaw = carriage.heading
                + twist * twisted
                + pump * pumped
                + engaged * blow.twist * (0.35 + twisted);
            tilt * Quat::from_euler(
                EulerRot::YXZ,
                yaw,
                -lean * leant - curl * curled,
                roll * (1.0 - 2.0 * curled),
            )
        });
        let nod = self.voice * 0.04 * carriage.rhythm(110.0);
        let head = Quat::from_euler(
            EulerRot::YXZ,
            carriage.yaw,
            pitch.clamp(-1.15, 1.15 - 0.6 * crouch) + nod,
            0.0,
        );
        [pelvis, waist, chest, chest.slerp(head, 0.5), head].map(Quat::normalize)
    }

    /// Where the pelvis goes: under the player's eye, and within reach of the feet.
    fn place(&mut self, now: &Moment, gait: &Gait, turns: &[Quat; 5]) -> Vec3 {
        let carriage = now.carriage;
        let head = stacked(Vec3::ZERO, turns)[HEAD];
        let to_eye = head.translation + Vec3::Y * (EYE.y - SPINE[HEAD].y);
        let standing = SPINE[PELVIS].y
            - 0.012
            - 0.03 * gait.vigour
            - 0.025 * carriage.running()
            - 0.03 * carriage.laden;
        let sink = self.give + now.swing.engaged() * now.swing.trunk().sink;
        // A walk vaults over each foot, and a run sinks onto it.
        let bob = gait.load() * 0.012.lerp(-0.032, carriage.running());
        let height =
            standing.min(carriage.eye_height - to_eye.y) - sink * (1.0 - 0.7 * carriage.crouch());
        let sway = 0.018 * gait.support() * (1.0 - 0.5 * carriage.running())
            + 0.012 * carriage.rhythm(5.0) * (1.0 - gait.vigour);
        let balance = to_eye.with_y(0.0) * -(0.25 + 0.25 * ramp(0.0, 0.5, carriage.crouch()));
        let pelvis = now.cue.feet
            + balance
            + carriage.hips() * vec3(sway, height.max(0.36) + bob + carriage.sag, 0.0);

        let push = escape(now.ground.field, pelvis + to_eye, 0.24).with_y(0.0);
        self.recoil = self
            .recoil
            .lerp(push.clamp_length_max(0.14), ease(15.0, now.dt));
        let pelvis = Joint::new(pelvis + self.recoil, turns[PELVIS]);

        let shortfall = |side: Side| {
            let (leg, foot) = (leg(side), &gait.feet[side as usize]);
            let gap = pelvis.carry(SPINE[PELVIS], leg.root) - foot.ankle().translation;
            let most = ((leg.length() * 0.99).powi(2) - gap.with_y(0.0).length_squared())
                .max(0.0)
                .sqrt();
            (gap.y - most) * foot.bearing()
        };
        let easing = self.stoop * (1.0 - ease(10.0, now.dt));
        self.stoop = Side::BOTH.map(shortfall).into_iter().fold(easing, f32::max);
        pelvis.translation - Vec3::Y * self.stoop
    }
}
