//! Holds the tetrahedralization against a search of every four points, in whole numbers.

use std::collections::BTreeSet;

use glam::{I64Vec3, IVec3};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;

use super::{Tetrahedron, edges, tetrahedra};
use crate::grid;

/// Six times the volume, signed.
fn volume([a, b, c, d]: [I64Vec3; 4]) -> i64 {
    (b - a).dot((c - a).cross(d - a))
}

fn corners(points: &[IVec3], tetrahedron: Tetrahedron) -> [I64Vec3; 4] {
    tetrahedron.map(|corner| points[corner].as_i64vec3())
}

/// Compares distances from the sphere's centre, both scaled to keep them whole.
fn has_empty_sphere(points: &[IVec3], tetrahedron: Tetrahedron) -> bool {
    let [origin, b, c, d] = corners(points, tetrahedron);
    let scale = 2 * volume([origin, b, c, d]);
    let [b, c, d] = [b, c, d].map(|corner| corner - origin);
    let centre = c.cross(d) * b.dot(b) + d.cross(b) * c.dot(c) + b.cross(c) * d.dot(d);
    let is_inside = |point: &IVec3| {
        let point = point.as_i64vec3() - origin;
        (point.dot(point) * scale - 2 * point.dot(centre)) * scale.signum() < 0
    };
    scale != 0 && !points.iter().any(is_inside)
}

fn every_empty_sphere(points: &[IVec3]) -> BTreeSet<Tetrahedron> {
    let fours = (0..points.len()).flat_map(|d| {
        (0..d).flat_map(move |c| (0..c).flat_map(move |b| (0..b).map(move |a| [a, b, c, d])))
    });
    fours.filter(|&it| has_empty_sphere(points, it)).collect()
}

/// Shuffled, since the order of insertion decides every tie.
fn orders(points: &[IVec3]) -> impl Iterator<Item = Vec<IVec3>> {
    (0..50).map(|seed| {
        let mut points = points.to_vec();
        points.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
        points
    })
}

/// Where points share a sphere there are many right answers, and each fills the hull just once.
fn assert_fills_hull(points: &[IVec3], six_volumes: i64) {
    for points in orders(points) {
        let mesh = tetrahedra(&points);
        assert!(mesh.iter().all(|&it| has_empty_sphere(&points, it)));
        let volumes = mesh.iter().map(|&it| volume(corners(&points, it)).abs());
        assert_eq!(volumes.sum::<i64>(), six_volumes);
        let used: BTreeSet<_> = mesh.iter().flatten().collect();
        assert_eq!(used.len(), points.len(), "no point is lost");
    }
}

#[test]
fn scattered_points_give_every_tetrahedron_with_an_empty_sphere() {
    let mut dice = Pcg64Mcg::seed_from_u64(0);
    for count in (4..20).cycle().take(320) {
        let point = |_| IVec3::from([(); 3].map(|()| dice.random_range(-500..500)));
        let points: Vec<_> = (0..count).map(point).collect();
        let mut mesh = tetrahedra(&points);
        mesh.sort_unstable();
        assert_eq!(mesh, Vec::from_iter(every_empty_sphere(&points)));
    }
}

#[test]
fn up_to_four_points_are_all_joined() {
    let points = [IVec3::ZERO, IVec3::X, IVec3::Y, IVec3::Z];
    for (count, pairs) in [0, 0, 1, 3, 6].into_iter().enumerate() {
        assert_eq!(edges(&points[..count]).len(), pairs);
    }
}

#[test]
fn points_on_a_line_make_a_chain() {
    for step in [IVec3::X, IVec3::Y, IVec3::Z, IVec3::new(2, -1, 3)] {
        let line: Vec<_> = (0..7).map(|along| step * along).collect();
        for points in orders(&line) {
            let edges = edges(&points);
            assert_eq!(edges.len(), 6);
            let is_link = |&[a, b]: &[usize; 2]| (points[a] - points[b]).abs() == step.abs();
            assert!(edges.iter().all(is_link));
        }
    }
}

#[test]
fn points_in_a_plane_are_triangulated() {
    let tilted = (IVec3::new(1, 2, 2), IVec3::new(2, 1, -2));
    for (across, along) in [(IVec3::X, IVec3::Z), tilted] {
        let lattice = grid::block(IVec3::ZERO, IVec3::new(3, 0, 3));
        let lattice: Vec<_> = lattice.map(|at| across * at.x + along * at.z).collect();
        for points in orders(&lattice) {
            let length = |[a, b]: [usize; 2]| points[a].distance_squared(points[b]);
            let lengths: Vec<_> = edges(&points).into_iter().map(length).collect();
            let count = |squared| lengths.iter().filter(|&&it| it == squared).count();
            let side = across.length_squared();
            assert_eq!((count(side), count(2 * side), lengths.len()), (24, 9, 33));
        }
    }
}

#[test]
fn points_on_one_sphere_are_all_kept() {
    let lattice = || grid::block(IVec3::NEG_ONE, IVec3::ONE);
    // An octahedron, a cuboctahedron and a cube.
    for (radius_squared, six_volumes) in [(1, 8), (2, 40), (3, 48)] {
        let on_sphere = lattice().filter(|point| point.length_squared() == radius_squared);
        assert_fills_hull(&Vec::from_iter(on_sphere), six_volumes);
    }
}

#[test]
fn a_lattice_is_filled() {
    let lattice: Vec<_> = grid::block(IVec3::ZERO, IVec3::new(3, 2, 2)).collect();
    assert_fills_hull(&lattice, 6 * 12);
}
