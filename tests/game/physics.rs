//! Loose things stay in the air of the cave, whatever is done to the rock.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{Collider, Velocity};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use underhush::{protocol::Difficulty, sim::loose_body};
use underhush_cave::{CELL, CHUNK, Edit, Material};

use crate::solo::{Solo, small};

const CHUNK_METRES: f32 = CHUNK as f32 * CELL;

fn throw(solo: &mut Solo, radius: f32, from: Vec3, velocity: Vec3) -> Entity {
    let body = loose_body(Collider::ball(radius), from, Velocity::linear(velocity));
    solo.app
        .world_mut()
        .spawn((Transform::from_translation(from), body))
        .id()
}

/// How far a body that should be at rest is above the floor.
fn height(solo: &Solo, body: Entity) -> f32 {
    let at = solo.app.world().get::<Transform>(body).unwrap().translation;
    assert!(!solo.field().is_rock(at), "a body is in rock at {at}");
    solo.field()
        .raycast(at, Vec3::NEG_Y, 99.0)
        .unwrap()
        .distance
}

#[test]
fn small_fast_things_thrown_at_seams_land_on_the_floor() {
    let mut solo = Solo::new(small("seams", Difficulty::Peaceful));
    let mut random = Pcg32::seed_from_u64(1);
    let mut seams = solo
        .terrain()
        .navigation
        .places_near(solo.layout().halls[1].floor, 40.0);
    seams.retain(|floor| floor.x % CHUNK_METRES == 0.0 || floor.z % CHUNK_METRES == 0.0);

    let bodies: Vec<_> = seams
        .sample(&mut random.clone(), 24)
        .map(|&floor| {
            let from = floor + Vec3::Y * 0.7 + Sphere::new(0.2).sample_interior(&mut random);
            throw(&mut solo, 0.03, from, (floor - from).normalize() * 30.0)
        })
        .collect();
    assert_eq!(bodies.len(), 24);
    solo.play(8.0);
    for body in bodies {
        assert!(height(&solo, body) < 0.2);
    }
}

#[test]
fn a_body_falls_through_a_chunk_that_is_dug_empty() {
    let mut solo = Solo::new(small("empty", Difficulty::Peaceful));
    let middle = vec3(1.5, 1.5, 1.5) * CHUNK_METRES;
    solo.edit(Edit::hollow(middle, 1.0));
    solo.play(0.1);
    let body = throw(&mut solo, 0.2, middle, Vec3::ZERO);
    solo.play(1.0);

    solo.edit(Edit::hollow(middle, CHUNK_METRES));
    solo.play(12.0);
    assert_eq!(
        solo.field().uniform(IVec3::ONE),
        Some(0),
        "the chunk is all air"
    );
    assert!(height(&solo, body) < 0.4);
}

#[test]
fn a_body_is_lifted_out_of_clay_that_is_placed_over_it() {
    let mut solo = Solo::new(small("clay", Difficulty::Peaceful));
    let floor = solo.layout().halls[1].floor;
    let body = throw(&mut solo, 0.2, floor + Vec3::Y * 0.3, Vec3::ZERO);
    solo.play(3.0);
    let at = solo.app.world().get::<Transform>(body).unwrap().translation;
    solo.edit(Edit::fill(at, 0.6, Material::Clay));
    solo.play(5.0);
    assert!(height(&solo, body) < 0.4);
}
