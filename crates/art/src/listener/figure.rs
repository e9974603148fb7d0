//! The Listener's skinned body, assembled from its parts.

mod binding;
mod ears;
mod head;
mod limbs;
mod skin;
mod strands;
mod torso;

use rayon::prelude::*;

use self::binding::Part;
use super::skeleton::{self, JAW, SKULL};
use crate::{
    rig::{Binding, Figure},
    sculpt::{Mould, Sculpt},
};

type Flesh = Sculpt<Part>;

/// Builds the Listener.
pub fn figure() -> Figure {
    let mut flesh = Flesh::new(Part::Trunk, skin::relief);
    torso::sculpt(&mut flesh);
    limbs::sculpt(&mut flesh);
    head::sculpt(&mut flesh);

    let cast = |mould: &Mould| {
        let model = flesh.cast(*mould);
        let model = if mould.min.x > 0.0 {
            model.paired()
        } else {
            model
        };
        let bindings: Vec<_> = model.points().map(|p| Binding::of(&flesh, p)).collect();
        (skin::paint(model), bindings)
    };
    let mut figure = Figure {
        rest: skeleton::rest(),
        ..Figure::default()
    };
    for (model, bindings) in moulds().par_iter().map(cast).collect::<Vec<_>>() {
        figure.attach(model, bindings);
    }
    for (model, joint) in [
        (head::teeth(false), SKULL),
        (head::teeth(true), JAW),
        (strands::hair(&flesh), SKULL),
    ] {
        let bindings = vec![Binding::rigid(joint); model.positions.len()];
        figure.attach(model, bindings);
    }
    for (model, bindings) in [ears::pair(), strands::spittle()] {
        figure.attach(model, bindings);
    }
    figure
}

/// The face and hands need a finer grid than the rest. Moulds wholly on the right are mirrored.
fn moulds() -> [Mould; 6] {
    let (neck, arm, wrist, thigh, shin) = (2.26, 0.40, 1.22, 1.12, 0.36);
    let lap = Mould::OVERLAP;
    [
        (
            [-0.15, neck - lap, -0.21],
            [0.15, 2.66, 0.22],
            0.0029,
            13_000,
        ),
        (
            [-arm, thigh - lap, -0.22],
            [arm, neck, 0.22],
            0.0063,
            17_000,
        ),
        ([arm - lap, 1.25, -0.1], [wrist, 2.15, 0.14], 0.0055, 2_400),
        ([wrist - lap, 0.85, -0.3], [1.88, 1.5, 0.26], 0.004, 2_800),
        ([0.01, shin - lap, -0.15], [0.28, thigh, 0.17], 0.006, 1_800),
        ([0.04, -0.04, -0.33], [0.31, shin, 0.19], 0.0045, 1_400),
    ]
    .map(|(min, max, cell, triangles)| Mould {
        min: min.into(),
        max: max.into(),
        cell,
        triangles,
    })
}
