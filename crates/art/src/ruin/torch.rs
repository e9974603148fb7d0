//! A torch in its bracket, and the flame that the game sets on it.

use glam::{Quat, Vec2, Vec3, vec3, vec4};

use super::mason::Mason;
use crate::{
    Model,
    finish::{iron, timber},
    grain::{Dice, grain, ramp},
    lift::ironwork::strap,
    loft::{circle, curve, hoop, lathe, tube},
};

/// Where the flame stands, from the foot of the bracket's back.
const HEAD: Vec3 = vec3(0.0, 0.62, 0.3);
const BUTT: Vec3 = vec3(0.0, 0.03, 0.13);

pub(super) fn sconce(mason: &mut Mason) {
    mason.face_wall();
    let (along, length) = (HEAD - BUTT).normalize_and_length();
    let level = Quat::from_rotation_arc(Vec3::Z, Vec3::Y);
    let pitch = |p: Vec3, _| {
        vec4(0.012, 0.01, 0.009, 0.5)
            .lerp(vec4(0.07, 0.05, 0.03, 0.9), ramp(0.0, 0.6, grain(p * 40.0)))
    };
    let mut torch = lathe(&[[0.014, 0.0], [0.026, length - 0.14]], 6).painted(timber(Vec3::Y, 0.8));
    let rags = [[0.035, -0.16], [0.05, -0.1], [0.06, -0.03], [0.04, 0.02]];
    torch.append(lathe(&rags.map(|[radius, y]| [radius, length + y]), 7).painted(pitch));

    let mut basket = hoop(Vec2::splat(0.075), 0.016, 6).placed(level, Vec3::Y * (length - 0.04));
    for on in circle(3) {
        let rib = [[0.025, -0.24], [0.07, -0.12], [0.075, -0.03], [0.1, 0.04]];
        basket.append(tube(
            &rib.map(|[radius, y]| vec4(on.x * radius, length + y, on.y * radius, 0.008)),
            3,
        ));
    }
    torch.append(basket.painted(iron(9.0)));

    // The plate stands off on its arms, which keeps it clear of a round column.
    let mut sconce = torch.pointed(along, BUTT);
    sconce.append(strap(
        vec3(0.0, 0.0, 0.06),
        vec3(0.0, 0.39, 0.06),
        Vec3::Z,
        0.08,
    ));
    for (height, share) in [(0.06, 0.12), (0.36, 0.55)] {
        let arm = [
            vec3(0.0, height, -0.05),
            vec3(0.0, height, 0.08),
            BUTT.lerp(HEAD, share),
        ];
        sconce.append(tube(&arm.map(|knot| knot.extend(0.013)), 4).painted(iron(9.0)));
    }
    mason.put(vec3(0.0, 0.2, -0.4), sconce);
}

/// Tongues of fire about 35 cm tall, standing on the origin. Alpha is how much they glow.
pub fn flame() -> Model {
    let dice = &mut Dice::new(11);
    let tongue = |number: usize| {
        let (share, out) = if number == 0 {
            (1.0, 0.0)
        } else {
            (dice.between(0.5, 0.8), 0.035)
        };
        let side = Quat::from_rotation_y(number as f32 * 1.6) * Vec3::X * out;
        let knots = [
            (-0.04, 0.025),
            (0.04, 0.058),
            (0.14, 0.04),
            (0.25, 0.017),
            (0.36, 0.002),
        ]
        .map(|(y, radius)| {
            let sway = dice.direction().with_y(0.0) * y * 0.12;
            (side * (1.0 + y * 2.0) + sway + Vec3::Y * y * share).extend(radius * share)
        });
        tube(&curve(&knots, 2), 7).painted(|p, _| {
            let heat = vec4(1.0, 0.75, 0.3, 1.0);
            heat.lerp(vec4(0.9, 0.2, 0.02, 0.25), ramp(0.02, 0.34 * share, p.y))
        })
    };
    (0..5).map(tongue).collect()
}
