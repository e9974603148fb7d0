//! Sources and ears in odd places, and fields of odd shapes.

use glam::{UVec3, Vec3};
use proptest::prelude::*;
use underhush_acoustics::{ArrivalKind, Ear, Room, Sounding};
use underhush_cave::{Field, Grid, Material};

use crate::scenes::*;

fn room() -> Field {
    boxes(&[[[0., 4., 0.], [10., 9., 10.]]], Finish::Smooth)
}

#[test]
fn a_footfall_just_under_the_floor_is_on_it() {
    let acoustics = acoustics(&room());
    let (foot, head) = (at(5., 3.8, 5.), at(5., 5.6, 5.));
    for (source, ear) in [(foot, head), (head, foot)] {
        let heard = acoustics.hear(source, ear, 2.0).expect("it is in range");
        assert_eq!(heard.rock, 0.0);
        let sounding = Ear::trace(&acoustics, ear).hear(source);
        assert_eq!(sounding.arrivals()[0].kind, ArrivalKind::Direct);
    }
}

#[test]
fn a_source_fades_as_it_sinks_into_rock() {
    let ear = Ear::trace(&acoustics(&room()), at(5., 6., 5.));
    let levels = [3.5, 3.0, 2.0, -1.0, -40.0].map(|y| ear.hear(at(5., y, 5.)).level_db());
    assert!(levels.is_sorted_by(|a, b| a > b), "{levels:?}");
}

#[test]
fn a_source_at_the_ear_is_as_loud_as_at_a_metre() {
    let ear = at(5., 6., 5.);
    let direct = listen(&room(), ear, ear).arrivals()[0];
    assert_eq!((direct.delay, direct.gains), (0.0, [1.0; 3]));
    assert!(direct.direction.is_normalized());
}

#[test]
fn nowhere_is_silent() {
    let (acoustics, inside) = (acoustics(&room()), at(5., 6., 5.));
    for nowhere in [
        Vec3::NAN,
        Vec3::INFINITY,
        Vec3::splat(-50.0),
        Vec3::splat(1e30),
    ] {
        assert_eq!(acoustics.hear(nowhere, inside, f32::INFINITY), None);
        assert_eq!(acoustics.air_path(inside, nowhere), None);
        assert_eq!(
            Ear::trace(&acoustics, inside).hear(nowhere),
            Sounding::default()
        );
        let lost = Ear::trace(&acoustics, nowhere);
        assert_eq!(
            (lost.room(), lost.hear(inside)),
            (Room::default(), Sounding::default())
        );
    }
    assert!(Sounding::default().level_db().is_finite());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_field_gives_finite_answers(
        noise in prop::collection::vec(0.0_f32..1.0, 18 * 18 * 18),
        bias in -0.6_f32..0.6,
        points in prop::collection::vec([-1.0_f32..10.0, -1.0_f32..10.0, -1.0_f32..10.0], 12),
    ) {
        let densities = noise.into_iter().map(|noise| (noise + bias).clamp(0.0, 1.0));
        let grid = Grid::from_vec(UVec3::splat(18), densities.collect());
        let acoustics = acoustics(&Field::from_grid(&grid, |_| Material::Limestone));
        let ear = Ear::trace(&acoustics, points[0].into());
        prop_assert!(Vec3::from(ear.room().rt60).is_finite() && ear.room().volume.is_finite());
        for &source in &points {
            let sounding = ear.hear(source.into());
            prop_assert!(Vec3::from(sounding.reverb).is_finite(), "{sounding:?}");
            for arrival in sounding.arrivals() {
                let gains = Vec3::from(arrival.gains);
                prop_assert!(gains.is_finite() && arrival.direction.is_normalized(), "{arrival:?}");
                prop_assert!(arrival.delay >= 0.0 && sounding.reverb_delay >= sounding.arrivals()[0].delay);
            }
            if let Some(heard) = acoustics.hear(source.into(), points[0].into(), 500.0) {
                prop_assert!(heard.distance >= heard.length && heard.direction.is_normalized());
            }
        }
    }
}
