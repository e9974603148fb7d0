//! Closed shells stretched over rings: tubes, turned pieces and bevelled beams.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec4, vec2};

use crate::Model;

/// A smooth curve through `knots`, with `steps` pieces between each two. `w` is a radius.
pub(crate) fn curve(knots: &[Vec4], steps: usize) -> Vec<Vec4> {
    let last = knots.len() - 1;
    let slope = |i: usize| {
        let (before, after) = (i.saturating_sub(1), (i + 1).min(last));
        (knots[after] - knots[before]) / (after - before) as f32
    };
    let point = |step: usize| {
        let i = (step / steps).min(last - 1);
        let t = (step - i * steps) as f32 / steps as f32;
        let bow = slope(i) * (1.0 - t) - slope(i + 1) * t;
        knots[i].lerp(knots[i + 1], t * t * (3.0 - 2.0 * t)) + bow * t * (1.0 - t)
    };
    (0..=last * steps).map(point).collect()
}

/// `count` evenly spaced values from 0 to 1.
pub(crate) fn fractions(count: usize) -> impl DoubleEndedIterator<Item = f32> {
    (0..count).map(move |i| i as f32 / (count - 1) as f32)
}

/// `count` evenly spaced points on the unit circle.
pub(crate) fn circle(count: usize) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |i| Vec2::from_angle(TAU * i as f32 / count as f32))
}

/// A shell over rings of equal size, capped at both ends. The vertices are those of the rings in
/// order and then the middles of the caps. The rings may wind either way.
pub(crate) fn loft(rings: impl IntoIterator<Item = Vec<Vec3>>) -> Model {
    let rings: Vec<_> = rings.into_iter().collect();
    let mut points = rings.concat();
    let (sides, count) = (rings[0].len() as u32, points.len() as u32);
    let last = count - sides;
    for ring in [&rings[0], &rings[rings.len() - 1]] {
        points.push(ring.iter().sum::<Vec3>() / sides as f32);
    }
    let mut triangles = Vec::new();
    for side in 0..sides {
        let next = (side + 1) % sides;
        triangles.push([count, next, side]);
        triangles.push([count + 1, last + side, last + next]);
        for ring in (0..last).step_by(sides as usize) {
            let (a, b) = (ring + side, ring + next);
            triangles.extend([[a, b, b + sides], [a, b + sides, a + sides]]);
        }
    }
    let volume = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|i| points[i as usize] - points[0]);
        a.cross(b).dot(c)
    };
    if triangles.iter().map(volume).sum::<f32>() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }
    Model::shaded(&points, &triangles)
}

/// A round tube along `path`, whose `w` is the radius.
pub(crate) fn tube(path: &[Vec4], sides: usize) -> Model {
    let mut frame = Quat::IDENTITY;
    loft(path.iter().enumerate().map(|(i, knot)| {
        let along = path[(i + 1).min(path.len() - 1)] - path[i.saturating_sub(1)];
        frame = Quat::from_rotation_arc(frame * Vec3::Z, along.truncate().normalize()) * frame;
        let point = |on: Vec2| knot.truncate() + frame * (on * knot.w).extend(0.0);
        circle(sides).map(point).collect()
    }))
}

/// `profile`, as pairs of radius and height, turned about the y axis.
pub(crate) fn lathe(profile: &[[f32; 2]], sides: usize) -> Model {
    loft(profile.iter().map(|&[radius, y]| {
        let point = |on: Vec2| Vec3::new(on.x * radius, y, on.y * radius);
        circle(sides).map(point).collect()
    }))
}

/// The outline of a rectangle that reaches `half` each way, with `bevel` cut off its corners.
pub(crate) fn bevelled(half: Vec2, bevel: f32) -> impl Iterator<Item = Vec2> {
    let (wide, tall) = (half - Vec2::Y * bevel, half - Vec2::X * bevel);
    let flip = vec2(-1.0, 1.0);
    let top = [wide, tall, tall * flip, wide * flip];
    top.into_iter().chain(top.map(|corner| -corner))
}

/// A bar with bevelled edges and ends. `size` is its width, and its thickness along `face`.
/// It has a ring of vertices about every `spacing` metres, to hold paint.
pub(crate) fn beam(from: Vec3, to: Vec3, face: Vec3, size: Vec2, spacing: f32) -> Model {
    let (along, length) = (to - from).normalize_and_length();
    let across = face.cross(along).normalize();
    let face = along.cross(across);
    let bevel = (size.min_element() * 0.22).min(0.006);
    let ring = |distance: f32, inset: f32| {
        let point = |on: Vec2| from + along * distance + across * on.x + face * on.y;
        bevelled(size / 2.0 - inset, bevel).map(point).collect()
    };
    let stations = fractions(2 + (length / spacing) as usize);
    let body = stations.map(|t| ring(bevel + t * (length - 2.0 * bevel), 0.0));
    loft(
        [ring(0.0, bevel)]
            .into_iter()
            .chain(body)
            .chain([ring(length, bevel)]),
    )
}

/// Round bar of `thickness`, bent to an oval of `radii` about the z axis.
pub(crate) fn hoop(radii: Vec2, thickness: f32, pieces: usize) -> Model {
    let knot = |t: f32| {
        (Vec2::from_angle(t * TAU * 1.03) * radii)
            .extend(0.0)
            .extend(thickness / 2.0)
    };
    tube(&fractions(pieces + 1).map(knot).collect::<Vec<_>>(), 4)
}
