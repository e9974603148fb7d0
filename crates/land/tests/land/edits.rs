//! Digging and building, on land that comes and goes.

use glam::{IVec3, Vec3, vec3};
use underhush_cave::{CELL, Change, Edit, Field, Material, points};
use underhush_land::{Land, Store};

use crate::world::*;

/// Balls that overlap across the faces, edges and corners of chunks, so that their order matters.
fn works() -> Vec<Edit> {
    let at = corner().with_y((corner().y / 16.0).floor() * 16.0);
    let ball = |i: usize| {
        let centre = at + vec3(1.0, 0.4, -0.7) * (i as f32 - 6.0);
        match i % 3 {
            2 => Edit::fill(centre, 1.4, Material::Clay),
            _ => Edit::hollow(centre, 2.2),
        }
    };
    (0..12).map(ball).collect()
}

/// The field round the corner with the works made straight in it, by no streamer.
fn expected() -> Field {
    let mut field = World::around(corner()).field;
    for edit in works() {
        assert!(!field.apply(&edit).chunks.is_empty());
    }
    field
}

#[test]
fn a_hole_is_there_on_return_and_after_a_save() {
    let mut world = World::around(fire());
    let mut depth = 0.0;
    for _ in 0..12 {
        let hit = world
            .field
            .raycast(fire() + Vec3::Y, Vec3::NEG_Y, 9.0)
            .unwrap();
        let change = world
            .streamer
            .apply(&mut world.field, &Edit::stroke(&hit, Vec3::NEG_Y));
        assert!(change.unwrap().volume < 0.0);
        depth = fire().y - hit.point.y;
    }
    assert!(depth > 1.0, "{depth} m");
    let dug = world.field.hash();

    world.settle(&[fire() + Vec3::X * 300.0], None);
    assert!(!world.streamer.is_ready(fire()));
    assert!(
        world.field.is_rock(fire() + Vec3::Y * 5.0),
        "it was dropped"
    );
    world.settle(&[], None);
    world.settle(&[fire()], None);
    assert!(world.field.sees(fire(), fire() - Vec3::Y * depth));
    assert_eq!(world.field.hash(), dug);

    let saved = postcard::to_allocvec(world.streamer.store()).unwrap();
    assert!(saved.len() <= world.streamer.store().bytes());
    let mut loaded = World::new(postcard::from_bytes(&saved).unwrap());
    loaded.settle(&[fire()], None);
    assert_eq!(loaded.field.hash(), dug);
}

#[test]
fn edits_wait_for_their_land_and_come_out_the_same_in_any_load_order() {
    let expected = expected().hash();
    let mut stores = Vec::new();
    // From these, none of the works' land is loaded, or only one side or another of it.
    for off in [
        vec3(900.0, 0.0, 0.0),
        vec3(-52.0, 0.0, 0.0),
        vec3(20.0, 0.0, 54.0),
    ] {
        let player = corner() + off;
        let mut world = World::around(player);
        let made = works()
            .into_iter()
            .filter_map(|edit| world.streamer.apply(&mut world.field, &edit));
        let made = made.count();
        assert_eq!(made + world.streamer.waiting().count(), works().len());
        assert!(made < works().len());
        let update = world.streamer.settle(&mut world.field, &[player], None);
        assert_eq!(made + update.changes.len(), works().len());

        world.settle(&[corner()], None);
        let mut fresh = World::new(world.streamer.store().clone());
        fresh.settle(&[corner()], None);
        assert_eq!(fresh.field.hash(), expected);
        let middle = (works()[6].centre() / CELL).as_ivec3();
        for cell in points(middle - 16, middle + 16) {
            // Between samples a field reads the layer that each chunk repeats of the next.
            let p = (cell.as_vec3() + 0.9) * CELL;
            assert_eq!(world.field.sample(p), fresh.field.sample(p), "at {p}");
        }
        stores.push(world.streamer.store().clone());
    }
    assert!(stores.iter().all(|store| *store == stores[0]));
}

#[test]
fn the_bedrock_holds_and_wild_edits_do_nothing() {
    let mut world = World::around(fire());
    for edit in [
        Edit::hollow(fire(), 60.0),
        Edit::hollow(fire().with_y(-47.0), 2.0),
        Edit::hollow(Vec3::MAX, 1.0),
        Edit::fill(fire().with_y(1e4), 1.0, Material::Clay),
    ] {
        assert!(!Land::allows(&edit));
        assert_eq!(
            world.streamer.apply(&mut world.field, &edit),
            Some(Change::default())
        );
    }
    assert_eq!(*world.streamer.store(), Store::default());

    let deepest = fire().with_y(-40.0);
    world
        .streamer
        .apply(&mut world.field, &Edit::hollow(deepest, 4.0));
    let below = (deepest / CELL).as_ivec3() - IVec3::Y;
    assert!(!world.field.is_rock(deepest + Vec3::Y));
    assert_eq!(world.field.density(below), u8::MAX);
}
