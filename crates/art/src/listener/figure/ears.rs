//! The ears: fans of veined membrane stretched between rays of gristle.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec4};

use super::{Binding, skin};
use crate::{
    Model,
    grain::{Dice, grain, ramp},
    listener::skeleton::{EAR_RAYS, FIRST_EAR_RAY, Side, ear_ray},
    loft::{curve, fractions, loft, tube},
    sculpt::Shape,
};

const COLUMNS: usize = 12 * (EAR_RAYS - 1) + 1;
const ROWS: usize = 22;
const LAST_RAY: f32 = (EAR_RAYS - 1) as f32;
const HALF_THICKNESS: f32 = 0.0012;

/// Both ears, and the binding of each vertex.
pub(super) fn pair() -> (Model, Vec<Binding>) {
    let (mut ear, mut places) = membrane();
    for ray in 0..EAR_RAYS {
        let knot = |out: f32| along_ray(ray, out * 1.1).extend(0.0075 - 0.0063 * out.sqrt());
        let gristle = tube(&curve(&fractions(4).map(knot).collect::<Vec<_>>(), 3), 6);
        ear.append(gristle.painted(|p, _| skin::hide(p) * vec4(0.9, 0.78, 0.75, 1.0)));
        places.resize(ear.positions.len(), ray as f32);
    }
    let bindings = Side::BOTH.into_iter().flat_map(|side| {
        places.iter().map(move |&across| {
            let (ray, t) = between_rays(across);
            let joint = side.joint(FIRST_EAR_RAY + ray);
            Binding(vec![(joint, 1.0 - t), (joint + 1, t)])
        })
    });
    (ear.paired(), bindings.collect())
}

/// The ray before `across`, and the fraction of the way to the next.
fn between_rays(across: f32) -> (usize, f32) {
    let ray = (across as usize).min(EAR_RAYS - 2);
    (ray, across - ray as f32)
}

fn along_ray(ray: usize, out: f32) -> Vec3 {
    let [root, tip] = ear_ray(ray);
    root.lerp(tip, out) + Vec3::Z * 0.035 * (out * PI).sin()
}

/// The point at `place`, whose x counts rays and whose y runs from the root to the torn edge.
fn on_membrane(place: Vec2) -> Vec3 {
    let (ray, t) = between_rays(place.x);
    let slack = (t * PI).sin();
    let torn = 0.2 + 0.1 * grain(Vec3::X * place.x * 5.0);
    let out = place.y * (1.0 - torn * slack.max(0.0).powf(0.8));
    let p = along_ray(ray, out).lerp(along_ray(ray + 1, out), t);
    p + Vec3::Z * slack * out * (0.022 + 0.004 * grain((place * vec2(7.0, 2.0)).extend(0.0)))
}

/// The right membrane, and how far across the fan each of its vertices lies.
fn membrane() -> (Model, Vec<f32>) {
    // Each ring runs out along the front of the membrane and home along its back.
    let ring = |across: f32| {
        let face =
            move |side: f32| fractions(ROWS).map(move |out| (vec2(across * LAST_RAY, out), side));
        face(-1.0).chain(face(1.0).rev()).collect::<Vec<_>>()
    };
    let rings: Vec<_> = fractions(COLUMNS).map(ring).collect();
    let point = |&(place, side): &(Vec2, f32)| on_membrane(place) + Vec3::Z * side * HALF_THICKNESS;
    let mut model = loft(rings.iter().map(|ring| ring.iter().map(point).collect()));

    let mut places: Vec<Vec2> = rings.iter().flatten().map(|vertex| vertex.0).collect();
    places.extend([vec2(0.0, 0.5), vec2(LAST_RAY, 0.5)]);
    let vessels = vessels();
    for (color, &place) in model.colors.iter_mut().zip(&places) {
        let p = on_membrane(place);
        let nearest = vessels
            .iter()
            .map(|vessel| vessel.distance(p))
            .fold(1.0, f32::min);
        let thin = (between_rays(place.x).1 * PI).sin() * ramp(0.0, 0.4, place.y);
        let flushed = skin::hide(p).lerp(vec4(0.42, 0.2, 0.18, 0.35), 0.3 + 0.55 * thin);
        let veined = flushed.lerp(
            vec4(0.11, 0.015, 0.035, 0.25),
            0.85 * ramp(0.0, -0.006, nearest),
        );
        let rim = ramp(0.85, 1.0, place.y).max(ramp(0.2, 0.0, place.y));
        *color = veined.lerp(vec4(0.1, 0.04, 0.04, 0.4), 0.7 * rim).into();
    }
    (model, places.iter().map(|place| place.x).collect())
}

/// Blood vessels, which leave each ray in turn to the left and right and wander outward.
fn vessels() -> Vec<Shape> {
    let mut dice = Dice::new(5);
    let mut vessels = Vec::new();
    for ray in 0..EAR_RAYS {
        for (branch, start) in fractions(6).enumerate() {
            let way = if branch % 2 == 0 { 1.0 } else { -1.0 };
            let from = vec2(ray as f32, 0.15 + 0.6 * start + dice.spread(0.05));
            let knot = |t: f32| {
                let place = from + vec2(way * 0.55 * t + dice.spread(0.07), 0.3 * t);
                on_membrane(place.clamp(Vec2::ZERO, vec2(LAST_RAY, 1.0))).extend(0.009 - 0.004 * t)
            };
            vessels.push(Shape::cord(&fractions(4).map(knot).collect::<Vec<_>>()));
        }
    }
    vessels
}
