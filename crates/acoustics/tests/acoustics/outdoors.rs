//! Hearing on an open field, which has no graph.

use glam::{IVec3, Vec3, ivec3, vec3};
use underhush_acoustics::{Acoustics, ArrivalKind, Ear, SPEED_OF_SOUND, Surfaces};
use underhush_cave::{CELL, Chunk, Field, Material, points};

const EAR: Vec3 = vec3(0.0, 1.6, 0.0);

/// Level ground at y = 0, loaded for 48 m round the origin, with rock wherever `inside` is positive.
fn plain(inside: impl Fn(Vec3) -> f32) -> Acoustics {
    let mut field = Field::open(IVec3::splat(-1000), IVec3::splat(1000));
    let density = |cell: IVec3| {
        let at = cell.as_vec3() * CELL;
        (127.5 + 128.0 * inside(at).max(-at.y)).clamp(0.0, 255.0) as u8
    };
    for at in points(ivec3(-3, -1, -3), ivec3(2, 3, 2)) {
        field.put(
            at,
            Chunk::new(at, density, |_| (Material::Limestone, false)),
        );
    }
    Acoustics::new(&field, Surfaces::default())
}

#[test]
fn a_sound_in_the_open_falls_six_decibels_for_each_doubling_and_hardly_rings() {
    let ear = Ear::trace(&plain(|_| -1.0), EAR);
    for metres in [2.0f32, 8.0, 32.0, 100.0] {
        let sounding = ear.hear(EAR + Vec3::X * metres);
        let arrival = sounding.arrivals()[0];
        assert_eq!(
            (arrival.kind, arrival.direction),
            (ArrivalKind::Direct, Vec3::X)
        );
        assert!((arrival.delay - metres / SPEED_OF_SOUND).abs() < 1e-4);
        assert!(
            (sounding.level_db() + 20.0 * metres.log10()).abs() < 1.5,
            "{metres} m"
        );
    }
    assert!(ear.room().openness > 0.4);
}

#[test]
fn a_bank_dulls_a_sound_which_comes_over_its_top() {
    let bank = plain(|at| (1.0 - (at.x - 6.0).abs()).min(3.0 - at.y));
    let sounding = Ear::trace(&bank, EAR).hear(EAR + Vec3::X * 12.0);
    let over = sounding.strongest().unwrap();
    assert!(over.kind == ArrivalKind::Bent && over.direction.y > 0.1);
    assert!(over.gains[2] < over.gains[0] && over.gains[0] < 0.3 / 12.0);
}

#[test]
fn a_hollow_in_a_hill_rings_as_a_room() {
    let hollow = plain(|at| (at.distance(EAR) - 5.0).min(12.0 - at.distance(EAR)));
    let ear = Ear::trace(&hollow, EAR);
    assert!(ear.room().openness == 0.0 && ear.room().rt60[1] > 0.5);
    assert!(ear.hear(EAR + Vec3::X * 3.0).reverb[1] > 1.0 / 3.0);
}
