//! A miner's skinned body, assembled from its parts.

mod binding;
mod clothes;
mod face;
mod gear;
mod helmet;
mod leathers;

use glam::{Quat, Vec3};
use rayon::prelude::*;

use super::skeleton::{self, BLANKET, CHEST, HEAD, HELMET, PICK, SCARF};
use crate::{
    Model, props,
    rig::{Binding, Figure},
    sculpt::Mould,
};

/// A model, and the binding of each of its vertices.
type Piece = (Model, Vec<Binding>);

/// Builds a miner, whose helmet, scarf and blanket are white until they are [`dyed`](super::dyed).
pub fn figure() -> Figure {
    let (coat, rest) = (clothes::coat(), skeleton::rest());
    let pieces: [&(dyn Fn() -> Piece + Sync); _] = [
        &|| bound(clothes::cast_coat(&coat), |p| binding::coat(&coat, p)),
        &|| bound(clothes::trousers(), binding::body),
        &|| bound(face::head(), binding::head),
        &|| bound(leathers::gloves(), binding::glove),
        &|| bound(leathers::boots(), binding::boot),
        &|| bound(gear::harness(&coat), binding::body),
        &|| rigid(clothes::scarf(), SCARF),
        &|| rigid(helmet::shell(), HELMET),
        &|| rigid(helmet::fittings(), HEAD),
        &|| rigid(gear::pack(), CHEST),
        &|| rigid(gear::blanket(), BLANKET),
        &|| {
            rigid(
                props::pick().placed(Quat::IDENTITY, rest[PICK].translation),
                PICK,
            )
        },
    ];
    let mut figure = Figure::default();
    for (model, bindings) in pieces.par_iter().map(|make| make()).collect::<Vec<_>>() {
        figure.attach(model, bindings);
    }
    Figure { rest, ..figure }
}

fn bound(model: Model, binding: impl Fn(Vec3) -> Binding) -> Piece {
    let bindings = model.points().map(binding).collect();
    (model, bindings)
}

fn rigid(model: Model, joint: usize) -> Piece {
    bound(model, |_| Binding::rigid(joint))
}

fn mould(min: [f32; 3], max: [f32; 3], cell: f32, triangles: usize) -> Mould {
    Mould {
        min: min.into(),
        max: max.into(),
        cell,
        triangles,
    }
}
