//! Checks on edits and bodies from a peer, and merging what edits did.

use std::collections::BTreeSet;

use glam::{IVec3, UVec3, Vec3};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use underhush_cave::{
    Change, Edit, Field, Material,
    walk::{Body, Pace, step},
};

use crate::{
    course::{MIDDLE, cage, ledge, rough_hall},
    replay::{bits, flailing},
    surface::*,
    walker::TICK,
};

/// Lengths of a step, from the least float to more than is ever taken at once.
const STEPS: [f32; 8] = [1e-45, 1e-9, 1e-3, TICK, TICK, TICK, 0.1, 9.0];

/// Bodies as they really are, among edits that shove and bury them.
fn lived(mut field: Field, seed: u64, ticks: usize) -> Vec<Body> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut body = Body::at(MIDDLE + Vec3::Y * random.random_range(0.0..18.0));
    let boxes = cage(MIDDLE - Vec3::X * 4.0, Vec3::X);
    let tick = |steer| {
        if random.random_bool(0.03) {
            let near = body.feet + (Vec3::from(random.random::<[f32; 3]>()) - 0.5) * 3.0;
            let radius = random.random_range(0.3..2.5);
            field.apply(&match random.random() {
                true => Edit::hollow(near, radius),
                false => Edit::fill(near, radius, Material::Clay),
            });
        }
        let dt = *STEPS.choose(&mut random).unwrap();
        step(&mut body, steer, &Pace::default(), &field, &boxes, dt);
        body
    };
    flailing(seed).take(ticks).map(tick).collect()
}

/// `body` with one of its floats overwritten on the wire, for each of them.
fn tampered(body: &Body, value: f32) -> impl Iterator<Item = Body> {
    let wire = bits(body);
    // The footing's tag follows seven floats, and three flags come last.
    let floats = (0..28).step_by(4).chain((29..wire.len() - 3).step_by(4));
    floats.map(move |at| {
        let mut wire = wire.clone();
        wire[at..at + 4].copy_from_slice(&value.to_le_bytes());
        postcard::from_bytes(&wire).unwrap()
    })
}

/// A real body on the ground, one in the air, and one climbing.
fn one_of_each() -> [Body; 3] {
    let bodies: Vec<_> = (0..4)
        .flat_map(|seed| lived(ledge(1.5), seed, 1000))
        .collect();
    [60, 64, 80].map(|size| *bodies.iter().find(|body| bits(body).len() == size).unwrap())
}

fn anywhere() -> impl Strategy<Value = Vec3> {
    let edges = prop::sample::select(vec![-1e4, -0.5, 0.0, 1e-40, 23.5, 24.0, 1e4]);
    let axis = prop_oneof![6 => -2.0..26f32, 1 => -1e4..1e4f32, 1 => edges];
    prop::array::uniform3(axis).prop_map(Vec3::from)
}

#[test]
fn every_body_that_stepping_produces_is_sane() {
    let mut climbing = 0;
    for seed in 0..40 {
        let field = match seed % 4 {
            0 => ledge(0.5 + seed as f32 / 24.0),
            1 => warren(UVec3::splat(48), seed),
            _ => rough_hall(seed),
        };
        for body in lived(field, seed, 1500) {
            assert!(body.is_sane(), "seed {seed}: {body:?}");
            climbing += usize::from(body.mantling());
        }
    }
    assert!(climbing > 500, "only {climbing} ticks were spent climbing");
}

#[test]
fn no_float_of_a_sane_body_is_infinite_or_nan() {
    for body in one_of_each() {
        for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            for bad in tampered(&body, value) {
                assert!(!bad.is_sane(), "{bad:?}");
            }
        }
    }
}

#[test]
fn any_sane_body_can_be_stepped_and_stays_sane() {
    let sizes = [
        0.0,
        1e-40,
        0.1,
        0.6,
        1.0,
        1.1,
        1.85,
        2.0,
        40.0,
        900.0,
        1e4,
        9e4,
        1e9,
        f32::MAX,
    ];
    let (field, starts) = (ledge(1.5), one_of_each());
    let mut random = Pcg32::seed_from_u64(1);
    for seed in 0..900 {
        let mut body = starts[seed % 3];
        for _ in 0..12 {
            let value = sizes.choose(&mut random).unwrap() * [1.0, -1.0][random.random_range(0..2)];
            let sane: Vec<_> = tampered(&body, value).filter(Body::is_sane).collect();
            // Most far-flung bodies are shut in rock, where a step has little to do.
            let near = |other: &&Body| seed % 10 == 0 || other.feet == body.feet;
            let sane: Vec<_> = sane.iter().filter(near).collect();
            body = sane.choose(&mut random).map_or(body, |&&other| other);
        }
        let start = body;
        for steer in flailing(seed as u64).take(8) {
            assert!(body.eye().is_finite());
            assert!(body.overlaps(body.feet + Vec3::Y * 0.5, 0.1));
            let dt = *STEPS.choose(&mut random).unwrap();
            step(&mut body, steer, &Pace::default(), &field, &[], dt);
            assert!(body.is_sane(), "{start:?} became {body:?}");
        }
    }
}

#[test]
fn any_place_within_ten_kilometres_is_safe() {
    let field = warren(UVec3::splat(48), 1);
    proptest!(seeded(500), |(a in anywhere(), b in anywhere(), seed: u64)| {
        let hit = field.raycast(a, b - a, f32::INFINITY);
        prop_assert!(a == b || hit.is_some_and(|hit| hit.point.is_finite()), "a field is closed");
        prop_assert!(!(field.is_rock(a) && field.sees(a, b)));
        field.clone().apply(&Edit::hollow(a, 1.0));
        let mut body = Body::at(a);
        for steer in flailing(seed).take(3) {
            step(&mut body, steer, &Pace::default(), &field, &[], 0.25);
            prop_assert!(body.is_sane(), "{body:?}");
        }
    });
}

#[test]
fn edits_are_sane_within_their_limits_and_then_apply() {
    let field = warren(UVec3::splat(48), 1);
    let edges = vec![
        i32::MIN,
        -1025,
        -1024,
        33_792,
        33_793,
        132_096,
        132_097,
        i32::MAX,
    ];
    let axis = prop_oneof![8 => -1100..4000, 1 => any::<i32>(), 2 => prop::sample::select(edges)];
    let radius = prop_oneof![0..=513u16, 0..3u16, 511..514u16, any::<u16>()];
    let action = prop_oneof![
        any::<u16>().prop_map(|slices| postcard::to_allocvec(&(0u8, slices)).unwrap()),
        Just(vec![1]),
        (0..6u8).prop_map(|material| vec![2, material]),
    ];
    let parts = (prop::array::uniform3(axis), radius, action);
    proptest!(seeded(600), |((centre, radius, action) in parts)| {
        let wire = [postcard::to_allocvec(&(centre, radius)).unwrap(), action].concat();
        let edit: Edit = postcard::from_bytes(&wire).unwrap();
        let near = edit.centre().min_element() >= -8.0
            && edit.centre().cmple(Vec3::new(1032.0, 264.0, 1032.0)).all();
        prop_assert_eq!(edit.is_sane(), near && edit.radius() <= 4.0);
        if edit.is_sane() {
            let change = field.clone().apply(&edit);
            prop_assert!((change.max - change.min).max_element() <= 20, "its work is small");
        }
    });
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn merged_changes_cover_exactly_their_parts(places in prop::collection::vec(anywhere(), 0..8)) {
        let mut field = carved(UVec3::splat(48), Material::Clay, |_| 9.0);
        let before = field.densities(IVec3::ZERO, field.size());
        let (mut all, mut chunks, mut volume) = (Change::default(), BTreeSet::new(), 0.0);
        for place in places {
            let change = field.apply(&Edit::hollow(place, 1.0));
            chunks.extend(change.chunks.iter().map(IVec3::to_array));
            volume += change.volume;
            all.merge(&change);
        }
        let changed = underhush_cave::points(IVec3::ZERO, IVec3::splat(47))
            .filter(|&cell| field.density(cell) != before[cell.as_uvec3()]);
        let changed: Vec<_> = changed.collect();
        let expected = Change {
            fallen: Vec::new(),
            min: changed.iter().copied().reduce(IVec3::min).unwrap_or_default(),
            max: changed.iter().copied().reduce(IVec3::max).unwrap_or_default(),
            chunks: chunks.into_iter().map(IVec3::from).collect(),
            volume,
            ore: 0.0,
        };
        all.merge(&Change::default());
        prop_assert_eq!(all, expected);
    }
}
