//! Overlong arms and legs, all knob and sinew. Only the right side is seen by most moulds.

use glam::{Vec3, Vec4, vec3};

use super::{Flesh, Part};
use crate::{
    listener::skeleton::{ARM, ELBOW, FINGERS, LEG, WRIST, finger, on_arm},
    loft::fractions,
    sculpt::Shape,
};

pub(super) fn sculpt(flesh: &mut Flesh) {
    arms(flesh);
    hand(flesh);
    legs(flesh);
    foot(flesh);
}

fn arms(flesh: &mut Flesh) {
    flesh.part = Part::Arm;
    let mut sinew = |blend, knots: &[[f32; 4]]| {
        let place = |&[along, above, behind, radius]: &[f32; 4]| {
            on_arm(along, above, behind).extend(radius).to_array()
        };
        flesh.add_cords(blend, &knots.iter().map(place).collect::<Vec<_>>());
    };
    let (e, w) = (ELBOW, WRIST);
    // The upper arm: bone, shoulder cap, and a string of muscle in front and behind.
    sinew(
        0.02,
        &[
            [0., 0., 0., 0.04],
            [0.2, 0., 0., 0.024],
            [0.5, 0., 0., 0.02],
            [e, 0., 0., 0.027],
        ],
    );
    sinew(
        0.015,
        &[
            [0., 0.015, 0., 0.03],
            [0.09, 0.018, 0., 0.028],
            [0.27, 0.016, 0., 0.008],
        ],
    );
    sinew(
        0.01,
        &[
            [0.1, -0.008, -0.015, 0.01],
            [0.37, -0.003, -0.021, 0.02],
            [e + 0.04, 0., -0.018, 0.007],
        ],
    );
    sinew(
        0.01,
        &[
            [0.06, -0.01, 0.02, 0.012],
            [0.28, 0., 0.021, 0.02],
            [e, 0., 0.026, 0.008],
        ],
    );
    // The elbow's knobs and point.
    sinew(
        0.015,
        &[[e - 0.01, -0.024, 0.003, 0.017], [e, 0.023, 0.003, 0.016]],
    );
    sinew(
        0.014,
        &[[e + 0.005, 0., 0.04, 0.015], [e + 0.1, 0., 0.018, 0.012]],
    );
    // The two bones of the forearm, and its tendons.
    sinew(
        0.012,
        &[
            [e, 0., 0.012, 0.02],
            [e + 0.4, 0., 0.014, 0.013],
            [w - 0.02, 0.002, 0.014, 0.013],
        ],
    );
    sinew(
        0.012,
        &[
            [e - 0.04, 0.008, -0.008, 0.014],
            [e + 0.13, 0.008, -0.016, 0.024],
            [e + 0.42, 0., -0.014, 0.013],
            [w - 0.01, 0., -0.014, 0.015],
        ],
    );
    sinew(
        0.009,
        &[
            [e, -0.018, 0., 0.012],
            [e + 0.17, -0.018, 0.002, 0.017],
            [e + 0.42, -0.013, 0., 0.007],
            [w, -0.012, 0., 0.006],
        ],
    );
    sinew(
        0.006,
        &[
            [e + 0.1, 0.024, 0.004, 0.007],
            [e + 0.4, 0.012, 0., 0.005],
            [w, 0.013, 0., 0.005],
        ],
    );
    sinew(
        0.01,
        &[
            [w - 0.015, 0.007, 0.022, 0.012],
            [w + 0.005, 0., -0.018, 0.016],
        ],
    );
}

fn hand(flesh: &mut Flesh) {
    for index in 0..FINGERS {
        let joints = finger(index);
        let heel = ARM.end.lerp(joints[0], 0.15);
        let raised = ARM.back * 0.011;
        flesh.part = Part::Arm;
        flesh.add(
            0.016,
            Shape::cord(&[heel.extend(0.015), joints[0].extend(0.0105)]),
        );
        let tendon = [heel + raised, joints[0] + raised].map(|p| p.extend(0.004));
        flesh.add(0.005, Shape::cord(&tendon));
        flesh.part = Part::Finger(index);
        digit(flesh, &joints, 0.0145);
    }
}

/// Thin bones between swollen knuckles, the first of which has radius `knuckle`, and a claw.
fn digit(flesh: &mut Flesh, joints: &[Vec3], knuckle: f32) {
    for (i, bone) in joints.windows(2).enumerate() {
        let radius = knuckle * (1.0 - 0.15 * i as f32);
        let tip = if i + 2 == joints.len() {
            0.0035
        } else {
            radius * 0.66
        };
        let shaft: [Vec4; 3] = [
            bone[0].extend(radius * 0.78),
            bone[0].midpoint(bone[1]).extend(radius * 0.64),
            bone[1].extend(tip),
        ];
        flesh.add(0.004, Shape::cord(&shaft));
        flesh.add(0.005, Shape::ball(bone[0], radius));
    }
}

fn legs(flesh: &mut Flesh) {
    flesh.part = Part::Leg;
    // Knots are heights, and offsets outward and backward from the line of the bones.
    let mut sinew = |blend, knots: &[[f32; 4]]| {
        let place = |&[y, out, behind, radius]: &[f32; 4]| {
            let far = if y > LEG.middle.y { LEG.root } else { LEG.end };
            let on_bone = LEG
                .middle
                .lerp(far, (y - LEG.middle.y) / (far.y - LEG.middle.y));
            (on_bone + vec3(out, 0.0, behind)).extend(radius).to_array()
        };
        flesh.add_cords(blend, &knots.iter().map(place).collect::<Vec<_>>());
    };
    let (k, a) = (LEG.middle.y, LEG.end.y);
    // The thigh: bone, the knob of the hip, and muscle in front, inside and behind.
    sinew(
        0.025,
        &[
            [1.35, 0., 0., 0.046],
            [1.15, 0.005, 0., 0.034],
            [0.92, 0., 0., 0.026],
            [k, 0., 0., 0.036],
        ],
    );
    sinew(
        0.02,
        &[[1.335, 0.04, 0.005, 0.023], [1.2, 0.025, 0., 0.014]],
    );
    sinew(
        0.012,
        &[
            [1.38, 0.005, -0.04, 0.01],
            [1.12, 0.003, -0.028, 0.026],
            [0.84, 0., -0.026, 0.011],
        ],
    );
    sinew(
        0.016,
        &[
            [1.31, -0.07, 0., 0.018],
            [1.16, -0.036, 0.004, 0.02],
            [k, -0.026, 0.015, 0.008],
        ],
    );
    sinew(
        0.012,
        &[
            [1.33, -0.03, 0.04, 0.028],
            [1.12, 0.003, 0.03, 0.022],
            [k - 0.03, 0.02, 0.026, 0.008],
        ],
    );
    // The knee and its cap.
    sinew(
        0.015,
        &[[k + 0.004, -0.022, 0., 0.027], [k, 0.022, 0., 0.025]],
    );
    sinew(
        0.01,
        &[[k + 0.012, 0., -0.036, 0.02], [k - 0.08, 0., -0.026, 0.01]],
    );
    // The shin, and a wasted calf that runs down to the heel.
    sinew(
        0.015,
        &[
            [k - 0.03, 0., 0., 0.032],
            [0.6, 0., -0.005, 0.021],
            [0.34, 0., 0., 0.017],
            [a, 0., 0., 0.022],
        ],
    );
    sinew(
        0.012,
        &[
            [k - 0.03, 0., 0.02, 0.014],
            [0.62, 0., 0.027, 0.026],
            [0.42, 0., 0.029, 0.01],
            [a + 0.01, 0., 0.052, 0.008],
        ],
    );
    sinew(
        0.01,
        &[[a + 0.008, -0.02, 0., 0.014], [a - 0.004, 0.021, 0., 0.014]],
    );
    sinew(
        0.018,
        &[[a, 0., 0.052, 0.019], [a - 0.04, 0., -0.005, 0.022]],
    );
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
