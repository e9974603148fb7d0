//! The geophone: a horn that is pressed to the rock, with a needle and an earpiece.

use glam::{Vec3, vec3};

use super::stock::{dial, grime, gunmetal, mm, radial, screw, turned, wire};
use crate::{
    Model,
    finish::{BRIGHT_STEEL, RUBBER, brass, leather, timber},
};

/// The geophone. The origin is in the grip, which runs up +y. Its probe touches the rock 0.16 m
/// toward -z, and its dial faces +z.
pub fn geophone() -> Model {
    let handle = [
        [10, -72],
        [18, -66],
        [19, -56],
        [15, -46],
        [17, 0],
        [14, 50],
        [17, 58],
    ];
    let ferrule = [[18, 52], [19, 54], [19, 66], [10, 70], [10, 84]];
    let drum = [
        [30, -22],
        [39, -20],
        [42, -14],
        [38, -12],
        [38, 20],
        [43, 22],
        [43, 29],
        [20, 33],
    ];
    let horn = [
        [17, 30],
        [17, 50],
        [21, 74],
        [31, 98],
        [47, 118],
        [60, 126],
        [58, 128],
        [44, 119],
        [27, 98],
        [12, 66],
    ];
    let pad = [
        [58, 124],
        [63, 123],
        [66, 129],
        [63, 135],
        [58, 134],
        [56, 128],
        [44, 120],
    ];
    let probe = [[5, 66], [4, 132], [8, 134], [8, 140], [3, 143], [1, 160]];
    let rib = wire(&[[39, 28, 0], [42, 72, 0], [58, 122, 0]], 0.0022);
    let mut head = Model::from_iter([
        turned(&drum, 20).painted(gunmetal),
        turned(&horn, 20).painted(brass),
        turned(&pad, 20).painted(leather),
        turned(&probe, 8).painted(|_, _| BRIGHT_STEEL),
        radial(&rib, 5).painted(gunmetal),
        radial(&screw(mm(38, 4, 0), Vec3::X), 6),
    ])
    .pointed(Vec3::NEG_Z, mm(0, 116, 0));
    let hose = [
        [-34, 104, 4],
        [-60, 92, 10],
        [-74, 40, 16],
        [-62, -12, 22],
        [-84, -34, 26],
        [-98, 0, 28],
    ];
    let earpiece = [[5, 0], [7, 12], [17, 24], [21, 27], [19, 31], [6, 26]];
    head.extend([
        turned(&handle, 14).painted(|p, normal| timber(Vec3::Y, 0.7)(p * 2.0, normal)),
        turned(&ferrule, 14).painted(brass),
        dial(0.032).pointed(Vec3::Z, mm(0, 116, 20)),
        wire(&hose, 0.0045).painted(|_, _| RUBBER),
        turned(&earpiece, 12)
            .painted(brass)
            .pointed(vec3(-0.28, 0.96, 0.0), mm(-98, -2, 28)),
    ]);
    head.painted(grime)
}
