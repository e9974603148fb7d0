//! Flat-faced pieces: broken rock and crystal.

use glam::{Vec2, Vec3, vec3, vec4};

use crate::{
    Model,
    finish::shade,
    grain::{Dice, ramp},
    loft::{circle, lathe, loft},
};

/// A flake struck off by the pick, about 1 in radius. Each variant differs.
pub fn chip(variant: u32) -> Model {
    let pale = |_, normal: Vec3| {
        shade(
            vec4(0.42, 0.39, 0.33, 0.85),
            0.7 + 0.3 * ramp(-1.0, 1.0, normal.x),
        )
    };
    shard(&mut Dice::new(variant), 6).painted(pale)
}

/// A white, six-sided crystal that points up y, and is rooted below the origin.
pub(super) fn prism(length: f32, width: f32) -> Model {
    let profile = [
        [width * 0.75, -length * 0.25],
        [width, length - width * 1.5],
        [width * 0.06, length],
    ];
    lathe(&profile, 6).faceted()
}

/// A white, flat-faced lump of `6 * sides` triangles, about 1 in radius and lying flat.
pub(super) fn shard(dice: &mut Dice, sides: usize) -> Model {
    let size = vec3(1.0, dice.between(0.5, 0.8), dice.between(0.65, 0.95));
    let outline: Vec<_> = circle(sides)
        .map(|on| on.rotate(Vec2::from_angle(dice.spread(0.3))) * dice.between(0.75, 1.05))
        .collect();
    let ring = |[y, width]: [f32; 2]| {
        let tilt = Vec2::from_angle(dice.angle()) * 0.22;
        let shift = Vec2::from_angle(dice.angle()) * (1.0 - width) * 0.45;
        let point = |&on: &Vec2| {
            let on = on * width * dice.between(0.88, 1.08) + shift;
            vec3(on.x, y + on.dot(tilt), on.y) * size
        };
        outline.iter().map(point).collect()
    };
    loft([[-0.7, 0.65], [0.0, 1.0], [0.75, 0.58]].map(ring)).faceted()
}
