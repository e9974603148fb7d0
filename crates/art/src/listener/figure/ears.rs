//! The ears: fans of veined membrane stretched between rays of gristle.
//!
//! A place on an ear has an x that counts rays, and a y that runs from the root to the edge.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4, vec2, vec4};

use super::skin;
use crate::{
    Model,
    finish::shade,
    grain::{Dice, grain, mottle, ramp},
    listener::skeleton::{EAR_RAYS, FIRST_EAR_RAY, ear_ray},
    loft::{fractions, loft, tube},
    rig::{Binding, Side},
};

const COLUMNS: usize = 10 * (EAR_RAYS - 1) + 1;
const ROWS: usize = 13;
const LAST_RAY: f32 = (EAR_RAYS - 1) as f32;
const HALF_THICKNESS: f32 = 0.0005;

const MEMBRANE: Vec4 = vec4(0.06, 0.052, 0.056, 0.3);
const BLOOD: Vec4 = vec4(0.022, 0.009, 0.014, 0.3);
const SCAB: Vec4 = vec4(0.018, 0.013, 0.014, 0.6);

/// Both ears, and the binding of each vertex.
pub(super) fn pair() -> (Model, Vec<Binding>) {
    let mut ear = Ear::default();
    ear.stretch_membrane();
    let dice = &mut Dice::new(5);
    for ray in 0..EAR_RAYS {
        ear.stiffen(ray);
        for (way, out) in [(1.0, 0.16), (-1.0, 0.24), (1.0, 0.48), (-1.0, 0.56)] {
            if (0.0..=LAST_RAY).contains(&(ray as f32 + way)) {
                ear.branch(dice, vec2(ray as f32, out), vec2(way * 0.5, 0.42), 0.0026);
            }
        }
    }
    let bindings = Side::BOTH.into_iter().flat_map(|side| {
        ear.across.iter().map(move |&across| {
            let (ray, t) = between_rays(across);
            let joint = side.joint(FIRST_EAR_RAY + ray);
            Binding(vec![(joint, 1.0 - t), (joint + 1, t)])
        })
    });
    let bindings = bindings.collect();
    (ear.model.paired(), bindings)
}

/// The right ear, and how far across the fan each of its vertices lies.
#[derive(Default)]
struct Ear {
    model: Model,
    across: Vec<f32>,
}

impl Ear {
    /// Adds a loft whose rings of `sides` vertices lie at `across`.
    fn add(&mut self, loft: Model, sides: usize, across: &[f32]) {
        self.model.append(loft);
        self.across
            .extend(across.iter().flat_map(|&x| std::iter::repeat_n(x, sides)));
        self.across.extend([across[0], across[across.len() - 1]]);
    }

    fn stretch_membrane(&mut self) {
        let columns: Vec<_> = fractions(COLUMNS).map(|t| t * LAST_RAY).collect();
        // Each ring runs out along the front of the membrane and home along its back.
        let ring = |&across: &f32| {
            let face = move |side: f32| fractions(ROWS).map(move |out| (vec2(across, out), side));
            face(-HALF_THICKNESS).chain(face(HALF_THICKNESS).rev())
        };
        let point = |(place, side): (Vec2, f32)| on_membrane(place) + Vec3::Z * side;
        let mut membrane = loft(
            columns
                .iter()
                .map(|across| ring(across).map(point).collect()),
        );
        membrane.colors.fill(SCAB.into());
        for (color, (place, _)) in membrane
            .colors
            .iter_mut()
            .zip(columns.iter().flat_map(ring))
        {
            let p = on_membrane(place);
            let thin = ramp(0.0, 0.7, (between_rays(place.x).1 * PI).sin());
            let blotch = mottle(p * 22.0);
            let flushed = skin::hide(p).lerp(MEMBRANE, 0.7 + 0.3 * thin);
            let worn = ramp(0.55, 1.0, place.y + 0.3 * blotch).max(ramp(0.3, -0.05, place.y));
            *color = shade(flushed.lerp(SCAB, worn), 1.0 + 0.9 * blotch).into();
        }
        self.add(membrane, 2 * ROWS, &columns);
    }

    /// A ray of gristle, knuckled like a finger.
    fn stiffen(&mut self, ray: usize) {
        const RINGS: usize = 14;
        let knot = |(i, out): (usize, f32)| {
            let knuckle = if i % 4 == 0 { 1.35 } else { 1.0 };
            along_ray(ray, out).extend((0.007 - 0.0052 * out.powf(0.5)) * knuckle)
        };
        let gristle = tube(
            &fractions(RINGS).enumerate().map(knot).collect::<Vec<_>>(),
            5,
        );
        let [root, tip] = ear_ray(ray);
        let paint = |p: Vec3, _| {
            skin::hide(p).lerp(SCAB, ramp(0.2, 1.1, p.distance(root) / tip.distance(root)))
        };
        self.add(gristle.painted(paint), 5, &[ray as f32; RINGS]);
    }

    /// A vessel that wanders from `start` by about `run`, and forks while it is thick enough.
    fn branch(&mut self, dice: &mut Dice, start: Vec2, run: Vec2, radius: f32) {
        const FINEST: f32 = 0.002;
        let wander = |t: f32| {
            let stray = vec2(dice.spread(0.07), dice.spread(0.02)) * t.sqrt();
            (start + run * vec2(t.sqrt(), t) + stray).clamp(Vec2::ZERO, vec2(LAST_RAY, 0.98))
        };
        let places: Vec<_> = fractions(if radius > FINEST { 7 } else { 4 })
            .map(wander)
            .collect();
        let knot = |(&place, t): (&Vec2, f32)| on_membrane(place).extend(radius * (1.0 - 0.55 * t));
        let path: Vec<_> = places
            .iter()
            .zip(fractions(places.len()))
            .map(knot)
            .collect();
        let across: Vec<_> = places.iter().map(|place| place.x).collect();
        self.add(tube(&path, 3).painted(|_, _| BLOOD), 3, &across);
        if radius > FINEST {
            self.branch(dice, places[2], run * vec2(0.7, 0.25), radius * 0.7);
            self.branch(dice, places[3], run * vec2(-0.4, 0.45), radius * 0.7);
        }
    }
}

/// The ray before `across`, and the fraction of the way to the next.
fn between_rays(across: f32) -> (usize, f32) {
    let ray = (across as usize).min(EAR_RAYS - 2);
    (ray, across - ray as f32)
}

fn along_ray(ray: usize, out: f32) -> Vec3 {
    let [root, tip] = ear_ray(ray);
    let bow = (out * PI).sin();
    // The tips curl forward and droop, which cups the ear toward what it hears.
    root.lerp(tip, out) + Vec3::new(0.0, 0.018, 0.04) * bow
        - Vec3::new(0.0, 0.035, 0.075) * out.powi(3)
}

/// The membrane bellies backward between the rays in ripples, and its edge is split.
fn on_membrane(place: Vec2) -> Vec3 {
    let (ray, t) = between_rays(place.x);
    let slack = (t * PI).sin().max(0.0);
    let torn = 0.17 + 0.4 * ramp(0.05, 0.5, grain(Vec3::X * place.x * 6.0)) * place.y.powi(2);
    let out = place.y * (1.0 - torn * slack.powf(0.7));
    let ribbed = 0.005 * (place.y * PI * (ROWS - 1) as f32 / 1.5).cos();
    along_ray(ray, out).lerp(along_ray(ray + 1, out), t) + Vec3::Z * slack * out * (0.026 + ribbed)
}
