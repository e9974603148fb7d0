//! What is left of its hair, and the spittle that strings between its jaws.

use std::f32::consts::PI;

use glam::{Vec3, vec3, vec4};

use super::{Flesh, head::arch};
use crate::{
    Model,
    grain::{Dice, grain},
    listener::skeleton::{JAW, SKULL},
    loft::{fractions, tube},
    rig::Binding,
};

const CRANIUM: Vec3 = vec3(0.0, 2.5, 0.0);

/// A few wet locks, plastered down from the crown.
pub(super) fn hair(flesh: &Flesh) -> Model {
    let mut dice = Dice::new(3);
    let mut hair = Model::default();
    // Radians round from the back of the head, and down from the crown to the tip.
    let locks = [
        (0.1, 1.9),
        (0.7, 2.0),
        (-0.6, 1.8),
        (1.3, 1.3),
        (-1.2, 1.4),
        (2.2, 1.55),
        (-2.35, 1.95),
        (2.75, 1.2),
        (-2.8, 1.6),
    ];
    for (round, length) in locks {
        for _ in 0..4 {
            let (fan, length) = (dice.spread(0.6), length * dice.between(0.75, 1.0));
            let knot = |t: f32| {
                let wave = 0.16 * grain(vec3(t * 3.5, round * 3.0, fan * 0.7));
                let (round, down) = (
                    round + wave + fan * (1.1 - t).powi(2),
                    0.2 + t * (length - 0.2),
                );
                let out = vec3(
                    round.sin() * down.sin(),
                    down.cos(),
                    round.cos() * down.sin(),
                );
                let scalp = flesh.land_along(CRANIUM + out * 0.15, -out);
                (scalp + out * 0.0006).extend(0.0004 + 0.0014 * (t * PI).sin())
            };
            hair.append(tube(&fractions(11).map(knot).collect::<Vec<_>>(), 3));
        }
    }
    hair.painted(|_, _| vec4(0.012, 0.01, 0.01, 0.35))
}

/// Threads from the upper teeth to the lower, and the binding of each vertex.
pub(super) fn spittle() -> (Model, Vec<Binding>) {
    const SIDES: usize = 3;
    const RINGS: usize = 7;
    let (mut model, mut bindings) = (Model::default(), Vec::new());
    for [upper, lower] in [[-0.62, -0.5], [-0.3, -0.36], [0.22, 0.4], [0.58, 0.55]] {
        let (top, bottom) = (arch(upper, 0.006, false), arch(lower, 0.006, true));
        let knot = |t: f32| {
            top.lerp(bottom, t)
                .extend(0.0005 + 0.0016 * (2.0 * t - 1.0).powi(2))
        };
        model.append(tube(&fractions(RINGS).map(knot).collect::<Vec<_>>(), SIDES));
        let shares = fractions(RINGS).flat_map(|t| [t; SIDES]).chain([0.0, 1.0]);
        bindings.extend(shares.map(|t| Binding(vec![(SKULL, 1.0 - t), (JAW, t)])));
    }
    (model.painted(|_, _| vec4(0.3, 0.27, 0.25, 0.12)), bindings)
}
