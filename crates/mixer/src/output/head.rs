//! The built-in head: a sphere for left and right, and an outer ear for front, back and height.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use underhush_acoustics::SPEED_OF_SOUND;

use super::ears::Response;
use crate::dsp::amplitude;

/// Metres: an average adult's.
const RADIUS: f32 = 0.0875;

/// The angle from an ear at which the shadow is deepest. Straight opposite, the waves that went
/// round both sides meet in phase.
const DARKEST_ANGLE: f32 = PI * 150.0 / 180.0;

/// The amplitude of the highest frequencies at that angle. Facing the ear, they double.
const DARKEST: f32 = 0.1;

/// The outer ear's notch for a level sound, and the octaves by which it rises for one overhead.
const NOTCH_HZ: f32 = 7600.0;
const NOTCH_RISE: f32 = 0.55;

/// The decibels of each cue at its strongest.
const NOTCH_DB: f32 = -11.0;
const FRONT_PRESENCE_DB: f32 = 4.0;
const FRONT_AIR_DB: f32 = 3.0;
const BEHIND_TREBLE_DB: f32 = -5.0;
const BEHIND_BODY_DB: f32 = 1.5;
const OVERHEAD_DB: f32 = 5.0;

pub(super) fn response(direction: Vec3) -> Response {
    // Woodworth's formula: straight to the near ear, and round the sphere to the far one.
    let right_lead = RADIUS / SPEED_OF_SOUND * (direction.x + direction.x.asin());
    Response::from_fn(right_lead, |side, hz| {
        shadow((side * direction.x).acos(), hz) * amplitude(outer_ear_db(direction, hz))
    })
}

/// Brown and Duda's one-pole, one-zero fit to a rigid sphere, for sound `angle` away from the ear.
fn shadow(angle: f32, hz: f32) -> f32 {
    let top = 1.0 + DARKEST / 2.0 + (1.0 - DARKEST / 2.0) * (PI * angle / DARKEST_ANGLE).cos();
    let scaled = TAU * hz * RADIUS / (2.0 * SPEED_OF_SOUND);
    (top * scaled).hypot(1.0) / scaled.hypot(1.0)
}

/// The bands that listeners take for in front, behind and overhead, and a notch that rises with
/// height and fills in toward the top.
fn outer_ear_db(direction: Vec3, hz: f32) -> f32 {
    let bell = |centre: f32, octaves: f32| (-((hz / centre).log2() / octaves).powi(2)).exp();
    let (ahead, behind) = ((-direction.z).max(0.0), direction.z.max(0.0));
    let overhead = direction.y.max(0.0).powi(2);
    let notch = bell(NOTCH_HZ * (NOTCH_RISE * direction.y).exp2(), 0.22);
    ahead * (FRONT_PRESENCE_DB * bell(3800.0, 0.9) + FRONT_AIR_DB * bell(14_000.0, 0.5))
        + behind * (BEHIND_TREBLE_DB * treble(hz) + BEHIND_BODY_DB * bell(1000.0, 0.6))
        + overhead * OVERHEAD_DB * bell(8000.0, 0.4)
        + (1.0 - overhead) * NOTCH_DB * notch
}

/// From 0 to 1, how far `hz` is into the range that the outer ear hides from behind.
pub(super) fn treble(hz: f32) -> f32 {
    const HALFWAY_HZ: f32 = 2500.0;
    1.0 - 1.0 / (1.0 + (hz / HALFWAY_HZ).powi(3))
}
