//! The distances to forms that water has washed smooth.

use fearless_simd::prelude::*;
use glam::Vec3Swizzles;

use super::{Form, distance::over};
use crate::generate::{
    lanes::{Lanes, Points, ease, fraction, soft_max},
    noise::Noises,
};

#[inline(always)]
pub fn hoodoo<S: Simd>(form: &Form, p: Points<S>, noises: &Noises) -> Lanes<S> {
    /// Any thinner would break up on the cells.
    const NECK: f32 = 0.48;
    let up = p.y - form.foot.y;
    let low = (1.0 - up / form.height).max(0.0).min(1.3);
    let bands = 0.14 * noises.swell.along(over(form.foot, up), 1.5).max(-0.3);
    let rills = 0.2 * low * noises.grain.along(p.squashed(0.1), 1.8);
    let girth = NECK + (form.radius - NECK) * low * low + bands + rills;
    soft_max(p.at.distance(form.foot.xz()) - girth, up - form.height, 0.3)
}

#[inline(always)]
pub fn mudslide<S: Simd>(form: &Form, p: Points<S>, noises: &Noises) -> Lanes<S> {
    let up = p.y - form.foot.y;
    let low = (1.0 - up / form.height).max(0.0).min(1.1);
    let tier = fraction(up / 2.1 + 0.5 * noises.swell.along(p, 4.0));
    let lobes = 0.55 * ease(0.0, 0.35, tier) * ease(1.0, 0.35, tier);
    let girth = form.radius * (0.2 + 0.7 * low * low) + lobes + 0.4 * noises.scallops.along(p, 3.0);
    (0.8 * (p.at.distance(form.foot.xz()) - girth)).max(up - form.height)
}

#[inline(always)]
pub fn hourglass<S: Simd>(form: &Form, p: Points<S>, noises: &Noises) -> Lanes<S> {
    let up = p.y - form.foot.y;
    let from_waist = (2.0 * up / form.height - 0.8).max(-1.0).min(1.1);
    let girth = 0.55 + form.radius * (0.1 + 0.65 * from_waist * from_waist);
    let worn = 0.22 * noises.scallops.along(p, 2.0) + 0.25 * noises.swell.along(p, 6.0);
    (p.at.distance(form.foot.xz()) - girth + worn).max(up - form.height)
}
