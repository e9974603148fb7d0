//! How a body moves among rough rock.

use glam::{Vec2, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_cave::{Edit, walk::Steer};

use crate::{
    course::{MIDDLE, course, rough_hall},
    walker::{Walker, toward},
};

#[test]
fn a_rough_roof_is_passed_without_bobbing() {
    let roof = |p: Vec3| 1.7 + 0.12 * (p.x * 4.0).sin() - p.y;
    let mut walker = Walker::new(course(|p| p.y.min(roof(p))), MIDDLE - Vec3::X * 10.0);
    walker.hold(toward(Vec2::X), 1.0);
    let start = walker.body;
    for (body, _) in walker.hold(toward(Vec2::X), 4.0) {
        let bob = body.eye().y - start.eye().y;
        assert!(bob.abs() < 0.08, "the eye moved {bob} m");
    }
    assert!(walker.body.feet.x - start.feet.x > 12.5, "at full speed");
}

#[test]
fn pushing_into_a_rough_wall_does_not_stop_a_fall() {
    let wall = course(|p| {
        p.y.min(0.6 - p.x + 0.15 * (p.y * 2.9).sin() * (p.z * 2.3).cos())
    });
    for z in -8..8 {
        let mut walker = Walker::new(wall.clone(), MIDDLE + Vec3::new(0.0, 14.0, z as f32));
        // A free fall takes 1.25 s.
        walker.hold(toward(Vec2::X), 2.0);
        assert!(walker.offset().y < 0.5, "it hangs at {}", walker.offset());
    }
}

#[test]
fn wherever_a_blind_run_ends_the_body_rests_and_can_jump() {
    for seed in 0..4 {
        let hall = rough_hall(seed);
        for turn in 0..60 {
            let mut walker = Walker::new(hall.clone(), MIDDLE);
            walker.hold(toward(Vec2::from_angle(turn as f32)), 3.0);
            walker.hold(Steer::default(), 2.0);
            let rested = walker.body.eye();
            for (body, _) in walker.hold(Steer::default(), 0.3) {
                let still = body.eye().distance(rested) < 0.01;
                assert!(
                    still && body.grounded(),
                    "seed {seed}, turn {turn}: {body:?}"
                );
            }
        }
    }
}

#[test]
fn random_walks_with_digging_and_placing_never_end_in_rock() {
    for seed in 0..40 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut walker = Walker::new(rough_hall(seed), MIDDLE);
        for _ in 0..150 {
            let aim = Vec3::from(std::array::from_fn(|_| random.random_range(-1.0..1.0)));
            match random.random_range(0..3) {
                0 => walker.swing(aim, Edit::clay),
                _ => walker.swing(aim, |hit| Edit::stroke(hit, aim)),
            };
            let steer = Steer {
                direction: Vec2::from_angle(random.random_range(0.0..6.3)),
                sprint: random.random(),
                crouch: random.random_bool(0.2),
                jump: random.random_bool(0.3),
                pitch: 0.0,
            };
            let trace = walker.hold(steer, random.random_range(0.05..0.8));
            for pair in trace.windows(2) {
                let (last, eye) = (pair[0].0.eye(), pair[1].0.eye());
                assert!(
                    walker.field.sees(last, eye),
                    "seed {seed}: it crossed rock at {eye}"
                );
                let near =
                    (0..27).map(|i| Vec3::from([i / 9, i / 3 % 3, i % 3].map(|c| c as f32 - 1.0)));
                for way in near {
                    let point = eye + way.normalize_or_zero() * 0.15;
                    assert!(
                        !walker.field.is_rock(point),
                        "seed {seed}: rock by the eye of {pair:?}"
                    );
                }
            }
        }
    }
}
