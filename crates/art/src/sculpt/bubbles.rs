//! Removes the pockets of air that crossing shapes can seal inside a form.

use glam::Vec3;

/// Keeps the shells that enclose a positive volume, and only the points that they use.
pub(super) fn burst(points: Vec<Vec3>, mut triangles: Vec<[u32; 3]>) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let mut parents: Vec<_> = (0..points.len()).collect();
    for triangle in &triangles {
        let shells = triangle.map(|corner| shell(&mut parents, corner as usize));
        shells.iter().for_each(|&old| parents[old] = shells[0]);
    }
    let shells: Vec<_> = (0..points.len()).map(|i| shell(&mut parents, i)).collect();
    let mut volumes = vec![0.0; points.len()];
    for triangle in &triangles {
        let shell = shells[triangle[0] as usize];
        let [a, b, c] = triangle.map(|corner| points[corner as usize] - points[shell]);
        volumes[shell] += a.cross(b).dot(c);
    }

    let solid = |i: usize| volumes[shells[i]] > 0.0;
    let (mut kept, mut renumbered) = (Vec::new(), Vec::new());
    for (i, &point) in points.iter().enumerate() {
        renumbered.push(kept.len() as u32);
        kept.extend(solid(i).then_some(point));
    }
    triangles.retain(|triangle| solid(triangle[0] as usize));
    for corner in triangles.as_flattened_mut() {
        *corner = renumbered[*corner as usize];
    }
    (kept, triangles)
}

/// The point that stands for the whole shell of `point`.
fn shell(parents: &mut [usize], mut point: usize) -> usize {
    while parents[point] != point {
        parents[point] = parents[parents[point]];
        point = parents[point];
    }
    point
}
