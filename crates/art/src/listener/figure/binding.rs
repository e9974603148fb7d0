//! Which joints move each point of the skin.

use glam::Vec3;

use super::Flesh;
use crate::{
    grain::ramp,
    listener::skeleton::{
        ARM, CHEST, COLLAR, FIRST_FINGER, JAW, LEG, LimbRest, PELVIS, SKULL, SPINE, Side, finger,
    },
};

/// The chain of bones that a piece of flesh belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Trunk,
    Shoulder,
    Arm,
    Finger(usize),
    Leg,
    Skull,
    Jaw,
}

impl Part {
    /// How far beyond its own surface a part still pulls on its neighbours' skin.
    fn pull(self) -> f32 {
        match self {
            Self::Finger(_) => 0.008,
            Self::Skull | Self::Jaw => 0.035,
            _ => 0.05,
        }
    }
}

/// Joints, each with a weight.
#[derive(Clone, Default)]
pub(super) struct Binding(pub Vec<(usize, f32)>);

impl Binding {
    pub fn rigid(joint: usize) -> Self {
        Self(vec![(joint, 1.0)])
    }

    /// The binding of the skin at `p`: shared between the nearest parts, then along their bones.
    pub fn of(flesh: &Flesh, p: Vec3) -> Self {
        let side = if p.x < 0.0 { Side::Left } else { Side::Right };
        let p = side.of(p);
        let mut parts: Vec<(Part, f32)> = Vec::new();
        for (part, distance) in flesh.parts_near(p, 0.08) {
            match parts.iter_mut().find(|known| known.0 == part) {
                Some(known) => known.1 = known.1.min(distance),
                None => parts.push((part, distance)),
            }
        }
        let nearest = parts.iter().map(|part| part.1).fold(f32::MAX, f32::min);
        let mut binding = Self::default();
        for (part, distance) in parts {
            let weight = (1.0 - (distance - nearest) / part.pull()).max(0.0).powi(2);
            binding.share(part, side, p, weight);
        }
        binding
    }

    fn share(&mut self, part: Part, side: Side, p: Vec3, weight: f32) {
        match part {
            Part::Skull => self.give(SKULL, weight),
            Part::Jaw => self.give(JAW, weight),
            Part::Trunk => {
                let eases = [0.11, 0.14, 0.07, 0.08, 0.06];
                // The throat follows the jaw, and is drawn taut when the head goes back.
                let throat = 0.5 * ramp(2.13, 2.33, p.y) * ramp(0.06, -0.04, p.z);
                self.give(JAW, weight * throat);
                self.along(&SPINE[..=SKULL], &eases, PELVIS, p, weight * (1.0 - throat));
            }
            Part::Shoulder => {
                let outward = ramp(COLLAR.x, ARM.root.x * 0.8, p.x);
                self.give(CHEST, weight * (1.0 - outward));
                self.give(side.joint(0), weight * outward);
            }
            Part::Arm => self.along_limb(&ARM, side, p, weight),
            Part::Leg => {
                // The buttock stays with the pelvis, so a folded hip stretches a broad band of skin.
                let above = ramp(-0.14, 0.09, p.y - LEG.root.y);
                self.give(PELVIS, weight * above);
                self.along_limb(&LEG, side, p, weight * (1.0 - above));
            }
            Part::Finger(index) => {
                let first = side.joint(FIRST_FINGER + 3 * index);
                self.along(&finger(index)[..3], &[0.012; 2], first, p, weight);
            }
        }
    }

    fn along_limb(&mut self, limb: &LimbRest, side: Side, p: Vec3, weight: f32) {
        let first = side.joint(limb.first);
        self.along(&limb.joints(), &[0.045, 0.28, 0.035], first, p, weight);
    }

    /// Hands `weight` down a chain of joints, passing it on over `eases` either side of each.
    fn along(&mut self, chain: &[Vec3], eases: &[f32], first: usize, p: Vec3, mut weight: f32) {
        for (i, (bone, &ease)) in chain.windows(2).zip(eases).enumerate() {
            let beyond = (p - bone[1]).dot((bone[1] - bone[0]).normalize());
            let passed = weight * ramp(-ease, ease, beyond);
            self.give(first + i, weight - passed);
            weight = passed;
        }
        self.give(first + eases.len(), weight);
    }

    fn give(&mut self, joint: usize, weight: f32) {
        match self.0.iter_mut().find(|known| known.0 == joint) {
            Some(known) => known.1 += weight,
            None => self.0.push((joint, weight)),
        }
    }

    /// The four strongest joints, with weights that sum to 1.
    pub fn strongest(mut self) -> ([u16; 4], [f32; 4]) {
        self.0.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.0.resize(4, (PELVIS, 0.0));
        let total: f32 = self.0.iter().map(|share| share.1).sum();
        (
            std::array::from_fn(|i| self.0[i].0 as u16),
            std::array::from_fn(|i| self.0[i].1 / total),
        )
    }
}
