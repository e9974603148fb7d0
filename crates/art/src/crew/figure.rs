//! A miner's skinned body, assembled from its parts.

pub(crate) mod binding;
pub(crate) mod clothes;
mod face;
mod gear;
pub(crate) mod helmet;
pub(crate) mod leathers;

use glam::{Quat, Vec3};
use rayon::prelude::*;

use super::skeleton::{self, BLANKET, CHEST, HEAD, HELMET, PICK, SCARF};
use crate::{
    Model, props,
    rig::{Binding, Figure},
    sculpt::Mould,
};

/// A model, and the binding of each of its vertices.
pub(crate) type Piece = (Model, Vec<Binding>);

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
    assembled(&pieces)
}

/// Makes the pieces side by side, and binds them to a miner's skeleton.
pub(crate) fn assembled(pieces: &[&(dyn Fn() -> Piece + Sync)]) -> Figure {
    let (mut figure, rest) = (Figure::default(), skeleton::rest());
    for (model, bindings) in pieces.par_iter().map(|make| make()).collect::<Vec<_>>() {
        figure.attach(model, bindings);
    }
    Figure { rest, ..figure }
}

pub(crate) fn bound(model: Model, binding: impl Fn(Vec3) -> Binding) -> Piece {
    let bindings = model.points().map(binding).collect();
    (model, bindings)
}

pub(crate) fn rigid(model: Model, joint: usize) -> Piece {
    bound(model, |_| Binding::rigid(joint))
}

pub(crate) fn mould(min: [f32; 3], max: [f32; 3], cell: f32, triangles: usize) -> Mould {
    Mould {
        min: min.into(),
        max: max.into(),
        cell,
        triangles,
    }
}
