//! Wading and swimming.

use glam::{Vec2, Vec3};
use underhush_cave::{
    Field,
    walk::{Body, Steer, Stepped},
    water::Waters,
};

use crate::{
    course::{FLOOR, MIDDLE, course, ledge, ramp, rough_hall},
    replay::{bits, flailing},
    walker::{Walker, toward},
};

pub fn flooded(field: Field, depth: f32, offset: Vec3) -> Walker {
    let mut walker = Walker::new(field, MIDDLE + offset);
    walker.waters.table = FLOOR + depth;
    walker
}

/// A body that has settled in open water over a level floor.
fn settled(depth: f32) -> Walker {
    let mut walker = flooded(course(|p| p.y), depth, Vec3::X * -11.0);
    walker.hold(Steer::default(), 9.0);
    walker
}

fn east() -> Steer {
    toward(Vec2::X)
}

fn speed(mut walker: Walker, steer: Steer) -> f32 {
    walker.hold(steer, 2.0);
    walker.body.velocity.x
}

fn count(trace: &[(Body, Stepped)], what: impl Fn(&Stepped) -> bool) -> usize {
    trace.iter().filter(|(_, stepped)| what(stepped)).count()
}

#[test]
fn deeper_water_is_slower_and_stops_a_sprint() {
    let sprint = Steer {
        sprint: true,
        ..east()
    };
    for (depth, walk, run) in [
        (-0.1, 3.2, 5.5),
        (0.35, 2.8, 4.81),
        (0.7, 2.4, 2.4),
        (1.4, 1.6, 1.6),
        (4.0, 1.8, 1.8),
    ] {
        let speeds = [east(), sprint].map(|steer| speed(settled(depth), steer));
        assert!(
            Vec2::from(speeds).abs_diff_eq(Vec2::new(walk, run), 0.03),
            "{speeds:?} in {depth} m"
        );
        let wading = settled(depth).tick(east()).wading;
        assert_eq!(wading.is_some(), depth > 0.0 && depth < 1.5);
    }
}

#[test]
fn a_body_floats_with_its_eyes_out_even_when_laden() {
    let mut walker = settled(5.0);
    walker.pace = walker.pace.laden();
    let resting = walker.hold(Steer::default(), 2.0);
    let swimming = walker.hold(east(), 5.6);
    for (body, stepped) in resting.iter().chain(&swimming) {
        assert!(body.swimming() && !stepped.head_under);
        assert!((body.eye().y - walker.waters.table - 0.25).abs() < 0.02);
    }
    let strokes = [&resting, &swimming].map(|trace| count(trace, |stepped| stepped.stroked));
    assert_eq!(strokes, [0, 5]);
    assert!((walker.body.velocity.x - 1.0).abs() < 0.05);
}

#[test]
fn crouching_or_looking_down_dives_and_jumping_rises_fastest() {
    let look = |pitch, steer| Steer { pitch, ..steer };
    let crouch = Steer {
        crouch: true,
        ..Steer::default()
    };
    for (steer, dives) in [
        (crouch, true),
        (look(-1.0, east()), true),
        (look(-0.3, east()), false),
        (look(-1.0, Steer::default()), false),
        (look(f32::NAN, east()), false),
    ] {
        assert_eq!(
            settled(5.0).hold(steer, 1.0)[59].1.head_under,
            dives,
            "{steer:?}"
        );
    }
    let mut diver = settled(5.0);
    diver.hold(crouch, 4.0);
    assert!(diver.offset().y.abs() < 0.03, "it rests on the bottom");
    let [idle, kicking] = [false, true].map(|jump| {
        let trace = diver.clone().hold(
            Steer {
                jump,
                ..Steer::default()
            },
            8.0,
        );
        assert_eq!(
            count(&trace, |stepped| stepped.jumped
                || stepped.splashed.is_some()),
            0
        );
        count(&trace, |stepped| stepped.head_under)
    });
    assert!(
        kicking < 150 && 2 * kicking < idle && idle < 330,
        "{kicking} and {idle} ticks"
    );
}

#[test]
fn water_breaks_a_fall_but_a_puddle_does_not() {
    const SAFE_LANDING: f32 = 9.5;
    for (depth, is_safe) in [(0.2, false), (1.3, true), (2.0, true), (5.0, true)] {
        let mut walker = flooded(course(|p| p.y), depth, Vec3::Y * (depth + 12.0));
        let trace = walker.hold(Steer::default(), 5.0);
        let splashes: Vec<_> = trace
            .iter()
            .filter_map(|(_, stepped)| stepped.splashed)
            .collect();
        let free_fall = f32::sqrt(2.0 * 18.0 * 12.0);
        assert!(
            matches!(splashes[..], [speed] if (speed - free_fall).abs() < 0.7),
            "{splashes:?}"
        );
        assert_eq!(
            walker.hardest_landing < SAFE_LANDING,
            is_safe,
            "in {depth} m"
        );
        assert!(!trace[trace.len() - 1].1.head_under);
    }
}

#[test]
fn a_swimmer_mantles_a_low_bank_and_not_a_high_one() {
    for (bank, climbs) in [(-0.5, true), (0.1, true), (0.9, true), (1.4, false)] {
        let mut walker = flooded(ledge(4.0 + bank), 4.0, Vec3::Y * 2.6);
        walker.hold(
            Steer {
                jump: true,
                ..east()
            },
            4.0,
        );
        assert_eq!(
            walker.body.grounded(),
            climbs,
            "{bank} m: {:?}",
            walker.body
        );
    }
}

#[test]
fn a_beach_is_swum_to_and_from_with_one_change_each_way() {
    for degrees in [15.0, 30.0, 42.0] {
        let mut walker = flooded(ramp(degrees), 2.0, Vec3::new(-2.0, 0.6, 0.0));
        walker.hold(Steer::default(), 1.0);
        for (way, seconds, swims) in [(Vec2::X, 5.5, false), (Vec2::NEG_X, 7.0, true)] {
            let trace = walker.hold(toward(way), seconds);
            let changes = trace
                .windows(2)
                .filter(|pair| pair[0].0.swimming() != pair[1].0.swimming());
            assert_eq!(
                (changes.count(), walker.body.swimming()),
                (1, swims),
                "{degrees}°"
            );
            assert_eq!(count(&trace, |stepped| stepped.head_under), 0);
        }
    }
}

#[test]
fn a_flood_lifts_a_body_and_a_drain_sets_it_down() {
    let mut walker = settled(0.0);
    for tick in 0..1200 {
        walker.waters.table += 0.003;
        assert!(!walker.tick(Steer::default()).head_under, "at tick {tick}");
    }
    assert!(walker.body.swimming());
    walker.waters = Waters::NONE;
    walker.hold(Steer::default(), 1.0);
    assert!(walker.body.grounded() && walker.offset().y.abs() < 0.03);
}

#[test]
fn flailing_in_a_flooded_hall_stays_sane_and_replays() {
    for (seed, depth) in [(0, 1.2), (1, 1.7), (2, 2.6), (3, 9.0)] {
        let mut walker = flooded(rough_hall(seed), depth, Vec3::ZERO);
        for (tick, steer) in flailing(seed).take(3000).enumerate() {
            let pitch = (tick as f32 / 70.0).sin() * 1.5;
            let steer = Steer { pitch, ..steer };
            let mut copy = walker.clone();
            copy.body = postcard::from_bytes(&bits(&walker.body)).unwrap();
            assert_eq!(
                (walker.tick(steer), walker.body),
                (copy.tick(steer), copy.body)
            );
            assert!(walker.body.is_sane(), "{:?}", walker.body);
        }
    }
}
