//! Which joints move each point of a miner.

use glam::{FloatExt, Vec3};

use super::clothes::Part;
use crate::{
    crew::skeleton::{
        COLLAR, FINGERS, HEAD, JAW, KNUCKLES, NECK, PELVIS, SPINE, TOES, arm, joint, leg,
    },
    grain::ramp,
    rig::{Binding, Side},
    sculpt::Sculpt,
};

/// The height of the line between the lips.
pub(crate) const MOUTH: f32 = 1.583;

fn side_of(p: Vec3) -> Side {
    if p.x < 0.0 { Side::Left } else { Side::Right }
}

/// The trunk and legs. All layers of clothing share it, so that none comes through another.
pub(crate) fn body(p: Vec3) -> Binding {
    let mut binding = Binding::default();
    add_body(&mut binding, p, 1.0);
    binding
}

fn add_body(binding: &mut Binding, p: Vec3, weight: f32) {
    // The seat stays with the pelvis lower down than the lap does.
    let legs = weight * ramp(1.0, 0.76, p.y + 0.3 * p.z.max(0.0));
    let seam = 0.1.lerp(0.004, ramp(0.8, 0.72, p.y));
    for side in Side::BOTH {
        let (leg, share) = (leg(side), ramp(-seam, seam, side.of(p).x));
        binding.along(
            &leg.joints(),
            &[0.07, 0.15, 0.04],
            leg.first,
            p,
            legs * share,
        );
    }
    let collar = weight * ramp(0.05, 0.2, p.x.abs()) * ramp(1.26, 1.42, p.y);
    binding.give(joint(side_of(p), COLLAR), collar);
    binding.along(&SPINE, &[0.09, 0.1], PELVIS, p, weight - legs - collar);
}

pub(crate) fn coat(coat: &Sculpt<Part>, p: Vec3) -> Binding {
    let mut binding = Binding::default();
    for (part, weight) in coat.claims(p, |_| 0.06) {
        match part {
            Part::Body => add_body(&mut binding, p, weight),
            Part::Sleeve => {
                let arm = arm(side_of(p));
                let free = ramp(-0.08, 0.07, (p - arm.root).dot(arm.forward));
                add_body(&mut binding, p, weight * (1.0 - free));
                binding.along(&arm.joints(), &[0.06, 0.12], arm.first, p, weight * free);
            }
        }
    }
    binding
}

pub(crate) fn head(p: Vec3) -> Binding {
    let skull = ramp(1.53, 1.6, p.y - 0.7 * p.z);
    // The lips part sharply, and the cheeks stretch.
    let soft = 0.003 + 0.03 * ramp(0.02, 0.06, p.x.abs());
    let jaw = ramp(soft, -soft, p.y - MOUTH) * ramp(0.01, -0.04, p.z);
    Binding(vec![
        (NECK, 1.0 - skull),
        (HEAD, skull * (1.0 - jaw)),
        (JAW, skull * jaw),
    ])
}

pub(crate) fn glove(p: Vec3) -> Binding {
    let (side, mut binding) = (side_of(p), Binding::default());
    let (arm, [knuckle, middle]) = (arm(side), KNUCKLES.map(|at| side.of(at)));
    let hand = ramp(-0.03, 0.015, (p - arm.end).dot(arm.forward));
    binding.give(arm.first + 2, 1.0 - hand);
    let fingers = ramp(-0.012, 0.012, (p - knuckle).dot(arm.forward));
    binding.give(arm.first + 3, hand - fingers);
    binding.along(
        &[knuckle, middle],
        &[0.012],
        joint(side, FINGERS),
        p,
        fingers,
    );
    binding
}

pub(crate) fn boot(p: Vec3) -> Binding {
    let (side, leg) = (side_of(p), leg(side_of(p)));
    let (shin, toes) = (ramp(0.08, 0.17, p.y), ramp(0.03, -0.02, p.z - leg.pad.z));
    Binding(vec![
        (leg.first + 2, shin),
        (leg.first + 3, (1.0 - shin) * (1.0 - toes)),
        (joint(side, TOES), (1.0 - shin) * toes),
    ])
}
