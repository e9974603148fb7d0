//! The head: skin grown over the sockets, no nose, no lips, and too many teeth.

use glam::{Quat, Vec3, Vec4, vec3, vec4};

use super::{Flesh, Part, cord};
use crate::{
    Model,
    grain::{Dice, grain, ramp},
    listener::skeleton::{JAW_HINGE, REST_GAPE},
    loft::{curve, fractions, tube},
    sculpt::Shape,
};

/// The height at which the teeth would meet.
const BITE: f32 = 2.378;
/// From the bite to the line of the gums.
const TOOTH: f32 = 0.026;
/// The middle of the right eye socket's floor.
pub(super) const SOCKET: Vec3 = vec3(0.037, 2.487, -0.088);
/// The middle of the right nostril.
pub(super) const NOSTRIL: Vec3 = vec3(0.008, 2.445, -0.112);

pub(super) fn sculpt(flesh: &mut Flesh) {
    flesh.part = Part::Skull;
    skull(flesh);
    flesh.part = Part::Jaw;
    jaw(flesh);
    flesh.cut(0.01, mouth());
    // Strings of cheek, which belong to neither bone and so stretch between them.
    for (around, radius) in [(0.8, 0.0032), (1.02, 0.0055)] {
        let (top, bottom) = (gum(around, false), gum(around * 0.95, true));
        let waist = top.midpoint(bottom) + vec3(0.0, 0.0, 0.006);
        let knot = |p: Vec3, radius| [p.x + 0.007, p.y, p.z, radius];
        for (part, end) in [(Part::Skull, top), (Part::Jaw, bottom)] {
            flesh.part = part;
            flesh.add_cords(0.005, &[knot(end, radius * 1.9), knot(waist, radius)]);
        }
    }
}

fn skull(flesh: &mut Flesh) {
    let swept = Quat::from_rotation_x(-0.35);
    flesh.add(
        0.02,
        Shape::turned_egg(vec3(0.0, 2.513, 0.018), vec3(0.077, 0.083, 0.122), swept),
    );
    flesh.add(
        0.025,
        Shape::egg(vec3(0.0, 2.47, -0.05), vec3(0.057, 0.075, 0.06)),
    );
    // Sunken temples, then the brow and cheekbones that stand out from them.
    flesh.cut_cords(
        0.025,
        &[[0.098, 2.5, -0.04, 0.028], [0.104, 2.51, 0.0, 0.025]],
    );
    flesh.add_cords(
        0.018,
        &[
            [0.008, 2.505, -0.1, 0.008],
            [0.036, 2.518, -0.092, 0.009],
            [0.062, 2.503, -0.064, 0.008],
        ],
    );
    flesh.add_cords(
        0.014,
        &[
            [0.03, 2.448, -0.092, 0.008],
            [0.06, 2.455, -0.068, 0.0125],
            [0.072, 2.462, -0.005, 0.007],
        ],
    );
    let socket = SOCKET + vec3(0.0, 0.0, -0.024);
    flesh.cut_cords(
        0.016,
        &[
            [socket.x - 0.005, socket.y - 0.004, socket.z - 0.003, 0.019],
            [socket.x + 0.009, socket.y + 0.001, socket.z + 0.004, 0.018],
        ],
    );
    flesh.add(
        0.012,
        cord(
            Vec3::ONE,
            &[[0.0, 2.5, -0.102, 0.005], [0.0, 2.468, -0.115, 0.006]],
        ),
    );
    flesh.add(
        0.02,
        Shape::egg(vec3(0.0, 2.424, -0.078), vec3(0.036, 0.026, 0.044)),
    );
    flesh.add(0.012, ridge(false, 0.009));
    let Vec3 { x, y, z } = NOSTRIL;
    flesh.cut_cords(
        0.004,
        &[
            [x - 0.003, y + 0.014, z - 0.005, 0.0035],
            [x + 0.002, y - 0.008, z - 0.004, 0.007],
        ],
    );
    // The root that each ear grows from.
    flesh.add_cords(
        0.014,
        &[
            [0.066, 2.515, 0.012, 0.011],
            [0.078, 2.475, 0.016, 0.012],
            [0.063, 2.435, 0.012, 0.01],
        ],
    );
}

fn jaw(flesh: &mut Flesh) {
    let dropped = |[x, y, z, radius]: [f32; 4]| drop_jaw(vec3(x, y, z)).extend(radius).to_array();
    let bone = [
        [0.058, 2.435, -0.01, 0.01],
        [0.054, 2.368, -0.012, 0.011],
        [0.036, 2.335, -0.07, 0.01],
        [0.007, 2.312, -0.116, 0.012],
    ];
    flesh.add_cords(0.012, &bone.map(dropped));
    flesh.add(0.02, ridge(true, 0.008));
    let floor = [[0.0, 2.335, -0.088, 0.016], [0.0, 2.36, -0.03, 0.026]];
    flesh.add(0.02, cord(Vec3::ONE, &floor.map(dropped)));
}

/// The hollow between the jaws, running back into the throat.
pub(super) fn mouth() -> Shape {
    let knots = [
        [0.0, 2.352, -0.098, 0.04],
        [0.0, 2.378, -0.05, 0.033],
        [0.0, 2.39, 0.005, 0.017],
    ];
    cord(Vec3::ONE, &knots)
}

/// Moves a point of the shut jaw to where it is modelled.
fn drop_jaw(p: Vec3) -> Vec3 {
    JAW_HINGE + Quat::from_rotation_x(-REST_GAPE) * (p - JAW_HINGE)
}

/// A point of the arch that the teeth follow. `around` runs from -1 at the left to 1 at the right.
fn arch(around: f32, from_bite: f32, lower: bool) -> Vec3 {
    let (sin, cos) = (around * 1.5).sin_cos();
    let grin = 0.012 * around * around;
    let p = vec3(0.047 * sin, BITE + grin, -0.05 - 0.073 * cos);
    if lower {
        drop_jaw(p + vec3(-0.003 * sin, -from_bite, 0.004))
    } else {
        p + Vec3::Y * from_bite
    }
}

fn gum(around: f32, lower: bool) -> Vec3 {
    arch(around, TOOTH, lower)
}

/// The gums of one jaw.
pub(super) fn ridge(lower: bool, radius: f32) -> Shape {
    let knots = fractions(7).map(|t| gum(2.0 * t - 1.0, lower).extend(radius));
    Shape::cord(&knots.collect::<Vec<_>>())
}

/// One jaw's teeth: long, crowded and crooked, and stained toward the root.
pub(super) fn teeth(lower: bool) -> Model {
    let mut dice = Dice::new(lower.into());
    let tooth = |t: f32| {
        let around = (2.0 * t - 1.0) * 0.88;
        let length = TOOTH * dice.between(0.95, 1.45) * (1.0 - 0.25 * around * around);
        let root = gum(around, lower);
        let tip =
            arch(around + dice.spread(0.03), TOOTH - length, lower) + dice.direction() * 0.002;
        let belly = root.lerp(tip, 0.55) + vec3(around, 0.0, around.abs() - 1.0) * 0.004;
        let width = dice.between(0.0038, 0.005);
        let knots = [
            root.extend(width),
            belly.extend(width * 0.9),
            tip.extend(0.0008),
        ];
        tube(&curve(&knots, 2), 6).painted(|p, _| {
            let stained = ramp(0.85, 0.2, p.distance(root) / length + 0.3 * grain(p * 90.0));
            Vec4::lerp(
                vec4(0.72, 0.66, 0.5, 0.2),
                vec4(0.2, 0.11, 0.04, 0.35),
                stained,
            )
        })
    };
    fractions(if lower { 17 } else { 18 }).map(tooth).collect()
}
