//! Where a hanger's joints lie at rest: hung by its feet from the origin, facing -z, wings spread.

use glam::{Quat, Vec3, vec3};

use crate::rig::{Joint, Side};

pub(super) const BODY: usize = 0;
pub(super) const HEAD: usize = 1;
pub(super) const JAW: usize = 2;
pub(super) const NECK: Vec3 = vec3(0.0, -0.43, 0.005);
pub(super) const JAW_HINGE: Vec3 = vec3(0.0, -0.478, -0.005);

/// A wing is a row of upright panels, which wrap round the body like a cloak.
pub(super) const PANELS: usize = 5;
pub(super) const PANEL: f32 = 0.075;

/// Where a panel of the right wing hangs from the one before.
pub(super) fn hinge(panel: usize) -> Vec3 {
    vec3(0.035 + PANEL * panel as f32, -0.3, 0.055)
}

pub(super) fn wing(side: Side, panel: usize) -> usize {
    JAW + 1 + side as usize * PANELS + panel
}

/// Every joint at rest, in the order of their indices. None is turned.
pub(super) fn rest() -> Vec<Joint> {
    let wings = Side::BOTH
        .into_iter()
        .flat_map(|side| (0..PANELS).map(move |panel| side.of(hinge(panel))));
    let places = [Vec3::ZERO, NECK, JAW_HINGE].into_iter().chain(wings);
    places
        .map(|place| Joint::new(place, Quat::IDENTITY))
        .collect()
}
