//! What rooms and passages are lined and filled with, over many ruins.

mod doorways;
mod groups;
mod growth;
mod torches;

use std::sync::LazyLock;

use glam::{IVec3, Vec3, Vec3Swizzles};
use underhush_ruins::{
    Bounds, GatheringKind, HollowKind, Piece, Ruin, STOREY, Side, Site, Solid, TILE, Tile,
};

use crate::samples::{catalogue, site};

static RUINS: LazyLock<Vec<Ruin>> = LazyLock::new(|| (0..60).map(ruin).collect());

/// Its rooms' faces lie on multiples of half a metre, as they do in a cave.
fn ruin(seed: u64) -> Ruin {
    let origin = Vec3::new(-20.25, 7.5, 31.25);
    Ruin::new(
        Site {
            origin,
            ..site(seed)
        },
        &catalogue(),
        seed,
    )
}

fn holds(bounds: Bounds, point: Vec3) -> bool {
    point.clamp(bounds.min, bounds.max) == point
}

fn tiles(ruin: &Ruin, tile: Tile) -> impl Iterator<Item = &Piece> {
    ruin.furnishing
        .pieces
        .iter()
        .filter(move |piece| piece.tile == tile)
}

/// Whether a point is in the masonry round the hollows, or in a solid's box.
fn is_rock(ruin: &Ruin) -> impl Fn(Vec3) -> bool {
    let hollows = ruin.plan.hollows();
    move |point| {
        !hollows.iter().any(|hollow| holds(hollow.bounds, point))
            || ruin
                .furnishing
                .solids
                .iter()
                .any(|solid| holds(solid.bounds(), point))
    }
}

#[test]
fn one_seed_gives_one_furnishing() {
    assert_eq!(ruin(7), RUINS[7]);
}

#[test]
fn solids_lie_on_the_lattice_and_are_a_metre_thick() {
    for solid in RUINS.iter().flat_map(|ruin| &ruin.furnishing.solids) {
        let Bounds { min, max } = solid.bounds();
        assert_eq!([min % 0.5, max % 0.5], [Vec3::ZERO; 2], "{solid:?}");
        assert!((max - min).min_element() >= 1.0, "{solid:?}");
    }
}

#[test]
fn every_face_between_air_and_rock_is_lined_once() {
    const TOWARD: [IVec3; 6] = [
        IVec3::X,
        IVec3::Y,
        IVec3::Z,
        IVec3::NEG_X,
        IVec3::NEG_Y,
        IVec3::NEG_Z,
    ];
    for ruin in &RUINS[..10] {
        let hollows = ruin.plan.hollows();
        let is_in_a_flight = |point: Vec3| {
            ruin.plan.staircases.iter().any(|flight| {
                let ramp = flight.ramp(&ruin.plan.site);
                let rise =
                    (point - ramp.foot()).dot(flight.climbs.step().as_vec3()) / TILE / 2.0 + 0.5;
                holds(ramp, point.with_y(ramp.min.y))
                    && (-0.2..rise * STOREY + 0.1).contains(&(point.y - ramp.min.y))
            })
        };
        let lined = hollows
            .iter()
            .filter(|hollow| hollow.kind != HollowKind::Doorway);
        for (index, Bounds { min, max }) in lined.map(|hollow| hollow.bounds).enumerate() {
            for (turn, toward) in TOWARD.iter().cycle().take(24).enumerate() {
                let spread =
                    (Vec3::new(0.8191, 0.6711, 0.5497) * (index + turn + 1) as f32).fract();
                let within =
                    min + (max - min) * spread.clamp(Vec3::splat(0.0013), Vec3::splat(0.9987));
                let behind = (within + toward.as_vec3() * 99.0).clamp(min - 0.1, max + 0.1);
                let is_open = hollows.iter().any(|hollow| holds(hollow.bounds, behind));
                let faces_us = |piece: &&Piece| match piece.tile {
                    Tile::Floor(_) => *toward == IVec3::NEG_Y,
                    Tile::Roof(_) => *toward == IVec3::Y,
                    Tile::Wall(_) | Tile::Skirting(_) | Tile::Cornice(_) => {
                        piece.facing.step() == -toward
                    }
                    _ => false,
                };
                let linings = ruin.furnishing.pieces.iter().filter(faces_us);
                let count = linings.filter(|piece| holds(piece.bounds, behind)).count();
                assert!(
                    count == usize::from(!is_open) || is_in_a_flight(behind),
                    "{count} at {behind}, toward {toward}"
                );
            }
        }
    }
}

#[test]
fn the_landing_is_clear_and_each_room_has_open_floor() {
    for ruin in RUINS.iter() {
        let (furnishing, is_rock) = (&ruin.furnishing, is_rock(ruin));
        for (room, &floor) in furnishing.floors.iter().enumerate() {
            assert_eq!(ruin.plan.space_at(floor + Vec3::Y), Some(room));
            assert!(is_rock(floor - Vec3::Y * 0.1) && !is_rock(floor + Vec3::Y * 0.1));
        }
        let landing = furnishing.landing.0;
        assert_eq!(landing, furnishing.floors[ruin.plan.vault]);
        for Bounds { min, max } in furnishing.solids.iter().map(|solid| solid.bounds()) {
            let apart = landing.clamp(min, max) - landing;
            assert!(apart.y != 0.0 || max.y <= landing.y || apart.xz().length() >= 4.0);
        }
    }
}

#[test]
fn the_reliquary_is_a_marked_face_of_the_shrine() {
    for ruin in RUINS.iter() {
        let ((foot, inward), is_rock) = (ruin.furnishing.reliquary, is_rock(ruin));
        let [before, behind] =
            [-0.1, 1.0].map(|depth| foot + Vec3::Y + inward.step().as_vec3() * depth);
        assert_eq!(ruin.plan.space_at(before), Some(ruin.plan.shrine));
        assert!(!is_rock(before) && is_rock(behind));
        assert!(tiles(ruin, Tile::Reliquary).any(|piece| holds(piece.bounds, before)));
    }
}

#[test]
fn there_are_four_to_eight_relics_and_each_stands_on_something() {
    for ruin in RUINS.iter() {
        let (relics, is_rock) = (&ruin.furnishing.relics, is_rock(ruin));
        assert!((4..=8).contains(&relics.len()), "{}", relics.len());
        for relic in relics {
            assert!(
                is_rock(relic.at - Vec3::Y * 0.1) && !is_rock(relic.at + Vec3::Y * 0.1),
                "{relic:?}"
            );
        }
    }
}

#[test]
fn fog_and_fireflies_gather_in_some_places_and_always_in_the_shrine() {
    for ruin in RUINS.iter() {
        for kind in [GatheringKind::Fog, GatheringKind::Fireflies] {
            let gatherings = ruin
                .furnishing
                .gatherings
                .iter()
                .filter(|it| it.kind == kind);
            let spaces: Vec<_> = gatherings.map(|gathering| gathering.space).collect();
            assert!(spaces.contains(&ruin.plan.shrine));
            assert!((0..ruin.plan.spaces.len()).any(|space| !spaces.contains(&space)));
        }
    }
}

#[test]
fn steps_are_drawn_on_every_ramp() {
    for ruin in RUINS.iter() {
        let in_rooms = ruin
            .furnishing
            .solids
            .iter()
            .filter_map(|solid| match *solid {
                Solid::Ramp(bounds, side) => Some((bounds, side)),
                Solid::Block(_) => None,
            });
        let between = ruin
            .plan
            .staircases
            .iter()
            .map(|flight| (flight.ramp(&ruin.plan.site), flight.climbs));
        let ramps: Vec<(Bounds, Side)> = in_rooms.chain(between).collect();
        let steps: Vec<_> = tiles(ruin, Tile::Steps)
            .map(|piece| (piece.bounds, piece.facing))
            .collect();
        assert!(steps.len() == ramps.len() && ramps.iter().all(|ramp| steps.contains(ramp)));
    }
}
