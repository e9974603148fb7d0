//! Routes, judged by walking them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use underhush_cave::{
    Edit, Field, Material,
    navigation::{Navigation, Pilot},
};

use crate::{
    course::{MIDDLE, cage, course, ledge, ramp, rough_hall},
    walker::{TICK, Walker},
};

fn at(x: f32, y: f32, z: f32) -> Vec3 {
    MIDDLE + Vec3::new(x, y, z)
}

fn reaches(navigation: &Navigation, from: Vec3, to: Vec3) -> bool {
    navigation.route(from, to).unwrap().end().distance(to) < 0.75
}

/// Checks that the graph has a way, and that a pilot follows it at the first try.
fn assert_walkable(field: &Field, from: Vec3, to: Vec3) {
    let mut walker = Walker::new(field.clone(), from);
    assert_eq!(walker.travel(&Navigation::new(field), to, false), Ok(0));
}

/// Two rooms, and between them a passage of some width and height at some heading.
fn two_rooms(heading: Vec2, width: f32, height: f32) -> (Field, [Vec3; 2]) {
    let field = course(|p| {
        let (along, across) = (p.xz().dot(heading), p.xz().perp_dot(heading));
        let passage = (width / 2.0 - across.abs())
            .min(height - p.y)
            .min(8.0 - along.abs());
        let room = (2.5 - Vec2::new(along.abs() - 7.0, across).length()).min(3.0 - p.y);
        p.y.min(passage.max(room))
    });
    (
        field,
        [-7.0, 7.0].map(|end| at(heading.x * end, 0.0, heading.y * end)),
    )
}

#[test]
fn an_open_floor_is_crossed_nearly_straight() {
    let (from, to) = (at(-9.0, 0.0, -4.0), at(9.0, 0.0, 4.0));
    let route = Navigation::new(&ramp(0.0)).route(from, to).unwrap();
    assert!(
        route.length() < from.distance(to) * 1.09,
        "eight headings add at most 8.3%"
    );
}

#[test]
fn a_route_keeps_to_the_middle_of_a_passage() {
    let heading = Vec2::from_angle(0.4);
    let (field, [from, to]) = two_rooms(heading, 3.0, 3.0);
    for point in Navigation::new(&field).route(from, to).unwrap().points() {
        assert!(
            (point - MIDDLE).xz().perp_dot(heading).abs() < 0.6,
            "{point} hugs a wall"
        );
    }
}

#[test]
fn narrow_and_low_passages_are_found_at_any_heading() {
    for turn in 0..16 {
        let heading = Vec2::from_angle(turn as f32 * 0.1);
        for (width, height, passable) in [
            (1.1, 2.0, true),
            (1.6, 1.3, true),
            (0.5, 2.0, false),
            (2.0, 0.9, false),
        ] {
            let (field, [from, to]) = two_rooms(heading, width, height);
            if passable {
                assert_walkable(&field, from, to);
            } else {
                assert!(
                    !reaches(&Navigation::new(&field), from, to),
                    "{width} by {height} m"
                );
            }
        }
    }
}

#[test]
fn ledges_are_mantled_or_dropped_within_limits() {
    for (height, up, down) in [
        (1.0, true, true),
        (1.9, true, true),
        (3.5, false, true),
        (8.0, false, false),
    ] {
        let field = ledge(height);
        let (foot, top) = (at(-2.0, 0.0, -1.0), at(6.0, height, 2.0));
        for (from, to, possible) in [(foot, top, up), (top, foot, down)] {
            assert_eq!(
                reaches(&Navigation::new(&field), from, to),
                possible,
                "{from} to {to}"
            );
            if possible {
                assert_walkable(&field, from, to);
            }
        }
    }
}

#[test]
fn a_body_that_is_routed_afresh_three_times_a_second_still_gets_on() {
    let ends = |height| [at(-4.0, 0.0, 0.0), at(8.0, height, 1.0)];
    let passage = two_rooms(Vec2::from_angle(0.3), 1.2, 2.0);
    for (field, [a, b]) in [passage, (ledge(1.5), ends(1.5)), (ramp(0.0), ends(0.0))] {
        let navigation = Navigation::new(&field);
        let mut walker = Walker::new(field, a);
        for goal in [b, a] {
            let deadline = walker.seconds + a.distance(b) / walker.pace.walk + 3.0;
            while walker.body.feet.distance(goal) > 0.75 {
                assert!(
                    walker.seconds < deadline,
                    "at {} of {goal}",
                    walker.body.feet
                );
                let mut pilot = Pilot::new(navigation.route(walker.body.feet, goal).unwrap());
                for _ in 0..20 {
                    walker.tick(pilot.steer(&walker.body, &walker.field, TICK));
                }
            }
        }
    }
}

#[test]
fn a_pilot_that_falls_past_its_landing_knows_at_once() {
    let top = at(4.0, 3.0, 0.0);
    let route = Navigation::new(&ledge(3.0)).route(top, at(-3.0, 0.0, 0.0));
    let mut pilot = Pilot::new(route.unwrap());
    let sunken = course(|p| (p.y + 2.0).min((2.0 - p.x).max(p.y - 3.0)));
    let mut walker = Walker::new(sunken, top);
    while walker.hardest_landing < 10.0 {
        assert!(walker.seconds < 5.0, "it steps off the ledge");
        walker.tick(pilot.steer(&walker.body, &walker.field, TICK));
    }
    pilot.steer(&walker.body, &walker.field, TICK);
    assert!(pilot.lost());
}

#[test]
fn a_ramp_is_preferred_to_a_long_drop() {
    let slope = |p: Vec3| ((p.y - 0.6 * (p.x + 4.7)) * 0.86).max(4.0 - p.z);
    let field = course(|p| p.y.min((2.0 - p.x).min(slope(p)).max(p.y - 4.0)));
    let route = Navigation::new(&field)
        .route(at(4.0, 4.0, 0.0), at(-1.0, 0.0, 0.0))
        .unwrap();
    assert!(
        route
            .points()
            .windows(2)
            .all(|leg| leg[0].y - leg[1].y < 2.0)
    );
}

#[test]
fn a_plug_cuts_a_passage_and_the_route_stops_before_it() {
    let (mut field, [from, to]) = two_rooms(Vec2::X, 1.6, 2.0);
    let mut navigation = Navigation::new(&field);
    let change = field.apply(&Edit::fill(at(0.0, 1.0, 0.0), 1.1, Material::Clay));
    navigation.update(&field, &change);
    let end = navigation.route(from, to).unwrap().end() - MIDDLE;
    assert!((-2.2..-0.5).contains(&end.x), "it ends at {end}");
    let near = navigation.places_near(from, 20.0);
    assert!(near.len() > 40 && near.iter().all(|place| place.x < MIDDLE.x));
}

#[test]
fn a_cage_is_entered_by_its_open_side() {
    let mut walker = Walker::new(ramp(0.0), at(2.2, 0.0, 0.0));
    let mut navigation = Navigation::new(&walker.field);
    walker.obstacles = cage(MIDDLE, -Vec3::X);
    navigation.set_obstacles(&walker.field, &walker.obstacles);
    assert_eq!(walker.travel(&navigation, at(1.0, 0.0, 0.0), false), Ok(0));
    assert!(walker.offset().x < 1.4);
    navigation.set_obstacles(&walker.field, &[]);
    assert!(
        navigation == Navigation::new(&walker.field),
        "a cage leaves no trace"
    );
}

#[test]
fn the_end_of_a_cage_wall_is_rounded_at_the_first_try_from_anywhere() {
    let (field, mut random) = (ramp(0.0), Pcg32::seed_from_u64(0));
    let open = Navigation::new(&field);
    for _ in 0..20 {
        let middle = at(random.random(), 0.0, random.random());
        let (obstacles, mut navigation) = (cage(middle, -Vec3::X), open.clone());
        navigation.set_obstacles(&field, &obstacles);
        for side in [-1.0, 1.0].repeat(5) {
            let outside = Vec3::new(random.random_range(-1.6..1.6), 0.0, 1.85 * side);
            let mut walker = Walker::new(field.clone(), middle + outside);
            walker.obstacles = obstacles.clone();
            assert_eq!(
                walker.travel(&navigation, middle, false),
                Ok(0),
                "from {outside}"
            );
        }
    }
}

#[test]
fn a_limited_route_keeps_to_its_places() {
    let navigation = Navigation::new(&ramp(0.0));
    let (from, to) = (at(-6.0, 0.0, 0.0), at(6.0, 0.0, 0.0));
    let outside = |place: Vec3| place.distance(MIDDLE) > 4.0;
    let round = navigation.route_within(from, to, outside).unwrap();
    assert!(round.points().iter().copied().all(outside) && round.end().distance(to) < 0.1);
    let halted = navigation.route_within(from, to, |place| (place.x - MIDDLE.x).abs() > 1.2);
    assert!(halted.unwrap().end().distance(at(-1.5, 0.0, 0.0)) < 0.1);
}

#[test]
fn solid_rock_and_nonsense_have_no_routes() {
    assert_eq!(
        Navigation::new(&course(|_| -1.0)).route(MIDDLE, MIDDLE),
        None
    );
    let navigation = Navigation::new(&ramp(0.0));
    assert_eq!(navigation.route(MIDDLE, Vec3::NAN), None);
    assert!(
        navigation
            .route(Vec3::splat(-1e6), Vec3::splat(1e6))
            .is_some()
    );
}

#[test]
fn updates_equal_a_rebuild() {
    for seed in 0..6 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut field = rough_hall(seed);
        let mut navigation = Navigation::new(&field);
        for _ in 0..20 {
            let [x, z] = [(); 2].map(|()| random.random_range(-9.0..9.0));
            let centre = at(x, random.random_range(-1.0..3.0), z);
            let change = field.apply(&match random.random() {
                true => Edit::hollow(centre, 1.0),
                false => Edit::fill(centre, 0.7, Material::Clay),
            });
            navigation.update(&field, &change);
            assert!(
                navigation == Navigation::new(&field),
                "seed {seed}, at {centre}"
            );
        }
    }
}

#[test]
fn every_place_in_a_rough_hall_can_really_be_walked_to() {
    for seed in 0..20 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut walker = Walker::new(rough_hall(seed), MIDDLE);
        let navigation = Navigation::new(&walker.field);
        let places = navigation.places_near(MIDDLE, 12.0);
        for &goal in places.sample(&mut random, 25) {
            walker
                .travel(&navigation, goal, false)
                .unwrap_or_else(|why| panic!("seed {seed}: {why}"));
        }
    }
}

#[test]
fn a_hand_dug_tunnel_is_walkable_at_any_heading_and_slope() {
    for turn in 0..18 {
        let heading = Vec2::from_angle(turn as f32 * 0.37) * 6.0;
        let goal = at(heading.x, [0.0, 2.0, -2.0][turn % 3], heading.y);
        let cell = course(|p| p.y.min(2.5 - p.y).min(1.5 - p.xz().length()));
        let mut navigation = Navigation::new(&cell);
        let mut walker = Walker::new(cell, MIDDLE);
        let there = |walker: &Walker| walker.body.feet.xz().distance(goal.xz()) < 0.3;
        walker.tunnel(&mut navigation, goal, there).unwrap();
        assert!(
            walker.seconds < 45.0,
            "5 m of tunnel took {} s",
            walker.seconds
        );
        assert!(
            navigation == Navigation::new(&walker.field),
            "the graph follows every stroke"
        );
        let face = walker.body.feet;
        assert!(
            (face.y - goal.y).abs() < 0.4,
            "a tunnel to {goal} ends at {face}"
        );
        for end in [MIDDLE, face] {
            let started = walker.seconds;
            assert_eq!(walker.travel(&navigation, end, false), Ok(0));
            assert!(walker.seconds - started < 3.0, "it is walked upright");
        }
    }
}
