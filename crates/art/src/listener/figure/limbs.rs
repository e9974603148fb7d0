//! Overlong arms and legs, all knob and sinew.

use glam::{Vec3, vec3};

use super::{Flesh, Part};
use crate::{
    listener::skeleton::{ARM, FINGERS, LEG, finger, on_arm},
    loft::fractions,
    sculpt::{
        Feature::{self, *},
        Shape,
    },
};

/// Places are down the arm from the shoulder, toward the back of the hand, and behind.
/// The elbow is at 660 and the wrist at 1380.
#[rustfmt::skip]
const ARM_FLESH: &[Feature] = &[
    // The upper arm: bone, shoulder cap, and a string of muscle in front and behind.
    Cord(20, &[[0, 0, 0, 42], [200, 0, 0, 26], [520, 0, 0, 20], [660, 0, 0, 27]]),
    Cord(15, &[[0, 10, 0, 32], [80, 14, 0, 35], [260, 16, 0, 10]]),
    Cord(9, &[[100, -8, -15, 10], [250, -6, -20, 17], [400, -3, -24, 26], [560, 0, -18, 11], [700, 0, -18, 7]]),
    Cord(9, &[[60, -10, 20, 12], [280, 0, 24, 26], [480, 0, 20, 12], [660, 0, 26, 8]]),
    // The elbow's knobs and point.
    Cord(15, &[[650, -24, 3, 17], [660, 23, 3, 16]]),
    Cord(14, &[[665, 0, 40, 15], [760, 0, 18, 12]]),
    // The two bones of the forearm, its tendons and the knobs of the wrist.
    Cord(12, &[[660, 0, 12, 20], [1060, 0, 13, 13], [1360, 2, 13, 13]]),
    Cord(12, &[[610, 8, -8, 12], [780, 9, -18, 29], [1060, 0, -13, 14], [1370, 0, -13, 15]]),
    Cord(9, &[[660, -18, 0, 12], [820, -18, 4, 23], [1080, -13, 0, 8], [1380, -12, 0, 6]]),
    Cord(6, &[[760, 24, 8, 9], [1060, 13, 0, 5], [1380, 13, 0, 5]]),
    Cord(10, &[[1365, 7, 22, 12], [1385, 0, -18, 16]]),
];

/// Places are outward from the bones, up from the ground, and behind the bones.
/// The knee is at 780 and the ankle at 210.
#[rustfmt::skip]
const LEG_FLESH: &[Feature] = &[
    // The thigh: bone, buttock, the knob of the hip, and muscle in front, inside and behind.
    Cord(30, &[[-10, 1360, 0, 50], [3, 1150, 0, 37], [0, 920, 0, 26], [0, 780, 0, 36]]),
    Cord(22, &[[-45, 1400, 45, 28], [-35, 1330, 48, 34], [-10, 1230, 28, 20]]),
    Cord(22, &[[8, 1450, -5, 14], [32, 1340, 5, 21], [24, 1200, 0, 14]]),
    Cord(12, &[[5, 1420, -44, 8], [3, 1130, -28, 32], [-8, 920, -20, 20], [0, 830, -26, 11]]),
    Cord(16, &[[-72, 1320, 0, 20], [-36, 1170, 4, 25], [-26, 780, 15, 8]]),
    Cord(12, &[[-20, 1290, 35, 20], [3, 1100, 30, 27], [20, 750, 26, 8]]),
    // The knee and its cap.
    Cord(15, &[[-22, 784, 0, 27], [22, 780, 0, 25]]),
    Cord(10, &[[0, 792, -36, 20], [0, 700, -26, 10]]),
    // The shin, a wasted calf that runs down to the heel, and the ankle.
    Cord(15, &[[0, 750, 0, 32], [0, 600, -5, 22], [0, 340, 0, 17], [0, 210, 0, 22]]),
    Cord(12, &[[0, 750, 20, 14], [0, 620, 26, 33], [0, 440, 24, 13], [0, 220, 46, 9]]),
    Web(10, [[0, 450, 10], [0, 215, 44], [0, 200, 0]], 6),
    Cord(10, &[[-20, 218, 0, 14], [21, 206, 0, 14]]),
    Cord(18, &[[0, 210, 48, 19], [0, 170, -5, 22]]),
];

/// Hands and feet are sculpted on the right only, since their casts are mirrored.
pub(super) fn sculpt(flesh: &mut Flesh) {
    flesh.grow(Part::Arm, |p| on_arm(p.x, p.y, p.z), ARM_FLESH);
    hand(flesh);
    flesh.grow(Part::Leg, on_leg, LEG_FLESH);
    foot(flesh);
}

fn on_leg(p: Vec3) -> Vec3 {
    let knee = LEG.middle;
    let far = if p.y > knee.y { LEG.root } else { LEG.end };
    knee.lerp(far, (p.y - knee.y) / (far.y - knee.y)) + p.with_y(0.0)
}

fn hand(flesh: &mut Flesh) {
    for index in 0..FINGERS {
        let joints = finger(index);
        let heel = ARM.end.lerp(joints[0], 0.15);
        let tendon = [heel, joints[0]].map(|p| (p + ARM.back * 0.012).extend(0.004));
        flesh.part = Part::Arm;
        if index > 0 {
            flesh.add(
                0.008,
                Shape::web([ARM.end, joints[0], finger(index - 1)[0]], 0.005),
            );
        }
        flesh.add(
            0.012,
            Shape::cord(&[heel.extend(0.014), joints[0].extend(0.0105)]),
        );
        flesh.add(0.005, Shape::cord(&tendon));
        flesh.part = Part::Finger(index);
        digit(flesh, &joints, 0.0155);
    }
}

/// Thin bones between swollen knuckles, the first of which has radius `knuckle`, and a claw.
fn digit(flesh: &mut Flesh, joints: &[Vec3; 4], knuckle: f32) {
    const CLAW: f32 = 0.0035;
    for (i, bone) in joints.windows(2).enumerate() {
        let radius = knuckle * (1.0 - 0.15 * i as f32);
        let shaft = [
            bone[0].extend(radius * 0.8),
            bone[0].midpoint(bone[1]).extend(radius * 0.68),
            bone[1].extend(if i == 2 { CLAW } else { radius * 0.68 }),
        ];
        flesh.add(0.004, Shape::cord(&shaft));
        flesh.add(0.005, Shape::ball(bone[0], radius));
    }
}

/// It stands on the balls of its feet, with long toes splayed.
fn foot(flesh: &mut Flesh) {
    for t in fractions(4) {
        let across = t * 2.0 - 1.0;
        let instep = LEG.end + vec3(0.008 * across, -0.02, -0.012);
        let ball = LEG.pad + vec3(0.036 * across, 0.022, 0.015 * t);
        let toe = vec3(0.28 * across, 0.0, -1.0) * (0.185 - 0.045 * t);
        flesh.add(
            0.013,
            Shape::cord(&[instep.extend(0.016), ball.extend(0.011)]),
        );
        let joints = [(0.0, 0.02), (0.42, 0.04), (0.74, 0.026), (1.0, 0.002)];
        digit(
            flesh,
            &joints.map(|(along, y)| (ball + toe * along).with_y(y)),
            0.016,
        );
    }
}
