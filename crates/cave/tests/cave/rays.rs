//! Ray casts, against small steps through the field and against the mesh's triangles.

use glam::{DVec3, UVec3, Vec3};
use underhush_cave::{Edit, Field, Material};

use crate::surface::*;

/// Random rays from the air. Some start on lattice points, and run along edges or diagonals.
fn rays(field: &Field, seed: u64) -> impl Iterator<Item = (Vec3, Vec3)> {
    let origins = scattered(Vec3::ZERO, field.size().as_vec3() / 2.0, seed);
    let directions = scattered(Vec3::NEG_ONE, Vec3::ONE, seed + 1);
    let rays = origins.zip(directions).enumerate();
    rays.map(|(i, (origin, direction))| match i % 4 {
        0 => (origin.round(), direction.round().normalize_or(Vec3::Y)),
        _ => (origin, direction.normalize()),
    })
    .filter(|&(origin, _)| !field.is_rock(origin))
}

#[test]
fn a_ray_stops_at_the_first_rock_and_no_sooner() {
    let mut specks = carved(UVec3::new(270, 140, 140), Material::Clay, |_| -9.0);
    for centre in scattered(Vec3::ZERO, Vec3::new(60.0, 70.0, 70.0), 1).take(300) {
        specks.apply(&Edit::fill(centre, 1.5, Material::Basalt));
    }
    let rough = Field::from_grid(&noise(UVec3::splat(20), 256, 1), |_| Material::Clay);
    for field in [warren(UVec3::splat(70), 1), rough, specks] {
        for (origin, direction) in rays(&field, 2).take(1500) {
            let hit = field.raycast(origin, direction, f32::INFINITY).unwrap();
            assert!((field.sample(hit.point) - 0.5).abs() < 1e-3, "{hit:?}");
            assert!(hit.normal.is_normalized());
            for step in 0..(hit.distance / 0.02) as u32 {
                let p = origin + direction * step as f32 * 0.02;
                assert!(field.sample(p) < 0.5001, "rock at {p} is before {hit:?}");
            }
        }
    }
}

#[test]
fn a_swept_ball_goes_as_far_as_it_fits_and_never_into_rock() {
    const RADIUS: f32 = 0.14;

    let field = warren(UVec3::splat(70), 3);
    for (origin, direction) in rays(&field, 4).take(1500) {
        let gone = 2.0 * field.sweep(origin, origin + direction * 2.0, RADIUS);
        let wall = field
            .raycast(origin, direction, 3.0)
            .map_or(3.0, |hit| hit.distance);
        assert!(gone <= wall, "{gone} m is past the wall at {wall} m");
        let stop = origin + direction * gone;
        let reaches = |way: Vec3| field.raycast(stop, way, 2.0 * RADIUS).is_some();
        let is_blocked = Vec3::AXES.iter().any(|&axis| {
            let ahead = stop + direction * RADIUS / 2.0;
            reaches(axis) || reaches(-axis) || field.sample(ahead) > 0.4
        });
        assert!(gone == 2.0 || is_blocked, "nothing stopped it at {stop}");
    }
}

/// By signed volumes, which is exact enough in `f64` to let no ray slip between triangles.
fn distance_to([a, b, c]: [DVec3; 3], origin: DVec3, direction: DVec3) -> Option<f64> {
    let sides = [(a, b), (b, c), (c, a)];
    let within = |&(p, q): &(DVec3, DVec3)| (p - origin).cross(q - origin).dot(direction) <= 1e-9;
    let normal = (b - a).cross(c - a);
    let distance = (a - origin).dot(normal) / direction.dot(normal);
    (sides.iter().all(within) && distance >= 0.0).then_some(distance)
}

#[test]
fn rays_agree_with_the_mesh() {
    let field = warren(UVec3::splat(36), 2);
    let faces: Vec<_> = triangles(&joined(&field, 1)).collect();
    let away_from_rock = |&(origin, _): &(Vec3, Vec3)| field.sample(origin) < 0.3;
    let mut gaps: Vec<_> = (rays(&field, 3).filter(away_from_rock).take(600))
        .map(|(origin, direction)| {
            let hit = field.raycast(origin, direction, 99.0).unwrap();
            let reach = |&face| distance_to(face, origin.into(), direction.into());
            let on_mesh = faces.iter().filter_map(reach).reduce(f64::min).unwrap();
            ((on_mesh as f32 - hit.distance) * hit.normal.dot(direction)).abs()
        })
        .collect();
    gaps.sort_by(f32::total_cmp);
    // The rest graze a bump that only one of the two surfaces has.
    let (median, nearly_all) = (gaps[gaps.len() / 2], gaps[gaps.len() * 97 / 100]);
    assert!(median < 0.01 && nearly_all < 0.1, "{median}, {nearly_all}");
}

#[test]
fn a_hit_has_the_distance_normal_and_material_of_a_round_room() {
    let centre = Vec3::splat(17.0);
    let field = carved(UVec3::splat(70), Material::Basalt, |p| {
        p.distance(centre) - 15.0
    });
    for direction in scattered(Vec3::splat(-9.0), Vec3::splat(9.0), 4).take(500) {
        let hit = field.raycast(centre, direction, 15.02).unwrap();
        assert!(hit.normal.dot(direction.normalize()) < -0.998, "{hit:?}");
        assert_eq!(hit.material, Material::Basalt);
        assert_eq!(field.material_at(hit.point), Material::Basalt);
        assert_eq!(field.raycast(centre, direction, 14.98), None);
    }
    let buried = field.raycast(Vec3::ONE, Vec3::X, 5.0).unwrap();
    assert_eq!((buried.distance, buried.point), (0.0, Vec3::ONE));
}

#[test]
fn sight_is_mutual_and_ends_at_the_hit() {
    let field = warren(UVec3::splat(50), 3);
    for (origin, direction) in rays(&field, 5).take(2000) {
        let hit = field.raycast(origin, direction, 99.0).unwrap();
        let before = origin.lerp(hit.point, 0.95);
        assert!(field.sees(origin, before) && field.sees(before, origin));
        assert!(field.sees(origin, origin));
        assert!(!field.sees(origin, hit.point - hit.normal * 0.02));
    }
}
