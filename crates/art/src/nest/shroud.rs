//! The skins of its ears, shed and hung from the vault.

use glam::{Quat, Vec2, Vec3, vec3, vec4};

use crate::{
    Model,
    finish::shade,
    grain::{Dice, grain, mottle, ramp, veins},
    loft::{circle, fractions, loft},
};

const STRIPS: usize = 5;
const THICKNESS: f32 = 0.02;

/// Tattered, veined membranes that hang from the origin, 5 to 8 m down and within 1.5 m of the
/// plumb line. They start a metre above it, to be rooted in a rough roof. Each variant differs.
pub fn shroud(variant: u32) -> Model {
    let dice = &mut Dice::new(variant);
    let (longest, seed) = (dice.between(5.0, 8.0), dice.direction() * 30.0);
    let strips = (0..STRIPS).map(|index| {
        let turn = Quat::from_rotation_y(dice.angle());
        let length = longest * (1.0 - 0.15 * index as f32);
        strip(length, dice).placed(turn, turn * Vec3::Z * dice.between(0.1, 0.45))
    });
    strips.collect::<Model>().painted(|p, _| {
        let drawn_out = seed + p * vec3(2.5, 0.6, 2.5);
        let skin =
            vec4(0.3, 0.29, 0.25, 0.35).lerp(vec4(0.07, 0.045, 0.04, 0.3), veins(drawn_out, 0.14));
        let dried = ramp(-0.2, 0.6, mottle(drawn_out * 0.6));
        shade(skin, 1.0 - 0.5 * dried)
    })
}

/// One pleated sheet, which narrows in tatters to a thread.
fn strip(length: f32, dice: &mut Dice) -> Model {
    let (seed, widest) = (dice.direction() * 30.0, dice.between(0.45, 0.75));
    let twist = dice.spread(1.6);
    let ring = |t: f32| {
        let y = 1.0 - t * (length + 1.0);
        let tatter = 1.0 + 0.6 * t * grain(seed + y * 2.2);
        let width = 0.02 + widest * ramp(1.05, 0.2, t) * tatter;
        let (turn, drift) = (
            Quat::from_rotation_y(twist * t),
            0.3 * t * grain(0.4 * y - seed),
        );
        let point = |on: Vec2| {
            let pleat = 0.3 * width * grain(seed + vec3(2.2 * on.x, 0.25 * y, 0.0));
            turn * vec3(on.x * width + drift, y, pleat + on.y * THICKNESS)
        };
        circle(16).map(point).collect()
    };
    loft(fractions(24).map(ring)).creased()
}
