//! Which joints move each point of the skin.

use glam::Vec3;

use super::Flesh;
use crate::{
    grain::ramp,
    listener::skeleton::{
        ARM, CHEST, COLLAR, FIRST_FINGER, JAW, LEG, PELVIS, SKULL, SPINE, finger,
    },
    rig::{Binding, LimbRest, Side},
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

impl Binding {
    /// The binding of the skin at `p`: shared between the nearest parts, then along their bones.
    pub(super) fn of(flesh: &Flesh, p: Vec3) -> Self {
        let side = if p.x < 0.0 { Side::Left } else { Side::Right };
        let p = side.of(p);
        let mut binding = Self::default();
        for (part, weight) in flesh.claims(p, Part::pull) {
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
}
