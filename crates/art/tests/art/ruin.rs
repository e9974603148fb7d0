//! A ruin's pieces, whole and dug into, and its doors, flames and relics.

use std::{cell::RefCell, collections::HashSet, sync::LazyLock};

use glam::{Vec3, ivec3};
use underhush_art::{Model, ruin};
use underhush_cave::generate::{self, Progress, Recipe};
use underhush_ruins::{Bounds, Catalogue, OPENING, Paving, Piece, Ruin, Side, Site, Solid, Tile};

use crate::shells::{assert_sound, bounds, points};

static RUINS: LazyLock<[Ruin; 4]> = LazyLock::new(|| {
    let site = Site {
        origin: Vec3::new(10.25, 4.0, 20.25),
        cells: ivec3(16, 3, 16),
        gate: (ivec3(7, 1, 0), Side::North),
    };
    [0, 1, 2, 3].map(|seed| Ruin::new(site, Catalogue::built_in().unwrap(), seed))
});

fn pieces() -> impl Iterator<Item = &'static Piece> {
    RUINS.iter().flat_map(|ruin| &ruin.furnishing.pieces)
}

fn model(piece: &Piece, holds: impl Fn(Vec3) -> bool) -> Model {
    let parts = ruin::piece(piece, &holds);
    [parts.masonry, parts.plain].into_iter().collect()
}

/// How far a point is inside a box.
fn depth(bounds: Bounds, point: Vec3) -> f32 {
    (point - bounds.min).min(bounds.max - point).min_element()
}

/// Whether a line meets the front of any triangle.
fn meets(model: &Model, from: Vec3, to: Vec3) -> bool {
    model.indices.as_chunks::<3>().0.iter().any(|triangle| {
        let [a, b, c] = triangle.map(|i| Vec3::from(model.positions[i as usize]) - from);
        let (normal, line) = ((b - a).cross(c - a), to - from);
        let is_within = [(a, b), (b, c), (c, a)]
            .iter()
            .all(|(p, q)| p.cross(*q).dot(line) <= 0.0);
        is_within && (normal.dot(line)..0.0).contains(&normal.dot(a))
    })
}

#[test]
fn pieces_are_closed_and_keep_near_their_boxes_with_their_footings() {
    for piece in pieces() {
        let name = format!("{:?} {}", piece.tile, piece.variant);
        let footings = RefCell::new(Vec::new());
        let model = model(piece, |point| {
            footings.borrow_mut().push(point);
            true
        });
        // A small broken tile may have lost all its stones.
        if !piece.is_broken || model.triangles() > 0 {
            assert_sound(&name, &model);
        }
        for point in points(&model).chain(footings.take()) {
            let outside = -depth(piece.bounds, point);
            assert!(
                outside <= Piece::MARGIN + 0.001,
                "{name} reaches {outside} m out of its box"
            );
        }
    }
}

#[test]
fn a_ruin_keeps_to_its_budget() {
    let triangles: usize = pieces()
        .map(|piece| model(piece, |_| true).triangles())
        .sum();
    let mean = triangles / RUINS.len();
    assert!(mean < 600_000, "{mean}");
}

#[test]
fn in_a_new_cave_every_block_has_its_footing() {
    let cave = generate::cave(&Recipe::new("ashlar", 1), &Progress::default()).unwrap();
    let breach = cave.layout.ruin.unwrap();
    for piece in &breach.ruin.furnishing.pieces {
        let is_pierced =
            matches!(piece.tile, Tile::Roof(_)) && piece.space == breach.ruin.plan.vault;
        let is_whole = model(piece, |point| cave.field.is_rock(point)) == model(piece, |_| true);
        assert!(is_whole || is_pierced, "{piece:?}");
    }
}

#[test]
fn nothing_is_left_where_no_rock_holds() {
    assert!(pieces().all(|piece| model(piece, |_| false).triangles() == 0));
}

#[test]
fn digging_takes_the_blocks_at_the_hole_and_leaves_the_rest_as_they_were() {
    let is_long_wall = |piece: &&Piece| {
        let size = piece.bounds.max - piece.bounds.min;
        matches!(piece.tile, Tile::Wall(_)) && !piece.is_broken && size.max_element() > 5.0
    };
    let walls: Vec<_> = pieces().filter(is_long_wall).step_by(10).collect();
    assert!(walls.len() > 10);
    for wall in walls {
        let hole = wall.bounds.min.midpoint(wall.bounds.max);
        let (whole, dug) = (
            model(wall, |_| true),
            model(wall, |p| p.distance(hole) > 0.8),
        );
        assert_sound("a dug wall", &dug);
        let out = wall.facing.step().as_vec3();
        assert!(
            !meets(&dug, hole + out, hole - out),
            "the hole is still covered"
        );

        let key = |point: Vec3| point.to_array().map(f32::to_bits);
        let left: HashSet<_> = points(&dug).map(key).collect();
        assert!(
            left.is_subset(&points(&whole).map(key).collect()),
            "a block has moved"
        );
        assert!(points(&whole).all(|p| p.distance(hole) < 2.6 || left.contains(&key(p))));
    }
}

#[test]
fn linings_and_solids_hide_the_rock_behind_them() {
    const ROCK_BEHIND: f32 = 0.03;
    let furnishing = &RUINS[0].furnishing;
    for piece in &furnishing.pieces {
        let is_solid = furnishing.solids.contains(&Solid::Block(piece.bounds));
        let faces = match piece.tile {
            _ if is_solid => Side::ALL.map(|side| side.step().as_vec3()).to_vec(),
            Tile::Floor(paving) if paving != Paving::Dirt && !piece.is_broken => vec![Vec3::Y],
            Tile::Roof(_) if !piece.is_broken => vec![Vec3::NEG_Y],
            Tile::Wall(_) | Tile::Skirting(_) if !piece.is_broken => {
                vec![piece.facing.step().as_vec3()]
            }
            _ => continue,
        };
        let (model, Bounds { min, max }) = (model(piece, |_| true), piece.bounds);
        // The rock's edges are chamfered by half a metre.
        let inner = ((max - min) / 2.0 - 0.5).max(Vec3::splat(0.05));
        let hidden = (0..40).filter(|&i| {
            let out = faces[i % faces.len()];
            let spread = (Vec3::new(0.819, 0.671, 0.55) * (i + 1) as f32).fract() * 2.0 - 1.0;
            let on_face =
                min.midpoint(max) + out * (max - min) / 2.0 + (spread * inner).reject_from(out);
            meets(&model, on_face + out * 0.5, on_face - out * ROCK_BEHIND)
        });
        assert!(hidden.count() >= 34, "{piece:?}");
    }
}

#[test]
fn paving_lies_level_with_the_rock() {
    for piece in
        pieces().filter(|piece| matches!(piece.tile, Tile::Floor(paving) if paving != Paving::Dirt))
    {
        let rise = bounds(&model(piece, |_| true)).1.y - piece.bounds.max.y;
        assert!(rise <= 0.02, "{rise}");
    }
}

#[test]
fn a_door_leaf_fills_half_a_doorway() {
    let leaf = ruin::door_leaf();
    assert_sound("door leaf", &leaf);
    let (min, max) = bounds(&leaf);
    assert!(min.truncate().length() < 0.05, "{min}");
    assert!(
        max.truncate().distance(OPENING.with_x(OPENING.x / 2.0)) < 0.01,
        "{max}"
    );
}

#[test]
fn a_flame_glows_most_at_its_foot() {
    let flame = ruin::flame();
    assert_sound("flame", &flame);
    for (point, colour) in points(&flame).zip(&flame.colors) {
        assert!(point.y > 0.02 || colour[3] > 0.95);
        assert!(point.y < 0.3 || colour[3] < 0.4);
    }
}

#[test]
fn relics_differ_and_stand_a_hand_high() {
    let relics: Vec<_> = (0..15).map(ruin::relic).collect();
    for (index, relic) in relics.iter().enumerate() {
        assert_sound(&format!("relic {index}"), relic);
        assert!(!relics[..index].contains(relic));
        let (min, max) = bounds(relic);
        assert!(
            min.y.abs() < 0.005 && (0.22..0.28).contains(&max.y),
            "{min} to {max}"
        );
    }
}
