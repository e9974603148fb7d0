//! How a room's groups make their choices, in a room that is written for the purpose.

use std::{collections::BTreeSet, sync::LazyLock};

use underhush_ruins::{Order, Piece, Ruin, Solid, Tile};

use super::RUINS;
use crate::{room_files::catalogue_with, samples::site};

const ROOM: &str = r#"Room(
    role: Chamber,
    size: (3, 1, 3),
    sockets: [(side: North, tiles: [0, 2]), (side: South, tiles: [0, 2]), (side: West, tiles: [1]), (side: East, tiles: [1])],
    groups: [
        (name: "columns", pieces: [Column(Round), Column(Square)], size: (1, 3, 1), removal: 0.3,
            at: [(2.5, 0, 2.5, South), (6.5, 0, 2.5, South), (2.5, 0, 6.5, South), (6.5, 0, 6.5, South)]),
        (name: "plinth", pieces: [Plinth], size: (1, 1, 1), chance: 0.4, at: [(4.5, 0, 4.5, South)]),
        (name: "statue", pieces: [Statue], size: (0.7, 1.8, 0.7), needs: "plinth", turns: true, at: [(4.5, 1, 4.5, South)]),
        (name: "bones", pieces: [Bones], size: (1, 0.3, 1), excludes: "plinth", at: [(4.5, 0, 4.5, South)]),
        (name: "mask", pieces: [Mask], size: (1, 1.4, 0.2), removal: 0.5, at: [(4.5, 1, 0, South)]),
        (name: "floor", pieces: [Floor(Flags), Floor(Dirt)]),
        (name: "walls", pieces: [Wall(Ashlar), Wall(Coursed)]),
        (name: "roof", pieces: [Roof(Slabs)]),
    ],
)"#;
const COLUMNS: usize = 0;
const PLINTH: usize = 1;
const STATUE: usize = 2;
const BONES: usize = 3;
const MASK: usize = 4;
const FLOOR: usize = 5;

/// One copy of the room, as it was built.
struct Built {
    pieces: Vec<Piece>,
    solids: Vec<Solid>,
    turn: u8,
}

impl Built {
    fn group(&self, group: usize) -> impl Iterator<Item = &Piece> {
        self.pieces
            .iter()
            .filter(move |piece| piece.group == Some(group))
    }

    fn has(&self, group: usize) -> bool {
        self.group(group).next().is_some()
    }

    fn columns(&self) -> impl Iterator<Item = &Piece> {
        self.group(COLUMNS)
            .filter(|piece| piece.tile != Tile::Rubble)
    }
}

static COPIES: LazyLock<Vec<Built>> = LazyLock::new(|| {
    let catalogue = catalogue_with(ROOM.as_bytes()).unwrap();
    let mut copies = Vec::new();
    for Ruin { plan, furnishing } in (0..40).map(|seed| Ruin::new(site(seed), &catalogue, seed)) {
        for (space, room) in plan.rooms.iter().enumerate() {
            if catalogue.prototypes[room.prototype].name == "new" {
                copies.push(Built {
                    pieces: furnishing
                        .pieces
                        .iter()
                        .filter(|piece| piece.space == space)
                        .cloned()
                        .collect(),
                    solids: furnishing.solids.clone(),
                    turn: room.turn,
                });
            }
        }
    }
    assert!(copies.len() > 150);
    copies
});

fn assert_share(name: &str, expected: f32, outcomes: impl Iterator<Item = bool>) {
    let outcomes: Vec<_> = outcomes.collect();
    let share = outcomes.iter().filter(|&&outcome| outcome).count() as f32 / outcomes.len() as f32;
    assert!((share - expected).abs() < 0.1, "{name}: {share}");
}

#[test]
fn a_group_picks_its_piece_together() {
    for copy in COPIES.iter() {
        for pieces in [
            copy.columns().collect::<Vec<_>>(),
            copy.group(FLOOR).collect(),
        ] {
            assert!(pieces.len() > 2 && pieces.iter().all(|piece| piece.tile == pieces[0].tile));
        }
    }
    let is_round = |copy: &Built| {
        copy.columns()
            .all(|piece| piece.tile == Tile::Column(Order::Round))
    };
    assert_share("round columns", 0.5, COPIES.iter().map(is_round));
}

#[test]
fn a_group_comes_by_chance_and_brings_those_that_need_it_but_not_those_that_exclude_it() {
    assert_share("plinths", 0.4, COPIES.iter().map(|copy| copy.has(PLINTH)));
    for copy in COPIES.iter() {
        assert_eq!(copy.has(STATUE), copy.has(PLINTH));
        assert_ne!(copy.has(BONES), copy.has(PLINTH));
    }
}

#[test]
fn removal_takes_tiles_one_by_one_and_leaves_broken_pieces() {
    assert_share(
        "broken columns",
        0.3,
        COPIES
            .iter()
            .flat_map(Built::columns)
            .map(|piece| piece.is_broken),
    );
    assert_share(
        "fallen masks",
        0.5,
        COPIES
            .iter()
            .flat_map(|copy| copy.group(MASK))
            .map(|piece| piece.tile == Tile::Rubble),
    );
    for copy in COPIES.iter() {
        assert_eq!(copy.group(MASK).count(), 1);
        let broken = copy.columns().filter(|column| column.is_broken).count();
        assert_eq!(
            copy.group(COLUMNS).count(),
            4 + broken,
            "each leaves rubble"
        );
        for column in copy.columns() {
            let mut standing = column.bounds;
            if column.is_broken {
                standing.max.y = standing.min.y + Piece::STUMP;
            }
            assert!(copy.solids.contains(&Solid::Block(standing)));
        }
    }
}

#[test]
fn only_a_group_that_turns_faces_every_way() {
    let facings = |group| -> BTreeSet<_> {
        let unturned = |copy: &Built| {
            copy.group(group)
                .next()
                .map(|piece| piece.facing.turned(4 - copy.turn))
        };
        COPIES.iter().filter_map(unturned).collect()
    };
    assert_eq!(facings(STATUE).len(), 4);
    assert_eq!(facings(PLINTH).len(), 1);
}

#[test]
fn no_two_copies_of_a_room_are_made_of_the_same_tiles() {
    let mut seen = BTreeSet::new();
    for Ruin { plan, furnishing } in RUINS.iter() {
        for (space, room) in plan.rooms.iter().enumerate() {
            let pieces = furnishing
                .pieces
                .iter()
                .filter(|piece| piece.space == space);
            let mut tiles: Vec<_> = pieces
                .map(|piece| format!("{:?}", (piece.tile, piece.is_broken)))
                .collect();
            tiles.sort();
            assert!(seen.insert((room.prototype, tiles)));
        }
    }
}
