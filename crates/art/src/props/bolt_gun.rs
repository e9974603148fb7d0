//! The bolt gun, a miner's tool for driving roof bolts with air.

use glam::{Quat, Vec2, Vec3, vec2, vec3, vec4};

use super::stock::{RED_LEAD, dial, grime, gunmetal, helix, mm, radial, screw, turned, wire};
use crate::{
    Model,
    finish::{BRIGHT_STEEL, RUBBER, brass, shade, timber},
    grain::{mottle, ramp},
    loft::{beam, circle, curve, hoop, loft},
};

/// Where a bolt leaves the [`bolt_gun`].
pub const MUZZLE: Vec3 = vec3(0.0, 0.092, -0.37);
/// The height of the line through the sights of the [`bolt_gun`].
pub const SIGHTS: f32 = 0.146;

/// The bolt gun. The origin is in the grip, which runs up +y, and it fires toward -z.
pub fn bolt_gun() -> Model {
    Model::from_iter([
        barrel().pointed(Vec3::NEG_Z, MUZZLE.with_z(0.0)),
        flask(),
        grip(),
        lock(),
        sights(),
    ])
    .painted(grime)
}

/// Along +y: a knurled cap, the painted cylinder, a caged spring, and a spiked foot for the rock.
fn barrel() -> Model {
    let cap = [
        [9, -78],
        [11, -68],
        [22, -66],
        [29, -60],
        [29, -42],
        [24, -41],
    ];
    let cylinder = [
        [27, -42],
        [27, 30],
        [30, 32],
        [30, 42],
        [27, 44],
        [27, 128],
        [32, 130],
        [32, 144],
        [18, 150],
    ];
    let bore = [
        [13, 145],
        [13, 316],
        [29, 318],
        [29, 330],
        [19, 334],
        [17, 352],
        [23, 368],
        [23, 372],
        [10, 372],
        [9, 345],
    ];
    let knurl = beam(
        mm(29, -59, 0),
        mm(29, -43, 0),
        Vec3::X,
        Vec2::splat(0.004),
        1.0,
    );
    let stay = wire(&[[25, 140, 0], [25, 230, 0], [25, 336, 0]], 0.0035);
    let spike = turned(&[[4, 0], [3, 10], [1, 20]], 5).pointed(Vec3::Y, mm(18, 370, 0));
    let chipped = |p: Vec3, normal| {
        let left = ramp(-0.25, -0.05, mottle(p * 38.0)) * ramp(0.029, 0.0275, p.x.hypot(p.z));
        gunmetal(p, normal).lerp(shade(RED_LEAD, 0.55), left)
    };
    Model::from_iter([
        turned(&cap, 18).painted(gunmetal),
        radial(&knurl, 14).painted(brass),
        turned(&cylinder, 22).painted(chipped),
        turned(&bore, 14).painted(gunmetal),
        helix(0.146, 11, Vec2::splat(0.018), 0.016, 0.003).painted(|_, _| shade(BRIGHT_STEEL, 0.6)),
        radial(&stay, 4).painted(gunmetal),
        radial(&spike, 3).painted(|_, _| BRIGHT_STEEL),
    ])
}

/// The air flask under the barrel, which the other hand holds, with its hose and gauge.
fn flask() -> Model {
    let bottle = [
        [6, 0],
        [8, 10],
        [17, 16],
        [22, 28],
        [22, 140],
        [18, 152],
        [8, 158],
    ];
    let band = |z: i16| {
        turned(&[[21, 0], [24, 1], [24, 11], [21, 12]], 16).pointed(Vec3::NEG_Z, mm(0, 45, z))
    };
    let hose = [
        [0, 45, -92],
        [-22, 46, -84],
        [-42, 66, -60],
        [-42, 92, -20],
        [-36, 108, 6],
    ];
    Model::from_iter([
        turned(&bottle, 16)
            .pointed(Vec3::NEG_Z, mm(0, 45, -90))
            .painted(brass),
        band(-124).painted(gunmetal),
        band(-212).painted(gunmetal),
        wire(&hose, 0.005).painted(|_, _| RUBBER),
        dial(0.022).pointed(vec3(-0.3, 0.35, 1.0).normalize(), mm(-38, 110, 4)),
    ])
}

fn grip() -> Model {
    // The height, half the thickness from side to side and from front to back, and the set back.
    let stations = [
        vec4(-0.068, 0.015, 0.022, 0.008),
        vec4(-0.055, 0.017, 0.024, 0.006),
        vec4(-0.02, 0.016, 0.02, 0.002),
        vec4(0.03, 0.014, 0.018, -0.002),
        vec4(0.066, 0.015, 0.03, 0.0),
    ];
    let rings = curve(&stations, 4).into_iter().map(|at| {
        circle(16)
            .map(|on| vec3(on.x * at.y, at.x, on.y * at.z + at.w))
            .collect()
    });
    let butt = beam(
        mm(0, -71, 34),
        mm(0, -71, -17),
        Vec3::Y,
        vec2(0.034, 0.008),
        0.02,
    );
    Model::from_iter([
        loft(rings).painted(|p, normal| timber(Vec3::Y, 0.6)(p * 2.0, normal)),
        butt.painted(brass),
        screw(mm(16, -40, 4), Vec3::X).paired(),
    ])
}

/// The frame, the trigger in its guard, and the lever that cocks it.
fn lock() -> Model {
    let frame = beam(
        mm(0, 64, 42),
        mm(0, 64, -100),
        Vec3::Y,
        vec2(0.036, 0.026),
        0.015,
    );
    let guard = [[0, 54, -86], [0, 28, -84], [0, 15, -60], [0, 18, -18]];
    let lever = [[26, 92, -20], [42, 96, -20], [52, 112, -14]];
    let knob = turned(&[[4, -4], [9, 0], [11, 7], [9, 14], [4, 17]], 10);
    Model::from_iter([
        frame.painted(gunmetal),
        wire(&guard, 0.003).painted(gunmetal),
        wire(&[[0, 54, -46], [0, 36, -46], [0, 24, -55]], 0.0035).painted(brass),
        wire(&lever, 0.004).painted(gunmetal),
        knob.pointed(vec3(0.48, 0.8, 0.36), mm(52, 112, -14))
            .painted(|_, _| RUBBER),
        screw(mm(18, 61, 22), Vec3::X).paired(),
        screw(mm(18, 61, -78), Vec3::X).paired(),
    ])
}

/// A ring behind, and a bright bead on a post in front.
fn sights() -> Model {
    let post = |z: f32, top: f32| {
        beam(
            vec3(0.0, 0.115, z),
            vec3(0.0, top, z),
            Vec3::X,
            vec2(0.012, 0.004),
            1.0,
        )
    };
    let ring = hoop(Vec2::splat(0.011), 0.003, 14).placed(Quat::IDENTITY, vec3(0.0, SIGHTS, 0.03));
    let bead = turned(&[[1, -4], [3, -2], [3, 2], [1, 4]], 6);
    let mut sights =
        Model::from_iter([post(0.03, SIGHTS - 0.01), post(-0.324, SIGHTS), ring]).painted(gunmetal);
    sights.append(
        bead.pointed(Vec3::Z, vec3(0.0, SIGHTS, -0.324))
            .painted(brass),
    );
    sights
}
