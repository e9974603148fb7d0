//! A husk's skinned body, on a miner's skeleton.

mod flesh;
mod flowstone;
mod head;
mod rags;

use glam::{Quat, Vec3, vec3, vec4};

use crate::{
    Model,
    crew::{
        figure::{Piece, assembled, binding, bound, helmet, rigid},
        skeleton::{HEAD, JAW, LAMP, SPINE, arm},
    },
    finish::{iron, shade},
    grain::{mottle, ramp},
    props,
    rig::{Figure, Side, motion::align},
};

/// Builds a husk.
pub fn figure() -> Figure {
    let (body, coat) = (flesh::body(), rags::coat());
    let crust = flowstone::crust(&coat);
    let pieces: [&(dyn Fn() -> Piece + Sync); _] = [
        &|| bound(flesh::cast_body(&body), |p| binding::coat(&body, p)),
        &|| bound(flesh::hand(), binding::glove),
        &|| bound(rags::cast_coat(&coat), |p| binding::coat(&coat, p)),
        &|| bound(rags::trousers(), binding::body),
        &|| bound(rags::boots(), binding::boot),
        &|| bound(flowstone::cast_crust(&crust), |p| binding::coat(&crust, p)),
        &|| bound(head::skull(), binding::head),
        &|| {
            rigid(
                Model::from_iter([
                    head::teeth(false),
                    head::whiskers(),
                    head::plugs(),
                    dead_helmet(),
                ]),
                HEAD,
            )
        },
        &|| rigid(head::teeth(true), JAW),
        &|| rigid(fused_pick(), arm(Side::Right).first + 2),
    ];
    assembled(&pieces)
}

/// Rusted through and knocked askew, with a black lamp.
fn dead_helmet() -> Model {
    let paint = |p: Vec3, normal| {
        shade(iron(22.0)(p, normal), 0.6).lerp(
            vec4(0.09, 0.08, 0.04, 0.8),
            ramp(0.1, 0.3, mottle(p * 19.0)),
        )
    };
    let unlit = |p: Vec3, _| {
        let glass =
            ramp(0.037, 0.033, (p - LAMP).truncate().length()) * ramp(0.03, 0.026, p.z - LAMP.z);
        vec4(0.2, 0.24, 0.35, 1.8).lerp(vec4(0.006, 0.008, 0.008, 0.8), glass)
    };
    let askew = Quat::from_rotation_z(-0.13) * Quat::from_rotation_x(0.1);
    let pivot = SPINE[HEAD] + Vec3::Y * 0.08;
    Model::from_iter([
        helmet::shell().painted(paint),
        helmet::lamp().painted(unlit),
        flowstone::cap(),
    ])
    .placed(askew, pivot - askew * pivot)
}

/// The stone has grown over the right hand, and the pick that it held.
fn fused_pick() -> Model {
    let arm = arm(Side::Right);
    let haft = (arm.forward + vec3(0.0, 0.0, -0.45)).normalize();
    let turn = align([Vec3::Y, Vec3::NEG_Z], [haft, Vec3::Z]);
    let mut pick = props::pick();
    for (color, &p) in pick.colors.iter_mut().zip(&pick.positions) {
        *color = iron(25.0)(p.into(), Vec3::X)
            .lerp((*color).into(), 0.25)
            .into();
    }
    pick.placed(turn, arm.pad - haft * 0.13)
}
