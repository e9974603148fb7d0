//! What is in the field, and when.

use glam::{Vec2, Vec3, Vec3Swizzles};
use underhush_land::{Land, Store, Streamer};

use crate::world::*;

#[test]
fn a_seed_gives_one_land_on_any_processor_and_thread_count() {
    let hash = |land: &Land, threads| {
        let mut world = World::of(land, Store::default(), threads);
        world.settle(
            &[land.camp().fire.at - 70.0 * land.camp().fire.facing],
            None,
        );
        world.field.hash()
    };
    let moss = hash(&LAND, 1);
    assert_eq!(hash(&Land::new("moss"), 3), moss);
    assert_ne!(hash(&Land::new("fern"), 2), moss);
    assert_eq!(&moss[..16], "dce527127d272871");
}

#[test]
fn eight_players_far_apart_all_have_ground_and_leave_nothing_behind() {
    let far = |i: u8| on_ground(Vec2::from_angle(i.into()) * 300.0 * 2f32.powi(i.into()));
    let players: Vec<_> = (0..8).map(far).collect();
    let mut world = World::new(Store::default());
    assert!(!world.streamer.is_ready(players[0]));
    world.settle(&players, None);
    assert!(world.scene.0.is_empty(), "a server meshes nothing");
    for &player in &players {
        assert!(world.streamer.is_ready(player));
        for way in [Vec2::X, Vec2::NEG_Y, Vec2::splat(-0.7)] {
            let at = (player.xz() + way * (Streamer::NEAR - 1.0)).round();
            let sky = Vec3::new(at.x, 260.0, at.y);
            let ground = world.field.raycast(sky, Vec3::NEG_Y, 400.0).unwrap();
            assert!((ground.point.y - LAND.height(at)).abs() < 0.01, "at {at}");
        }
    }
    let full = world.field.bytes();
    world.settle(&[], None);
    assert_eq!(world.field.hash(), Land::field().hash());
    assert!(
        world.field.bytes() < full / 100,
        "{} of {full}",
        world.field.bytes()
    );
}

#[test]
fn positions_that_are_not_on_the_land_are_passed_over() {
    let mut world = World::new(Store::default());
    for wild in [Vec3::NAN, Vec3::INFINITY, Vec3::MIN] {
        world.settle(&[wild], Some(wild));
        assert!(!world.streamer.is_ready(wild));
    }
    assert!(world.scene.0.is_empty());
    assert_eq!(world.field.hash(), Land::field().hash());
}
