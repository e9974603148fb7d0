//! Marching cubes, on dense grids and on chunks.

use std::{collections::HashMap, f64::consts::PI};

use glam::{IVec3, UVec3, Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use underhush_cave::{CELL, Field, Grid, Material, mesh, points};

use crate::surface::*;

#[test]
fn all_256_cases_are_closed_and_face_the_air() {
    for case in 1..256 {
        let grid = Grid::from_fn(UVec3::splat(2), |at| {
            (!case >> (at.x * 4 + at.y * 2 + at.z) & 1) as f32
        });
        let mesh = mesh::grid(&grid, 0.5, 1.0);
        assert_sound(&mesh);
        assert!(air_volume(&mesh) > 0.0, "case {case} faces the air");
    }
}

#[test]
fn every_pair_of_cubes_agrees_on_the_face_between_them() {
    for size in UVec3::AXES.map(|axis| axis + 2) {
        for case in 0..1 << 12 {
            let cells = (0..12).map(|bit| (case >> bit & 1) as f32).collect();
            assert_sound(&mesh::grid(&Grid::from_vec(size, cells), 0.5, 1.0));
        }
    }
}

#[test]
fn air_does_not_leak_along_a_diagonal() {
    let grid = Grid::from_vec(UVec3::new(1, 2, 2), vec![0.0, 1.0, 1.0, 0.0]);
    let two_octahedra = 16;
    assert_eq!(mesh::grid(&grid, 0.5, 1.0).triangles(), two_octahedra);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_fields_are_closed(x in 1..9u32, y in 1..9u32, z in 1..140u32, seed: u64) {
        assert_sound(&mesh::grid(&noise(UVec3::new(x, y, z), 1000, seed), 0.5, 0.5));
    }

    #[test]
    fn samples_on_the_threshold_make_no_empty_triangles(seed: u64, cell in 0.001..50f32) {
        let grid = noise(UVec3::splat(8), 3, seed);
        assert_sound(&mesh::grid(&grid, 0.5, cell));
        assert_sound(&mesh::grid(&grid, 1.0, cell));
        assert_sound(&joined(&Field::from_grid(&grid, |_| Material::Clay), 1));
    }
}

#[test]
fn rows_that_end_near_a_word_boundary_are_closed() {
    for length in (61..=66).chain(125..=130) {
        assert_sound(&mesh::grid(
            &noise(UVec3::new(3, 3, length), 2, 1),
            0.5,
            1.0,
        ));
    }
}

#[test]
fn a_very_long_grid_has_no_empty_triangles() {
    assert_sound(&mesh::grid(
        &noise(UVec3::new(1, 2, 16_384), 3, 2),
        0.5,
        0.3,
    ));
}

#[test]
fn extreme_values_give_a_sound_mesh() {
    let mut grid = noise(UVec3::splat(7), 5, 3);
    for value in grid.as_mut_slice() {
        *value = [f32::MIN, 0.0, 1e-40, 7.0, f32::MAX][(*value * 4.0) as usize];
    }
    for threshold in [-3.0, 0.0, 1e-40, 0.5, 300.0] {
        assert_sound(&mesh::grid(&grid, threshold, 1.0));
    }
}

#[test]
fn solid_and_empty_grids_have_no_triangles() {
    for size in [UVec3::splat(5), UVec3::ZERO, UVec3::new(3, 3, 0)] {
        assert_eq!(mesh::grid(&Grid::new(size, 0.5), 0.5, 1.0).triangles(), 0);
    }
}

#[test]
fn air_is_closed_off_half_a_cell_beyond_the_grid() {
    for threshold in [0.5, 300.0] {
        let mesh = mesh::grid(&Grid::new(UVec3::new(10, 20, 30), 0.0), threshold, 2.0);
        assert_sound(&mesh);
        let positions = || mesh.positions.iter().copied().map(Vec3::from);
        assert_eq!(positions().reduce(Vec3::min), Some(Vec3::NEG_ONE));
        assert_eq!(
            positions().reduce(Vec3::max),
            Some([19.0, 39.0, 59.0].into())
        );
    }
}

#[test]
fn a_ball_has_its_area_volume_and_normals() {
    let centre = Vec3::new(15.1, 16.2, 14.9);
    let grid = densities(UVec3::splat(60), |p| p.distance(centre) - 10.0);
    let field = Field::from_grid(&grid, |_| Material::Limestone);
    for mesh in [mesh::grid(&grid, 0.5, CELL), joined(&field, 1)] {
        assert_within(0.003, area(&mesh), 400.0 * PI, "the area");
        assert_within(0.003, air_volume(&mesh), 4000.0 / 3.0 * PI, "the volume");
        for (&position, &normal) in mesh.positions.iter().zip(&mesh.normals) {
            let inward = (centre - Vec3::from(position)).normalize();
            assert!(inward.dot(normal.into()) > 0.999, "normals face the centre");
        }
    }
}

#[test]
fn a_ring_has_its_area_and_volume_at_any_threshold_and_cell() {
    let grid = Grid::from_fn(UVec3::new(64, 24, 64), |at| {
        let p = at.as_vec3() - Vec3::new(31.3, 11.6, 31.8);
        Vec2::new(p.xz().length() - 20.0, p.y).length() / 10.0
    });
    for (threshold, cell) in [(0.7, 0.25), (1.0, 3.0)] {
        let mesh = mesh::grid(&grid, threshold as f32, cell as f32);
        let (ring, tube) = (20.0 * cell, 10.0 * threshold * cell);
        let expected = 4.0 * PI * PI * ring * tube;
        assert_within(0.01, area(&mesh), expected, "the area");
        assert_within(0.01, air_volume(&mesh), expected * tube / 2.0, "the volume");
    }
}

#[test]
fn the_mesh_is_the_same_on_any_number_of_threads() {
    let grid = warren(UVec3::new(90, 60, 70), 1).to_grid();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build()
            .unwrap()
            .install(|| mesh::grid(&grid, 0.5, CELL))
    };
    assert!(on(1) == on(2) && on(1) == on(7));
}

#[test]
fn chunks_meet_bit_for_bit_at_every_stride() {
    let field = warren(UVec3::new(64, 40, 65), 2);
    for stride in [1, 2, 3, 4, 32] {
        assert_sound(&joined(&field, stride));
    }
    let grid = noise(UVec3::new(35, 6, 35), 256, 4);
    assert_sound(&joined(&Field::from_grid(&grid, |_| Material::Clay), 1));
}

#[test]
fn chunks_make_the_same_surface_as_the_dense_grid() {
    let field = warren(UVec3::new(70, 33, 40), 3);
    let (chunks, dense) = (joined(&field, 1), mesh::grid(&field.to_grid(), 0.5, CELL));
    assert_eq!(chunks.triangles(), dense.triangles());
    assert_within(1e-5, air_volume(&chunks), air_volume(&dense), "the volume");
}

#[test]
fn a_wider_stride_keeps_the_shape_with_fewer_triangles() {
    let field = carved(UVec3::splat(64), Material::Clay, |p| {
        p.distance(Vec3::splat(16.0)) - 13.0
    });
    let (fine, coarse) = (joined(&field, 1), joined(&field, 2));
    assert!(coarse.triangles() * 3 < fine.triangles());
    assert_within(0.01, air_volume(&coarse), air_volume(&fine), "the volume");
}

#[test]
fn vertices_take_the_material_of_the_rock_and_not_of_the_air() {
    let grid = densities(UVec3::splat(20), |p| p.distance(Vec3::splat(5.0)) - 3.0);
    let field = Field::from_grid(&grid, |cell| {
        [Material::Clay, Material::Crystal][usize::from(grid[cell] >= 0.5)]
    });
    let chunk = mesh::chunk(&field, IVec3::ZERO, 1);
    let ([red, green, blue], count) = (Material::Crystal.albedo(), chunk.mesh.positions.len());
    assert_eq!(chunk.materials, vec![Material::Crystal; count]);
    assert_eq!(chunk.colors, vec![[red, green, blue, 0.0]; count]);
}

#[test]
fn tiles_share_out_a_chunks_triangles_by_their_first_corners() {
    let rough = Field::from_grid(&noise(UVec3::new(34, 12, 20), 256, 1), |_| Material::Clay);
    for field in [rough, warren(UVec3::splat(40), 1)] {
        for chunk in points(IVec3::NEG_ONE, IVec3::splat(2)) {
            let surface = mesh::chunk(&field, chunk, 1).mesh;
            let (first, last) = (chunk * 4, chunk * 4 + 3);
            let mut shares: HashMap<IVec3, Vec<[Vec3; 3]>> = HashMap::new();
            for triangle in surface.indices.as_chunks::<3>().0 {
                let corners = triangle.map(|index| Vec3::from(surface.positions[index as usize]));
                let owner = mesh::tile_of(corners[0]).clamp(first, last);
                shares.entry(owner).or_default().push(corners);
            }
            for tile in points(first, last) {
                let share = shares.remove(&tile).unwrap_or_default();
                assert!(mesh::tile(&field, tile) == share, "tile {tile}");
            }
        }
    }
}
