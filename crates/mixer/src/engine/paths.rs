//! A sounding as the list of delayed copies that a voice must play, whatever nonsense it holds.

use glam::Vec3;
use underhush_acoustics::{Arrival, ArrivalKind, Sounding};

use crate::{dsp::bounded, output::nearest};

/// No arrival is louder than this, in any band.
const MAX_GAIN: f32 = 1e3;

/// Seconds behind the strongest arrival from which a reflection is heard as an echo of its own.
const FUSION: f32 = 0.05;

/// Where a path is heard from, in the world's axes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bearing {
    /// Along this unit vector.
    Exact(Vec3),
    /// From about the direction of this point of the grid: an early reflection.
    Rough(usize),
    /// From all sides: the late field.
    Diffuse,
}

#[derive(Clone, Copy)]
pub(super) struct Path {
    pub delay: f32,
    pub gains: Vec3,
    pub bearing: Bearing,
}

/// The audible paths of `sounding`.
pub(super) fn paths(sounding: &Sounding) -> impl Iterator<Item = Path> {
    let strongest = sounding.strongest().copied().unwrap_or_default();
    let bearing = move |arrival: &Arrival| {
        let direction = arrival.direction.normalize_or(Vec3::NEG_Z);
        let lag = arrival.delay - strongest.delay;
        match arrival.kind == ArrivalKind::Reflected && lag > 0.0 && lag < FUSION {
            true => Bearing::Rough(nearest(direction)),
            false => Bearing::Exact(direction),
        }
    };
    let arrivals = sounding.arrivals().iter();
    arrivals
        .map(move |arrival| (arrival.delay, arrival.gains, bearing(arrival)))
        .chain([(sounding.reverb_delay, sounding.reverb, Bearing::Diffuse)])
        .map(|(delay, gains, bearing)| Path {
            delay,
            gains: gains.map(|gain| bounded(gain, 0.0, MAX_GAIN)).into(),
            bearing,
        })
        .filter(|path| path.delay.is_finite() && path.gains != Vec3::ZERO)
}

/// Seconds until the first of `sounding` is heard.
pub(super) fn onset(sounding: &Sounding) -> f32 {
    let delays = paths(sounding).map(|path| path.delay);
    delays.reduce(f32::min).unwrap_or(0.0)
}
