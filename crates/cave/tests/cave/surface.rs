//! Measures of a mesh, and fields to take them on.

use std::collections::HashMap;

use glam::{DVec3, UVec3, Vec3};
use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_cave::{
    CELL, Field, Grid, Material,
    mesh::{self, Mesh},
};

/// The same `cases` cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The densities of a shape, given by its signed distance: positive in rock.
pub fn densities(size: UVec3, depth: impl Fn(Vec3) -> f32) -> Grid<f32> {
    Grid::from_fn(size, |cell| {
        (0.5 + depth(cell.as_vec3() * CELL) / 2.0).clamp(0.0, 1.0)
    })
}

/// The same shape, as a field of one material.
pub fn carved(size: UVec3, material: Material, depth: impl Fn(Vec3) -> f32) -> Field {
    Field::from_grid(&densities(size, depth), |_| material)
}

/// Winding passages in every direction, which run into the faces of the field.
pub fn warren(size: UVec3, seed: u64) -> Field {
    let phase = Vec3::from(Pcg32::seed_from_u64(seed).random::<[f32; 3]>()) * 9.0;
    let grid = densities(size, |p| {
        let p = p * 0.45 + phase;
        1.6 * (p.x.sin() * p.y.cos() + p.y.sin() * p.z.cos() + p.z.sin() * p.x.cos()) + 0.3
    });
    Field::from_grid(&grid, |cell| {
        Material::ALL[(cell.y + cell.x / 7) as usize / 5 % Material::ALL.len()]
    })
}

/// Static, drawn from `levels` evenly spaced values from 0 to 1.
pub fn noise(size: UVec3, levels: u32, seed: u64) -> Grid<f32> {
    let mut random = Pcg32::seed_from_u64(seed);
    Grid::from_fn(size, |_| {
        random.random_range(0..levels) as f32 / (levels - 1) as f32
    })
}

/// Endless random points in a box.
pub fn scattered(min: Vec3, max: Vec3, seed: u64) -> impl Iterator<Item = Vec3> {
    let shares = Pcg32::seed_from_u64(seed).random_iter::<[f32; 3]>();
    shares.map(move |share| min + (max - min) * Vec3::from(share))
}

/// A field's chunks as one mesh, joined only where positions are bit-equal.
pub fn joined(field: &Field, stride: u32) -> Mesh {
    let mut whole = Mesh::default();
    let mut known = HashMap::new();
    for chunk in field.surface_chunks() {
        let part = mesh::chunk(field, chunk, stride).mesh;
        for &index in &part.indices {
            let (position, normal) = (part.positions[index as usize], part.normals[index as usize]);
            let shared = *known.entry(position.map(f32::to_bits)).or_insert_with(|| {
                whole.positions.push(position);
                whole.normals.push(normal);
                whole.positions.len() - 1
            });
            assert_eq!(
                whole.normals[shared].map(f32::to_bits),
                normal.map(f32::to_bits),
                "normals are bit-equal on both sides of a border"
            );
            whole.indices.push(shared as u32);
        }
    }
    whole
}

pub fn triangles(mesh: &Mesh) -> impl Iterator<Item = [DVec3; 3]> {
    let corner = |index: u32| Vec3::from(mesh.positions[index as usize]).as_dvec3();
    let triangles = mesh.indices.as_chunks::<3>().0.iter();
    triangles.map(move |triangle| triangle.map(corner))
}

pub fn area(mesh: &Mesh) -> f64 {
    let doubled = triangles(mesh).map(|[a, b, c]| (b - a).cross(c - a).length());
    doubled.sum::<f64>() / 2.0
}

/// The volume of air, which is positive only if triangles face it.
pub fn air_volume(mesh: &Mesh) -> f64 {
    -triangles(mesh)
        .map(|[a, b, c]| a.dot(b.cross(c)))
        .sum::<f64>()
        / 6.0
}

/// Checks that a mesh is closed, consistently wound and manifold, with nothing degenerate in it.
pub fn assert_sound(mesh: &Mesh) {
    let mut third = HashMap::new();
    let mut fans = vec![(0, 0); mesh.positions.len()];
    for &[a, b, c] in mesh.indices.as_chunks().0 {
        for [from, to, next] in [[a, b, c], [b, c, a], [c, a, b]] {
            let repeated = third.insert((from, to), next).is_some();
            assert!(!repeated, "no two triangles run the same way along an edge");
            fans[from as usize] = (to, fans[from as usize].1 + 1);
        }
    }
    for (vertex, &(first, count)) in (0..).zip(&fans) {
        assert!(count > 0, "every vertex is used");
        let mut spoke = first;
        for turn in 1..=count {
            spoke = *third.get(&(vertex, spoke)).expect("the mesh is closed");
            assert_eq!(spoke == first, turn == count, "a vertex has one fan");
        }
    }
    for [a, b, c] in triangles(mesh) {
        let doubled_area = (b - a).as_vec3().cross((c - a).as_vec3()).length();
        assert!(doubled_area > 0.0, "no triangle has zero area");
    }
    assert_eq!(mesh.normals.len(), mesh.positions.len());
    let unit = |&normal: &[f32; 3]| Vec3::from(normal).is_normalized();
    assert!(mesh.normals.iter().all(unit), "normals are unit vectors");
}

pub fn assert_within(share: f64, measured: f64, expected: f64, what: &str) {
    let error = (measured / expected - 1.0).abs();
    assert!(error <= share, "{what} is {measured}, and not {expected}");
}
