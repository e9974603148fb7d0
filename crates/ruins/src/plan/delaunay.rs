//! Delaunay tetrahedralization, by Bowyer and Watson's insertion with exact predicates.
//!
//! Each insertion looks at every tetrahedron, which suits a ruin's dozen rooms.

#[cfg(test)]
mod tests;

use glam::IVec3;
use robust::{Coord3D, insphere, orient3d};

type Tetrahedron = [usize; 4];

/// The edges between distinct points, in order, each with its lesser index first. Points in one
/// plane give that plane's Delaunay triangulation, and points on a line give a chain.
pub(super) fn edges(points: &[IVec3]) -> Vec<[usize; 2]> {
    let mut edges: Vec<_> = tetrahedra(points)
        .into_iter()
        .flat_map(|[a, b, c, d]| [[a, b], [a, c], [a, d], [b, c], [b, d], [c, d]])
        .filter(|&[_, greater]| greater < points.len())
        .collect();
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// Each has its corners in order. Points that span no volume are given apexes until they do,
/// numbered after them: a sphere through an apex cuts their plane in an empty circle.
fn tetrahedra(points: &[IVec3]) -> Vec<Tetrahedron> {
    let Some(&origin) = points.first() else {
        return Vec::new();
    };
    let with_apexes = [points, &IVec3::AXES.map(|axis| origin + axis)].concat();
    let first = first_tetrahedron(&with_apexes);
    (0..points.len())
        .filter(|point| !first.contains(point))
        .fold(vec![first], |mesh, point| {
            insert(&with_apexes, &mesh, point)
        })
}

/// The earliest four points that span a volume.
fn first_tetrahedron(points: &[IVec3]) -> Tetrahedron {
    let earliest = |is_wanted: &dyn Fn(usize) -> bool| {
        (1..points.len())
            .find(|&point| is_wanted(point))
            .expect("the apexes span a volume")
    };
    let arm = |point: usize| points[point].as_i64vec3() - points[0].as_i64vec3();
    let off_line = earliest(&|point| arm(1).cross(arm(point)).to_array() != [0; 3]);
    let off_plane = earliest(&|point| side(points, [0, 1, off_line], point) != 0.0);
    [0, 1, off_line, off_plane]
}

/// A face of a tetrahedron.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Face {
    corners: [usize; 3],
    opposite: usize,
    /// Its tetrahedron's sphere holds the new point.
    is_broken: bool,
}

fn insert(points: &[IVec3], mesh: &[Tetrahedron], new: usize) -> Vec<Tetrahedron> {
    let (mut next, mut faces) = (Vec::new(), Vec::new());
    for &[a, b, c, d] in mesh {
        let is_broken = sphere_holds(points, [a, b, c, d], new);
        if !is_broken {
            next.push([a, b, c, d]);
        }
        let sides = [
            ([b, c, d], a),
            ([a, c, d], b),
            ([a, b, d], c),
            ([a, b, c], d),
        ];
        faces.extend(sides.map(|(corners, opposite)| Face {
            corners,
            opposite,
            is_broken,
        }));
    }
    faces.sort_unstable();
    for shared in faces.chunk_by(|a, b| a.corners == b.corners) {
        let face = &shared[0];
        let bounds_cavity = if let Some(twin) = shared.get(1) {
            face.is_broken != twin.is_broken
        } else {
            // A face of the hull: the cavity is behind it if it is broken, and else before it.
            let [within, toward] = [face.opposite, new].map(|it| side(points, face.corners, it));
            let depth = within * toward;
            if face.is_broken {
                depth > 0.0
            } else {
                depth < 0.0
            }
        };
        if bounds_cavity {
            let [a, b, c] = face.corners;
            let mut tetrahedron = [a, b, c, new];
            tetrahedron.sort_unstable();
            next.push(tetrahedron);
        }
    }
    next
}

/// Its sign says which side of a plane a point is on.
fn side(points: &[IVec3], [a, b, c]: [usize; 3], point: usize) -> f64 {
    let [a, b, c, point] = [a, b, c, point].map(|index| coordinate(points[index]));
    orient3d(a, b, c, point)
}

/// A point on the sphere itself is not held.
fn sphere_holds(points: &[IVec3], [a, b, c, d]: Tetrahedron, point: usize) -> bool {
    let [a, b, c, d, point] = [a, b, c, d, point].map(|index| coordinate(points[index]));
    insphere(a, b, c, d, point) * orient3d(a, b, c, d) > 0.0
}

fn coordinate(point: IVec3) -> Coord3D<f64> {
    let [x, y, z] = point.as_dvec3().to_array();
    Coord3D { x, y, z }
}
