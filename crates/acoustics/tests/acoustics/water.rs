//! Water's surface, sumps, and the noise of cascades.

use glam::Vec3;
use underhush_acoustics::{Acoustics, Ear};
use underhush_cave::water::{Cascade, Pool, Waters};

use crate::scenes::*;

/// Two rooms, joined low down by a passage whose roof is at 3 m.
const ROOMS: [Space; 3] = [
    [[1., 1., 1.], [8., 8., 7.]],
    [[16., 1., 1.], [23., 8., 7.]],
    [[7., 1., 3.], [17., 3., 5.]],
];
const SURFACE_DB: Vec3 = Vec3::new(16.0, 21.0, 30.0);

fn scene(spaces: &[Space], waters: Waters) -> [Acoustics; 2] {
    let dry = acoustics(&boxes(spaces, Finish::Smooth));
    let mut wet = dry.clone();
    wet.set_waters(&waters);
    [dry, wet]
}

fn table(height: f32) -> Waters {
    Waters {
        table: at(0.0, height, 0.0).y,
        ..Waters::NONE
    }
}

/// Checks what the water takes from the wave and from all that an ear hears, both ways.
#[track_caller]
fn assert_loses(scene: &[Acoustics; 2], one: Vec3, other: Vec3, expected: Vec3) {
    for (source, ear) in [(one, other), (other, one)] {
        let [dry, wet] = scene.each_ref().map(|acoustics| {
            let heard = acoustics.hear(source, ear, 150.0).expect("it is in range");
            let wave = Vec3::from(heard.gains).map(|gain| 20.0 * gain.log10());
            (
                heard,
                wave,
                band_levels(&Ear::trace(acoustics, ear).hear(source)),
            )
        });
        assert_eq!(wet.0.through_water, expected != Vec3::ZERO);
        assert!((wet.0.distance - dry.0.distance - 2.0 * expected.x).abs() < 0.01);
        assert!((dry.1 - wet.1).abs_diff_eq(expected, 0.01));
        let whole = dry.2 - wet.2;
        assert!(whole.abs_diff_eq(expected, 1.5), "an ear loses {whole} dB");
    }
}

#[test]
fn the_surface_muffles_only_what_crosses_it() {
    let scene = scene(&ROOMS, table(4.0));
    let (left, right) = (|y| at(3.0, y, 3.0), |y| at(6.0, y, 5.0));
    assert_loses(&scene, left(2.0), right(6.0), SURFACE_DB);
    assert_loses(&scene, left(5.0), right(6.0), Vec3::ZERO);
    assert_loses(&scene, left(2.0), right(3.0), Vec3::ZERO);
}

#[test]
fn a_passage_is_muffled_once_its_air_gap_closes() {
    let (source, ear) = (at(4.0, 5.0, 4.0), at(20.0, 5.0, 4.0));
    let pool = Pool {
        min: Vec3::ZERO,
        max: at(24.0, 3.6, 8.0),
    };
    let pooled = Waters {
        pools: vec![pool],
        ..Waters::NONE
    };
    assert_loses(&scene(&ROOMS, table(2.6)), source, ear, Vec3::ZERO);
    assert_loses(&scene(&ROOMS, table(3.6)), source, ear, SURFACE_DB);
    assert_loses(&scene(&ROOMS, pooled), source, ear, SURFACE_DB);
}

#[test]
fn sound_takes_a_longer_dry_way_round_a_sump() {
    let gallery = [
        [[3., 5., 6.], [5., 7., 16.]],
        [[3., 5., 14.], [21., 7., 16.]],
        [[19., 5., 6.], [21., 7., 16.]],
    ];
    let [dry, wet] = scene(&[ROOMS, gallery].concat(), table(3.6));
    let (source, ear) = (at(4.0, 5.0, 4.0), at(20.0, 5.0, 4.0));
    let [short, long] = [&dry, &wet].map(|scene| scene.hear(source, ear, 45.0).unwrap());
    let corners = [source, at(5.0, 5.0, 14.0), at(19.0, 5.0, 14.0), ear];
    assert!(short.length < 19.0 && !long.through_water);
    assert_within(0.05, long.length, length(&corners), "the dry way");
    let sounding = Ear::trace(&wet, ear).hear(source);
    assert!(degrees(sounding.strongest().unwrap().direction, Vec3::Z) < 25.0);
}

#[test]
fn water_out_of_the_way_changes_nothing() {
    let [dry, wet] = scene(&ROOMS, table(0.5));
    let (source, ear) = (at(4.0, 5.0, 2.0), at(20.0, 2.0, 6.0));
    assert_eq!(dry.hear(source, ear, 99.0), wet.hear(source, ear, 99.0));
    assert_eq!(
        Ear::trace(&dry, ear).hear(source),
        Ear::trace(&wet, ear).hear(source)
    );
    assert_eq!(wet.masking(source, ear), 0.0);
}

#[test]
fn a_cascade_masks_what_is_near_it_through_air() {
    let halls = [[[1., 1., 1.], [45., 7., 6.]], [[1., 1., 8.], [9., 7., 12.]]];
    let mut waters = Waters {
        cascades: vec![Cascade {
            foot: at(3.0, 1.0, 4.0),
            height: 4.0,
            radius: 0.5,
        }],
        ..Waters::NONE
    };
    let [_, mut wet] = scene(&halls, waters.clone());
    let (away, far) = (|metres: f32| at(3.0 + metres, 1.5, 4.0), at(44.0, 2.0, 4.0));
    for (metres, db) in [(1.0, 19.1), (3.0, 10.0), (9.0, 2.8), (31.0, 0.0)] {
        let masking = wet.masking(away(metres), far);
        assert!((masking - db).abs() < 0.1, "{masking} dB at {metres} m");
        assert_eq!(masking, wet.masking(far, away(metres)));
    }
    assert_eq!(
        wet.masking(at(3.0, 1.5, 9.0), far),
        0.0,
        "a wall shuts it out"
    );
    waters.table = 5.5;
    wet.set_waters(&waters);
    assert_eq!(
        wet.masking(at(3.0, 6.0, 4.0), far),
        0.0,
        "the flood drowns it"
    );
}
