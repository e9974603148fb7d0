//! A store from a save or a peer.

use glam::{IVec3, Vec3};
use underhush_cave::Edit;
use underhush_land::{EditedChunk, Store};

use crate::world::*;

const UNPACKED: usize = 2 * 32 * 32 * 32;

fn read(chunks: &[(IVec3, Vec<u8>)]) -> postcard::Result<Store> {
    postcard::from_bytes(&postcard::to_allocvec(chunks).unwrap())
}

fn packed(mark: u8, length: usize) -> Vec<u8> {
    lz4_flex::block::compress(&vec![mark; length])
}

#[test]
fn chunks_can_be_sent_one_at_a_time_and_are_small() {
    let mut world = World::around(corner());
    world
        .streamer
        .apply(&mut world.field, &Edit::hollow(corner() - Vec3::Y, 1.5));
    let store = world.streamer.store();
    assert!(
        store.chunks().len() >= 4 && store.bytes() < 5_000,
        "{}",
        store.bytes()
    );
    let send = |chunk: &EditedChunk| {
        let bytes = postcard::to_allocvec(chunk).unwrap();
        assert!(bytes.len() <= chunk.bytes());
        postcard::from_bytes::<EditedChunk>(&bytes).unwrap()
    };
    assert_eq!(store.chunks().map(send).collect::<Store>(), *store);
}

#[test]
fn a_bad_store_is_refused() {
    let good = (IVec3::ZERO, packed(1, UNPACKED));
    assert!(read(std::slice::from_ref(&good)).is_ok());
    assert!(read(&[good.clone(), good.clone()]).is_err(), "twice");
    for (fault, at, bytes) in [
        ("far", IVec3::X * i32::MAX, good.1.clone()),
        ("deep", IVec3::Y * -4, good.1.clone()),
        ("high", IVec3::Y * 17, good.1.clone()),
        ("short", IVec3::ZERO, packed(1, UNPACKED - 1)),
        ("a bomb", IVec3::ZERO, packed(1, 100 * UNPACKED)),
        ("cut off", IVec3::ZERO, good.1[..20].to_vec()),
        ("long", IVec3::ZERO, vec![0; EditedChunk::MOST_BYTES]),
        ("unknown rock", IVec3::ZERO, packed(99, UNPACKED)),
        ("cut nothing", IVec3::ZERO, packed(128, UNPACKED)),
    ] {
        assert!(read(&[(at, bytes)]).is_err(), "{fault}");
    }
    let endless = postcard::to_allocvec(&u32::MAX).unwrap();
    assert!(postcard::from_bytes::<Store>(&endless).is_err());
}

#[test]
fn any_store_that_is_accepted_can_be_loaded_and_drawn() {
    // Air in the lowest chunks, and rock in the highest.
    let stack = (fire() / 16.0).floor().as_ivec3();
    let cells = |density: u8| lz4_flex::block::compress(&[1, density].repeat(UNPACKED / 2));
    let store = read(&[(stack.with_y(-3), cells(0)), (stack.with_y(16), cells(255))]).unwrap();
    let mut world = World::new(store);
    world.settle(&[fire()], Some(fire()));
    assert!(world.streamer.is_ready(fire()));
}
