//! The distances to forms that water has washed smooth.

use glam::{Vec3, Vec3Swizzles};

use super::Form;
use crate::generate::{
    curves::{ease, soft_max},
    noise::Noises,
};

pub fn hoodoo(form: &Form, p: Vec3, noises: &Noises) -> f32 {
    /// Any thinner would break up on the cells.
    const NECK: f32 = 0.48;
    let up = p.y - form.foot.y;
    let low = (1.0 - up / form.height).clamp(0.0, 1.3);
    let bands = 0.14 * noises.swell.at(form.foot + Vec3::Y * up, 1.5).max(-0.3);
    let rills = 0.2 * low * noises.grain.at(p * Vec3::new(1.0, 0.1, 1.0), 1.8);
    let girth = NECK + (form.radius - NECK) * low * low + bands + rills;
    soft_max(
        p.xz().distance(form.foot.xz()) - girth,
        up - form.height,
        0.3,
    )
}

pub fn mudslide(form: &Form, p: Vec3, noises: &Noises) -> f32 {
    let up = p.y - form.foot.y;
    let low = (1.0 - up / form.height).clamp(0.0, 1.1);
    let tier = (up / 2.1 + 0.5 * noises.swell.at(p, 4.0)).rem_euclid(1.0);
    let lobes = 0.55 * ease(0.0, 0.35, tier) * ease(1.0, 0.35, tier);
    let girth = form.radius * (0.2 + 0.7 * low * low) + lobes + 0.4 * noises.scallops.at(p, 3.0);
    (0.8 * (p.xz().distance(form.foot.xz()) - girth)).max(up - form.height)
}

pub fn hourglass(form: &Form, p: Vec3, noises: &Noises) -> f32 {
    let up = p.y - form.foot.y;
    let from_waist = (2.0 * up / form.height - 0.8).clamp(-1.0, 1.1);
    let girth = 0.55 + form.radius * (0.1 + 0.65 * from_waist * from_waist);
    let worn = 0.22 * noises.scallops.at(p, 2.0) + 0.25 * noises.swell.at(p, 6.0);
    (p.xz().distance(form.foot.xz()) - girth + worn).max(up - form.height)
}
