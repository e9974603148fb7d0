//! The probe against Eyring's formula and the true size of a room.

use std::f32::consts::PI;

use glam::{Quat, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use underhush_acoustics::{Acoustics, ArrivalKind, Ear, Room, Surfaces};
use underhush_cave::{Field, Material};

use crate::scenes::*;

/// ISO 9613-1 at 10 °C and 95% humidity.
const AIR_DB_PER_KM: [f32; 3] = [0.98, 3.54, 24.5];

fn check(room: Room, volume: f32, area: f32, absorption: f32) {
    let path = 4.0 * volume / area;
    assert_within(0.07, room.volume, volume, "the volume");
    assert_within(0.07, room.mean_free_path, path, "the mean free path");
    for (rt60, air) in room.rt60.into_iter().zip(AIR_DB_PER_KM) {
        let eyring = 13.82 * path / (337.0 * (-(1.0 - absorption).ln() + air / 4343.0 * path));
        assert_within(0.07, rt60, eyring, "RT60");
    }
    assert_eq!(room.openness, 0.0, "a closed room is not open");
}

fn ear_in(field: &Field, absorption: f32, ear: Vec3) -> Ear {
    let surfaces = Surfaces::with(Some(absorption), None);
    Ear::trace(&Acoustics::new(field, surfaces), ear)
}

/// Boxes of 200 to 8,000 m³, up to three times as long as high, in half metres.
fn compact_box() -> impl Strategy<Value = Vec3> {
    (5.9_f32..19.9, 0.6_f32..1.0, 1.0_f32..1.5).prop_map(|(side, low, long)| {
        let size = Vec3::new(long / low.sqrt(), low, 1.0 / long / low.sqrt()) * side;
        (size * 2.0).round() / 2.0
    })
}

/// Where along an axis an ear stands: often right at either end.
fn place() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), Just(1.0), 0.0_f32..1.0]
}

fn area(size: Vec3) -> f32 {
    2.0 * (size.x * size.y + size.y * size.z + size.z * size.x)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_box_is_measured_from_anywhere_in_it(
        size in compact_box(),
        place in [place(), place(), place()],
        absorption in 0.1_f32..0.3,
        finish in prop::sample::select(&FINISHES[..]),
    ) {
        let field = boxes(&[[[0.0; 3], size.into()]], finish);
        let ear = at(0.2, 0.2, 0.2) + (size - 0.4) * Vec3::from(place);
        let room = ear_in(&field, absorption, ear).room();
        check(room, size.element_product(), area(size), absorption);
    }

    #[test]
    fn reflections_sum_to_the_diffuse_field(size in compact_box(), absorption in 0.1_f32..0.3) {
        let field = boxes(&[[[0.0; 3], size.into()]], Finish::Hard);
        let (ear, source) = (size * 0.4, size * Vec3::new(0.6, 0.5, 0.55));
        let level = band_levels(&ear_in(&field, absorption, ear).hear(source)).x;
        let diffuse = 16.0 * PI * (1.0 - absorption) / (area(size) * absorption);
        let theory = 10.0 * (diffuse + ear.distance_squared(source).recip()).log10();
        prop_assert!((level - theory).abs() < 1.5, "{level} dB where theory gives {theory}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_leaning_cylinder_is_measured_from_anywhere_in_it(
        radius in 4.0_f32..9.5,
        slenderness in 1.0_f32..3.0,
        lean in 0.2_f32..1.3,
        place in [place(), place()],
        absorption in 0.1_f32..0.3,
        finish in prop::sample::select(&FINISHES[..]),
    ) {
        let (half, turn) = (radius * slenderness / 2.0, Quat::from_rotation_x(lean));
        let middle = Vec3::splat(radius.hypot(half) + 1.0);
        let field = carve(middle * 2.0, finish, |point| {
            let point = turn.inverse() * (point - middle);
            (point.xz().length() - radius).max(point.y.abs() - half)
        });
        let ear = Vec3::new(place[0] * (radius - 0.5), place[1] * (half - 0.5), 0.0);
        let room = ear_in(&field, absorption, middle + turn * ear).room();
        let end = PI * radius * radius;
        check(room, end * 2.0 * half, 2.0 * end + 4.0 * PI * radius * half, absorption);
    }
}

#[test]
fn a_ball_is_measured_from_its_middle_and_its_wall() {
    for (radius, finish) in [4.0_f32, 12.0]
        .into_iter()
        .flat_map(|r| FINISHES.map(|f| (r, f)))
    {
        let middle = Vec3::splat(radius + 1.1);
        let field = carve(middle * 2.0, finish, |p| p.distance(middle) - radius);
        for ear in [middle, middle + Vec3::ONE.normalize() * (radius - 0.5)] {
            let room = ear_in(&field, 0.2, ear).room();
            let area = 4.0 * PI * radius * radius;
            check(room, area * radius / 3.0, area, 0.2);
        }
    }
}

#[test]
fn a_low_passage_is_drier_than_a_high_hall() {
    let spaces = [
        [[0., 0., 0.], [24., 12., 24.]],
        [[20., 0., 10.], [70., 2., 13.]],
    ];
    let acoustics = acoustics(&boxes(&spaces, Finish::Smooth));
    let [hall, passage] = [12.0, 50.0].map(|x| Ear::trace(&acoustics, at(x, 1.5, 11.5)).room());
    assert_within(0.02, hall.ceiling, 10.5, "the hall's ceiling");
    assert_within(0.1, passage.ceiling, 0.5, "the passage's ceiling");
    assert!(
        hall.rt60[1] > 3.0 * passage.rt60[1],
        "{hall:?} against {passage:?}"
    );
    assert!(
        hall.rt60.is_sorted_by(|low, high| low > high),
        "highs die first"
    );
}

#[test]
fn clay_deadens_a_room_and_crystal_rings() {
    let grid = densities(Vec3::splat(12.0), Finish::Smooth, |p| {
        p.distance(Vec3::splat(6.0)) - 5.0
    });
    let [clay, limestone, crystal] =
        [Material::Clay, Material::Limestone, Material::Crystal].map(|material| {
            let acoustics = acoustics(&Field::from_grid(&grid, |_| material));
            Ear::trace(&acoustics, Vec3::splat(6.0)).room().rt60[1]
        });
    assert!(
        1.5 * clay < limestone && 1.5 * limestone < crystal,
        "{clay} {limestone} {crystal}"
    );
}

#[test]
fn rays_that_never_return_make_a_space_open() {
    let field = boxes(&[[[0., 0., 0.], [230., 40., 40.]]], Finish::Hard);
    let room = Ear::trace(&acoustics(&field), at(20., 20., 20.)).room();
    assert!(room.openness > 0.0 && room.openness < 0.01, "{room:?}");
    assert!(
        room.volume > 200_000.0,
        "a ray that hits nothing is long: {room:?}"
    );
}

#[test]
fn without_reflections_sound_falls_as_one_over_distance() {
    let field = boxes(&[[[0., 0., 0.], [64., 6., 6.]]], Finish::Hard);
    let ear = ear_in(&field, 1.0, at(1., 3., 3.));
    for distance in [1.0, 7.0, 30.0, 60.0] {
        let sounding = ear.hear(at(1.0 + distance, 3., 3.));
        let [direct] = sounding.arrivals() else {
            panic!("dead walls give one arrival: {sounding:?}");
        };
        assert_eq!(
            (direct.kind, sounding.reverb),
            (ArrivalKind::Direct, [0.0; 3])
        );
        assert_within(0.01, direct.gains[0], 1.0 / distance, "the gain");
        assert_within(1e-4, direct.delay, distance / 337.0, "the delay");
    }
}
