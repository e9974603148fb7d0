//! Where torches hang, and which of them burn.

use std::collections::BTreeSet;

use glam::Vec3;
use underhush_ruins::{Piece, Ruin, Tile, Torch};

use super::{RUINS, holds, is_rock, tiles};

fn torches_on<'a>(ruin: &'a Ruin, column: &'a Piece) -> impl Iterator<Item = &'a Torch> {
    let is_near = |torch: &&Torch| {
        torch
            .flame
            .clamp(column.bounds.min, column.bounds.max)
            .distance(torch.flame)
            < 0.31
    };
    ruin.furnishing.torches.iter().filter(is_near)
}

fn columns(ruin: &Ruin) -> impl Iterator<Item = &Piece> {
    let pieces = ruin.furnishing.pieces.iter();
    pieces.filter(|piece| matches!(piece.tile, Tile::Column(_) | Tile::Pilaster))
}

#[test]
fn a_torch_is_rooted_in_a_column_and_inside_no_other_piece() {
    for ruin in RUINS.iter() {
        let (furnishing, is_rock) = (&ruin.furnishing, is_rock(ruin));
        let on_columns: usize = columns(ruin)
            .map(|column| torches_on(ruin, column).count())
            .sum();
        assert_eq!(on_columns, furnishing.torches.len());
        assert_eq!(tiles(ruin, Tile::Sconce).count(), furnishing.torches.len());
        for (torch, sconce) in furnishing.torches.iter().zip(tiles(ruin, Tile::Sconce)) {
            assert!(is_rock(torch.root), "{torch:?}");
            assert!(holds(sconce.bounds, torch.flame + Vec3::Y * 0.3));
            let cut: Vec<_> = furnishing
                .pieces
                .iter()
                .filter(|piece| piece.bounds.cuts(&sconce.bounds))
                .collect();
            assert_eq!(cut, [sconce]);
        }
    }
}

#[test]
fn the_whole_columns_of_a_group_all_carry_none_or_one_or_two() {
    let mut seen = BTreeSet::new();
    for ruin in RUINS.iter() {
        // Nothing is ever in the way of a torch in the shrine.
        let in_shrine = || columns(ruin).filter(|column| column.space == ruin.plan.shrine);
        for column in in_shrine() {
            let count = torches_on(ruin, column).count();
            if column.is_broken {
                assert_eq!(count, 0);
                continue;
            }
            let mut fellows =
                in_shrine().filter(|other| other.group == column.group && !other.is_broken);
            assert!(fellows.all(|other| torches_on(ruin, other).count() == count));
            seen.insert(count);
        }
    }
    assert_eq!(seen, BTreeSet::from([0, 1, 2]));
}

#[test]
fn one_to_three_burn_in_each_room_and_about_thirty_five_in_a_ruin() {
    let (mut lit, mut all) = (0, 0);
    for ruin in RUINS.iter() {
        let burning = || ruin.furnishing.torches.iter().filter(|torch| torch.lit);
        for room in &ruin.plan.rooms {
            let air = ruin.plan.site.hollow(room.min, room.max);
            let count = burning().filter(|torch| holds(air, torch.flame)).count();
            assert!((1..=3).contains(&count), "{count} in {room:?}");
        }
        lit += burning().count();
        all += ruin.furnishing.torches.len();
    }
    assert!((28..=40).contains(&(lit / RUINS.len())), "{lit}");
    assert!(all - lit > all / 4, "too few have gone out");
}
