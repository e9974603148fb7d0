//! Arches, plinths and doors.

use glam::Vec3;
use underhush_ruins::{Bounds, OPENING, Tile, WALL};

use super::{RUINS, holds};

#[test]
fn both_faces_of_a_doorway_have_an_arch_and_plinth_that_match_their_wall() {
    for ruin in RUINS.iter() {
        for doorway in &ruin.plan.doorways {
            let sill = ruin
                .plan
                .site
                .opening(doorway.cell, doorway.side, OPENING)
                .foot();
            for facing in [doorway.side, doorway.side.opposite()] {
                let at = |height: f32, out: f32| {
                    let point =
                        sill + Vec3::Y * height + facing.step().as_vec3() * (WALL / 2.0 + out);
                    let pieces = ruin.furnishing.pieces.iter();
                    let here =
                        pieces.filter(|piece| piece.facing == facing && holds(piece.bounds, point));
                    here.map(|piece| piece.tile).collect::<Vec<_>>()
                };
                let over = at(OPENING.y + 0.4, -0.1);
                let [Tile::Cornice(bond)] = over[..] else {
                    panic!("there is {over:?} over {doorway:?}");
                };
                assert_eq!(at(1.0, 0.05), [Tile::DoorArch(bond)]);
                assert_eq!(
                    at(0.4, 0.05)
                        .iter()
                        .filter(|&&tile| tile == Tile::DoorPlinth(bond))
                        .count(),
                    1
                );
            }
        }
    }
}

#[test]
fn no_solid_stands_before_a_doorway() {
    for ruin in RUINS.iter() {
        for doorway in &ruin.plan.doorways {
            let opening = ruin.plan.site.opening(doorway.cell, doorway.side, OPENING);
            let reach = doorway.side.step().as_vec3().abs() * 1.5;
            let (min, max) = (opening.min - reach, opening.max + reach);
            assert!(
                !ruin
                    .furnishing
                    .solids
                    .iter()
                    .any(|solid| solid.bounds().cuts(&Bounds { min, max }))
            );
        }
    }
}

#[test]
fn two_doorways_in_three_keep_doors_which_swing_within_the_wall() {
    let (mut doors, mut doorways) = (0, 0);
    for ruin in RUINS.iter() {
        let plan = &ruin.plan;
        for (index, doorway) in plan.doorways.iter().enumerate() {
            let Some(door) = ruin
                .furnishing
                .doors
                .iter()
                .find(|door| door.doorway == index)
            else {
                for guarded in [plan.shrine, plan.vault] {
                    assert!(doorway.room != guarded && doorway.beyond != Some(guarded));
                }
                continue;
            };
            let opening = plan.site.opening(doorway.cell, doorway.side, OPENING);
            assert!(holds(opening, door.at));
            assert!(holds(
                opening,
                door.at + door.opens.step().as_vec3() * OPENING.x / 2.0
            ));
            doors += 1;
        }
        doorways += plan.doorways.len();
    }
    let share = doors as f32 / doorways as f32;
    assert!((0.6..0.73).contains(&share), "{share}");
}
