//! Caves of known shape, and ways to read what is heard in them.

use glam::{UVec3, Vec3};
use proptest::test_runner::{Config, RngSeed};
use underhush_acoustics::{Acoustics, Arrival, ArrivalKind, Ear, Sounding, Surfaces};
use underhush_cave::{CELL, Field, Grid, Material};

/// How a surface is written into the samples.
#[derive(Clone, Copy, Debug)]
pub enum Finish {
    /// Only 0 and 1, which puts every surface midway between two samples.
    Hard,
    /// The ramp that the generator writes.
    Smooth,
}

pub const FINISHES: [Finish; 2] = [Finish::Hard, Finish::Smooth];

/// The corners of a box of air.
pub type Space = [[f32; 3]; 2];

/// A limestone field that is air wherever `outside`, a signed distance, is negative.
pub fn carve(extent: Vec3, finish: Finish, outside: impl Fn(Vec3) -> f32) -> Field {
    Field::from_grid(&densities(extent, finish, outside), |_| Material::Limestone)
}

pub fn densities(extent: Vec3, finish: Finish, outside: impl Fn(Vec3) -> f32) -> Grid<f32> {
    Grid::from_fn((extent / CELL).as_uvec3() + UVec3::splat(4), |cell| {
        let outside = outside(cell.as_vec3() * CELL);
        match finish {
            Finish::Hard => f32::from(outside >= 0.0),
            Finish::Smooth => (0.5 + outside / 2.0).clamp(0.0, 1.0),
        }
    })
}

/// Boxes of air, each moved a quarter of a metre up every axis so that whole and half metres fall
/// between samples. Use [`at`] for points in them.
pub fn boxes(spaces: &[Space], finish: Finish) -> Field {
    let extent = spaces.iter().map(|space| Vec3::from(space[1]));
    carve(extent.fold(Vec3::ZERO, Vec3::max), finish, |point| {
        outside_boxes(spaces, point)
    })
}

pub fn outside_boxes(spaces: &[Space], point: Vec3) -> f32 {
    let outside = |&[min, max]: &Space| {
        let (min, max) = (Vec3::from(min) + SHIFT, Vec3::from(max) + SHIFT);
        (min - point).max(point - max).max_element()
    };
    spaces.iter().map(outside).fold(f32::INFINITY, f32::min)
}

const SHIFT: f32 = CELL / 2.0;

pub fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z) + SHIFT
}

pub fn acoustics(field: &Field) -> Acoustics {
    Acoustics::new(field, Surfaces::default())
}

pub fn listen(field: &Field, source: Vec3, ear: Vec3) -> Sounding {
    Ear::trace(&acoustics(field), ear).hear(source)
}

pub fn of_kind(sounding: &Sounding, kind: ArrivalKind) -> Vec<Arrival> {
    let arrivals = sounding.arrivals().iter().copied();
    arrivals.filter(|arrival| arrival.kind == kind).collect()
}

/// The energy of all arrivals and the tail in each band, in decibels.
pub fn band_levels(sounding: &Sounding) -> Vec3 {
    let gains = sounding.arrivals().iter().map(|arrival| arrival.gains);
    let energies = gains
        .chain([sounding.reverb])
        .map(|gains| Vec3::from(gains).powf(2.0));
    energies.sum::<Vec3>().map(|energy| 10.0 * energy.log10())
}

pub fn degrees(a: Vec3, b: Vec3) -> f32 {
    a.angle_between(b).to_degrees()
}

pub fn length(line: &[Vec3]) -> f32 {
    line.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

#[track_caller]
pub fn assert_within(share: f32, measured: f32, expected: f32, what: &str) {
    assert!(
        (measured / expected - 1.0).abs() <= share,
        "{what} must be within {share} of {expected}, and is {measured}"
    );
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(337),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}
