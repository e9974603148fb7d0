//! The stone that has poured over a husk's right side: tongues, runnels and drips.

use glam::{Quat, Vec3, Vec4, vec3, vec4};

use crate::{
    Model,
    crew::{
        figure::{clothes::Part, mould},
        skeleton::{WRIST, arm, leg, on_arm},
    },
    finish::shade,
    grain::{Dice, grain, mottle, ramp},
    loft::fractions,
    rig::Side,
    sculpt::{Sculpt, Shape},
};

/// Runnels, and the little terraces that creeping water builds.
fn ripples(p: Vec3) -> f32 {
    let terraces = (p.y * 170.0 + 7.0 * grain(p * 22.0)).sin();
    0.0007 * terraces + 0.007 * grain(p * vec3(44.0, 12.0, 44.0)).abs() - 0.002
}

/// Wet calcite, streaked with iron and soot.
fn calcite(p: Vec3, _: Vec3) -> Vec4 {
    let streaks = mottle(p * vec3(26.0, 5.0, 26.0));
    let stone = vec4(0.55, 0.52, 0.44, 0.32)
        .lerp(vec4(0.13, 0.085, 0.045, 0.5), ramp(-0.1, 0.45, streaks))
        .lerp(
            vec4(0.06, 0.06, 0.055, 0.25),
            0.8 * ramp(-0.1, -0.5, streaks),
        );
    shade(stone, 0.9 + 110.0 * ripples(p))
}

/// A tapering cord through `knots`, which are each a place and a radius.
fn flow<const N: usize>(knots: [(Vec3, f32); N]) -> Shape {
    Shape::cord(&knots.map(|(at, radius)| at.extend(radius)))
}

/// A spike that hangs from `root` along the unit vector `down`.
fn drip(root: Vec3, down: Vec3, length: f32) -> Shape {
    let girths = [
        (0.0, 0.008 + 0.05 * length),
        (0.5, 0.006 + 0.02 * length),
        (1.0, 0.0045),
    ];
    flow(girths.map(|(t, girth)| (root + down * length * t, girth)))
}

/// It lies in tiers down the `coat`, runs on down the thigh, and thickens along the arm to a club.
pub(super) fn crust(coat: &Sculpt<Part>) -> Sculpt<Part> {
    let (mut crust, dice) = (Sculpt::new(Part::Body, ripples), &mut Dice::new(4));
    let yoke = [
        (vec3(0.07, 1.48, 0.06), 0.045),
        (vec3(0.13, 1.455, 0.035), 0.07),
        (vec3(0.19, 1.43, 0.012), 0.064),
    ];
    crust.add(0.02, flow(yoke));
    crust.add(
        0.02,
        Shape::egg(vec3(0.07, 1.37, 0.1), vec3(0.1, 0.12, 0.065)),
    );
    // The height at which a tier starts, how far round the side it spreads, and how it stands out.
    for (top, spread, depth) in [
        (1.43, 1.8, 0.014),
        (1.31, 1.7, 0.01),
        (1.18, 1.5, 0.006),
        (1.04, 1.3, 0.002),
    ] {
        for across in fractions((spread * 7.0) as usize) {
            let round = (2.0 * across - 1.0) * spread + 0.3 + dice.spread(0.06);
            let out = vec3(round.cos(), 0.0, round.sin());
            let (length, girth) = (dice.between(0.1, 0.17), dice.between(0.018, 0.029));
            let tongue = [0.0, 0.5, 1.0].map(|t| {
                let inside = vec3(0.06, top - length * t, 0.012);
                let on = coat.land_along(inside + out * 0.115, -out) - inside;
                (
                    inside + out * (on.dot(out).clamp(0.06, 0.11) + depth * t),
                    girth * (0.7 + 0.3 * t),
                )
            });
            crust.add(0.018, flow(tongue));
            if dice.between(0.0, 1.0) < 0.35 {
                crust.add(
                    0.008,
                    drip(
                        tongue[2].0 + out * 0.014,
                        Vec3::NEG_Y,
                        dice.between(0.05, 0.12),
                    ),
                );
            }
        }
    }
    let leg = leg(Side::Right);
    for t in fractions(20) {
        let out = Quat::from_rotation_y(2.2 * (t * 7.3).fract() - 0.7) * Vec3::X;
        let [from, to] = [0.05, 0.3]
            .map(|down| leg.root.lerp(leg.middle, down + 0.6 * t) + out * (0.066 - 0.014 * t));
        crust.add(
            0.016,
            flow([(from, 0.016), (to, dice.between(0.016, 0.025))]),
        );
    }
    club(&mut crust, dice);
    crust
}

fn club(crust: &mut Sculpt<Part>, dice: &mut Dice) {
    crust.part = Part::Sleeve;
    let core = [
        (0.02, 0.058),
        (0.2, 0.052),
        (0.36, 0.048),
        (WRIST, 0.066),
        (WRIST + 0.08, 0.076),
    ];
    crust.add(
        0.015,
        flow(core.map(|(along, girth)| (on_arm(along, 0.0, 0.0), girth))),
    );
    for t in fractions(32) {
        let (start, (sin, cos)) = (t * WRIST - 0.01, (t * 74.4).sin_cos());
        let at = |along: f32, off: f32| {
            let out = 0.04 + 0.026 * t * t + off;
            on_arm(start + along, sin * out, cos * out)
        };
        let lobe = at(dice.between(0.06, 0.12), 0.002);
        crust.add(
            0.014,
            flow([(at(0.0, -0.01), 0.018), (lobe, dice.between(0.018, 0.028))]),
        );
        if t > 0.8 {
            crust.add(
                0.008,
                drip(lobe, arm(Side::Right).forward, dice.between(0.06, 0.15)),
            );
        }
    }
}

pub(super) fn cast_crust(crust: &Sculpt<Part>) -> Model {
    let mould = mould([-0.09, 0.48, -0.19], [0.8, 1.58, 0.21], 0.0055, 9_000);
    crust.cast(mould).painted(calcite)
}

/// It is heaped on the helmet, and hangs from the brim like a veil.
pub(super) fn cap() -> Model {
    let (mut cap, mut dice) = (Sculpt::new((), |p| 0.6 * ripples(p)), Dice::new(6));
    cap.add(
        0.02,
        Shape::egg(vec3(0.04, 1.785, 0.01), vec3(0.055, 0.04, 0.075)),
    );
    for t in fractions(13) {
        let round = 2.7 * t - 1.35;
        let way = vec3(round.cos(), 0.0, round.sin() * 1.22);
        let run = [
            (0.05, 1.79, 0.014),
            (0.082, 1.755, 0.014),
            (0.097, 1.712, 0.013),
            (0.12, 1.688, 0.011),
        ]
        .map(|(out, y, girth)| ((way * out).with_y(y), girth * dice.between(0.8, 1.2)));
        cap.add(0.01, flow(run));
        // The ear is left clear.
        if !(-0.3..0.35).contains(&round) {
            cap.add(0.006, drip(run[3].0, Vec3::NEG_Y, dice.between(0.04, 0.15)));
        }
    }
    // It has crept under the brim, and filled one socket.
    let mask = [
        (vec3(0.04, 1.69, -0.066), 0.024),
        (vec3(0.042, 1.65, -0.066), 0.025),
        (vec3(0.052, 1.615, -0.056), 0.013),
    ];
    cap.add(0.01, flow(mask));
    cap.cast(mould([-0.05, 1.5, -0.21], [0.18, 1.87, 0.2], 0.0038, 2_200))
        .painted(calcite)
}
