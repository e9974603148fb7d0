//! The timber tower that the cage hangs from, with its wheel and winding drum.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{SHEAVE, SHEAVE_RADIUS, carpentry::plank};
use crate::{
    Model,
    finish::{iron, old_paint},
    lift::ironwork::{rivet, strap},
    loft::{circle, fractions, lathe, loft, tube},
};

const BAULK: Vec2 = vec2(0.26, 0.26);
const BRACE: Vec2 = vec2(0.17, 0.08);
/// The heights of the girts. The lowest clears the cage's gate, and the highest bears the wheel.
const GIRTS: [f32; 3] = [3.1, 4.8, 6.5];
const DRUM: Vec3 = vec3(0.0, 0.6, 4.3);
const DRUM_RADIUS: f32 = 0.36;

/// The frame that stands round the cage, open at the front. Its stays reach 5 m behind.
pub fn headframe() -> Model {
    let mut half = side();
    half.append(strap(
        vec3(0.3, 0.0, DRUM.z),
        DRUM.with_x(0.3),
        Vec3::X,
        0.2,
    ));
    let mut frame = half.paired();
    for z in [-1.0, 1.0] {
        let face = Vec3::Z * z;
        let at = |x: f32, y: f32| leg(y) * vec3(x, 1.0, z);
        frame.extend(GIRTS.map(|y| plank(at(-1.2, y), at(1.2, y), face, BAULK * 0.9)));
        for (x, out) in [(-1.0, 0.15), (1.0, 0.23)] {
            frame.extend(GIRTS.array_windows().map(|&[low, high]| {
                bolted(at(x, low) + face * out, at(-x, high) + face * out, face)
            }));
        }
    }
    frame.append(plank(
        vec3(-1.9, 0.08, 4.9),
        vec3(1.9, 0.08, 4.9),
        Vec3::Y,
        BAULK,
    ));
    frame.extend([drum(), hoisting_rope()]);
    frame.creased()
}

/// The wheel, with its axle along x through the origin.
pub fn sheave() -> Model {
    let groove = [
        [-0.07, -0.045],
        [0.05, -0.06],
        [-0.02, 0.0],
        [0.05, 0.06],
        [-0.07, 0.045],
    ];
    let ring = |t: f32| {
        let way = Vec2::from_angle(t * std::f32::consts::TAU * 1.01);
        groove
            .map(|[out, x]| (way * (SHEAVE_RADIUS + out)).extend(x))
            .map(|p| vec3(p.z, p.x, p.y))
            .into()
    };
    let hub = [
        [0.04, -0.42],
        [0.04, -0.13],
        [0.13, -0.12],
        [0.13, 0.12],
        [0.04, 0.13],
        [0.04, 0.42],
    ];
    let mut wheel = Model::from_iter([
        loft(fractions(41).map(ring)).creased(),
        lathe(&hub, 12).creased().pointed(Vec3::X, Vec3::ZERO),
    ]);
    wheel.extend(
        circle(12)
            .zip([-0.09, 0.09].into_iter().cycle())
            .map(|(way, x)| {
                let way = vec3(0.0, way.x, way.y);
                tube(
                    &[
                        (way * 0.1).with_x(x).extend(0.022),
                        (way * (SHEAVE_RADIUS - 0.05)).extend(0.016),
                    ],
                    6,
                )
            }),
    );
    wheel.painted(|p, normal| old_paint(p + Vec3::Y, normal))
}

/// The middle of the leg on the +x and +z side, at a height.
fn leg(y: f32) -> Vec3 {
    let out = 2.15 - 0.15 * y;
    vec3(out, y, out)
}

/// All that is on the +x side.
fn side() -> Model {
    let at = |y: f32, z: f32| leg(y) * vec3(1.0, 1.0, z);
    let top = GIRTS[2];
    let foot = vec3(1.6, 0.1, 4.9);
    let bearer = |z: f32| vec3(0.3, top + 0.24, z);
    let mut side = Model::from_iter([
        plank(
            at(0.0, -1.25).with_y(0.06),
            at(0.0, 1.25).with_y(0.06),
            Vec3::Y,
            BAULK * 1.3,
        ),
        plank(foot, at(top - 0.2, 1.0), Vec3::X, BAULK * 0.9),
        bolted(
            at(GIRTS[0], 1.0) + Vec3::X * 0.15,
            foot.lerp(leg(top), 0.42) + Vec3::X * 0.16,
            Vec3::X,
        ),
        plank(bearer(-1.5), bearer(1.7), Vec3::Y, BAULK * 0.9),
        plank(
            SHEAVE + vec3(0.3, -0.03, -0.22),
            SHEAVE + vec3(0.3, -0.03, 0.22),
            Vec3::Y,
            vec2(0.18, 0.24),
        ),
    ]);
    side.extend([-0.6, 1.55].map(|z| {
        plank(
            bearer(z),
            SHEAVE.with_x(0.3) - Vec3::Y * 0.12,
            Vec3::X,
            BAULK * 0.6,
        )
    }));
    side.extend([-1.0, 1.0].map(|z| plank(at(-0.1, z), at(top + 0.1, z), Vec3::X, BAULK)));
    side.extend(GIRTS.map(|y| plank(at(y - 0.2, -1.2), at(y - 0.2, 1.2), Vec3::X, BAULK * 0.9)));
    for (z, out) in [(-1.0, 0.15), (1.0, 0.23)] {
        let out = Vec3::X * out;
        side.extend(
            [0.4, GIRTS[0], GIRTS[1], top]
                .array_windows()
                .map(|&[low, high]| bolted(at(low, z) + out, at(high - 0.3, -z) + out, Vec3::X)),
        );
    }
    side
}

/// A brace with an iron plate at each end.
fn bolted(from: Vec3, to: Vec3, face: Vec3) -> Model {
    let mut brace = plank(from, to, face, BRACE);
    let face = face.reject_from(to - from).normalize();
    for [end, other] in [[from, to], [to, from]] {
        let along = |metres: f32| end.move_towards(other, metres) + face * 0.045;
        brace.append(strap(along(0.02), along(0.4), face, 0.1));
        brace.extend([0.1, 0.3].map(|metres| rivet(along(metres) + face * 0.006, face)));
    }
    brace
}

fn drum() -> Model {
    let flange = |x: f32| [[0.52, x - 0.02], [0.52, x + 0.02]];
    let coils = fractions(17).zip([0.0, 0.02].into_iter().cycle());
    let coils = coils.map(|(t, out)| [DRUM_RADIUS - 0.02 + out, 0.46 * t - 0.23]);
    let profile: Vec<_> = flange(-0.26)
        .into_iter()
        .chain(coils)
        .chain(flange(0.26))
        .collect();
    lathe(&profile, 18)
        .creased()
        .pointed(Vec3::X, DRUM)
        .painted(iron(6.0))
}

/// From the drum, over the wheel, to where the cage's own cable hangs.
fn hoisting_rope() -> Model {
    const RADIUS: f32 = 0.018;
    let round = |angle: f32| vec3(0.0, angle.sin(), angle.cos());
    let leaves = 0.37;
    let over = fractions(14)
        .map(|t| SHEAVE + SHEAVE_RADIUS * round(leaves + t * (std::f32::consts::PI - leaves)));
    let path = [DRUM + DRUM_RADIUS * round(leaves)].into_iter().chain(over);
    tube(&path.map(|p| p.extend(RADIUS)).collect::<Vec<_>>(), 6).painted(iron(3.0))
}
