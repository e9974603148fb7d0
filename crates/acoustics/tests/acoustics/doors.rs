//! Shut doors, and the masonry that they hang in.

use glam::Vec3;
use underhush_acoustics::{Acoustics, ArrivalKind, Ear};
use underhush_cave::{Edit, Field, Material, walk::Obstacle};

use crate::scenes::*;

const EAR: Vec3 = Vec3::new(6.0, 2.5, 4.0);
const SOURCE: Vec3 = Vec3::new(15.0, 2.5, 4.0);
/// The middle plane of the wall between the two rooms.
const WALL: f32 = 10.75;

/// Two rooms with a doorway at each of `doorways` along z. As in a ruin, the samples on every face
/// are only just air.
fn rooms(doorways: &[f32], material: Material) -> Field {
    let rooms = [
        [[1., 1., 1.], [10., 4., 13.]],
        [[11.5, 1., 1.], [20.5, 4., 13.]],
    ];
    let openings = doorways
        .iter()
        .map(|z| [[8., 1., z - 1.], [13., 3.5, z + 1.]]);
    let spaces: Vec<Space> = rooms.into_iter().chain(openings).collect();
    let outside = |point: Vec3| outside_boxes(&spaces, at(point.x, point.y, point.z)) - 0.03;
    let grid = densities(Vec3::new(21.0, 5.0, 14.0), Finish::Smooth, outside);
    Field::from_grid(&grid, |_| material)
}

fn door(z: f32) -> Obstacle {
    Obstacle {
        min: Vec3::new(WALL - 0.075, 1.0, z - 1.0),
        max: Vec3::new(WALL + 0.075, 3.5, z + 1.0),
    }
}

fn with_doors(field: &Field, shut: &[Obstacle]) -> Acoustics {
    let mut acoustics = acoustics(field);
    acoustics.set_doors(field, shut);
    acoustics
}

#[test]
fn a_shut_door_costs_about_ten_decibels() {
    let field = rooms(&[4.0], Material::Masonry);
    let (open, shut) = (acoustics(&field), with_doors(&field, &[door(4.0)]));
    let (aside, corner) = (Vec3::new(18.0, 1.2, 11.0), Vec3::new(3.0, 2.5, 10.0));
    for (source, ear) in [(SOURCE, EAR), (EAR, SOURCE), (aside, EAR), (aside, corner)] {
        let wave = |acoustics: &Acoustics| {
            let heard = acoustics.hear(source, ear, 100.0).expect("it is in range");
            20.0 * heard.gains[1].log10()
        };
        let whole = |acoustics| band_levels(&Ear::trace(acoustics, ear).hear(source)).y;
        for loss in [wave(&open) - wave(&shut), whole(&open) - whole(&shut)] {
            assert!(
                (8.0..12.5).contains(&loss),
                "{loss} dB from {source} to {ear}"
            );
        }
    }
    assert_eq!(shut.air_path(SOURCE, EAR), None, "it leaves no gap");
}

#[test]
fn an_open_doorway_wins_when_it_is_the_louder_way() {
    let field = rooms(&[4.0, 7.5], Material::Masonry);
    let acoustics = with_doors(&field, &[door(4.0)]);
    let heard = acoustics.hear(SOURCE, EAR, 100.0).expect("it is in range");
    assert!(heard.rock == 0.0 && heard.direction.z > 0.3, "{heard:?}");
    let sounding = Ear::trace(&acoustics, EAR).hear(SOURCE);
    let strongest = sounding.strongest().expect("it is in range");
    assert_eq!(strongest.kind, ArrivalKind::Bent);
}

#[test]
fn doors_outlast_edits_and_leave_no_trace() {
    let mut field = rooms(&[4.0, 7.5], Material::Masonry);
    let shut = [door(4.0), door(7.5)];
    let mut updated = with_doors(&field, &shut);
    for (edit, is_sealed) in [
        (Edit::hollow(Vec3::new(2.0, 1.0, 2.0), 1.0), true),
        (
            Edit::fill(Vec3::new(9.5, 1.0, 4.0), 0.8, Material::Clay),
            true,
        ),
        (Edit::hollow(Vec3::new(WALL, 2.0, 2.5), 1.2), false),
    ] {
        let change = field.apply(&edit);
        updated.update(&field, &change);
        assert!(updated == with_doors(&field, &shut), "after {edit:?}");
        assert_eq!(updated.air_path(SOURCE, EAR).is_none(), is_sealed);
    }
    updated.set_doors(&field, &shut[1..]);
    assert!(updated == with_doors(&field, &shut[1..]));
    updated.set_doors(&field, &[]);
    assert!(updated == acoustics(&field));
}

#[test]
fn masonry_rings_brighter_than_limestone() {
    let [masonry, limestone] = [Material::Masonry, Material::Limestone].map(|material| {
        let [low, _, high] = Ear::trace(&acoustics(&rooms(&[], material)), EAR)
            .room()
            .rt60;
        high / low
    });
    assert!(masonry > 1.4 * limestone, "{masonry} against {limestone}");
}
