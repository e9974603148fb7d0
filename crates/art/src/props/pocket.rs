//! What every miner has in a pocket: flares, pebbles and chalk.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec3, vec4};

use super::stock::{RED_LEAD, grime, gunmetal, paper, turned, whipping, wire};
use crate::{
    Model,
    finish::{brass, hemp, shade},
    grain::{Dice, grain, mottle, ramp, veins},
    loft::{circle, fractions, loft},
};

/// Where the [`flare`] burns.
pub const FLARE_TIP: Vec3 = vec3(0.0, 0.19, 0.0);

/// A flare 0.27 m long. The origin is in the grip, and the end that burns is toward +y.
pub fn flare() -> Model {
    let case = [[16, -70], [16, 164], [15, 166]];
    let label = [[16, 84], [17, 85], [17, 128], [16, 129]];
    let stripe = [[17, 100], [18, 101], [18, 111], [17, 112]];
    let collar = [[16, 156], [18, 158], [18, 172], [14, 174]];
    let head = [[14, 170], [14, 180], [10, 187], [4, 190]];
    let ferrule = [[12, -80], [17, -78], [18, -62], [16, -60]];
    let tab = [
        [16, 166, 0],
        [27, 158, 3],
        [26, 134, 8],
        [20, 126, 0],
        [25, 140, -8],
        [19, 164, -2],
    ];
    Model::from_iter([
        turned(&case, 14).painted(paper(RED_LEAD)),
        turned(&label, 14).painted(paper(vec4(0.45, 0.39, 0.26, 0.8))),
        turned(&stripe, 14).painted(paper(vec4(0.02, 0.018, 0.016, 0.8))),
        turned(&collar, 14).painted(brass),
        turned(&head, 14).painted(paper(vec4(0.03, 0.025, 0.022, 1.0))),
        turned(&ferrule, 14).painted(gunmetal),
        whipping(-0.058, 4, Vec2::splat(0.0165)),
        wire(&tab, 0.0015).painted(hemp),
    ])
    .painted(grime)
}

/// A water-worn pebble about 5 cm across, lying flat round the origin. Each variant differs.
pub fn pebble(variant: u32) -> Model {
    let mut dice = Dice::new(variant);
    let (lane, tone) = (dice.direction() * 20.0, dice.between(0.7, 1.3));
    let size = vec3(
        0.028,
        dice.between(0.013, 0.018),
        dice.between(0.018, 0.024),
    );
    let ring = |t: f32| {
        let (sin, cos) = ((0.04 + 0.92 * t) * PI).sin_cos();
        let point = |on: Vec2| {
            let way = vec3(cos, on.x * sin, on.y * sin);
            way * size * (1.0 + 0.3 * grain(way * 0.9 + lane))
        };
        circle(16).map(point).collect()
    };
    loft(fractions(15).map(ring)).painted(|p, _| {
        shade(
            vec4(0.2, 0.19, 0.17, 0.5),
            tone + 0.7 * mottle(p * 90.0 + lane),
        )
        .lerp(vec4(0.55, 0.52, 0.45, 0.4), veins(p * 18.0 + lane, 0.09))
    })
}

/// A stick of chalk 9 cm long, in a torn paper. The origin is its middle, and it writes with +y.
pub fn chalk() -> Model {
    let stick = |t: f32, girth: f32| {
        circle(12).map(move |on| vec3(on.x * girth, 0.09 * t - 0.045, on.y * girth))
    };
    // Its point is worn to a slant, and its butt is snapped.
    let worn = [
        (0.0, 0.006),
        (0.01, 0.008),
        (0.3, 0.008),
        (0.55, 0.008),
        (0.8, 0.0078),
        (0.93, 0.007),
        (0.95, 0.006),
    ]
    .map(|(t, girth)| {
        let shape =
            |p: Vec3| p + Vec3::Y * (0.7 * p.x * t * t + 0.002 * grain(p * 200.0) * (1.0 - t));
        stick(t, girth).map(shape).collect()
    });
    let wrapper = [
        (0.12, 0.008),
        (0.13, 0.0087),
        (0.3, 0.0087),
        (0.52, 0.0089),
        (0.53, 0.008),
    ]
    .map(|(t, girth)| {
        let torn = |p: Vec3| p + Vec3::Y * 0.016 * t * grain(p.with_y(0.0) * 220.0);
        stick(t, girth).map(torn).collect()
    });
    let thumbed = |p: Vec3, _| {
        shade(
            vec4(0.75, 0.74, 0.68, 1.0),
            1.0 - 0.4 * ramp(0.0, 0.6, mottle(p * 120.0)),
        )
    };
    Model::from_iter([
        loft(worn).painted(thumbed),
        loft(wrapper).painted(paper(vec4(0.05, 0.09, 0.16, 0.85))),
    ])
}
