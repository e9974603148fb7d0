//! A ring of stones round burning logs.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3, Vec4, vec3, vec4};

use super::{
    FLAME,
    carpentry::{cord, pole},
};
use crate::{
    Model,
    finish::shade,
    grain::{Dice, grain, mottle, ramp},
    loft::{circle, fractions, lathe, loft},
};

const RING: f32 = 0.72;
const SOOT: Vec4 = vec4(0.018, 0.016, 0.015, 0.95);

/// The hearth, 1.8 m across, with ash, charred logs and a kettle. It has no flames.
pub fn fire() -> Model {
    let mut dice = Dice::new(11);
    let ash = [
        [0.68, -0.03],
        [0.62, 0.02],
        [0.45, 0.04],
        [0.28, 0.07],
        [0.1, 0.09],
    ];
    let mut fire = lathe(&ash, 22).painted(|p, _| {
        SOOT.lerp(
            vec4(0.13, 0.125, 0.12, 1.0),
            ramp(-0.2, 0.5, mottle(p * 7.0)),
        )
    });
    fire.extend(circle(12).map(|way| stone(way, &mut dice)));
    for way in circle(7) {
        let way = way.rotate(Vec2::from_angle(dice.spread(0.25)));
        let butt = vec3(way.x * 0.52, 0.07, way.y * 0.52);
        let tip = vec3(-way.y * 0.08, dice.between(0.3, 0.58), way.x * 0.08);
        let log = pole(butt, tip, dice.between(0.04, 0.065));
        fire.append(log.painted(|p, _| {
            let charred = ramp(0.5, 0.25, p.distance(FLAME) + 0.15 * grain(p * 14.0));
            Vec4::ONE.lerp(vec4(0.12, 0.16, 0.25, 1.3), charred)
        }));
    }
    fire.append(kettle());
    fire.creased()
}

/// It hangs over the flames from three poles.
fn kettle() -> Model {
    const APEX: Vec3 = vec3(0.0, 1.6, 0.0);

    let pot = [
        [0.1, 0.0],
        [0.17, 0.05],
        [0.19, 0.14],
        [0.15, 0.24],
        [0.17, 0.27],
    ];
    let mut kettle = lathe(&pot, 14)
        .placed(Quat::IDENTITY, Vec3::Y * 0.9)
        .painted(|_, _| SOOT);
    for way in circle(3) {
        let way = vec3(way.x, 0.0, way.y);
        kettle.append(pole(way * 0.86, APEX - way * 0.1 + Vec3::Y * 0.18, 0.022));
        kettle.append(cord(way * 0.15 + Vec3::Y * 1.16, APEX));
    }
    kettle
}

fn stone(way: Vec2, dice: &mut Dice) -> Model {
    let size = vec3(
        dice.between(0.16, 0.21),
        dice.between(0.11, 0.18),
        dice.between(0.11, 0.15),
    );
    let (lane, tone) = (dice.direction() * 20.0, dice.between(0.7, 1.15));
    let ring = |t: f32| {
        let (sin, cos) = ((0.06 + 0.88 * t) * PI).sin_cos();
        let point = |on: Vec2| {
            let way = vec3(cos, on.x * sin, on.y * sin);
            // Halfway to a block, as limestone breaks.
            way * size * (1.0 + 0.3 * grain(way + lane)) * 0.9 / way.abs().max_element().sqrt()
        };
        circle(12).map(point).collect()
    };
    let inward = vec3(-way.x, 0.0, -way.y);
    let turn = Quat::from_rotation_y(inward.x.atan2(inward.z) + dice.spread(0.3));
    loft(fractions(10).map(ring))
        .placed(turn, Vec3::Y * 0.06 - inward * (RING + dice.spread(0.03)))
        .painted(|p, normal| {
            let bare = shade(vec4(0.36, 0.34, 0.3, 0.85), tone + 0.5 * mottle(p * 12.0));
            bare.lerp(
                SOOT,
                ramp(-0.1, 0.8, normal.dot(inward) + 0.4 * grain(p * 9.0)),
            )
        })
}
