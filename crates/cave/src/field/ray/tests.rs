//! Rays at each level of vector instructions, against a plain step and against each other.

use fearless_simd::{Level, dispatch};
use glam::{IVec3, UVec3, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{REGION_BITS, flight::Flight};
use crate::{Field, Grid, Material, automaton::tests::levels, field::probe::split};

/// Half of them start on lattice points, and run along edges or diagonals.
fn rays(from: f32, to: f32) -> impl Iterator<Item = (Vec3, Vec3)> {
    let shares = Pcg32::seed_from_u64(1).random_iter::<[[f32; 3]; 2]>();
    shares
        .take(2000)
        .enumerate()
        .map(move |(i, [origin, direction])| {
            let origin = from + Vec3::from(origin) * (to - from);
            let direction = Vec3::from(direction) * 2.0 - 1.0;
            match i % 2 {
                0 => (origin.round(), direction.round().normalize_or(Vec3::Y)),
                _ => (origin, direction.normalize()),
            }
        })
}

/// The cell beyond the box that is `1 << bits` wide, and the distance at which the ray gets there.
fn plain_step(
    origin: Vec3,
    direction: Vec3,
    (cell, entry): (IVec3, f32),
    bits: i32,
) -> (IVec3, f32) {
    let (forward, spread) = (direction.cmpge(Vec3::ZERO), (1 << bits) - 1);
    let last = IVec3::select(forward, cell | spread, cell & !spread);
    let walls = last.as_vec3() + Vec3::from(forward);
    let exits = (walls - origin).abs() * direction.abs().recip().min(Vec3::MAX);
    let exit = exits.min_element().max(entry);
    let inside = split(origin + direction * exit)
        .0
        .clamp(cell.min(last), cell.max(last));
    let beyond = last + IVec3::select(forward, IVec3::ONE, IVec3::NEG_ONE);
    (
        IVec3::select(exits.cmple(Vec3::splat(exit)), beyond, inside),
        exit,
    )
}

#[test]
fn a_flight_takes_the_plain_steps() {
    let mut random = Pcg32::seed_from_u64(2);
    for level in levels() {
        for (origin, direction) in rays(-300.0, 300.0) {
            dispatch!(level, simd => {
                let mut flight = Flight::new(simd, origin, direction);
                let mut plain = (split(origin).0, 0.0);
                for _ in 0..20 {
                    let bits = random.random_range(0..=REGION_BITS);
                    plain = plain_step(origin, direction, plain, bits);
                    let exit = flight.leave(bits);
                    assert_eq!((flight.cell(), exit), plain, "{level:?}");
                }
            });
        }
    }
}

#[test]
fn every_level_stops_a_ray_in_the_same_place() {
    let mut random = Pcg32::seed_from_u64(3);
    let specks = Grid::from_fn(UVec3::splat(40), |_| random.random::<f32>().powi(30));
    let field = Field::from_grid(&specks, |_| Material::Clay);
    for (origin, direction) in rays(-1.0, 21.0) {
        let trace =
            |level: Level| dispatch!(level, simd => field.trace(simd, origin, direction, 9.0));
        let expected = trace(Level::baseline());
        for level in levels() {
            assert_eq!(trace(level), expected, "{level:?}");
        }
    }
}
