//! The rays with which an ear measures its room, cast through the field and at parry's mesh.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use parry3d::{
    query::{Ray, RayCast, RayIntersection},
    shape::TriMesh,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_cave::{CELL, Field, Hit, generate::Cave, mesh};

use crate::level::{directions, eyes};

// As in the acoustics crate's probe.
const RAYS: usize = 512;
const RANGE: f32 = 200.0;
const WANDERERS: usize = 3;
const BOUNCES: usize = 6;
const CLEARANCE: f32 = 0.02;

/// From each eye, a ray in every direction, and then the flights of some that bounce on.
pub fn acoustic(cave: &Cave) -> Vec<Ray> {
    let mut random = Pcg32::seed_from_u64(1);
    let mut rays = Vec::new();
    for eye in eyes(cave) {
        let view: Vec<_> = directions(RAYS).map(|way| Ray::new(eye, way)).collect();
        rays.extend(&view);
        for mut ray in view.into_iter().step_by(WANDERERS) {
            for _ in 0..BOUNCES {
                let Some(hit) = ours(&cave.field, &ray) else {
                    break;
                };
                let lifted = hit.point + hit.normal * CLEARANCE;
                // A ray from within rock would cost us nothing.
                if cave.field.is_rock(lifted) {
                    break;
                }
                ray = Ray::new(lifted, scattered(hit.normal, random.random()));
                rays.push(ray);
            }
        }
    }
    rays
}

/// By Lambert's law.
fn scattered(normal: Vec3, [area, turn]: [f32; 2]) -> Vec3 {
    let (u, v) = normal.any_orthonormal_pair();
    let aside = Vec2::from_angle(turn * TAU) * area.sqrt();
    u * aside.x + v * aside.y + normal * (1.0 - area).sqrt()
}

pub fn ours(field: &Field, ray: &Ray) -> Option<Hit> {
    field.raycast(ray.origin, ray.dir, RANGE)
}

pub fn parry(surface: &TriMesh, ray: &Ray) -> Option<RayIntersection> {
    surface.cast_local_ray_and_get_normal(ray, RANGE, true)
}

/// The whole cave under one tree, which is parry's quickest way to cast at it.
pub fn parry_mesh(field: &Field) -> TriMesh {
    let surface = mesh::grid(&field.to_grid(), 0.5, CELL);
    let corners = surface.positions.into_iter().map(Vec3::from).collect();
    TriMesh::new(corners, surface.indices.as_chunks().0.to_vec()).expect("a cave has a surface")
}
