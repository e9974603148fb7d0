//! The wind-up decoy: a tin of clockwork on three legs, that hammers two bells.

use glam::{Quat, Vec2, Vec3, vec2, vec3, vec4};

use super::stock::{RED_LEAD, grime, gunmetal, mm, radial, screw, turned, wire};
use crate::{
    Model,
    finish::{BRIGHT_STEEL, brass, iron},
    grain::{mottle, ramp},
    loft::{beam, hoop},
};

/// Where the [`decoy_key`] sits in the [`decoy`].
pub const DECOY_KEY: Vec3 = vec3(0.0, 0.082, 0.03);

/// The decoy, 0.2 m tall. The origin is on the floor under it, and its works face -z.
pub fn decoy() -> Model {
    let tin = [
        [20, -31],
        [50, -30],
        [56, -26],
        [56, -20],
        [54, -18],
        [54, 18],
        [56, 20],
        [56, 28],
        [47, 30],
        [46, 16],
        [20, 16],
    ];
    let enamel = |p: Vec3, normal| {
        let left = ramp(-0.2, 0.0, mottle(p * 40.0));
        let inside = ramp(0.048, 0.045, p.x.hypot(p.z)) * ramp(0.0, 0.01, p.y);
        iron(50.0)(p, normal)
            .lerp(vec4(0.07, 0.125, 0.1, 0.4), left)
            .lerp(vec4(0.008, 0.008, 0.008, 0.9), inside)
    };
    let bell = [
        [30, 2],
        [33, 0],
        [34, 3],
        [31, 12],
        [24, 21],
        [13, 26],
        [4, 27],
        [5, 33],
        [2, 36],
    ];
    let handle = [
        [-45, 168, 0],
        [-36, 192, 0],
        [0, 203, 0],
        [36, 192, 0],
        [45, 168, 0],
    ];
    let hammer = turned(&[[3, -9], [6, -8], [6, 8], [3, 9]], 8);
    let bridge = beam(
        mm(-50, 72, -30),
        mm(50, 92, -30),
        Vec3::Z,
        vec2(0.011, 0.003),
        0.02,
    );
    Model::from_iter([
        turned(&tin, 24)
            .painted(enamel)
            .pointed(Vec3::NEG_Z, DECOY_KEY.with_z(0.0)),
        turned(&bell, 16)
            .pointed(vec3(0.5, 0.866, 0.0), mm(31, 139, 0))
            .paired()
            .painted(brass),
        wire(&[[22, 124, 0], [36, 148, 0]], 0.003)
            .paired()
            .painted(gunmetal),
        wire(&handle, 0.0025).painted(gunmetal),
        wire(&[[0, 130, -6], [0, 162, -16]], 0.0018).painted(|_, _| BRIGHT_STEEL),
        hammer
            .pointed(Vec3::X, mm(0, 164, -16))
            .painted(|_, _| RED_LEAD),
        wire(
            &[[30, 42, -14], [48, 28, -28], [52, 5, -34], [62, 3, -42]],
            0.0035,
        )
        .paired()
        .painted(gunmetal),
        wire(&[[0, 34, 14], [0, 24, 40], [0, 5, 50], [0, 3, 62]], 0.0035).painted(gunmetal),
        cog(24, mm(-15, 79, -19)),
        cog(14, mm(25, 87, -20)),
        cog(10, mm(10, 111, -18)),
        cog(11, mm(13, 56, -22)),
        bridge.painted(gunmetal),
        screw(mm(-15, 79, -32), Vec3::NEG_Z),
        screw(mm(25, 87, -32), Vec3::NEG_Z),
    ])
    .painted(grime)
}

/// A spoked wheel that faces -z. `radius` is in millimetres.
fn cog(radius: i16, at: Vec3) -> Model {
    let bar = |from: i16, to: i16| {
        beam(
            mm(from, 0, 0),
            mm(to, 0, 0),
            Vec3::Y,
            Vec2::splat(0.003),
            1.0,
        )
    };
    let tooth = turned(&[[2, 0], [1, 4]], 4).pointed(Vec3::X, mm(radius - 1, 0, 0));
    let mut cog = Model::from_iter([
        radial(&bar(1, radius - 1), 4),
        radial(&tooth, radius as usize),
    ])
    .pointed(Vec3::NEG_Z, at);
    cog.append(hoop(Vec2::splat(mm(radius - 2, 0, 0).x), 0.005, 14).placed(Quat::IDENTITY, at));
    cog.painted(|_, _| vec4(0.42, 0.29, 0.09, 0.3))
}

/// The key that winds the decoy. It goes at [`DECOY_KEY`], and turns about its z axis.
pub fn decoy_key() -> Model {
    let shaft = turned(
        &[[7, 0], [7, 4], [4, 6], [4, 30], [6, 32], [6, 46], [3, 49]],
        8,
    );
    let bow = hoop(vec2(0.017, 0.014), 0.008, 14).pointed(Vec3::Z, mm(21, 0, 42));
    Model::from_iter([shaft.pointed(Vec3::Z, Vec3::ZERO), bow.paired()])
        .painted(brass)
        .painted(grime)
}
