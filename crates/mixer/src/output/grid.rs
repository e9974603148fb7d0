//! The directions of the bus: the corners of an octahedron whose edges are cut in three.
//!
//! They are the whole-number points with |x| + |y| + |z| = 3, so the triangle around any direction
//! is found by rounding, with no search.

use glam::{IVec3, Vec3};

const CUTS: i32 = 3;
const SIDE: i32 = 2 * CUTS + 1;
const CUBE: usize = (SIDE * SIDE * SIDE) as usize;

/// How many directions there are.
pub(crate) const POINTS: usize = (4 * CUTS * CUTS + 2) as usize;

/// The points, and for each cell of the cube around them, which point it is.
static GRID: ([IVec3; POINTS], [u8; CUBE]) = {
    let (mut points, mut numbers) = ([IVec3::ZERO; POINTS], [0; CUBE]);
    let (mut cell, mut found) = (0, 0);
    while cell < CUBE as i32 {
        let (x, y, z) = (
            cell / SIDE / SIDE - CUTS,
            cell / SIDE % SIDE - CUTS,
            cell % SIDE - CUTS,
        );
        if x.abs() + y.abs() + z.abs() == CUTS {
            points[found] = IVec3::new(x, y, z);
            numbers[cell as usize] = found as u8;
            found += 1;
        }
        cell += 1;
    }
    (points, numbers)
};

/// The unit vector of each point.
pub(crate) fn directions() -> impl Iterator<Item = Vec3> {
    GRID.0.iter().map(|point| point.as_vec3().normalize())
}

/// One point's part in a direction.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    pub point: usize,
    pub weight: f32,
}

/// The point that has the largest part in `direction`.
pub(crate) fn nearest(direction: Vec3) -> usize {
    let larger = |a: Share, b: Share| if a.weight < b.weight { b } else { a };
    let [a, b, c] = shares(direction);
    larger(larger(a, b), c).point
}

/// The three different points around `direction`, with weights that sum to 1.
#[inline]
pub(crate) fn shares(direction: Vec3) -> [Share; 3] {
    let on_face = direction.abs() * (CUTS as f32 / direction.abs().element_sum());
    // Two coordinates fix the third, which keeps rounding from ever leaving the face.
    let x = (on_face.x as i32).min(CUTS - 1);
    let y = (on_face.y as i32).min(CUTS - 1 - x);
    let (u, v) = (on_face.x - x as f32, on_face.y - y as f32);
    let corners = if u + v > 1.0 && x + y < CUTS - 1 {
        [
            (x + 1, y, 1.0 - v),
            (x, y + 1, 1.0 - u),
            (x + 1, y + 1, u + v - 1.0),
        ]
    } else {
        [(x + 1, y, u), (x, y + 1, v), (x, y, 1.0 - u - v)]
    };
    let octant = direction.signum().as_ivec3();
    corners.map(|(x, y, weight)| {
        let cell = IVec3::new(x, y, CUTS - x - y) * octant + CUTS;
        let point = GRID.1[((cell.x * SIDE + cell.y) * SIDE + cell.z) as usize];
        Share {
            point: point.into(),
            weight,
        }
    })
}
