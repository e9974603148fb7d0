//! What stands at the camp.

use glam::Vec3;
use underhush_art::{camp, lift};
use underhush_cave::{
    Material,
    mesh::{ChunkMesh, Mesh},
};

use crate::shells::{assert_sound, bounds, points};

#[test]
fn the_camp_is_sound_and_within_its_budgets() {
    for (name, model, budget) in [
        ("fire", camp::fire(), 5_000),
        ("headframe", camp::headframe(), 20_000),
        ("sheave", camp::sheave(), 1_500),
        ("stall", camp::stall(), 16_000),
        ("tent", camp::tent(), 7_500),
    ] {
        assert_sound(name, &model);
        assert!(model.triangles() <= budget, "{name}: {}", model.triangles());
    }
}

#[test]
fn everything_stands_on_the_ground() {
    for model in [camp::fire(), camp::headframe(), camp::stall(), camp::tent()] {
        let lowest = bounds(&model).0.y;
        assert!((-0.2..0.0).contains(&lowest), "{lowest}");
    }
}

#[test]
fn the_cage_fits_in_the_headframe_under_the_wheels_rim() {
    let (min, max) = bounds(&lift::cage());
    // The cage itself, and the way to its gate.
    let in_the_way = |p: Vec3| p.x.abs() < max.x && p.z < max.z && (0.0..2.8).contains(&p.y);
    assert!(min.x >= -max.x - 0.01 && !points(&camp::headframe()).any(in_the_way));
    let rim = camp::SHEAVE + bounds(&camp::sheave()).0.with_x(0.0);
    assert!(rim.z.abs() < 0.06 && rim.y > lift::CABLE.y);
}

#[test]
fn the_counter_is_bare() {
    let is_on_it = |p: Vec3| {
        let off = p - camp::COUNTER;
        off.x.abs() < 1.2 && off.z.abs() < 0.35 && (0.001..0.8).contains(&off.y)
    };
    assert!(!points(&camp::stall()).any(is_on_it));
}

#[test]
fn grass_grows_on_turf_alone_and_stays_where_it_was() {
    let ground = |colour: [f32; 4], width: usize| {
        let positions: Vec<_> = (0..width * 20)
            .map(|n| [(n / 20) as f32 * 0.5, 3.0, (n % 20) as f32 * 0.5])
            .collect();
        let count = positions.len();
        let mesh = Mesh {
            positions,
            normals: vec![[0.0, 1.0, 0.0]; count],
            indices: Vec::new(),
        };
        camp::turf(&ChunkMesh {
            mesh,
            materials: vec![Material::Clay; count],
            colors: vec![colour; count],
        })
    };
    let sward = ground([0.1, 0.16, 0.05, 0.0], 20);
    assert!(sward.triangles() > 500 && points(&sward).all(|p| (2.9..3.5).contains(&p.y)));
    assert!(
        sward
            .positions
            .starts_with(&ground([0.1, 0.16, 0.05, 0.0], 10).positions)
    );
    for bare in [[0.3, 0.17, 0.1, 0.0], [0.1, 0.16, 0.05, 1.0]] {
        assert_eq!(ground(bare, 20).triangles(), 0);
    }
}
