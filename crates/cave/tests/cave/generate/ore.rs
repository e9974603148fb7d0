//! Where ore lies, and what digging it yields.

use glam::{IVec3, Vec3};
use underhush_cave::{CELL, Edit, Field, Material, SOLID, points};

use super::{SAMPLES, Sample, compass, floors::CROUCHED, is_in_ruin, open};

/// Cubic metres of solid ore within `reach` of a point along each axis.
fn ore_around(field: &Field, centre: Vec3, reach: f32) -> f32 {
    let [min, max] = [-reach, reach].map(|side| ((centre + side) / CELL).round().as_ivec3());
    let is_ore = |&at: &IVec3| field.density(at) >= SOLID && field.material(at) == Material::Ore;
    points(min, max).filter(is_ore).count() as f32 * CELL.powi(3)
}

#[test]
fn more_veins_show_at_each_depth() {
    let counts: Vec<_> = Sample::standard()
        .map(|it| it.cave.layout.veins.len())
        .collect();
    assert!(counts.is_sorted() && counts[0] < counts[4], "{counts:?}");
    assert!(counts.iter().all(|it| (10..=25).contains(it)), "{counts:?}");
}

#[test]
fn each_vein_is_a_clump_that_can_be_struck_from_a_floor() {
    for Sample {
        recipe,
        cave,
        floors,
    } in Sample::standard()
    {
        let field = &cave.field;
        let walks = floors.walks(cave.layout.lift, CROUCHED);
        for &vein in &cave.layout.veins {
            assert!(!is_in_ruin(cave, vein), "{vein} in {recipe:?}");
            let ore = ore_around(field, vein, 1.5);
            assert!(
                (0.5..6.0).contains(&ore),
                "{ore} m³ at {vein} in {recipe:?}"
            );
            let strikes = |at: Vec3| {
                let floor = at - Vec3::Y * open(field, at, Vec3::NEG_Y);
                let eye = floor + Vec3::Y * 1.6;
                let hit = field.raycast(eye, (vein - eye).normalize(), 2.5);
                walks.from(floor).is_some() && hit.is_some_and(|hit| hit.material == Material::Ore)
            };
            let around = [1.0, 1.5, 2.0].map(|out| compass(16).map(move |side| vein + side * out));
            let mut stands = around
                .into_iter()
                .flatten()
                .filter(|&at| !field.is_rock(at));
            assert!(stands.any(strikes), "{vein} is in reach in {recipe:?}");
        }
    }
}

#[test]
fn no_ore_marks_the_cover_of_a_stone() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        for pocket in &cave.layout.pockets {
            assert_eq!(
                ore_around(&cave.field, pocket.centre, 2.5),
                0.0,
                "in {recipe:?}"
            );
        }
    }
}

#[test]
fn edits_report_the_ore_that_they_take_and_clay_makes_no_more() {
    let cave = &Sample::standard().next().unwrap().cave;
    let (mut field, vein) = (cave.field.clone(), cave.layout.veins[0]);
    let (aim, before) = (-field.normal(vein), ore_around(&field, vein, 5.0));
    let mut taken = 0.0;
    for _ in 0..6 {
        let hit = field.raycast(vein - aim * 0.3, aim, 9.0).unwrap();
        taken += field.apply(&Edit::stroke(&hit, aim)).ore;
    }
    assert!(taken > 0.0);
    assert_eq!(taken, before - ore_around(&field, vein, 5.0));
    for _ in 0..2 {
        taken += field.apply(&Edit::fill(vein, 1.0, Material::Clay)).ore;
        taken += field.apply(&Edit::hollow(vein, 1.5)).ore;
        assert_eq!(taken, before - ore_around(&field, vein, 5.0));
    }
}
