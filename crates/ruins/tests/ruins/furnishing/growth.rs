//! Grass and moss.

use glam::Vec3;
use underhush_ruins::{Paving, Piece, Ruin, Tile};

use super::{RUINS, holds, is_rock, tiles};

/// How deep a point is in the sphere that covers it best: 0 at the rim and 1 at the centre.
fn cover(ruin: &Ruin, space: usize, point: Vec3) -> f32 {
    let thickets = ruin
        .furnishing
        .thickets
        .iter()
        .filter(|thicket| thicket.space == space);
    thickets
        .map(|it| 1.0 - it.centre.distance(point) / it.radius)
        .fold(f32::MIN, f32::max)
}

fn plants(ruin: &Ruin) -> impl Iterator<Item = &Piece> {
    tiles(ruin, Tile::Grass).chain(tiles(ruin, Tile::Moss))
}

#[test]
fn plants_stand_on_open_floor_beside_a_spline_and_inside_a_sphere() {
    for ruin in &RUINS[..20] {
        let is_rock = is_rock(ruin);
        let splines: Vec<_> = tiles(ruin, Tile::Crack)
            .flat_map(|crack| &crack.spline)
            .collect();
        assert!(tiles(ruin, Tile::Grass).count() > 50 && tiles(ruin, Tile::Moss).count() > 20);
        for plant in plants(ruin) {
            let root = plant.bounds.foot();
            assert!(
                splines.iter().any(|point| point.distance(root) < 0.12),
                "{plant:?}"
            );
            assert!(cover(ruin, plant.space, root) > -0.001, "{plant:?}");
            assert!(
                is_rock(root - Vec3::Y * 0.05) && !is_rock(root + Vec3::Y * 0.05),
                "{plant:?}"
            );
        }
    }
}

#[test]
fn grass_is_taller_toward_a_spheres_centre() {
    for ruin in RUINS.iter() {
        let measure = |tuft: &Piece| {
            (
                cover(ruin, tuft.space, tuft.bounds.foot()),
                tuft.bounds.max.y - tuft.bounds.min.y,
            )
        };
        let mut tufts: Vec<_> = tiles(ruin, Tile::Grass).map(measure).collect();
        tufts.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert!(tufts.is_sorted_by(|a, b| a.1 <= b.1 + 0.001));
        assert!(tufts[tufts.len() - 1].1 > 4.0 * tufts[0].1);
    }
}

#[test]
fn splines_are_unbroken_and_far_commoner_in_dirt() {
    let (mut points, mut areas) = ([0.0; 2], [0.0; 2]);
    for ruin in &RUINS[..20] {
        for crack in tiles(ruin, Tile::Crack) {
            assert!(
                crack
                    .spline
                    .array_windows()
                    .all(|[a, b]| a.distance(*b) < 0.3)
            );
        }
        for (kind, paving) in [Paving::Dirt, Paving::Flags].into_iter().enumerate() {
            for floor in tiles(ruin, Tile::Floor(paving)) {
                let size = floor.bounds.max - floor.bounds.min;
                areas[kind] += size.x * size.z;
                let splines = tiles(ruin, Tile::Crack).flat_map(|crack| &crack.spline);
                points[kind] += splines.filter(|&&point| holds(floor.bounds, point)).count() as f32;
            }
        }
    }
    assert!(points[0] / areas[0] > 4.0 * points[1] / areas[1]);
}
