//! Storage and sampling.

use glam::{UVec3, Vec3};
use underhush_cave::{CELL, Field, Grid, Material};

#[test]
fn rays_stop_on_the_wall_of_a_round_room() {
    let centre = Vec3::splat(17.0);
    let grid = Grid::from_fn(UVec3::splat(70), |cell| {
        0.5 + ((cell.as_vec3() * CELL).distance(centre) - 15.0) / 2.0
    });
    let field = Field::from_grid(&grid, |_| Material::Basalt);
    for direction in [Vec3::X, Vec3::NEG_Y, Vec3::new(1.0, -2.0, 3.0), -Vec3::ONE] {
        let hit = field.raycast(centre, direction, 99.0).unwrap();
        assert!((hit.distance - 15.0).abs() < 0.02, "{hit:?}");
        assert!(hit.normal.dot(direction.normalize()) < -0.99, "{hit:?}");
        assert_eq!(hit.material, Material::Basalt);
    }
}
