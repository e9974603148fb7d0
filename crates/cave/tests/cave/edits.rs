//! Digging and building.

use std::f64::consts::PI;

use glam::{IVec3, UVec3, Vec2, Vec3};
use proptest::prelude::*;
use underhush_cave::{
    CELL, CHUNK, Edit, Field, Grid, Material, SOLID, mesh,
    walk::{self, Body, Pace, Steer},
};

use crate::surface::*;

/// Air up to x = 6.2 m, and rock beyond.
fn wall(material: Material) -> Field {
    carved(UVec3::new(48, 24, 24), material, |p| p.x - 6.2)
}

fn strike(field: &mut Field, from: Vec3, aim: Vec3) -> f32 {
    let hit = field.raycast(from, aim, 99.0).unwrap();
    field.apply(&Edit::stroke(&hit, aim)).volume
}

/// Applies an edit, and checks its report against every cell and every chunk's mesh.
fn apply_checked(field: &mut Field, edit: Edit) {
    let before = field.clone();
    let change = field.apply(&edit);
    let mut changed = Vec::new();
    let [old, new] = [&before, &*field].map(|f| f.densities(IVec3::NEG_ONE, f.size() + 2));
    Grid::from_fn(old.size(), |at| {
        if old[at] != new[at] {
            assert_eq!(new[at] > old[at], edit.adds_rock(), "an edit goes one way");
            changed.push(at.as_ivec3() - 1);
        }
    });
    let bound = |pick: fn(IVec3, IVec3) -> IVec3| changed.iter().copied().reduce(pick);
    assert_eq!(change.min, bound(IVec3::min).unwrap_or_default());
    assert_eq!(change.max, bound(IVec3::max).unwrap_or_default());
    assert!(change.min.min_element() >= 0 && change.max.as_uvec3().cmplt(field.size()).all());
    Grid::from_fn(field.size() / CHUNK as u32 + 2, |at| {
        let chunk = at.as_ivec3() - 1;
        let first = chunk * CHUNK - 1;
        let read = |cell: &IVec3| (cell - first).as_uvec3().max_element() < CHUNK as u32 + 3;
        let listed = change.chunks.contains(&chunk);
        assert_eq!(listed, changed.iter().any(read), "only touched chunks");
        assert!(
            listed || mesh::chunk(&before, chunk, 1) == mesh::chunk(field, chunk, 1),
            "chunk {chunk} differs, so it is listed"
        );
    });
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn edits_near_borders_list_the_right_chunks(seed: u64) {
        let mut field = warren(UVec3::splat(42), seed);
        let corner = Vec3::splat(CHUNK as f32 * CELL);
        let inner = scattered(corner - 3.0, corner + 3.0, seed).take(9);
        let outer = scattered(Vec3::NEG_ONE, Vec3::splat(2.0), seed).take(3);
        for (i, centre) in inner.chain(outer).enumerate() {
            let hit = field.raycast(centre, corner - centre, 99.0).unwrap();
            let edits = [
                Edit::hollow(centre, 1.1),
                Edit::stroke(&hit, corner - centre),
                Edit::fill(centre, 0.8, Material::Clay),
            ];
            apply_checked(&mut field, edits[i % 3]);
        }
        assert_sound(&joined(&field, 1));
    }

    #[test]
    fn strokes_leave_no_floating_rock_and_no_dense_air(seed: u64) {
        let mut field = wall(Material::Limestone);
        let eyes = scattered(Vec3::new(4.0, 4.0, 4.0), Vec3::new(6.0, 8.0, 8.0), seed);
        let aims = scattered(Vec3::new(1.0, -0.4, -0.4), Vec3::new(1.1, 0.4, 0.4), !seed);
        for (eye, aim) in eyes.zip(aims).take(300) {
            prop_assert!(strike(&mut field, eye, aim) < 0.0, "every stroke takes rock");
        }
        prop_assert_eq!(floating_cells(&field), 0);
        for p in scattered(Vec3::splat(3.0), Vec3::splat(9.0), seed).take(3000) {
            let near = |to: Vec3| !field.sees(p, p + to.normalize());
            let mut around = scattered(Vec3::NEG_ONE, Vec3::ONE, 1).take(3000);
            prop_assert!(field.sample(p) < 0.4 || around.any(near), "dense air at {}", p);
        }
    }
}

/// Rock that cannot be reached through rock from beyond the field.
fn floating_cells(field: &Field) -> usize {
    let mut cells = field.densities(IVec3::NEG_ONE, field.size() + 2);
    let mut reached = vec![IVec3::ZERO];
    while let Some(at) = reached.pop() {
        if cells.get(at).is_some_and(|&density| density >= SOLID) {
            cells[at.as_uvec3()] = 0;
            reached.extend(IVec3::AXES.iter().flat_map(|axis| [at - axis, at + axis]));
        }
    }
    cells.as_slice().iter().filter(|&&d| d >= SOLID).count()
}

#[test]
fn carving_across_faces_edges_and_corners_is_closed_in_any_order() {
    let centres = [[16.0, 8.0, 8.0], [16.1, 15.9, 12.0], [16.0; 3]];
    let hashes = [[0, 1, 2], [2, 0, 1], [1, 2, 0]].map(|order| {
        let mut field = carved(UVec3::splat(48), Material::Basalt, |_| 9.0);
        for i in order {
            apply_checked(&mut field, Edit::hollow(centres[i].into(), 2.5));
            assert_sound(&joined(&field, 1));
        }
        field.hash()
    });
    assert!(hashes.iter().all(|hash| *hash == hashes[0]));
}

#[test]
fn a_chunk_dug_out_whole_is_uniform_and_has_no_triangles() {
    let mut field = carved(UVec3::splat(96), Material::Limestone, |_| 9.0);
    let snapshot = field.clone();
    let change = field.apply(&Edit::hollow(Vec3::splat(24.0), 15.0));
    assert!(change.chunks.contains(&IVec3::ONE));
    assert_eq!(field.uniform(IVec3::ONE), Some(0));
    assert_eq!(mesh::chunk(&field, IVec3::ONE, 1), Default::default());
    assert_sound(&joined(&field, 1));
    assert_within(0.003, change.volume.into(), -4500.0 * PI, "the volume");
    assert_eq!(snapshot.uniform(IVec3::ONE), Some(255), "snapshots keep");
}

#[test]
fn repeating_an_edit_changes_nothing() {
    let mut field = wall(Material::Limestone);
    let centre = Vec3::splat(6.0);
    for edit in [
        Edit::hollow(centre, 2.0),
        Edit::fill(centre, 1.0, Material::Clay),
    ] {
        field.apply(&edit);
        assert_eq!(field.apply(&edit), Default::default());
    }
}

#[test]
fn a_stroke_takes_rock_where_it_lands_by_hardness() {
    let (eye, aim) = (Vec3::new(4.0, 6.1, 5.8), Vec3::new(1.0, 0.1, 0.2));
    let limestone = strike(&mut wall(Material::Limestone), eye, aim);
    for material in Material::ALL {
        let mut field = wall(material);
        let hit = field.raycast(eye, aim, 9.0).unwrap();
        let taken = strike(&mut field, eye, aim) * material.hardness();
        assert_within(0.05, taken.into(), limestone.into(), "the effort");
        assert!(field.raycast(eye, aim, 9.0).unwrap().distance > hit.distance + 0.05);
    }
}

#[test]
fn aim_finer_than_a_cell_moves_the_hole() {
    let hashes = [0.0, 0.05].map(|shift| {
        let mut field = wall(Material::Limestone);
        strike(&mut field, Vec3::new(4.0, 6.1 + shift, 6.1), Vec3::X);
        field.hash()
    });
    assert_ne!(hashes[0], hashes[1]);
}

/// Metres per second, for a body that strikes the nearest rock before its knees, chest or face, and
/// walks on when there is none.
fn tunnelling_speed(material: Material, start: Vec3) -> f64 {
    const STROKE_SECONDS: f64 = 0.6;
    const LENGTH: f32 = 10.0;
    let mut field = carved(UVec3::new(48, 24, 24), material, |p| {
        (p.x - start.x - 1.1).max(start.y - p.y)
    });
    let (mut body, mut strokes) = (Body::at(start), 0);
    for _ in 0..5000 {
        if body.feet.x > start.x + LENGTH {
            assert!(!body.crouched(), "the tunnel is high enough to stand in");
            return f64::from(LENGTH) / (f64::from(strokes) * STROKE_SECONDS);
        }
        let ahead = |height| {
            let from = start.with_x(body.feet.x) + Vec3::Y * height;
            field.raycast(from, Vec3::X, 1.1)
        };
        let hits = [0.45, 1.0, 1.6].into_iter().filter_map(ahead);
        if let Some(hit) = hits.min_by(|a, b| a.distance.total_cmp(&b.distance)) {
            strike(&mut field, body.eye(), hit.point - body.eye());
            strokes += 1;
        } else {
            let steer = Steer {
                direction: Vec2::X,
                ..Steer::default()
            };
            walk::step(&mut body, steer, &Pace::default(), &field, &[], 1.0 / 60.0);
        }
    }
    panic!("a body fits through a {material:?} tunnel, but stops at {body:?}");
}

#[test]
fn a_man_sized_tunnel_advances_at_the_stated_rate() {
    let speed = |material| {
        let starts = scattered(Vec3::splat(4.0), Vec3::splat(5.0), 1).take(4);
        starts.map(|at| tunnelling_speed(material, at)).sum::<f64>() / 4.0
    };
    let [limestone, basalt, clay] =
        [Material::Limestone, Material::Basalt, Material::Clay].map(speed);
    assert_within(0.15, limestone, 0.15, "limestone's speed");
    assert_within(0.15, basalt, 0.05, "basalt's speed");
    assert!(clay > 0.2, "clay is faster, at {clay} m/s");
}

#[test]
fn the_reported_volume_is_what_the_mesh_loses() {
    let mut field = wall(Material::Limestone);
    let before = air_volume(&joined(&field, 1));
    let eyes = scattered(Vec3::splat(4.0), Vec3::splat(6.0), 1).take(80);
    let reported: f32 = eyes.map(|eye| strike(&mut field, eye, Vec3::X)).sum();
    let opened = air_volume(&joined(&field, 1)) - before;
    assert_within(0.1, -f64::from(reported), opened, "the volume");
}

#[test]
fn clay_is_two_strokes_of_new_rock_and_does_not_soften_the_old() {
    let stroke = strike(&mut wall(Material::Limestone), Vec3::splat(5.0), Vec3::X);
    for eye in scattered(Vec3::splat(4.0), Vec3::splat(5.0), 2).take(10) {
        let mut field = wall(Material::Basalt);
        let hit = field.raycast(eye, Vec3::X, 9.0).unwrap();
        let added = field.apply(&Edit::clay(&hit)).volume;
        assert_within(0.25, added.into(), (-2.0 * stroke).into(), "a lump");
        let lump = field.raycast(eye, Vec3::X, 9.0).unwrap();
        assert!(lump.distance < hit.distance - 0.4);
        assert_eq!(lump.material, Material::Clay);
        assert_eq!(field.material_at(hit.point.with_x(6.5)), Material::Basalt);
    }
}

#[test]
fn only_rock_that_was_cut_looks_fresh() {
    let mut field = wall(Material::Limestone);
    let centre = Vec3::splat(6.2);
    field.apply(&Edit::hollow(centre, 1.5));
    let chunk = mesh::chunk(&field, IVec3::ZERO, 1);
    for (&position, color) in chunk.mesh.positions.iter().zip(&chunk.colors) {
        if Vec3::from(position).distance(centre) > 2.1 {
            assert_eq!(color[3], 0.0, "untouched at {position:?}");
        } else if position[0] > 6.7 {
            assert_eq!(color[3], 1.0, "cut at {position:?}");
        }
    }
}
