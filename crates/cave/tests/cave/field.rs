//! Storage and sampling.

use glam::{IVec3, UVec3, Vec3};
use proptest::prelude::*;
use underhush_cave::{CELL, Edit, Field, Grid, Material, mesh};

use crate::surface::*;

fn speckled(cell: UVec3) -> Material {
    Material::ALL[cell.dot(UVec3::new(1, 7, 11)) as usize % Material::ALL.len()]
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_cell_comes_back_and_all_beyond_is_rock(
        x in 1..20u32, y in 1..36u32, z in 1..140u32, seed: u64,
    ) {
        let size = UVec3::new(x, y, z);
        let grid = noise(size, 256, seed);
        let field = Field::from_grid(&grid, speckled);
        prop_assert!(field.to_grid() == grid);
        let padded = Grid::from_fn(size + 6, |at| {
            let cell = at.as_ivec3() - 3;
            let expected = grid.get(cell).map_or(255, |value| (value * 255.0).round() as u8);
            assert_eq!(field.density(cell), expected);
            let material = grid.get(cell).map(|_| speckled(cell.as_uvec3()));
            assert_eq!(field.material(cell), material.unwrap_or(Material::Limestone));
            expected
        });
        prop_assert!(field.densities(IVec3::splat(-3), size + 6) == padded);
    }
}

#[test]
fn sampling_is_trilinear_across_bricks_and_edges() {
    let field = Field::from_grid(&noise(UVec3::splat(34), 256, 1), speckled);
    for p in scattered(Vec3::splat(-2.0), Vec3::splat(19.0), 2).take(5000) {
        let (cell, share) = ((p / CELL).floor().as_ivec3(), (p / CELL).fract_gl());
        let weighted = Grid::from_fn(UVec3::splat(2), |corner| {
            let weight = (1.0 - (corner.as_vec3() - share).abs()).element_product();
            weight * f32::from(field.density(cell + corner.as_ivec3())) / 255.0
        });
        let expected: f32 = weighted.as_slice().iter().sum();
        assert!((field.sample(p) - expected).abs() < 1e-4, "at {p}");
        assert_eq!(field.is_rock(p), expected >= 0.5, "at {p}");
    }
}

#[test]
fn half_is_rock_and_anything_less_is_air() {
    let values = vec![-4.0, 0.5f32.next_down(), 0.5, 9.0];
    let field = Field::from_grid(&Grid::from_vec(UVec3::new(1, 1, 4), values), speckled);
    let densities = field.densities(IVec3::ZERO, field.size());
    assert_eq!(densities.as_slice(), [0, 127, 128, 255]);
}

#[test]
fn points_far_away_or_not_numbers_do_no_harm() {
    let mut field = warren(UVec3::splat(20), 1);
    let hash = field.hash();
    for far in [f32::MIN, -1e9, 1e9, f32::INFINITY] {
        let p = Vec3::new(5.0, far, 5.0);
        assert!(field.is_rock(p));
        assert_eq!(field.normal(p), Vec3::Y);
        assert_eq!(field.material_at(p), Material::Limestone);
        assert_eq!(field.raycast(p, Vec3::X, 9.0).unwrap().distance, 0.0);
        assert!(field.apply(&Edit::hollow(p, 3.0)).chunks.is_empty());
    }
    assert_eq!(field.hash(), hash);
    for origin in scattered(Vec3::ZERO, Vec3::splat(9.0), 1).take(20) {
        field.raycast(Vec3::NAN, origin, f32::INFINITY);
        field.raycast(origin, Vec3::NAN, f32::INFINITY);
        field.raycast(origin, Vec3::ONE, f32::NAN);
        field.sees(origin, Vec3::NAN);
        field.sees(origin, Vec3::INFINITY);
    }
}

#[test]
fn normals_point_to_the_air_and_up_where_nothing_changes() {
    let centre = Vec3::splat(8.0);
    let field = carved(UVec3::splat(32), Material::Clay, |p| {
        p.distance(centre) - 5.0
    });
    for direction in scattered(Vec3::NEG_ONE, Vec3::ONE, 3).take(200) {
        let direction = direction.normalize();
        assert!(field.normal(centre + direction * 4.8).dot(direction) < -0.998);
    }
    assert_eq!(field.normal(centre), Vec3::Y);
}

#[test]
fn uniform_space_costs_almost_nothing() {
    let size = UVec3::new(256, 128, 128);
    let rock = carved(size, Material::Basalt, |_| 9.0);
    assert!(rock.bytes() < 1000, "{} bytes", rock.bytes());
    assert_eq!(rock.surface_chunks(), []);

    let air = carved(size, Material::Basalt, |_| -9.0);
    assert_eq!(air.uniform(IVec3::ONE), Some(0));
    assert_eq!(air.uniform(IVec3::new(-9, 4, 0)), Some(255));
    assert_eq!(air.uniform(IVec3::new(-1, 1, 1)), None);
    let shell = 9 * 5 * 5 - 7 * 3 * 3;
    assert_eq!(air.surface_chunks().len(), shell);
}

#[test]
fn surface_chunks_are_exactly_those_with_triangles() {
    let field = carved(UVec3::splat(96), Material::Clay, |p| {
        p.distance(Vec3::new(3.0, 20.0, 24.0)) - 11.7
    });
    let mut meshed = Vec::new();
    Grid::from_fn(UVec3::splat(6), |at| {
        let chunk = at.as_ivec3() - 2;
        if mesh::chunk(&field, chunk, 1).mesh.triangles() > 0 {
            meshed.push(chunk);
        }
    });
    assert_eq!(field.surface_chunks(), meshed);
    assert_sound(&joined(&field, 1));
}

#[test]
fn the_hash_follows_the_cells_and_nothing_else() {
    let size = UVec3::new(40, 9, 33);
    let mut grid = noise(size, 256, 1);
    let hash = |grid: &Grid<f32>| Field::from_grid(grid, speckled).hash();
    let first = hash(&grid);
    assert_eq!(first, hash(&grid));
    assert_ne!(first, Field::from_grid(&grid, |_| Material::Clay).hash());
    grid[size - 1] = 1.0 - grid[size - 1];
    assert_ne!(first, hash(&grid));

    let mut filled = Field::from_grid(&Grid::new(size, 0.0), |_| Material::Clay);
    filled.apply(&Edit::fill(Vec3::ZERO, 40.0, Material::Clay));
    assert_eq!(filled.hash(), carved(size, Material::Clay, |_| 9.0).hash());
}

#[test]
fn a_hollow_is_enclosed_up_to_its_volume() {
    use crate::course::{MIDDLE, course};

    // A ball of 2 m holds 33.5 cubic metres.
    let field = course(|p| 2.0 - p.length());
    assert!(field.is_enclosed(MIDDLE, 37.0) && !field.is_enclosed(MIDDLE, 30.0));
}
