//! Bringing one field to equal another.

mod refusals;

use std::time::Instant;

use glam::{IVec3, UVec3, Vec3};
use proptest::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use underhush_cave::{
    CELL, Edit, Field, Grid, Material,
    generate::{self, Progress, Recipe},
    mesh, points,
    transfer::Parcel,
};

use crate::surface::*;

/// What arrives when `value` is sent, and read as a `U`.
fn sent<T: Serialize, U: DeserializeOwned>(value: &T) -> postcard::Result<U> {
    postcard::from_bytes(&postcard::to_allocvec(value)?)
}

fn wire_bytes(value: &impl Serialize) -> usize {
    postcard::to_allocvec(value).unwrap().len()
}

/// Edits of every kind, in and just beyond the field.
fn disturb(field: &mut Field, count: usize, seed: u64) {
    let places = scattered(Vec3::NEG_ONE, field.size().as_vec3() * CELL + 1.0, seed);
    let aims = scattered(Vec3::NEG_ONE, Vec3::ONE, !seed);
    for (i, (place, aim)) in places.zip(aims).take(count).enumerate() {
        let hit = field.raycast(place, aim, 999.0).unwrap();
        let edits = [
            Edit::stroke(&hit, aim),
            Edit::clay(&hit),
            Edit::hollow(place, 3.0),
            Edit::fill(place, 2.0, Material::ALL[i % 6]),
        ];
        field.apply(&edits[i % 4]);
    }
}

fn join(joiner: &mut Field, host: &Field, generated: &Field) -> Vec<Parcel> {
    let theirs = sent(&joiner.fingerprint()).unwrap();
    let parcels = host.parcels(generated, &theirs).unwrap();
    for parcel in &parcels {
        assert!((wire_bytes(parcel)..=Parcel::MOST_BYTES).contains(&parcel.bytes()));
    }
    let mut arrived: Vec<Parcel> = sent(&parcels).unwrap();
    arrived.reverse();
    joiner.receive(&arrived).unwrap();
    parcels
}

fn assert_same(a: &Field, b: &Field) {
    assert_eq!(a.hash(), b.hash());
    assert_eq!(a.fingerprint(), b.fingerprint());
    assert_eq!(a.bytes(), b.bytes(), "the trees have one shape");
    assert_eq!(a.surface_chunks(), b.surface_chunks());
    for cell in points(IVec3::NEG_ONE, a.size().as_ivec3()) {
        // The middle of a cube reads the layer that bricks repeat.
        let middle = (cell.as_vec3() + 0.5) * CELL;
        let read = |f: &Field| (f.density(cell), f.material(cell), f.sample(middle));
        assert_eq!(read(a), read(b), "at {cell}");
    }
    let places = scattered(Vec3::ZERO, a.size().as_vec3() * CELL, 1);
    for (from, aim) in places.zip(scattered(Vec3::NEG_ONE, Vec3::ONE, 2)).take(500) {
        assert_eq!(a.raycast(from, aim, 99.0), b.raycast(from, aim, 99.0));
    }
}

proptest! {
    #![proptest_config(seeded(15))]

    #[test]
    fn any_joiner_comes_to_equal_the_host(
        x in 1..70u32, y in 1..40u32, z in 1..140u32, start in 0..5, seed: u64,
    ) {
        let size = UVec3::new(x, y, z);
        let generated = warren(size, seed);
        let mut host = generated.clone();
        disturb(&mut host, 40, seed);
        let mut joiner = match start {
            0 | 1 => warren(size, seed),
            2 => warren(size, !seed),
            3 => carved(size, Material::Basalt, |_| 9.0),
            _ => carved(size, Material::Basalt, |_| -9.0),
        };
        if start == 1 {
            disturb(&mut joiner, 4, !seed);
        }
        join(&mut joiner, &host, &generated);
        assert_same(&joiner, &host);
        prop_assert!(join(&mut joiner, &host, &generated).is_empty());

        disturb(&mut host, 20, seed ^ 1);
        disturb(&mut joiner, 20, seed ^ 1);
        prop_assert_eq!(joiner.hash(), host.hash(), "later edits agree too");
    }
}

#[test]
fn static_solid_rock_and_open_air_replace_each_other() {
    let size = UVec3::new(33, 32, 64);
    let speckles = noise(size, 6, 2);
    let fields = [
        Field::from_grid(&noise(size, 256, 1), |cell| {
            Material::ALL[(speckles[cell] * 5.0).round() as usize]
        }),
        carved(size, Material::Limestone, |_| 9.0),
        carved(size, Material::Limestone, |_| -9.0),
    ];
    for host in &fields {
        for mut joiner in fields.clone() {
            join(&mut joiner, host, host);
            assert_same(&joiner, host);
            assert!(mesh::field(&joiner) == mesh::field(host));
        }
    }
}

#[test]
fn one_cell_sends_one_small_parcel_even_where_chunks_meet() {
    let size = UVec3::splat(64);
    let solid = carved(size, Material::Limestone, |_| 9.0);
    for odd in [0, 31, 32, 63].map(UVec3::splat) {
        for (density, material) in [(0.99, Material::Limestone), (1.0, Material::Clay)] {
            let grid = Grid::from_fn(size, |cell| if cell == odd { density } else { 1.0 });
            let host = Field::from_grid(&grid, |cell| match cell == odd {
                true => material,
                false => Material::Limestone,
            });
            assert_ne!(host.fingerprint().digest(), solid.fingerprint().digest());
            let mut joiner = solid.clone();
            let parcels = join(&mut joiner, &host, &solid);
            assert!(parcels.len() == 1 && parcels[0].bytes() < 40, "{parcels:?}");
            assert_eq!(joiner.hash(), host.hash());
        }
    }
}

#[test]
fn a_fingerprint_does_not_depend_on_history() {
    let size = UVec3::splat(40);
    let mut filled = warren(size, 3);
    let mut refilled = carved(size, Material::Basalt, |_| 9.0);
    for field in [&mut filled, &mut refilled] {
        field.apply(&Edit::hollow(Vec3::splat(10.0), 30.0));
        field.apply(&Edit::fill(Vec3::splat(10.0), 30.0, Material::Clay));
    }
    let built = carved(size, Material::Clay, |_| 9.0).fingerprint();
    assert_eq!(filled.fingerprint(), built);
    assert_eq!(refilled.fingerprint().digest(), built.digest());
}

/// With `--nocapture`, this prints the figures in the manual.
#[test]
fn ten_thousand_edits_make_small_parcels() {
    let cave = generate::cave(&Recipe::new("moss", 1), &Progress::default()).unwrap();
    let generated = &cave.field;
    let stranger = carved(generated.size(), Material::Basalt, |_| 9.0);
    let floors = cave.layout.passages.iter().flat_map(|way| &way.floor);
    let floors: Vec<_> = floors.collect();
    let mut host = generated.clone();
    let aims = scattered(Vec3::NEG_ONE, Vec3::ONE, 1).take(10_000);
    for (i, aim) in aims.enumerate() {
        let eye = floors[i * floors.len() / 10_000] + Vec3::Y;
        let hit = host.raycast(eye, aim, 999.0).unwrap();
        host.apply(&match i % 4 {
            0 => Edit::clay(&hit),
            _ => Edit::stroke(&hit, aim),
        });
    }
    let mut totals = Vec::new();
    for (name, mut joiner) in [("same seed", generated.clone()), ("stranger", stranger)] {
        let start = Instant::now();
        let theirs = joiner.fingerprint();
        let hashed = start.elapsed();
        let parcels = host.parcels(generated, &theirs).unwrap();
        let packed = start.elapsed();
        joiner.receive(&parcels).unwrap();
        let times = [hashed, packed - hashed, start.elapsed() - packed];
        assert_eq!(joiner.hash(), host.hash());
        assert!(wire_bytes(&theirs) < 5000);
        let (total, largest) = (wire_bytes(&parcels), parcels.iter().map(wire_bytes).max());
        println!(
            "{name}: fingerprint {} B, {} parcels, {total} B, largest {largest:?}, {times:.1?}",
            wire_bytes(&theirs),
            parcels.len(),
        );
        totals.push(total);
    }
    assert!(totals[0] < 1_200_000 && totals[0] < totals[1], "{totals:?}");
}
