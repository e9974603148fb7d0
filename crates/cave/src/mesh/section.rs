//! Marching squares on an upright side of a window: the face that the rock shows when cut there.

use glam::{IVec3, Vec3};

use super::{
    Mesh,
    march::Window,
    volume::{Edge, Vertex, Volume},
};

pub fn section(
    volume: &Volume<u8>,
    Window { min, max }: Window,
    outward: IVec3,
    mut on_vertex: impl FnMut([IVec3; 2]),
) -> Mesh {
    let right = IVec3::Y.cross(outward);
    let first = IVec3::select((outward - right).cmpgt(IVec3::ZERO), max, min);
    let is_rock = |at: IVec3| volume.grid[at.as_uvec3()] >= volume.rock;
    let mut mesh = Mesh::default();
    for strip in 0..(max - min).dot(right.abs()) {
        let left = |y: i32| (first + right * strip).with_y(y);
        let is_solid = |y: i32| is_rock(left(y)) && is_rock(left(y) + right);
        let mut low = min.y;
        while low < max.y {
            // Deep rock is one tall quad. It stops a square short, so that its normals are not seen.
            let solid = (low..=max.y).take_while(|&y| is_solid(y)).count() as i32;
            let high = low + (solid - 2).max(1);
            let corners = [left(low), left(low) + right, left(high) + right, left(high)];
            let start = mesh.positions.len() as u32;
            // Rock joins across an ambiguous square, as in the cubes, so there is one convex piece.
            for (i, &corner) in corners.iter().enumerate() {
                let next = corners[(i + 1) % 4];
                let on_corner = is_rock(corner).then_some([corner; 2]);
                let crossed = is_rock(corner) != is_rock(next);
                let on_edge = crossed.then(|| [corner.min(next), corner.max(next)]);
                for ends in on_corner.into_iter().chain(on_edge) {
                    let vertex = vertex(volume, ends, outward);
                    mesh.positions.push(vertex.position);
                    mesh.normals.push(vertex.normal);
                    on_vertex(ends);
                }
            }
            let fan = start + 2..mesh.positions.len() as u32;
            mesh.indices.extend(fan.flat_map(|i| [start, i - 1, i]));
            low = high;
        }
    }
    mesh
}

/// Only slivers of a section show, so it takes the normals of the surface and is lit like it.
fn vertex(volume: &Volume<u8>, [from, to]: [IVec3; 2], outward: IVec3) -> Vertex {
    match to - from {
        IVec3::X => volume.vertex(Edge { at: from, axis: 0 }),
        IVec3::Y => volume.vertex(Edge { at: from, axis: 1 }),
        IVec3::Z => volume.vertex(Edge { at: from, axis: 2 }),
        _ => {
            let density = |at: IVec3| f32::from(volume.grid[at.as_uvec3()]);
            let fall = IVec3::AXES.map(|axis| density(from - axis) - density(from + axis));
            Vertex {
                position: ((volume.origin + from).as_vec3() * volume.spacing).into(),
                normal: Vec3::from(fall).normalize_or(outward.as_vec3()).into(),
            }
        }
    }
}
