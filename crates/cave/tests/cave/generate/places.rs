//! The lift, the pockets, the materials, the dressing and the map.

use std::collections::HashSet;

use glam::{Vec3, Vec3Swizzles};
use underhush_cave::{
    Field, Material,
    generate::{DressingKind, Pocket, Stratum},
    map,
};

use super::{SAMPLES, Sample, compass, open, strata::BEDROCKS};

#[test]
fn each_lift_stands_on_a_flat_floor_under_a_clear_shaft() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        let field = &cave.field;
        // The vault's floor lies 3 cm under its tiles.
        for (lift, sunk) in cave.layout.lifts().zip([0.0, 0.03]) {
            let rise = lift.top - lift.floor.y;
            assert!(
                rise >= 14.0 || recipe.size.y < 64,
                "the shaft is {rise} m in {recipe:?}"
            );
            assert_eq!(
                lift.facing.abs().xz().element_sum(),
                1.0,
                "it faces along an axis"
            );
            for side in compass(24) {
                for radius in [0.0, 1.5, 3.0, 4.0] {
                    let above = lift.floor + side * radius + Vec3::Y;
                    let error = open(field, above, Vec3::NEG_Y) - 1.0 - sunk;
                    assert!(
                        error.abs() < 0.02,
                        "the floor is off by {error} m in {recipe:?}"
                    );
                    assert!(
                        open(field, above, Vec3::Y) > 1.5,
                        "the apron is clear in {recipe:?}"
                    );
                }
                let rim = lift.floor + side * 2.3 + Vec3::Y;
                assert!(
                    open(field, rim, Vec3::Y) > rise + 3.0,
                    "the shaft is clear in {recipe:?}"
                );
            }
        }
    }
}

/// The thinnest rock between a pocket and other air, and the direction in which it lies.
fn thinnest_cover(field: &Field, pocket: &Pocket) -> (f32, Vec3) {
    const STEP: f32 = 0.02;
    let directions = (-12..=12).flat_map(|pitch| {
        let (up, level) = (pitch as f32 * 0.13).sin_cos();
        compass(48).map(move |side| side * level + Vec3::Y * up)
    });
    let cover = |direction: Vec3| {
        let wall = pocket.centre + direction * open(field, pocket.centre, direction);
        let in_rock = |&step: &u32| field.is_rock(wall + direction * step as f32 * STEP);
        ((1..90).take_while(in_rock).count() as f32 * STEP, direction)
    };
    directions
        .map(cover)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
}

#[test]
fn each_pocket_is_behind_a_thin_wall_that_faces_its_stand() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        for pocket in &cave.layout.pockets {
            let (cover, direction) = thinnest_cover(&cave.field, pocket);
            assert!(
                (1.0..=1.5).contains(&cover),
                "{pocket:?} has {cover} m in {recipe:?}"
            );
            let to_stand = (pocket.stand - pocket.centre).with_y(0.0).normalize();
            assert!(
                direction.dot(to_stand) > 0.75,
                "{pocket:?} faces its stand in {recipe:?}"
            );
            let radius = open(&cave.field, pocket.centre, Vec3::NEG_Y);
            assert!(
                (0.55..0.8).contains(&radius),
                "{pocket:?} holds a stone in {recipe:?}"
            );
        }
    }
}

#[test]
fn dressing_is_rooted_in_rock_and_off_the_walking_line() {
    use DressingKind::*;
    for Sample { recipe, cave, .. } in Sample::standard() {
        let dressing = &cave.layout.dressing;
        assert!(
            (2000..6000).contains(&dressing.len()),
            "{} in {recipe:?}",
            dressing.len()
        );
        let kinds: HashSet<_> = dressing.iter().map(|piece| piece.kind as u8).collect();
        let expected: &[_] = match cave.layout.stratum {
            Stratum::Limestone | Stratum::Flooded => &[Stalactite, Stalagmite, Rubble, Crystals],
            Stratum::Clay => &[Stalactite, Stalagmite, Rubble],
            Stratum::Crystal => &[Rubble, Crystals],
            Stratum::Basalt => &[Rubble, LavaDrip, Stumps],
        };
        let expected = expected.iter().map(|&kind| kind as u8).collect();
        assert_eq!(kinds, expected, "the kinds in {recipe:?}");
        for piece in dressing {
            let depth = cave.field.sample(piece.root) - 0.5;
            assert!(
                depth.abs() < 0.02,
                "{piece:?} is on the surface in {recipe:?}"
            );
            let hangs = matches!(piece.kind, Stalactite | LavaDrip) || piece.normal.y < -0.45;
            let lowest = piece.root.y - if hangs { piece.length } else { 0.0 };
            for floor in cave.layout.passages.iter().flat_map(|way| &way.floor) {
                let beside = piece.root.xz().distance(floor.xz()) > 0.4;
                assert!(
                    beside || lowest > floor.y + 1.85,
                    "{piece:?} is in the way in {recipe:?}"
                );
            }
        }
    }
}

#[test]
fn walls_are_mostly_bedrock_and_in_limestone_clay_lies_on_floors() {
    for (Sample { recipe, cave, .. }, bedrock) in Sample::standard().zip(BEDROCKS) {
        let eyes = cave
            .layout
            .halls
            .iter()
            .map(|hall| hall.floor + Vec3::Y * 1.6);
        let aims = |eye| {
            (-9..9).flat_map(move |up| {
                compass(60).map(move |side| (eye, side + Vec3::Y * up as f32 * 0.1))
            })
        };
        let cast = |(eye, aim): (Vec3, Vec3)| cave.field.raycast(eye, aim.normalize(), 99.0);
        let hits: Vec<_> = eyes.flat_map(aims).filter_map(cast).collect();
        let of = |material| hits.iter().filter(move |hit| hit.material == material);
        let share = |material| of(material).count() as f32 / hits.len() as f32;
        assert!(
            share(bedrock) > 0.5,
            "{bedrock:?} is commonest in {recipe:?}"
        );
        if bedrock != Material::Limestone {
            continue;
        }
        assert!(
            share(Material::Flowstone) > 0.01,
            "there is flowstone in {recipe:?}"
        );
        assert!(
            share(Material::Crystal) < 0.03,
            "crystal is rare in {recipe:?}"
        );
        let lying = of(Material::Clay).filter(|hit| hit.normal.y > 0.5).count();
        assert!(
            lying * 10 > of(Material::Clay).count() * 9,
            "clay is underfoot in {recipe:?}"
        );
    }
}

#[test]
fn the_map_shows_floors_on_dark_rock() {
    let cave = &SAMPLES
        .iter()
        .find(|s| s.recipe.size.x < s.recipe.size.z)
        .unwrap()
        .cave;
    let picture = map::draw(&cave.field, &cave.layout);
    assert_eq!(
        picture.rgba.len() as u32,
        picture.width * picture.height * 4
    );
    let brightness = |point: Vec3| {
        let pixel = picture.pixel_of(point).as_uvec2();
        let rgba = &picture.rgba[(pixel.y * picture.width + pixel.x) as usize * 4..];
        *rgba[..3].iter().max().unwrap()
    };
    assert_eq!(
        brightness(cave.layout.lift),
        255,
        "the lift is marked in white"
    );
    assert!(brightness(Vec3::splat(0.3)) < 40, "rock is dark");
    for hall in cave
        .layout
        .halls
        .iter()
        .filter(|hall| hall.floor != cave.layout.lair)
    {
        assert!(brightness(hall.floor) > 60, "a hall's floor is lit");
    }
}

#[test]
fn the_map_shows_deep_water_in_blue_and_ore_in_gold() {
    let cave = &Sample::standard().nth(2).unwrap().cave;
    let picture = map::draw(&cave.field, &cave.layout);
    let color = |point: Vec3| {
        let pixel = picture.pixel_of(point).as_uvec2();
        let rgba = &picture.rgba[(pixel.y * picture.width + pixel.x) as usize * 4..];
        [0, 1, 2].map(|channel| u32::from(rgba[channel]))
    };
    for sump in super::water::sumps(cave) {
        let bottom = sump.floor.iter().min_by(|a, b| a.y.total_cmp(&b.y));
        let [red, _, blue] = color(*bottom.unwrap());
        assert!(blue > 150 && blue > 4 * red);
    }
    for &vein in &cave.layout.veins {
        let [red, _, blue] = color(vein);
        assert!(red > 200 && red > 4 * blue);
    }
}
