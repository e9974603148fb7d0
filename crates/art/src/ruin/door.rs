//! A leaf of a ruin's doors.

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use underhush_ruins::OPENING;

use crate::{
    Model,
    finish::{hemp, iron, timber},
    grain::Dice,
    lift::ironwork::{rivet, strap},
    loft::{beam, hoop, lathe},
};

const PLANKS: usize = 5;
const THICKNESS: f32 = 0.07;
const BANDS: [f32; 3] = [0.35, 1.4, 2.05];

/// One of a pair that fill a doorway. Its origin is the foot of its hinge, and it reaches along +x.
/// Its two faces are alike.
pub fn door_leaf() -> Model {
    let dice = &mut Dice::new(5);
    let (width, height) = (OPENING.x / 2.0, OPENING.y);
    let plank = |number: usize| {
        let x = width * (number as f32 + 0.5) / PLANKS as f32;
        let section = vec2(width / PLANKS as f32, THICKNESS - dice.between(0.0, 0.012));
        beam(
            vec3(x, dice.between(0.0, 0.03), 0.0),
            vec3(x, height, 0.0),
            Vec3::Z,
            section,
            0.25,
        )
        .painted(timber(Vec3::Y, dice.between(0.7, 1.25)))
    };
    let mut leaf: Model = (0..PLANKS).map(plank).collect();
    for face in [Vec3::Z, Vec3::NEG_Z] {
        let skin = face * THICKNESS / 2.0;
        for y in BANDS {
            let (from, to) = (skin + Vec3::Y * y, skin + vec3(width - 0.02, y, 0.0));
            leaf.append(strap(from, to, face, 0.1));
            leaf.extend((0..PLANKS).map(|i| {
                rivet(
                    from.lerp(to, (i as f32 + 0.5) / PLANKS as f32) + face * 0.006,
                    face,
                )
            }));
        }
        // The ring is wound with cord, so that it cannot knock.
        let boss = skin + vec3(width - 0.2, 1.15, 0.0);
        leaf.append(
            lathe(&[[0.07, 0.0], [0.06, 0.012], [0.02, 0.035]], 8)
                .pointed(face, boss)
                .painted(iron(9.0)),
        );
        let ring = boss + face * 0.025 - Vec3::Y * 0.085;
        leaf.append(
            hoop(Vec2::splat(0.085), 0.03, 12)
                .placed(Quat::IDENTITY, ring)
                .painted(hemp),
        );
    }
    let knuckle = |y: f32| lathe(&[[0.045, y - 0.08], [0.045, y + 0.08]], 6).painted(iron(9.0));
    leaf.extend(BANDS.map(knuckle));
    leaf
}
