//! A starved trunk: ribs, spine, hips, shoulders and the cords of the neck.

use glam::{Quat, Vec3, vec3};

use super::{Flesh, Part, cord};
use crate::{grain::ramp, loft::fractions, sculpt::Shape};

const BARREL_CENTRE: Vec3 = vec3(0.0, 1.88, -0.01);
const BARREL: Vec3 = vec3(0.168, 0.31, 0.14);

pub(super) fn sculpt(flesh: &mut Flesh) {
    flesh.part = Part::Trunk;
    flesh.add(0.01, Shape::egg(BARREL_CENTRE, BARREL));
    // The belly has fallen in under the arch of the ribs.
    flesh.cut_cords(
        0.02,
        &[
            [0.0, 1.80, -0.16, 0.04],
            [0.035, 1.69, -0.125, 0.075],
            [0.125, 1.59, -0.05, 0.09],
            [0.11, 1.61, 0.09, 0.065],
        ],
    );
    flesh.add(
        0.04,
        Shape::egg(vec3(0.0, 1.58, 0.035), vec3(0.074, 0.22, 0.052)),
    );
    hips(flesh);
    neck(flesh);
    ribs(flesh);
    backbone(flesh);
    shoulders(flesh);
}

/// A point on the rib cage, `around` radians from the spine.
fn on_barrel(y: f32, around: f32) -> Vec3 {
    let girth = (1.0 - ((y - BARREL_CENTRE.y) / BARREL.y).powi(2)).sqrt();
    (BARREL_CENTRE + BARREL * vec3(around.sin(), 0.0, around.cos()) * girth).with_y(y)
}

fn ribs(flesh: &mut Flesh) {
    let mut arch = Vec::new();
    for t in fractions(9) {
        let (top, end) = (2.135 - 0.355 * t, 3.0 - 1.15 * ramp(0.5, 1.15, t));
        let knot = |s: f32| {
            let around = 0.25 + (end - 0.25) * s;
            let droop = 0.085 * ramp(0.0, 2.3, around) - 0.045 * t * ramp(2.2, 3.1, around);
            let p = on_barrel(top - droop, around);
            [p.x, p.y, p.z, 0.0075 + 0.004 * (s * 2.6).sin()]
        };
        let knots: Vec<_> = fractions(5).map(knot).collect();
        flesh.add_cords(0.011, &knots);
        if t > 0.55 {
            arch.push(knots[4]);
        }
    }
    flesh.add_cords(0.014, &arch);
    let breastbone = [(2.10, 0.018), (2.0, 0.012), (1.9, 0.013), (1.83, 0.007)]
        .map(|(y, radius)| on_barrel(y, std::f32::consts::PI).extend(radius));
    flesh.add(0.016, Shape::cord(&breastbone));
}

fn backbone(flesh: &mut Flesh) {
    let line = [
        [0.0, 1.36, 0.085, 0.012],
        [0.0, 1.48, 0.082, 0.014],
        [0.0, 1.62, 0.092, 0.016],
        [0.0, 1.77, 0.125, 0.016],
        [0.0, 1.92, 0.138, 0.017],
        [0.0, 2.07, 0.118, 0.017],
        [0.0, 2.20, 0.08, 0.014],
        [0.0, 2.35, 0.052, 0.009],
    ];
    flesh.add(0.03, cord(Vec3::ONE, &line));
    for knob in crate::loft::curve(&line.map(Into::into), 3) {
        let centre = knob.truncate() + Vec3::Z * knob.w;
        flesh.add(0.01, Shape::egg(centre, vec3(0.65, 0.8, 1.15) * knob.w));
    }
}

fn hips(flesh: &mut Flesh) {
    flesh.add(
        0.04,
        Shape::egg(vec3(0.0, 1.385, 0.025), vec3(0.105, 0.09, 0.062)),
    );
    flesh.add_cords(
        0.04,
        &[[0.07, 1.38, 0.03, 0.04], [0.115, 1.46, 0.015, 0.028]],
    );
    flesh.add_cords(
        0.032,
        &[
            [0.03, 1.45, 0.078, 0.012],
            [0.095, 1.505, 0.058, 0.012],
            [0.148, 1.495, 0.0, 0.013],
            [0.132, 1.445, -0.058, 0.015],
        ],
    );
    flesh.add_cords(
        0.025,
        &[
            [0.132, 1.445, -0.055, 0.009],
            [0.08, 1.365, -0.04, 0.008],
            [0.012, 1.315, -0.035, 0.014],
        ],
    );
    // What is left of the muscles of the belly.
    flesh.add_cords(
        0.022,
        &[
            [0.04, 1.8, -0.085, 0.01],
            [0.026, 1.6, -0.018, 0.011],
            [0.014, 1.36, -0.03, 0.008],
        ],
    );
}

fn neck(flesh: &mut Flesh) {
    let column = [
        [0.0, 2.12, 0.035, 0.046],
        [0.0, 2.28, 0.025, 0.031],
        [0.0, 2.43, 0.025, 0.037],
    ];
    flesh.add(0.03, cord(Vec3::ONE, &column));
    flesh.add_cords(
        0.014,
        &[
            [0.016, 2.115, -0.08, 0.008],
            [0.032, 2.25, -0.018, 0.01],
            [0.054, 2.43, 0.03, 0.012],
        ],
    );
    for t in fractions(9) {
        let centre = vec3(0.0, 2.17 + 0.17 * t, -0.026 + 0.016 * t);
        flesh.add(0.008, Shape::egg(centre, vec3(0.015, 0.009, 0.016)));
    }
}

fn shoulders(flesh: &mut Flesh) {
    flesh.add_cords(
        0.03,
        &[
            [0.018, 2.33, 0.045, 0.009],
            [0.06, 2.2, 0.05, 0.014],
            [0.13, 2.15, 0.04, 0.013],
        ],
    );
    flesh.part = Part::Shoulder;
    flesh.add_cords(
        0.035,
        &[[0.11, 2.10, 0.03, 0.04], [0.215, 2.11, 0.025, 0.03]],
    );
    flesh.add_cords(
        0.016,
        &[
            [0.022, 2.112, -0.098, 0.014],
            [0.09, 2.128, -0.085, 0.011],
            [0.165, 2.145, -0.03, 0.011],
            [0.235, 2.148, 0.01, 0.016],
        ],
    );
    // Shoulder blades stand off the ribs like the stumps of wings.
    flesh.add_pair(0.018, |mirror| {
        let turn = Quat::from_rotation_y(0.6 * mirror.x) * Quat::from_rotation_z(-0.3 * mirror.x);
        Shape::turned_egg(
            vec3(0.118, 2.03, 0.098) * mirror,
            vec3(0.056, 0.1, 0.017),
            turn,
        )
    });
    flesh.add_cords(
        0.02,
        &[
            [0.095, 1.925, 0.128, 0.011],
            [0.068, 2.02, 0.134, 0.009],
            [0.085, 2.095, 0.118, 0.01],
            [0.228, 2.14, 0.045, 0.012],
        ],
    );
    // The folds of the armpit.
    flesh.add_cords(
        0.025,
        &[[0.1, 2.03, -0.085, 0.01], [0.255, 2.07, -0.005, 0.014]],
    );
    flesh.add_cords(
        0.025,
        &[[0.135, 1.95, 0.07, 0.012], [0.25, 2.06, 0.04, 0.014]],
    );
}
