//! Early reflections against image sources.

use glam::Vec3;
use proptest::prelude::*;
use underhush_acoustics::{Acoustics, ArrivalKind, Ear, SPEED_OF_SOUND, Surfaces};

use crate::scenes::*;

/// The images of a coordinate between walls at 0 and `size`, with the reflections each has taken.
fn images(along: f32, size: f32) -> impl Iterator<Item = (f32, i32)> + Clone {
    (-3..=3).map(move |n: i32| {
        let within = if n % 2 == 0 { along } else { size - along };
        (n as f32 * size + within, n.abs())
    })
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn echoes_in_a_box_are_its_image_sources(
        size in [7_u8..24, 4_u8..12, 7_u8..24],
        ear in [0.2_f32..0.8, 0.2_f32..0.8, 0.2_f32..0.8],
        source in [0.2_f32..0.8, 0.2_f32..0.8, 0.2_f32..0.8],
    ) {
        let size = Vec3::from(size.map(f32::from));
        let (ear, source) = (size * Vec3::from(ear), size * Vec3::from(source));
        let field = boxes(&[[[0.0; 3], size.into()]], Finish::Hard);
        let acoustics = Acoustics::new(&field, Surfaces::with(Some(0.19), Some(0.0)));
        let origin = at(0., 0., 0.);
        let sounding = Ear::trace(&acoustics, origin + ear).hear(origin + source);
        let mut orders = Vec::new();
        for echo in of_kind(&sounding, ArrivalKind::Reflected) {
            let length = echo.delay * SPEED_OF_SOUND;
            let apparent = ear + echo.direction * length;
            let nearest = [0, 1, 2].map(|axis| {
                let off = |image: &(f32, i32)| (image.0 - apparent[axis]).abs();
                let images = images(source[axis], size[axis]);
                images.min_by(|a, b| off(a).total_cmp(&off(b))).expect("there are images")
            });
            let image = Vec3::from(nearest.map(|(along, _)| along));
            let order: i32 = nearest.iter().map(|(_, order)| order).sum();
            prop_assert!(degrees(image - ear, echo.direction) < 4.0, "{echo:?} is not from {image}");
            prop_assert!((image.distance(ear) - length).abs() < 0.3, "{echo:?} is not from {image}");
            prop_assert!(echo.gains[0] < 1.01 * 0.9_f32.powi(order) / length, "{echo:?} is too loud");
            if order == 1 {
                assert_within(0.03, echo.gains[0], 0.9 / length, "a first reflection's gain");
            }
            orders.push(order);
        }
        let first = orders.iter().filter(|&&order| order == 1).count();
        prop_assert_eq!(first, 6, "each wall gives an echo");
        prop_assert!(orders.len() > 8, "rays that bounce twice give more: {orders:?}");
    }
}

#[test]
fn a_distant_wall_gives_one_steady_echo_as_the_ear_moves() {
    for (width, finish) in [
        (3.0, Finish::Hard),
        (8.0, Finish::Smooth),
        (20.0, Finish::Hard),
    ] {
        let acoustics = acoustics(&boxes(&[[[0., 0., 0.], [60., width, width]]], finish));
        for step in 0..15 {
            let x = 3.0 + step as f32 * 0.32;
            let ear = Ear::trace(&acoustics, at(x, 1.6, 1.0 + x / 8.0));
            let delay = (60.0 - x + 50.0) / SPEED_OF_SOUND;
            let echoes = of_kind(&ear.hear(at(10., 1.6, 1.5)), ArrivalKind::Reflected);
            let found = echoes.iter().any(|echo| {
                (echo.delay - delay).abs() < 0.001
                    && degrees(echo.direction, Vec3::X) < 5.0
                    && echo.gains[1] > 0.6 / (delay * SPEED_OF_SOUND)
            });
            assert!(
                found,
                "no echo after {delay} s in {width} m at {x}: {echoes:?}"
            );
        }
    }
}

#[test]
fn scattering_moves_energy_from_echoes_to_the_tail() {
    let field = boxes(&[[[0., 0., 0.], [12., 6., 9.]]], Finish::Smooth);
    let [flat, rough] = [0.0, 1.0].map(|scattering| {
        let acoustics = Acoustics::new(&field, Surfaces::with(None, Some(scattering)));
        Ear::trace(&acoustics, at(3., 2., 3.)).hear(at(8., 2., 5.))
    });
    assert_eq!(
        rough.arrivals().len(),
        1,
        "walls that scatter all give no echo"
    );
    assert!(rough.reverb[1] > flat.reverb[1]);
    assert_within(0.01, rough.level_db(), flat.level_db(), "the whole level");
}

#[test]
fn the_rays_shown_run_through_air_from_the_ear() {
    let field = boxes(&[[[0., 0., 0.], [12., 6., 9.]]], Finish::Smooth);
    let ear = at(3., 2., 3.);
    let rays: Vec<_> = Ear::trace(&acoustics(&field), ear).rays().collect();
    assert!(
        rays.iter().any(|&(_, _, bounce)| bounce == 2),
        "rays bounce"
    );
    for (from, to, bounce) in rays {
        assert_eq!(from == ear, bounce == 0);
        assert!(!field.is_rock(from.midpoint(to)));
    }
}
