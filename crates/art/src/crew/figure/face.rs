//! A grimy face with a moustache.

use std::convert::identity;

use glam::{Vec3, Vec4, vec3, vec4};

use super::{binding::MOUTH, mould};
use crate::{
    Model,
    finish::shade,
    grain::{grain, mottle, ramp},
    sculpt::{
        Feature::{self, *},
        Sculpt,
    },
};

const SKIN: Vec4 = vec4(0.36, 0.2, 0.135, 0.55);
const FLUSH: Vec4 = vec4(0.33, 0.125, 0.09, 0.45);
const SOOT: Vec4 = vec4(0.06, 0.048, 0.04, 0.85);
const HAIR: Vec4 = vec4(0.04, 0.025, 0.015, 0.8);
const THROAT: Vec4 = vec4(0.015, 0.004, 0.004, 0.9);

#[rustfmt::skip]
const FLESH: &[Feature] = &[
    Egg(10, [0, 1672, 5], [75, 80, 94]),
    Egg(20, [0, 1612, -26], [58, 62, 62]),
    Cord(20, &[[0, 1470, 20, 54], [0, 1600, 18, 51]]),
    // Jaw, chin, cheekbone and brow.
    Cord(16, &[[55, 1615, 2, 12], [51, 1574, -8, 13], [34, 1556, -48, 14], [12, 1550, -74, 16]]),
    Cord(16, &[[58, 1636, -28, 11], [42, 1626, -62, 15]]),
    Cord(12, &[[54, 1678, -54, 9], [30, 1684, -78, 9], [6, 1680, -84, 8]]),
    // Nose and nostril.
    Cord(8, &[[0, 1664, -85, 7], [0, 1638, -99, 8], [0, 1620, -108, 10]]),
    Cord(5, &[[6, 1618, -101, 7], [14, 1615, -92, 8]]),
    // Ear.
    Cord(5, &[[74, 1655, 2, 6], [82, 1662, 16, 6], [82, 1642, 23, 6], [72, 1616, 9, 7]]),
    // Lower lip, and the gap above it.
    Cord(6, &[[0, 1575, -88, 7], [12, 1576, -85, 6], [23, 1580, -76, 4]]),
    Hollow(2, &[[0, 1584, -88, 4], [13, 1584, -85, 4], [24, 1583, -77, 3]]),
];

#[rustfmt::skip]
const WHISKERS: &[Feature] = &[
    Cord(3, &[[4, 1599, -94, 8], [19, 1596, -88, 9], [33, 1586, -76, 7], [38, 1574, -70, 4]]),
];

pub(super) fn head() -> Model {
    let mut head = Sculpt::new(false, |_| 0.0);
    head.grow(false, identity, FLESH);
    head.grow(true, identity, WHISKERS);
    let mould = mould([-0.125, 1.46, -0.155], [0.125, 1.74, 0.135], 0.0036, 2_000);
    head.cast(mould).painted(|p, _| {
        let near = |place: Vec3, radius: f32| {
            ramp(radius, 0.3 * radius, p.with_x(p.x.abs()).distance(place))
        };
        let moustache = head
            .claims(p, |_| 0.006)
            .find(|claim| claim.0)
            .map_or(0.0, |claim| claim.1);
        let hairline = p.y - 1.6 + 0.5 * (p.z - 0.03).min(0.0) * 3.0;
        let hair = ramp(-0.01, 0.01, hairline) * (1.0 - near(vec3(0.083, 1.64, 0.014), 0.04));
        let stubble = ramp(1.615, 1.585, p.y - 0.4 * (p.x.abs() - 0.03).max(0.0));
        let flush = near(vec3(0.0, 1.62, -0.115), 0.03).max(near(vec3(0.046, 1.62, -0.072), 0.03));
        let gap = ramp(0.0055, 0.003, (p.y - MOUTH).abs())
            * ramp(0.03, 0.02, p.x.abs())
            * ramp(-0.05, -0.06, p.z);
        SKIN.lerp(FLUSH, 0.8 * flush)
            .lerp(
                SOOT,
                (0.55 * stubble).max(0.6 * ramp(0.0, 0.5, mottle(p * 26.0))),
            )
            .lerp(FLUSH, near(vec3(0.0, 1.575, -0.096), 0.018))
            .lerp(
                shade(HAIR, 1.0 + grain(p * vec3(200.0, 30.0, 200.0))),
                hair.max(moustache),
            )
            .lerp(THROAT, gap)
    })
}
