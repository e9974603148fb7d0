//! A hanger's wings: membrane between long fingers.
//!
//! A place on a wing has an x from the body to the tip, and a y from the arm to the free edge.

use std::f32::consts::PI;

use glam::{FloatExt, Vec2, Vec3, vec2, vec3};

use super::{
    hanger::{FLUSH, TALLOW},
    skeleton::{BODY, PANEL, PANELS, hinge, wing},
};
use crate::{
    Model,
    finish::shade,
    grain::{mottle, ramp},
    loft::{fractions, loft, tube},
    rig::{Binding, Side},
};

const FINGERS: f32 = 3.0;

/// Both wings, and the binding of each vertex.
pub(super) fn pair() -> (Model, Vec<Binding>) {
    let ring = |out: f32| {
        let face =
            move |side: f32| fractions(6).map(move |up| on_wing(vec2(out, up)) + Vec3::Z * side);
        face(-0.0008).chain(face(0.0008).rev()).collect()
    };
    let mut right = loft(fractions(13).map(ring)).painted(|p, _| {
        let thin = ramp(-0.45, 0.35, mottle(p * vec3(34.0, 10.0, 10.0)));
        let soiled = 1.0 - 0.6 * ramp(-0.25, -0.05, p.y);
        shade(TALLOW.lerp(FLUSH, 0.6 + 0.4 * thin), 0.4 * soiled)
    });
    right.append(bone(fractions(9).map(|out| vec2(out, 0.0)), 0.011));
    for finger in [1.0, 2.0] {
        let place = |t: f32| vec2(0.25.lerp(finger / FINGERS, t.sqrt()), t);
        right.append(bone(fractions(6).map(place), 0.006));
    }
    let both = right.paired();
    let bindings = both.points().map(binding).collect();
    (both, bindings)
}

fn bone(places: impl Iterator<Item = Vec2>, radius: f32) -> Model {
    let points: Vec<_> = places.map(on_wing).collect();
    let knot = |(p, t): (&Vec3, f32)| p.extend(radius.lerp(0.002, t));
    let path: Vec<_> = points
        .iter()
        .zip(fractions(points.len()))
        .map(knot)
        .collect();
    tube(&path, 4).painted(|_, _| shade(TALLOW, 0.45))
}

/// The wing is cupped, so that wrapped round the body it closes to a pod.
fn on_wing(place: Vec2) -> Vec3 {
    let arm = -0.385 - 0.1 * (place.x.powf(0.6) * PI).sin() + 0.06 * place.x;
    let scallop = 0.075 * (place.x * FINGERS * PI).sin().abs();
    let edge = -0.05 - 0.23 * place.x.powi(3) - scallop;
    let y = arm.lerp(edge, place.y);
    let cup = 0.75 * (y - hinge(0).y).powi(2);
    vec3(
        hinge(0).x + place.x * PANEL * PANELS as f32 - 0.3 * cup,
        y,
        hinge(0).z - cup,
    )
}

fn binding(p: Vec3) -> Binding {
    let side = if p.x < 0.0 { Side::Left } else { Side::Right };
    let (chain, p) = ([0, 1, 2, 3, 4].map(hinge), side.of(p));
    let free = ramp(-0.02, 0.03, p.x - chain[0].x);
    let mut binding = Binding(vec![(BODY, 1.0 - free)]);
    binding.along(&chain, &[0.4 * PANEL; PANELS - 1], wing(side, 0), p, free);
    binding
}
