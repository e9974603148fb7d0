//! Sound through rock.

use glam::{Quat, Vec3};
use proptest::prelude::*;
use underhush_acoustics::{ArrivalKind, Ear, ROCK_METRE, SPEED_OF_SOUND, Sounding};
use underhush_cave::{Edit, Field, Material};

use crate::scenes::*;

const EAR: Vec3 = Vec3::new(4.0, 3.0, 4.0);
const SOURCE: Vec3 = Vec3::new(20.0, 3.0, 4.0);

/// A long room, divided from 10 m on by a wall.
fn divided(thickness: f32, finish: Finish) -> Field {
    let far = 10.0 + thickness;
    boxes(
        &[
            [[0., 0., 0.], [10., 6., 8.]],
            [[far, 0., 0.], [22., 6., 8.]],
        ],
        finish,
    )
}

fn undivided() -> Sounding {
    listen(
        &boxes(&[[[0., 0., 0.], [22., 6., 8.]]], Finish::Smooth),
        SOURCE,
        EAR,
    )
}

fn loss(field: &Field) -> Vec3 {
    band_levels(&undivided()) - band_levels(&listen(field, SOURCE, EAR))
}

#[test]
fn two_metres_of_limestone_muffle() {
    for finish in FINISHES {
        let field = divided(2.0, finish);
        let loss = loss(&field);
        assert!((15.0..50.0).contains(&loss.x), "the lows lose {loss} dB");
        assert!(loss.z > loss.x + 10.0, "the highs lose 10 dB more: {loss}");
        let acoustics = acoustics(&field);
        let heard = acoustics.hear(SOURCE, EAR, 100.0).expect("it is in range");
        assert_within(0.02, heard.rock, 2.0, "the rock crossed");
        assert_eq!(acoustics.air_path(SOURCE, EAR), None, "the wall is whole");
    }
}

#[test]
fn a_metre_of_limestone_costs_a_rock_metre() {
    let acoustics = acoustics(&divided(1.0, Finish::Smooth));
    let heard = acoustics.hear(SOURCE, EAR, 100.0).expect("it is in range");
    assert_within(
        0.02,
        heard.distance - heard.length,
        ROCK_METRE,
        "the wall's cost",
    );
    assert_eq!(acoustics.hear(SOURCE, EAR, heard.distance - 0.1), None);
    assert_eq!(acoustics.hear(SOURCE, EAR, heard.distance), Some(heard));
}

#[test]
fn every_sliver_off_a_wall_makes_it_louder_and_brighter() {
    let thicknesses = (6..=30).rev().map(|tenths| tenths as f32 / 10.0);
    let losses: Vec<Vec3> = thicknesses
        .map(|t| loss(&divided(t, Finish::Smooth)))
        .collect();
    for pair in losses.windows(2) {
        let gain = pair[0] - pair[1];
        assert!(
            gain.x > 0.2 && gain.z > gain.x && gain.z < 3.0,
            "10 cm gained {gain} dB"
        );
    }
}

#[test]
fn a_thicker_wall_is_always_quieter() {
    let losses = [0.5, 1.0, 2.0, 4.0, 6.0, 8.0].map(|t| loss(&divided(t, Finish::Hard)).x);
    assert!(losses[0] > 8.0 && losses.is_sorted(), "{losses:?}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_thin_wall_at_any_angle_never_leaks(
        thickness in 0.9_f32..1.5,
        angles in (0.0_f32..6.3, -1.5_f32..1.5),
        along in (-4.0_f32..4.0, -4.0_f32..4.0),
        finish in prop::sample::select(&FINISHES[..]),
    ) {
        let middle = Vec3::splat(9.1);
        let turn = Quat::from_rotation_y(angles.0) * Quat::from_rotation_z(angles.1);
        let field = carve(middle * 2.0, finish, |point| {
            let wall = thickness / 2.0 - (point - middle).dot(turn * Vec3::X).abs();
            wall.max(point.distance(middle) - 8.0)
        });
        let source = middle + turn * Vec3::new(2.5, along.0, 0.0);
        let ear = middle + turn * Vec3::new(-2.5, -3.0, along.1);
        let acoustics = acoustics(&field);
        prop_assert_eq!(acoustics.air_path(source, ear), None);
        for arrival in Ear::trace(&acoustics, ear).hear(source).arrivals() {
            prop_assert_eq!(arrival.kind, ArrivalKind::Through);
            prop_assert!(arrival.gains[2] < 0.25 / source.distance(ear), "{arrival:?}");
        }
        if let Finish::Smooth = finish {
            let heard = acoustics.hear(source, ear, 100.0).expect("it is in range");
            assert_within(0.1, heard.rock, thickness, "the rock crossed");
        }
    }

    #[test]
    fn a_small_hole_at_any_angle_restores_the_sound(
        mouth in (1.5_f32..4.5, 2.0_f32..6.0),
        slope in (-0.5_f32..0.5, -0.7_f32..0.7),
    ) {
        let mut field = divided(2.0, Finish::Smooth);
        let mut acoustics = acoustics(&field);
        for step in -3..=23 {
            let depth = step as f32 / 10.0;
            let centre = at(10., mouth.0, mouth.1) + Vec3::new(1.0, slope.0, slope.1) * depth;
            let change = field.apply(&Edit::hollow(centre, 0.45));
            acoustics.update(&field, &change);
        }
        let length = acoustics.air_path(SOURCE, EAR).expect("the hole joins the rooms");
        assert_within(0.1, length, SOURCE.distance(EAR), "the way through the hole");
        let level = Ear::trace(&acoustics, EAR).hear(SOURCE).level_db();
        prop_assert!(level > undivided().level_db() - 4.0, "it is only {level} dB");
    }
}

#[test]
fn a_plug_seals_a_passage_and_clay_swallows_most() {
    let open = boxes(&[[[0., 2., 3.], [22., 4., 5.]]], Finish::Smooth);
    let [clay, limestone] = [Material::Clay, Material::Limestone].map(|material| {
        let mut field = open.clone();
        for (y, z) in (0..25).map(|n| (n / 5, n % 5)) {
            let centre = at(11., 2. + y as f32 / 2., 3. + z as f32 / 2.);
            field.apply(&Edit::fill(centre, 0.55, material));
        }
        assert_eq!(acoustics(&field).air_path(SOURCE, EAR), None);
        listen(&field, SOURCE, EAR).level_db()
    });
    let open = listen(&open, SOURCE, EAR).level_db();
    assert!(
        limestone < open - 12.0 && clay < limestone - 5.0,
        "{open} {limestone} {clay}"
    );
}

#[test]
fn a_sealed_stone_is_heard_through_its_wall_and_down_a_winding_passage() {
    let spaces = [
        [[0., 0., 0.], [20., 3., 3.]],
        [[17., 0., 0.], [20., 3., 20.]],
        [[17., 0., 17.], [50., 3., 20.]],
    ];
    let stone = at(46., 1.3, 22.);
    let field = carve(Vec3::new(50., 3., 24.), Finish::Smooth, |point| {
        outside_boxes(&spaces, point).min(point.distance(stone) - 0.7)
    });
    let (far, near) = (at(1., 1.5, 1.5), at(46., 1.5, 19.));
    let way = [
        far,
        at(17., 1.5, 3.),
        at(20., 1.5, 17.),
        at(46., 1.3, 20.),
        stone,
    ];
    let acoustics = acoustics(&field);
    let heard = acoustics
        .hear(stone, far, 60.0 + 1.5 * ROCK_METRE)
        .expect("it is in range");
    assert_within(0.05, heard.rock, 1.3, "the rock crossed");
    assert_within(0.02, heard.length, length(&way), "the length");
    let answered = acoustics.hear(far, stone, 200.0).expect("it is in range");
    assert_within(
        0.02,
        answered.distance,
        heard.distance,
        "the distance the other way",
    );

    let [from_far, from_near] = [far, near].map(|ear| Ear::trace(&acoustics, ear).hear(stone));
    let spread = from_near.level_db() - from_far.level_db();
    assert!(
        (10.0..25.0).contains(&spread),
        "60 m of passage cost {spread} dB"
    );
    let [first, last] = [from_far, from_near].map(|s| *s.strongest().expect("it is audible"));
    assert_within(
        0.02,
        first.delay * SPEED_OF_SOUND,
        heard.length,
        "an ear's length",
    );
    assert!(
        degrees(first.direction, way[1] - far) < 8.0,
        "it comes from the bend"
    );
    assert!(
        degrees(last.direction, stone - near) < 8.0,
        "it comes from the stone"
    );
}
