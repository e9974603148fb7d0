//! The stock that the cage is built from: flat bar, angle iron, rivets, hoops and chain.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec2};

use crate::{
    Model,
    finish::{iron, old_paint, shade},
    loft::{beam, hoop, lathe},
};

pub(super) const PLATE: f32 = 0.012;

/// A flat bar of bare iron that faces `face`.
pub(crate) fn strap(from: Vec3, to: Vec3, face: Vec3, width: f32) -> Model {
    beam(from, to, face, vec2(width, PLATE), 0.4).painted(iron(5.0))
}

/// A painted bar with `rivets` spaced along the side toward `face`.
pub(super) fn riveted(from: Vec3, to: Vec3, face: Vec3, width: f32, rivets: usize) -> Model {
    let mut bar = beam(from, to, face, vec2(width, PLATE), 0.25).painted(old_paint);
    let place = |i: usize| from.lerp(to, (i as f32 + 0.5) / rivets as f32);
    bar.extend((0..rivets).map(|i| rivet(place(i) + face * PLATE / 2.0, face)));
    bar
}

/// Two flanges that stand out from the line of a corner along `flanges`. The first is riveted.
pub(super) fn angle_iron(
    from: Vec3,
    to: Vec3,
    flanges: [Vec3; 2],
    width: f32,
    rivets: [usize; 2],
) -> Model {
    let flange = |i: usize| {
        let out = flanges[i] * width / 2.0;
        riveted(from + out, to + out, flanges[1 - i], width, rivets[i])
    };
    (0..2).map(flange).collect()
}

pub(crate) fn rivet(at: Vec3, face: Vec3) -> Model {
    lathe(&[[0.017, -0.002], [0.009, 0.011]], 5)
        .painted(|p, normal| shade(iron(9.0)(p + at, normal), 0.5 + 90.0 * p.y))
        .placed(Quat::from_rotation_arc(Vec3::Y, face), at)
}

/// A taut chain, with links about `pitch` apart.
pub(crate) fn chain(from: Vec3, to: Vec3, pitch: f32) -> Model {
    let (along, length) = (to - from).normalize_and_length();
    let count = (length / pitch).round();
    let link = |i: usize| {
        let turn = Quat::from_rotation_arc(Vec3::Y, along)
            * Quat::from_rotation_y(FRAC_PI_2 * i as f32 + 0.4);
        hoop(vec2(0.27, 0.62) * pitch, pitch * 0.19, 6)
            .placed(turn, from.lerp(to, (i as f32 + 0.5) / count))
    };
    (0..count as usize)
        .map(link)
        .collect::<Model>()
        .painted(iron(8.0))
}
