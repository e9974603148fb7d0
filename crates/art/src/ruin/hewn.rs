//! Single stones, bevelled and chipped. They are white, but for the shadow in their joints.

use glam::{BVec3, Vec3, Vec4};

use crate::{Model, grain::Dice};

const JOINT: f32 = 0.3;

/// The corners of a box. Bits 0, 1 and 2 of an index choose the greater x, y and z.
pub(super) fn corners(min: Vec3, max: Vec3) -> [Vec3; 8] {
    std::array::from_fn(|i| Vec3::select(BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0), max, min))
}

/// How far a corner is knocked back: mostly very little.
fn chip(dice: &mut Dice, most: f32) -> f32 {
    most * dice.between(0.0, 1.0).powi(5)
}

/// A stone that shows one face, given counter-clockwise. `back` leads from there into the wall.
pub(super) fn slab(face: [Vec3; 4], back: Vec3, bevel: f32, dice: &mut Dice) -> Model {
    const SHOULDERS: u32 = 4;
    const EDGE: u32 = 8;
    // The back's corners, the widest part of the stone, and then the edge of its face, which has
    // two points at a corner that is knocked off.
    let mut points = [face.map(|corner| corner + back), face].concat();
    let mut firsts = [0; 4];
    for i in 0..4 {
        let [(before, a), (after, b)] =
            [3, 1].map(|by| (face[(i + by) % 4] - face[i]).normalize_and_length());
        let (bevel, chip) = (
            bevel.min(a.min(b) * 0.12),
            chip(dice, a.min(b).min(0.55) * 0.4),
        );
        let corner = face[i] + (before + after) * bevel * dice.between(0.5, 1.5);
        points[SHOULDERS as usize + i] += back.normalize() * (bevel + chip * 0.3);
        firsts[i] = points.len() as u32;
        if chip > bevel {
            points.extend([before, after].map(|way| corner + way * chip * dice.between(0.4, 1.0)));
        } else {
            points.push(corner);
        }
    }
    let end = points.len() as u32;
    let fan: Vec<_> = (2..end - EDGE).map(|i| [0, i - 1, i]).collect();
    let mut stone = Model::shaded(&points[EDGE as usize..], &fan);

    let mut triangles = vec![[0, 2, 1], [0, 3, 2]];
    for i in 0..4 {
        let next = (i + 1) % 4;
        let (a, b) = (SHOULDERS + i, SHOULDERS + next);
        let (first, onward) = (firsts[i as usize], firsts[next as usize]);
        let last = if next == 0 { end } else { onward } - 1;
        triangles.extend([[last, a, b], [last, b, onward], [a, i, next], [a, next, b]]);
        triangles.extend((first != last).then_some([first, a, last]));
    }
    let mut rim = Model::shaded(&points, &triangles);
    rim.colors[SHOULDERS as usize..EDGE as usize].fill(Vec4::splat(JOINT).with_w(1.0).into());
    stone.append(rim);
    stone
}

/// A stone that may be seen from any side. Its [`corners`] need not be square.
pub(super) fn block(corners: [Vec3; 8], bevel: f32, dice: &mut Dice) -> Model {
    // Each corner becomes three points, one on each of the faces that meet there.
    let mut points = Vec::new();
    for (i, &corner) in corners.iter().enumerate() {
        let edges = [1, 2, 4].map(|bit| (corners[i ^ bit] - corner).normalize_and_length());
        let shortest = edges.iter().fold(0.4, |least, edge| edge.1.min(least));
        let cut = bevel.min(shortest * 0.15) + chip(dice, shortest * 0.2);
        let [x, y, z] = edges.map(|edge| edge.0 * cut * dice.between(0.6, 1.2));
        points.extend([y + z, z + x, x + y].map(|inset| corner + inset));
    }
    let (mut faces, mut rims) = (Vec::new(), Vec::new());
    for corner in 0..8_u32 {
        let wound = |[a, b, c]: [u32; 3]| {
            if corner.count_ones() % 2 == 1 {
                [a, b, c]
            } else {
                [a, c, b]
            }
        };
        let point = |across: u32, face: u32| 3 * (corner ^ across) + face;
        rims.push(wound([0, 1, 2].map(|face| point(0, face))));
        for axis in 0..3 {
            let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
            // The two ends of an edge, and two opposite corners of a face, each give half of it.
            let far = if corner.count_ones() % 2 == 1 {
                next
            } else {
                last
            };
            rims.push(wound([
                point(0, last),
                point(0, next),
                point(1 << axis, far),
            ]));
            if corner.count_ones() % 2 == 1 {
                faces.push([
                    point(0, axis),
                    point(1 << next, axis),
                    point(1 << last, axis),
                ]);
            }
        }
    }
    let mut stone = Model::shaded(&points, &faces);
    stone.append(Model::shaded(&points, &rims).painted(|_, _| Vec4::splat(0.62).with_w(1.0)));
    stone
}
