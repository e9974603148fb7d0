//! What every model must be: finite, closed and facing outward.

use std::collections::HashMap;

use glam::Vec3;
use underhush_art::Model;

pub fn points(model: &Model) -> impl Iterator<Item = Vec3> {
    model.positions.iter().map(|&p| p.into())
}

pub fn bounds(model: &Model) -> (Vec3, Vec3) {
    points(model).fold((Vec3::MAX, Vec3::MIN), |(min, max), p| {
        (min.min(p), max.max(p))
    })
}

pub fn assert_sound(name: &str, model: &Model) {
    assert!(model.triangles() > 0, "{name} is empty");
    assert_eq!(model.normals.len(), model.positions.len(), "{name}");
    assert_eq!(model.colors.len(), model.positions.len(), "{name}");
    assert!(points(model).all(Vec3::is_finite), "{name} is not finite");
    let unit = |&normal: &[f32; 3]| Vec3::from(normal).is_normalized();
    assert!(model.normals.iter().all(unit), "{name} has a bad normal");
    let mut parts = model.colors.as_flattened().iter();
    assert!(
        parts.all(|part| (0.0..=1.0).contains(part)),
        "{name} has a bad colour"
    );

    let triangles = welded(model);
    assert_eq!(open_edges(&triangles), 0, "{name} has open edges");
    for volume in volumes(model, &triangles) {
        assert!(volume > 0.0, "{name} has a shell of volume {volume}");
    }
    let share = share_shaded_outward(model);
    assert!(
        share > 0.99,
        "{name} is shaded outward on only {share} of its area"
    );
}

/// The triangles, with each corner replaced by the first vertex at the same place.
fn welded(model: &Model) -> Vec<[u32; 3]> {
    let mut first = HashMap::new();
    let mut weld = |i: u32| {
        *first
            .entry(model.positions[i as usize].map(f32::to_bits))
            .or_insert(i)
    };
    let (triangles, _) = model.indices.as_chunks();
    triangles
        .iter()
        .map(|triangle| triangle.map(&mut weld))
        .collect()
}

/// How many edges are not run along as often one way as the other.
fn open_edges(triangles: &[[u32; 3]]) -> usize {
    let mut balance = HashMap::<_, i32>::new();
    for &[a, b, c] in triangles {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
    }
    balance.values().filter(|&&runs| runs != 0).count()
}

/// The signed volume of each connected shell, by the divergence theorem.
fn volumes(model: &Model, triangles: &[[u32; 3]]) -> impl Iterator<Item = f64> {
    fn leader(parents: &mut [u32], mut vertex: u32) -> u32 {
        while parents[vertex as usize] != vertex {
            parents[vertex as usize] = parents[parents[vertex as usize] as usize];
            vertex = parents[vertex as usize];
        }
        vertex
    }
    let mut parents: Vec<_> = (0..model.positions.len() as u32).collect();
    for triangle in triangles {
        let leaders = triangle.map(|vertex| leader(&mut parents, vertex));
        leaders
            .iter()
            .for_each(|&old| parents[old as usize] = leaders[0]);
    }
    let mut volumes = HashMap::<_, f64>::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|i| Vec3::from(model.positions[i as usize]).as_dvec3());
        *volumes
            .entry(leader(&mut parents, triangle[0]))
            .or_default() += a.cross(b).dot(c) / 6.0;
    }
    volumes.into_values()
}

/// The share of the area on which the vertex normals lean the way that the winding faces.
fn share_shaded_outward(model: &Model) -> f32 {
    let (mut outward, mut all) = (0.0, 0.0);
    for triangle in model.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|i| Vec3::from(model.positions[i as usize]));
        let shading: Vec3 = triangle
            .iter()
            .map(|&i| Vec3::from(model.normals[i as usize]))
            .sum();
        let facing = (b - a).cross(c - a);
        outward += facing.length() * f32::from(facing.dot(shading) > 0.0);
        all += facing.length();
    }
    outward / all
}
