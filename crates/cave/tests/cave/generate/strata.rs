//! What tells the strata apart.

use glam::{IVec3, Vec3};
use underhush_cave::{Material, generate::Stratum};

use super::{SAMPLES, Sample, compass, open};

/// From depth 1 downward.
pub const BEDROCKS: [Material; 5] = [
    Material::Limestone,
    Material::Clay,
    Material::Limestone,
    Material::Crystal,
    Material::Basalt,
];

#[test]
fn the_depths_go_down_through_the_five_strata() {
    let names = Sample::standard().map(|sample| sample.cave.layout.stratum.name());
    assert!(names.eq(["limestone", "clay", "flooded", "crystal", "basalt"]));
    assert!(
        Sample::standard()
            .map(|it| it.recipe.stratum())
            .eq(Stratum::ALL)
    );
}

#[test]
fn the_bedrock_runs_to_the_corners_of_the_field_and_no_farther() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        let last = recipe.size.as_ivec3() - 1;
        let bedrock = BEDROCKS[usize::from(recipe.depth) - 1];
        assert_eq!(cave.field.material(last), bedrock, "in {recipe:?}");
        for step in IVec3::AXES {
            assert_eq!(cave.field.material(last + step), Material::Limestone);
        }
    }
}

/// The mean of a measure over the eyes of a walker in each hall but the lift's, for each stratum.
fn in_halls(measure: impl Fn(&Sample, Vec3) -> f32) -> [f32; 5] {
    let mean = |sample: &Sample| {
        let halls = &sample.cave.layout.halls[1..];
        let eyes = halls.iter().map(|hall| hall.floor + Vec3::Y * 1.6);
        eyes.map(|eye| measure(sample, eye)).sum::<f32>() / halls.len() as f32
    };
    let means: Vec<_> = Sample::standard().map(mean).collect();
    means.try_into().unwrap()
}

#[test]
fn clay_has_the_lowest_halls() {
    let [limestone, clay, rest @ ..] = in_halls(|sample, eye| {
        let aims = compass(24).map(|side| (0.4 * side + Vec3::Y).normalize());
        aims.map(|aim| open(&sample.cave.field, eye, aim))
            .sum::<f32>()
            / 24.0
    });
    for other in rest.into_iter().chain([limestone]) {
        assert!(clay < 0.9 * other, "{clay} m against {other} m");
    }
}

#[test]
fn only_basalt_has_plumb_walls() {
    let [rest @ .., basalt] = in_halls(|sample, eye| {
        let aims = compass(200).map(|side| (side + 0.2 * Vec3::Y).normalize());
        let hits = aims.filter_map(|aim| sample.cave.field.raycast(eye, aim, 99.0));
        hits.filter(|hit| hit.normal.y.abs() < 0.02).count() as f32 / 200.0
    });
    for other in rest {
        assert!(basalt > 2.5 * other, "{basalt} against {other}");
    }
}
