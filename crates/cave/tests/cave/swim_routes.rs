//! The pilot in water, on routes that lie along the bottom.

use glam::{Vec3, Vec3Swizzles};
use underhush_cave::{
    Field,
    generate::{Progress, Recipe, cave},
    navigation::Navigation,
    water::Pool,
};

use crate::{
    course::{FLOOR, MIDDLE, course, rough_hall},
    swim::flooded,
    walker::{TICK, Walker},
};

/// The height of a floor that dips from `rim` at both ends to nothing in the middle.
fn trough(p: Vec3, rim: f32) -> f32 {
    ((p.x.abs() - 2.0) * 0.7).clamp(0.0, rim)
}

/// A passage along that floor, with `headroom` over it.
fn sump(rim: f32, headroom: f32) -> Field {
    course(|p| {
        let above = p.y - trough(p, rim);
        (above.min(headroom - above) * 0.8).min(1.2 - p.z.abs())
    })
}

/// Pilots with no new route, and gives the seconds for which the head was under.
fn cross(walker: &mut Walker, navigation: &Navigation, goal: Vec3) -> f32 {
    let pilot = navigation.pilot(&walker.body, &walker.field, &walker.waters, goal, |_| true);
    let mut pilot = pilot.unwrap();
    let mut under = 0.0;
    while !pilot.arrived() {
        assert!(
            !pilot.lost(),
            "lost on the way to {goal}: {:?}",
            walker.body
        );
        let steer = pilot.steer(&walker.body, &walker.field, TICK);
        under += TICK * f32::from(walker.tick(steer).head_under);
    }
    assert!(walker.body.feet.xz().distance(goal.xz()) < 1.0);
    under
}

/// Crosses from end to end and back, laden on the way back, and gives the longer time under water.
fn there_and_back(field: Field, rim: f32, depth: f32) -> f32 {
    let navigation = Navigation::new(&field);
    let mut walker = Walker::new(field, MIDDLE + Vec3::new(-11.0, rim, 0.0));
    walker.waters.pools.push(Pool {
        min: Vec3::splat(-1.0),
        max: Vec3::new(25.0, FLOOR + depth, 25.0),
    });
    let start = walker.body.feet;
    let there = cross(&mut walker, &navigation, start + Vec3::X * 21.5);
    walker.pace = walker.pace.laden();
    let back = cross(&mut walker, &navigation, start);
    assert!(walker.body.grounded());
    there.max(back)
}

#[test]
fn a_pool_and_a_lake_are_crossed_at_the_surface() {
    for (rim, depth) in [(1.5, 1.0), (2.0, 1.6), (3.0, 2.7), (6.0, 5.8)] {
        let lake = course(|p| (p.y - trough(p, rim)) * 0.8);
        assert_eq!(there_and_back(lake, rim, depth), 0.0, "{depth} m deep");
    }
}

#[test]
fn a_pool_with_sheer_sides_is_left_by_a_mantle() {
    let tank = course(|p| p.y.min((4.0 - p.x.abs()).max(p.y - 1.9)));
    assert!(there_and_back(tank, 1.9, 1.7) < 1.5);
}

#[test]
fn a_swimmer_makes_for_the_bank_when_the_bottom_leads_nowhere() {
    let tank = course(|p| p.y.min((4.0 - p.x.abs()).max(p.y - 7.0)));
    let navigation = Navigation::new(&tank);
    let mut walker = flooded(tank, 6.7, Vec3::Y * 5.0);
    walker.hold(Default::default(), 2.0);
    cross(&mut walker, &navigation, MIDDLE + Vec3::new(9.0, 7.0, 0.0));
    assert!(walker.body.grounded());
}

#[test]
fn a_sump_is_dived() {
    for (rim, headroom, depth) in [(3.0, 2.3, 2.8), (5.0, 2.3, 4.5), (3.0, 1.7, 2.5)] {
        let under = there_and_back(sump(rim, headroom), rim, depth);
        assert!((2.0..16.0).contains(&under), "{under} s under {depth} m");
    }
}

#[test]
fn a_curtain_of_rock_is_dived_under() {
    let curtain = |p: Vec3| (p.x.abs() - 0.6).max(1.5 - p.y);
    let lake = course(|p| ((p.y - trough(p, 5.0)) * 0.8).min(curtain(p)));
    let under = there_and_back(lake, 5.0, 4.6);
    assert!((1.0..10.0).contains(&under), "{under} s");
}

#[test]
fn a_flood_far_above_the_route_is_swum_round_corners() {
    let wall = |p: Vec3| (p.x.abs() - 0.7).max(p.z - 4.0);
    let field = course(|p| p.y.min(wall(p)));
    let navigation = Navigation::new(&field);
    let mut walker = flooded(field, 12.0, Vec3::new(-4.0, 10.6, -4.0));
    walker.hold(Default::default(), 1.0);
    let under = cross(&mut walker, &navigation, MIDDLE + Vec3::new(4.0, 0.0, -4.0));
    assert_eq!(under, 0.0);
}

#[test]
fn rough_halls_are_crossed_at_every_stage_of_a_flood() {
    for seed in 0..6 {
        let field = rough_hall(seed);
        let navigation = Navigation::new(&field);
        let places = navigation.places_near(MIDDLE, 9.0);
        for depth in [0.8, 1.6, 2.4, 3.2, 9.0] {
            let mut walker = flooded(field.clone(), depth, Vec3::ZERO);
            for &goal in places.iter().step_by(places.len() / 7) {
                let trip = walker.travel(&navigation, goal, true);
                trip.unwrap_or_else(|why| panic!("seed {seed}, {depth} m: {why}"));
            }
        }
    }
}

/// `FLOODS=16` tries that many caves.
#[test]
fn the_lift_is_reached_from_every_hall_of_a_flooded_cave() {
    let mut failures = Vec::new();
    for seed in 0..std::env::var("FLOODS").map_or(1, |count| count.parse().unwrap()) {
        let recipe = Recipe::new(seed.to_string(), seed % Recipe::MAX_DEPTH + 1);
        let cave = cave(&recipe, &Progress::default()).unwrap();
        let (navigation, layout) = (Navigation::new(&cave.field), &cave.layout);
        let floors = || layout.halls.iter().map(|hall| hall.floor);
        let lowest = floors().map(|floor| floor.y).fold(f32::MAX, f32::min);
        for table in [lowest + 2.0, lowest + 6.0, lowest.midpoint(layout.lift.y)] {
            for start in floors().filter(|floor| floor.y < table) {
                let mut walker = Walker::new(cave.field.clone(), start);
                walker.waters.table = table;
                walker.hold(Default::default(), 5.0);
                let failure = walker.travel(&navigation, layout.lift, true).err();
                failures.extend(failure.map(|why| format!("seed {seed}, table {table}: {why}")));
                println!("TRIP");
            }
        }
    }
    assert_eq!(failures, [""; 0]);
}
