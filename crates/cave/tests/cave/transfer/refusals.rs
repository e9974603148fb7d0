//! Bad parcels and fingerprints.

use glam::UVec3;
use lz4_flex::block::compress;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::{
    Field,
    transfer::{Fingerprint, Parcel, TransferError},
};

use super::{disturb, sent, wire_bytes};
use crate::surface::*;

const SIZE: UVec3 = UVec3::new(40, 20, 40);

/// A parcel as it is on the wire.
#[derive(Clone, Serialize, Deserialize)]
struct Raw {
    chunk: UVec3,
    base: u8,
    hash: [u8; 8],
    packed: Vec<u8>,
}

impl Raw {
    fn whole(chunk: UVec3, body: &[u8]) -> Self {
        Self {
            chunk,
            base: 0,
            hash: [0; 8],
            packed: compress(body),
        }
    }
}

/// A joiner's field, its host's, and the parcels between them.
fn scene() -> (Field, Field, Vec<Raw>) {
    let joiner = warren(SIZE, 1);
    let mut host = joiner.clone();
    disturb(&mut host, 40, 1);
    let parcels = host.parcels(&joiner, &joiner.fingerprint()).unwrap();
    assert_eq!(parcels.len(), 4);
    (joiner, host, sent(&parcels).unwrap())
}

fn refusal(field: &Field, parcels: Vec<Raw>) -> TransferError {
    let mut receiver = field.clone();
    let parcels: Vec<Parcel> = sent(&parcels).unwrap();
    let error = receiver.receive(&parcels).unwrap_err();
    assert_eq!(receiver.hash(), field.hash(), "all or nothing");
    error
}

#[test]
fn one_bad_parcel_after_good_ones_changes_nothing() {
    use TransferError::*;

    let (joiner, _, mut good) = scene();
    let last = good.pop().unwrap();
    let chunk = last.chunk;
    let body = |body: &[u8]| Raw::whole(chunk, body);
    let cut_short = Raw {
        packed: last.packed[..last.packed.len() / 2].into(),
        ..last.clone()
    };
    let cases = [
        (good[0].clone(), Duplicate(good[0].chunk)),
        (Raw::whole(UVec3::Y, &[]), Outside(UVec3::Y)),
        (Raw::whole(UVec3::MAX, &[]), Outside(UVec3::MAX)),
        // The chunk's last cell, which is beyond the field.
        (body(&[128, 128, 128, 128, 128, 0, 0]), Outside(chunk)),
        (body(&[1, 1, 1, 1, 1, 7, 0]), Material(chunk)),
        (body(&[1, 1, 1, 1, 1, 15, 0]), Material(chunk)),
        (body(&[1, 1, 1, 1, 1, 5, 0]), Mismatch(chunk)),
        (body(&[1, 1, 1, 1, 1, 0]), Damaged(chunk)),
        (body(&[1, 1, 1, 1, 1, 0, 0, 0]), Damaged(chunk)),
        (body(&[255; 99]), Damaged(chunk)),
        (body(&vec![0; 10_000_000]), Damaged(chunk)),
        (cut_short, Damaged(chunk)),
    ];
    for (bad, expected) in cases {
        let parcels = good.iter().cloned().chain([bad]).collect();
        assert_eq!(refusal(&joiner, parcels), expected);
    }
}

#[test]
fn differences_from_another_field_are_refused() {
    refusal(&warren(SIZE, 2), scene().2);
}

#[test]
fn fields_and_fingerprints_of_other_sizes_are_refused() {
    let (field, other) = (warren(SIZE, 1), warren(SIZE + 1, 1));
    let listing = |count: usize| sent(&(SIZE, vec![[0u8; 8]; count])).unwrap();
    assert!(field.parcels(&field, &listing(4)).is_ok());
    for (generated, theirs) in [
        (&other, field.fingerprint()),
        (&field, other.fingerprint()),
        (&field, listing(3)),
        (&field, listing(5)),
    ] {
        let error = field.parcels(generated, &theirs).unwrap_err();
        assert_eq!(error, TransferError::Size);
    }
}

#[test]
fn oversized_messages_do_not_deserialise() {
    let fingerprint = |count: usize| sent::<_, Fingerprint>(&(UVec3::MAX, vec![[0u8; 8]; count]));
    let most = Fingerprint::MOST_BYTES / 8 - 2;
    assert!(wire_bytes(&fingerprint(most).unwrap()) <= Fingerprint::MOST_BYTES);
    assert!(fingerprint(most + 1).is_err());
    assert!(sent::<_, Fingerprint>(&(SIZE, u64::MAX)).is_err());

    let mut parcel = Raw::whole(UVec3::MAX, &[]);
    parcel.packed = vec![0; Parcel::MOST_BYTES - 27];
    assert_eq!(wire_bytes(&parcel), Parcel::MOST_BYTES);
    assert!(sent::<_, Parcel>(&parcel).is_ok());
    parcel.packed.push(0);
    assert!(sent::<_, Parcel>(&parcel).is_err());
}

#[test]
fn a_garbled_parcel_is_refused_or_harmless() {
    let (joiner, host, good) = scene();
    let wire = postcard::to_allocvec(&good).unwrap();
    proptest!(seeded(200), |(at in 1..wire.len(), byte: u8)| {
        let mut wire = wire.clone();
        wire[at] = byte;
        if let Ok(parcels) = postcard::from_bytes::<Vec<Parcel>>(&wire) {
            let mut receiver = joiner.clone();
            let expected = if receiver.receive(&parcels).is_ok() { &host } else { &joiner };
            prop_assert_eq!(receiver.hash(), expected.hash());
        }
    });
}
