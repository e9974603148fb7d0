//! One hanger: a pale, starved body, with dark eyes buried under its skin.

use std::convert::identity;

use glam::{Vec3, Vec4, vec3, vec4};

use super::{
    skeleton::{self, BODY, HEAD, JAW},
    wing,
};
use crate::{
    Model,
    grain::{mottle, ramp},
    loft::{fractions, tube},
    rig::{Binding, Figure},
    sculpt::{
        Feature::{self, *},
        Mould, Sculpt,
    },
};

pub(super) const TALLOW: Vec4 = vec4(0.42, 0.41, 0.38, 0.36);
pub(super) const FLUSH: Vec4 = vec4(0.12, 0.075, 0.08, 0.32);
const EYE: Vec4 = vec4(0.07, 0.075, 0.11, 0.2);
const GULLET: Vec4 = vec4(0.03, 0.004, 0.006, 0.9);
/// The height at which the jaws meet. It hangs head down, so the lower jaw is the higher.
const BITE: f32 = -0.476;

#[rustfmt::skip]
const FLESH: &[Feature] = &[
    // Toes hooked into the rock, a leg, the belly and the chest.
    Cord(6, &[[34, 14, -22, 5], [24, -14, -6, 7], [16, -22, 4, 8], [18, 12, 24, 5]]),
    Cord(10, &[[16, -20, 4, 7], [30, -90, -12, 10], [18, -160, 10, 15]]),
    Cord(16, &[[0, -160, 12, 22], [0, -225, 8, 27], [0, -300, 6, 44], [0, -360, 10, 40]]),
    Cord(5, &[[36, -270, 14, 5], [29, -276, -18, 5], [8, -296, -35, 5]]),
    Cord(5, &[[42, -300, 14, 5], [34, -304, -20, 5], [8, -320, -37, 5]]),
    Cord(5, &[[41, -330, 14, 5], [33, -334, -20, 5], [8, -344, -34, 5]]),
    Cord(14, &[[10, -375, 20, 18], [42, -385, 48, 12]]),
    // The neck, and a long skull with a keel and a ragged ear.
    Cord(14, &[[0, -380, 10, 20], [0, -430, 6, 14], [0, -480, 6, 20]]),
    Egg(14, [0, -512, 6], [34, 36, 50]),
    Cord(10, &[[0, -530, -34, 5], [0, -550, 10, 6], [0, -540, 62, 12]]),
    Web(6, [[30, -496, 4], [28, -522, 16], [62, -540, 56]], 4),
    // A buried eye, and the muzzle.
    Cord(5, &[[20, -514, -30, 16], [24, -515, -24, 16]]),
    Egg(12, [0, -478, -30], [31, 24, 36]),
    Hollow(4, &[[0, -476, -58, 10], [17, -476, -48, 9], [28, -478, -26, 5]]),
    Hollow(4, &[[0, -476, -50, 10], [0, -476, -20, 8]]),
];

/// Builds one hanger, 0.56 m long and 0.82 m across its wings.
pub fn hanger() -> Figure {
    let mut flesh = Sculpt::new((), |_| 0.0);
    flesh.grow((), identity, FLESH);
    let mould = Mould {
        min: vec3(-0.1, -0.6, -0.1),
        max: vec3(0.1, 0.05, 0.11),
        cell: 0.004,
        triangles: 1_000,
    };
    let mut body = flesh.cast(mould).painted(|p, _| skin(p));
    body.append(teeth());
    let bindings: Vec<_> = body.points().map(binding).collect();
    let mut figure = Figure {
        rest: skeleton::rest(),
        ..Figure::default()
    };
    for (model, bindings) in [(body, bindings), wing::pair()] {
        figure.attach(model, bindings);
    }
    figure
}

fn skin(p: Vec3) -> Vec4 {
    let eye = ramp(
        0.022,
        0.008,
        p.with_x(p.x.abs()).distance(vec3(0.027, -0.518, -0.04)),
    );
    let mouth = ramp(0.015, 0.008, (p.y - BITE).abs()) * ramp(-0.005, -0.02, p.z);
    TALLOW
        .lerp(
            FLUSH,
            ramp(-0.16, 0.0, p.y).max(0.7 * ramp(-0.2, 0.5, mottle(p * 36.0))),
        )
        .lerp(EYE, 0.85 * eye)
        .lerp(GULLET, mouth)
}

/// Needles in both jaws.
fn teeth() -> Model {
    let needle = |t: f32, up: f32| {
        let (sin, cos) = ((t - 0.5) * 2.0 + 0.1 * up).sin_cos();
        let root = vec3(0.025 * sin, BITE + 0.013 * up, -0.03 - 0.027 * cos);
        tube(
            &[
                root.extend(0.0025),
                (root - vec3(0.0, 0.011 * up, 0.004)).extend(0.0004),
            ],
            3,
        )
    };
    let teeth = fractions(5).flat_map(|t| [needle(t, 1.0), needle(t, -1.0)]);
    teeth
        .collect::<Model>()
        .painted(|_, _| vec4(0.6, 0.56, 0.45, 0.2))
}

fn binding(p: Vec3) -> Binding {
    let head = ramp(-0.39, -0.455, p.y);
    let jaw = ramp(-0.002, 0.002, p.y - BITE) * ramp(0.0, -0.025, p.z);
    Binding(vec![
        (BODY, 1.0 - head),
        (HEAD, head * (1.0 - jaw)),
        (JAW, head * jaw),
    ])
}
