//! Rock that is cut loose, against a plain flood fill of the whole field.

use std::collections::HashSet;

use glam::{IVec3, U8Vec3, UVec3, Vec3};
use proptest::prelude::*;
use underhush_cave::{
    CELL, Edit, Field, Grid, Material, SOLID,
    loose::{FEWEST_CELLS, Fragment, LONGEST, MOST_CELLS},
    mesh, points,
};

use crate::surface::*;

/// A corner of eight chunks.
const CORNER: Vec3 = Vec3::splat(16.0);

/// A flowstone ball on `CORNER`, which hangs from the roof by a stalk.
fn pendant(radius: f32) -> (Field, Edit) {
    let neck = CORNER + Vec3::Y * (radius + 1.2);
    let field = carved(UVec3::splat(48), Material::Flowstone, |p| {
        let stalk = (0.4 - p.distance(CORNER.with_y(p.y))).min(p.y - CORNER.y);
        (radius - p.distance(CORNER)).max(stalk).max(p.y - 21.5)
    });
    (field, Edit::hollow(neck, 0.9))
}

fn boulder() -> Fragment {
    let (mut field, cut) = pendant(1.2);
    field.apply(&cut).fallen.remove(0)
}

/// Every piece of rock that does not reach the rock beyond the field.
fn islands(rock: &Grid<u8>) -> Vec<Vec<IVec3>> {
    let mut rock = rock.clone();
    let mut pieces = Vec::new();
    for start in points(IVec3::ZERO, rock.size().as_ivec3() - 1) {
        let (mut piece, mut open) = (Vec::new(), vec![start]);
        while let Some(at) = open.pop() {
            if rock.get(at).is_some_and(|&density| density >= SOLID) {
                rock[at.as_uvec3()] = 0;
                piece.push(at - 1);
                let around = points(at - 1, at + 1);
                open.extend(around.filter(|next| (next - at).abs().element_sum() < 3));
            }
        }
        pieces.extend((!piece.is_empty()).then_some(piece));
    }
    pieces.split_off(1)
}

/// The densities with a layer of the rock beyond the field round them.
fn padded(field: &Field) -> Grid<u8> {
    field.densities(IVec3::NEG_ONE, field.size() + 2)
}

fn can_fall(piece: &[IVec3]) -> bool {
    let span = |axis: usize| {
        let along = || piece.iter().map(|cell| cell[axis]);
        along().max().unwrap() - along().min().unwrap() + 1
    };
    piece.len() <= MOST_CELLS && (0..3).all(|axis| span(axis) <= LONGEST)
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn exactly_what_a_plain_fill_finds_loose_falls(seed: u64) {
        // A seventh is rock, at which it only just holds together.
        let specks = noise(UVec3::splat(44), 7, seed);
        let specks = Grid::from_fn(specks.size(), |at| specks[at].floor());
        let mut field = Field::from_grid(&specks, |_| Material::Basalt);
        let mut fragments = 0;
        for centre in scattered(CORNER - 5.0, CORNER + 6.0, seed).take(14) {
            let centre = (centre * 128.0).round() / 128.0;
            let (before, mut cut, mut opened) = (field.clone(), padded(&field), HashSet::new());
            for cell in points(IVec3::ZERO, IVec3::splat(43)) {
                if (cell.as_vec3() * CELL).distance(centre) < 1.5 && before.density(cell) >= SOLID {
                    cut[(cell + 1).as_uvec3()] = 0;
                    opened.insert(cell);
                }
            }
            let was_held = |cell: &IVec3| points(cell - 1, cell + 1)
                .any(|next| (next - cell).abs().element_sum() < 3 && opened.contains(&next));
            let mut loose = islands(&cut);
            loose.retain(|piece| can_fall(piece) && piece.iter().any(was_held));
            loose.iter().flatten().for_each(|cell| cut[(cell + 1).as_uvec3()] = 0);

            let change = field.apply(&Edit::hollow(centre, 1.5));
            let is_rock = |grid: &Grid<u8>| Grid::from_fn(grid.size(), |at| grid[at] >= SOLID);
            prop_assert!(is_rock(&padded(&field)) == is_rock(&cut), "only loose rock goes");
            loose.retain(|piece| piece.len() >= FEWEST_CELLS);
            prop_assert_eq!(change.fallen.len(), loose.len());
            for piece in &loose {
                let middle = piece.iter().sum::<IVec3>().as_vec3() * CELL / piece.len() as f32;
                let fragment = change.fallen.iter().find(|f| f.centre().distance(middle) < 1e-3);
                let fragment = fragment.expect("each piece is reported");
                prop_assert!(piece.iter().all(|cell| fragment.holds(cell.as_vec3() * CELL)));
                prop_assert!(piece.iter().all(|cell| cell.clamp(change.min, change.max) == *cell));
                assert_sound(&fragment.mesh().mesh);
                let sent = postcard::to_allocvec(fragment).unwrap();
                prop_assert_eq!(&postcard::from_bytes::<Fragment>(&sent).unwrap(), fragment);
            }
            for chunk in points(IVec3::NEG_ONE, IVec3::ONE).filter(|c| !change.chunks.contains(c)) {
                prop_assert!(mesh::chunk(&before, chunk, 1) == mesh::chunk(&field, chunk, 1));
            }
            fragments += loose.len();
        }
        prop_assert!(fragments > 3, "the scene sheds rock");
    }

    #[test]
    fn a_damaged_fragment_is_refused_or_still_sound(seed: u64) {
        let sent = postcard::to_allocvec(&boulder()).unwrap();
        for at in 0..sent.len() {
            prop_assert!(postcard::from_bytes::<Fragment>(&sent[..at]).is_err());
            let mut damaged = sent.clone();
            damaged[at] ^= (seed >> (at % 56)) as u8;
            if let Ok(fragment) = postcard::from_bytes::<Fragment>(&damaged) {
                assert_sound(&fragment.mesh().mesh);
                prop_assert!(fragment.centre().is_finite() && fragment.volume() > 0.0);
            }
        }
    }
}

#[test]
fn a_ball_cut_from_its_stalk_is_the_surface_that_the_field_lost() {
    let (mut field, cut) = pendant(2.0);
    let before = joined(&field, 1);
    let change = field.apply(&cut);
    let [ball] = &change.fallen[..] else {
        panic!("one piece falls, not {}", change.fallen.len());
    };
    let (painted, after) = (ball.mesh(), joined(&field, 1));
    let volume = 4.0 / 3.0 * std::f64::consts::PI * 8.0;
    assert_sound(&after);
    assert_sound(&painted.mesh);
    assert_within(0.05, -air_volume(&painted.mesh), volume, "the mesh");
    assert_within(0.05, ball.volume().into(), volume, "the volume");
    let opened = air_volume(&after) - air_volume(&before);
    assert_within(0.06, (-change.volume).into(), opened, "the loss");
    assert!(ball.centre().distance(CORNER) < 0.05);
    assert!(painted.materials.iter().all(|&m| m == Material::Flowstone));

    let [min, max] = ball.bounds();
    for (&position, &normal) in painted.mesh.positions.iter().zip(&painted.mesh.normals) {
        let place = Vec3::from(position) + ball.centre();
        assert!(ball.holds(place) && place.clamp(min, max) == place);
        if place.y < CORNER.y + 1.0 {
            let near = |old: &[f32; 3]| Vec3::from(*old).distance(place) < 1e-4;
            let old = before
                .positions
                .iter()
                .position(near)
                .expect("it was there");
            assert!(Vec3::from(before.normals[old]).distance(normal.into()) < 1e-3);
        }
    }
    for way in scattered(Vec3::NEG_ONE, Vec3::ONE, 1)
        .take(200)
        .map(Vec3::normalize)
    {
        let reach = ball.hull().into_iter().map(|point| point.dot(way));
        assert!((1.85..2.4).contains(&reach.fold(0.0, f32::max)));
        assert!(!ball.holds(CORNER + way * 3.3));
        assert_eq!(field.sample(CORNER + way * 1.5), 0.0, "no haze is left");
    }
}

#[test]
fn a_pick_fells_a_pendant_and_clay_never_does() {
    let (mut field, cut) = pendant(1.2);
    let lump = Edit::fill(CORNER - 6.0, 1.0, Material::Clay);
    assert_eq!(field.apply(&lump).fallen, []);
    let eye = cut.centre() - Vec3::X * 2.0;
    let mut blows = std::iter::from_fn(|| {
        let hit = field.raycast(eye, Vec3::X, 3.0)?;
        Some(field.apply(&Edit::stroke(&hit, Vec3::X)).fallen)
    });
    let fallen = blows.find(|fallen| !fallen.is_empty()).expect("it falls");
    assert!(fallen[0].holds(CORNER) && !field.is_rock(CORNER));
    assert!(field.is_rock(lump.centre()), "rock far from the cut stays");
}

#[test]
fn rock_stays_if_it_is_too_big_too_long_or_at_the_edge() {
    let falls = |min: IVec3, size: IVec3| {
        let knob = min - IVec3::Y;
        let is_rock = |cell: IVec3| cell == knob || cell.clamp(min, min + size - 1) == cell;
        let grid = Grid::from_fn(UVec3::splat(40), |at| f32::from(is_rock(at.as_ivec3())));
        let mut field = Field::from_grid(&grid, |_| Material::Clay);
        let change = field.apply(&Edit::hollow(knob.as_vec3() * CELL, 0.2));
        assert_eq!(change.fallen.is_empty(), field.density(min) >= SOLID);
        !change.fallen.is_empty()
    };
    let inside = IVec3::splat(5);
    assert!(falls(inside, IVec3::new(10, 10, 4)) && !falls(inside, IVec3::new(9, 9, 5)));
    assert!(falls(inside, IVec3::new(24, 1, 1)) && !falls(inside, IVec3::new(25, 1, 1)));
    assert!(falls(inside.with_x(1), IVec3::splat(3)) && !falls(inside.with_x(0), IVec3::splat(3)));
}

#[test]
fn a_fragment_is_small_on_the_wire_and_its_limits_are_enforced() {
    type Wire = (IVec3, U8Vec3, Vec<u8>);
    let sent = postcard::to_allocvec(&boulder()).unwrap();
    assert!(sent.len() < 1000, "a boulder takes {} bytes", sent.len());

    let is_taken = |wire: Wire| {
        postcard::from_bytes::<Fragment>(&postcard::to_allocvec(&wire).unwrap()).is_ok()
    };
    let block = |side: u8, border: u32, coat: u8| {
        let size = UVec3::splat(side.into());
        let is_rock = |at: UVec3| at.min(size - 1 - at).min_element() >= border;
        let rock = Grid::from_fn(size, |at| 255 * u8::from(is_rock(at)));
        let cells = [rock.as_slice(), Grid::new(size, coat).as_slice()].concat();
        (
            IVec3::ONE,
            U8Vec3::splat(side),
            lz4_flex::block::compress(&cells),
        )
    };
    assert!(is_taken(block(11, 2, 0)) && is_taken(block(28, 12, 0)));
    assert!(!is_taken(block(12, 2, 0)), "too much rock");
    assert!(
        !is_taken(block(5, 2, 0)) && !is_taken(block(0, 2, 0)),
        "too little"
    );
    assert!(!is_taken(block(29, 12, 0)), "too long");
    assert!(!is_taken(block(6, 0, 0)), "open");
    assert!(!is_taken(block(11, 2, 16)), "no such rock");
    let (origin, size, cells) = block(11, 2, 0);
    assert!(!is_taken((IVec3::MAX, size, cells)), "outside");
    assert!(!is_taken((origin, size, vec![0; Fragment::MOST_BYTES])));
}
