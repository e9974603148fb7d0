//! Finding the best place to cross a wall, near where the graph crosses it.

use glam::Vec3;
use underhush_cave::Field;

use crate::{
    barrier::{CLEARANCE, THICKENING, depth},
    graph::THICKEST_WALL,
};

/// The moves tried, in metres, and how often each may be repeated.
const STRIDES: [f32; 3] = [1.2, 0.4, 0.13];
const REPEATS: usize = 3;

/// One side of a wall.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// The graph's cell beside the wall.
    pub gate: Vec3,
    /// The last bend of the way on this side.
    pub bend: Vec3,
}

impl Side {
    fn reaches(&self, field: &Field, face: Vec3) -> bool {
        field.sees(self.bend, face) || field.sees(self.gate, face)
    }
}

/// A line through the wall.
#[derive(Clone, Copy)]
struct Crossing {
    faces: [Vec3; 2],
    loss: f32,
}

/// The points on the wall's two faces between which the way loses least. Each is in sight of its
/// side's bend or gate.
pub(super) fn best(field: &Field, sides: [Side; 2]) -> [Vec3; 2] {
    let gates = sides.map(|side| side.gate);
    let usable =
        |crossing: &Crossing| (0..2).all(|side| sides[side].reaches(field, crossing.faces[side]));
    let Some(mut best) = cross(field, sides, gates).filter(usable) else {
        return gates;
    };
    for stride in STRIDES {
        for _ in 0..REPEATS {
            let loss = best.loss;
            let (u, v) = (best.faces[1] - best.faces[0])
                .normalize()
                .any_orthonormal_pair();
            // Shift the line sideways, then tilt it.
            for [near, far] in [[u, u], [v, v], [u, -u], [v, -v]] {
                let [entry, exit] = best.faces;
                best = [stride, -stride]
                    .into_iter()
                    .filter_map(|by| cross(field, sides, [entry + near * by, exit + far * by]))
                    .find(|moved| moved.loss < best.loss && usable(moved))
                    .unwrap_or(best);
            }
            if best.loss == loss {
                break;
            }
        }
    }
    best.faces
}

/// Where the line through two points meets the faces of the wall that lies midway between them.
fn cross(field: &Field, sides: [Side; 2], [near, far]: [Vec3; 2]) -> Option<Crossing> {
    let middle = Some(near.midpoint(far)).filter(|&middle| field.is_rock(middle))?;
    let face = |outward: Vec3| {
        let depth = depth(field, middle, outward, THICKEST_WALL)?;
        Some(middle + outward * (depth + CLEARANCE))
    };
    let across = (far - near).try_normalize()?;
    let faces = [face(-across)?, face(across)?];
    let through = faces[0].distance(faces[1]) * (1.0 + THICKENING);
    let loss = sides[0].bend.distance(faces[0]) + through + faces[1].distance(sides[1].bend);
    Some(Crossing { faces, loss })
}
