//! A model's vertices, bound to joints.

use glam::Vec3;

use super::Joint;
use crate::{Model, grain::ramp};

/// A model bound to a skeleton.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    /// The body at rest.
    pub model: Model,
    /// For each vertex, the joints that move it.
    pub joints: Vec<[u16; 4]>,
    /// For each vertex, how much each of those joints does. They sum to 1.
    pub weights: Vec<[f32; 4]>,
    /// The joints at rest, in model space.
    pub rest: Vec<Joint>,
}

impl Figure {
    pub(crate) fn attach(&mut self, model: Model, bindings: impl IntoIterator<Item = Binding>) {
        self.model.append(model);
        for binding in bindings {
            let (joints, weights) = binding.strongest();
            self.joints.push(joints);
            self.weights.push(weights);
        }
    }
}

/// Joints, each with a weight.
#[derive(Clone, Default)]
pub(crate) struct Binding(pub Vec<(usize, f32)>);

impl Binding {
    pub fn rigid(joint: usize) -> Self {
        Self(vec![(joint, 1.0)])
    }

    /// Hands `weight` down a chain of joints, passing it on over `eases` either side of each.
    pub fn along(&mut self, chain: &[Vec3], eases: &[f32], first: usize, p: Vec3, mut weight: f32) {
        for (i, (bone, &ease)) in chain.windows(2).zip(eases).enumerate() {
            let beyond = (p - bone[1]).dot((bone[1] - bone[0]).normalize());
            let passed = weight * ramp(-ease, ease, beyond);
            self.give(first + i, weight - passed);
            weight = passed;
        }
        self.give(first + eases.len(), weight);
    }

    pub fn give(&mut self, joint: usize, weight: f32) {
        match self.0.iter_mut().find(|known| known.0 == joint) {
            Some(known) => known.1 += weight,
            None => self.0.push((joint, weight)),
        }
    }

    /// The four strongest joints, with weights that sum to 1.
    pub fn strongest(mut self) -> ([u16; 4], [f32; 4]) {
        self.0.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.0.resize(4, (0, 0.0));
        let total: f32 = self.0.iter().map(|share| share.1).sum();
        (
            std::array::from_fn(|i| self.0[i].0 as u16),
            std::array::from_fn(|i| self.0[i].1 / total),
        )
    }
}
