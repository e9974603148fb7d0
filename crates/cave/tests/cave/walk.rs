//! How a body moves, on courses whose right answer is known.

use glam::{Vec2, Vec3, Vec3Swizzles};
use underhush_cave::{
    Edit, Field, Material,
    walk::{Body, Obstacle, Steer, Stepped, step},
};

use crate::{
    course::{MIDDLE, cage, course, ledge, ramp},
    walker::{TICK, Walker, toward},
};

const IDLE: Steer = Steer {
    direction: Vec2::ZERO,
    sprint: false,
    crouch: false,
    jump: false,
    pitch: 0.0,
};
const EAST: Steer = Steer {
    direction: Vec2::X,
    ..IDLE
};

fn walker(field: Field, x: f32, y: f32) -> Walker {
    Walker::new(field, MIDDLE + Vec3::new(x, y, 0.0))
}

/// The most that the eye rises or falls in one tick.
fn worst_jolt(trace: &[(Body, Stepped)]) -> f32 {
    let jolts = trace.windows(2).map(|t| t[1].0.eye().y - t[0].0.eye().y);
    jolts.map(f32::abs).fold(0.0, f32::max)
}

#[test]
fn each_gait_reaches_its_speed_quickly_and_stops() {
    for (sprint, crouch, speed, eye) in [
        (false, false, 3.2, 1.65),
        (true, false, 5.5, 1.65),
        (true, true, 1.5, 0.95),
    ] {
        let mut walker = walker(ramp(0.0), -8.0, 0.0);
        let steer = Steer {
            sprint,
            crouch,
            ..EAST
        };
        walker.hold(steer, 0.3);
        let from = walker.body.feet;
        walker.hold(steer, 1.0);
        let covered = walker.body.feet.distance(from);
        assert!((covered - speed).abs() < 0.01, "{covered} m/s for {speed}");
        assert!((walker.body.eye().y - from.y - eye).abs() < 0.01);
        walker.hold(IDLE, 0.2);
        assert_eq!(walker.body.velocity, Vec3::ZERO, "it stops in 0.2 s");
    }
}

#[test]
fn sprinting_runs_out_and_comes_back() {
    let mut walker = walker(ramp(0.0), 0.0, 0.0);
    let sprint = Steer {
        sprint: true,
        ..EAST
    };
    let trace = walker.hold(sprint, walker.pace.sprint_seconds + 2.0);
    let sprinted = trace.iter().filter(|(body, _)| body.sprinting()).count() as f32 * TICK;
    assert!(
        (sprinted - walker.pace.sprint_seconds).abs() < 0.05,
        "a winded body walks"
    );
    walker.hold(IDLE, 8.0);
    assert_eq!(walker.body.stamina, 1.0);
}

#[test]
fn slopes_to_45_degrees_are_firm_up_down_and_at_rest() {
    for degrees in [10.0, 30.0, 45.0] {
        let mut walker = walker(ramp(degrees), -1.0, 0.0);
        let mut trace = walker.hold(EAST, 3.0);
        assert!(walker.offset().x > 5.0, "{degrees} degrees can be climbed");
        walker.hold(IDLE, 1.5);
        let rested = walker.body;
        walker.hold(IDLE, 2.0);
        assert_eq!(walker.body, rested, "at rest nothing slides or jitters");
        trace.extend(walker.hold(
            Steer {
                sprint: true,
                ..toward(-Vec2::X)
            },
            2.5,
        ));
        assert!(
            trace.iter().all(|(body, _)| body.grounded()),
            "it keeps to the ground"
        );
    }
}

#[test]
fn steep_slopes_cannot_be_climbed_or_stood_on() {
    for degrees in [52.0, 60.0, 75.0] {
        let mut climber = walker(ramp(degrees), -3.0, 0.0);
        for tick in 0..600 {
            climber.tick(Steer {
                jump: tick % 7 > 1,
                sprint: true,
                ..EAST
            });
            assert!(
                climber.offset().y < 1.6,
                "jumping gains nothing on {degrees} degrees"
            );
        }
        let mut slider = walker(ramp(degrees), 3.0 / degrees.to_radians().tan(), 3.0);
        slider.hold(IDLE, 2.0);
        assert!(
            slider.offset().y < 0.6 && slider.body.grounded(),
            "it slides off {degrees}"
        );
    }
}

#[test]
fn a_step_of_40_cm_neither_stops_the_body_nor_jolts_the_eye() {
    let mut walker = walker(ledge(0.4), 0.0, 0.0);
    let mut trace = walker.hold(EAST, 1.5);
    assert!(walker.offset().x > 4.3 && walker.offset().y > 0.35);
    trace.extend(walker.hold(toward(-Vec2::X), 1.7));
    assert!(trace.iter().all(|(body, _)| body.grounded()));
    assert!(
        worst_jolt(&trace) < 0.04,
        "{} m in a tick",
        worst_jolt(&trace)
    );
}

#[test]
fn a_held_key_jumps_once_and_lands_as_fast_as_it_left() {
    let mut walker = walker(ramp(0.0), 0.0, 0.0);
    let trace = walker.hold(Steer { jump: true, ..IDLE }, 2.0);
    let apex = trace
        .iter()
        .map(|(body, _)| body.feet.y - MIDDLE.y)
        .fold(0.0, f32::max);
    assert!((0.65..0.8).contains(&apex), "it rose {apex} m");
    assert_eq!(
        trace.iter().filter(|(_, stepped)| stepped.jumped).count(),
        1
    );
    let impacts: Vec<_> = trace
        .iter()
        .filter_map(|(_, stepped)| stepped.landed)
        .collect();
    assert!(
        matches!(impacts[..], [impact] if (impact - 5.2).abs() < 0.4),
        "{impacts:?}"
    );
}

#[test]
fn a_jump_works_just_after_an_edge_and_no_later() {
    for (late, works) in [(0.07, true), (0.25, false)] {
        let mut walker = walker(ledge(4.0), 4.0, 4.0);
        let west = toward(-Vec2::X);
        while walker.body.grounded() {
            walker.tick(west);
        }
        walker.hold(west, late);
        assert_eq!(walker.tick(Steer { jump: true, ..west }).jumped, works);
    }
}

#[test]
fn ledges_to_two_metres_are_mantled_smoothly_and_only_on_request() {
    for (height, climbable) in [(1.0, true), (1.5, true), (2.0, true), (2.4, false)] {
        for (start, slant) in [(0.0, 0.0), (1.2, 0.0), (0.7, 0.6)] {
            let mut walker = walker(ledge(height), start, 0.0);
            let push = toward(Vec2::from_angle(slant));
            let mut walking = walker.clone();
            walking.hold(push, 2.0);
            assert!(
                walking.offset().y < 0.6,
                "walking does not climb {height} m"
            );
            let trace = walker.hold(Steer { jump: true, ..push }, 2.5);
            let on_top = (walker.offset().y - height).abs() < 0.05;
            assert_eq!(on_top, climbable, "{height} m from {start}");
            assert!(
                worst_jolt(&trace) < 0.11,
                "{} m in a tick",
                worst_jolt(&trace)
            );
        }
    }
}

#[test]
fn a_body_glides_along_a_rough_wall_and_rests_against_it() {
    let bumps = |p: Vec3| 0.08 * (p.x * 3.1).sin() * (p.y * 2.3 + 1.0).cos();
    let mut walker = walker(course(|p| p.y.min(0.6 - p.z + bumps(p))), -10.0, 0.0);
    walker.hold(toward(Vec2::from_angle(0.6)), 6.0);
    let share = (walker.offset().x + 10.0) / (6.0 * 3.2 * 0.6_f32.cos());
    assert!(share > 0.85, "it kept {share} of its speed along the wall");
    walker.hold(toward(Vec2::Y), 3.0);
    let rested = walker.body.eye();
    for (body, _) in walker.hold(toward(Vec2::Y), 0.5) {
        assert!(
            body.eye().distance(rested) < 0.01,
            "leaning on a wall is steady"
        );
    }
}

#[test]
fn a_low_roof_needs_a_crouch_and_keeps_it() {
    let mut walker = walker(course(|p| p.y.min((2.0 - p.x).max(1.25 - p.y))), 0.0, 0.0);
    walker.hold(EAST, 2.0);
    assert!(walker.offset().x < 2.2, "upright, it is stopped");
    walker.hold(
        Steer {
            crouch: true,
            ..EAST
        },
        2.0,
    );
    walker.hold(IDLE, 1.0);
    assert!(walker.offset().x > 4.0 && walker.body.crouched());
    walker.hold(toward(-Vec2::X), 3.0);
    assert!(!walker.body.crouched(), "it stands when there is room");
}

#[test]
fn a_low_lip_is_ducked_without_a_key() {
    let lip = |p: Vec3| p.y.min(((p.x - 3.0).abs() - 0.6).max(1.55 - p.y));
    let mut walker = walker(course(lip), 0.0, 0.0);
    let trace = walker.hold(EAST, 2.0);
    assert!(walker.offset().x > 5.8, "it got to {}", walker.offset());
    assert!(worst_jolt(&trace) < 0.07 && !trace.iter().any(|(body, _)| body.crouched()));
}

#[test]
fn no_fall_passes_through_the_thinnest_floor() {
    let wafer = course(|p| (p.y + 0.1).abs() - 0.03);
    for speed in [0.0, 20.0, 55.0, 1e3, 1e9] {
        for dt in [TICK, 0.1, 10.0] {
            let mut body = Body::at(MIDDLE + Vec3::Y * 15.0);
            for _ in 0..200 {
                body.velocity.y -= speed;
                step(&mut body, IDLE, &Default::default(), &wafer, &[], dt);
            }
            assert!(
                (body.feet.y - MIDDLE.y).abs() < 0.1,
                "{speed} m/s in steps of {dt} s"
            );
        }
    }
}

#[test]
fn a_field_with_no_ramp_is_as_solid() {
    let mut walker = walker(course(|p| p.y.min(2.1 - p.x).signum() * 9.0), 0.0, 0.3);
    walker.hold(
        Steer {
            sprint: true,
            ..EAST
        },
        2.0,
    );
    let gap = 2.25 - walker.offset().x;
    assert!(
        (gap - 0.35).abs() < 0.03,
        "it stops a radius from the wall, not {gap} m"
    );
}

#[test]
fn a_cage_holds_its_rider_all_the_way_up() {
    let mut walker = walker(ramp(0.0), -3.0, 0.0);
    walker.obstacles = cage(MIDDLE, -Vec3::X);
    walker.hold(EAST, 2.0);
    assert!(
        walker
            .offset()
            .abs_diff_eq(Vec3::new(1.05, 0.05, 0.0), 0.01)
    );
    let lift = Vec3::Y * 3.0 * TICK;
    for tick in 0..240 {
        for Obstacle { min, max } in &mut walker.obstacles {
            (*min, *max) = (*min + lift, *max + lift);
        }
        walker.body.feet += lift;
        walker.tick(toward(Vec2::from_angle((tick as f32 / 20.0).sin())));
        assert!(walker.body.grounded() && walker.offset().xz().abs().max_element() < 1.07);
    }
    assert!((walker.body.eye().y - MIDDLE.y - 13.7).abs() < 0.01);
}

#[test]
fn rock_placed_on_a_body_pushes_it_free() {
    for (height, radius) in [(0.0, 0.6), (0.9, 0.5), (1.7, 0.6), (0.9, 3.0)] {
        let mut walker = walker(ramp(0.0), 0.0, 0.0);
        let centre = MIDDLE + Vec3::Y * height;
        walker
            .field
            .apply(&Edit::fill(centre, radius, Material::Clay));
        walker.hold(IDLE, 2.0);
        assert!(walker.body.grounded() && walker.offset().length() < radius + 3.0);
    }
}

#[test]
fn a_body_wedged_in_a_crack_can_jump() {
    let mut walker = walker(course(|p| 0.2 * p.y - 0.98 * p.x.abs()), 0.0, 4.0);
    walker.hold(IDLE, 2.0);
    assert!(walker.tick(Steer { jump: true, ..IDLE }).jumped);
}

#[test]
fn nonsense_input_does_no_harm() {
    let mut walker = walker(ramp(0.0), 0.0, 0.0);
    walker.hold(toward(Vec2::NAN), 0.5);
    assert!(walker.offset().length() < 0.02);
    walker.hold(toward(Vec2::X * 1e9), 1.0);
    assert!(walker.offset().x < 3.2, "a long direction is no faster");
}
