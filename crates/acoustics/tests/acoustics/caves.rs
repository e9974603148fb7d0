//! What the game needs of the model, in generated caves.

use std::sync::LazyLock;

use glam::{IVec3, Vec3};
use underhush_acoustics::{Acoustics, Ear, ROCK_METRE};
use underhush_cave::{
    Field,
    generate::{self, Cave, Pocket, Progress, Recipe},
    points,
    ruins::{Door, OPENING, Ruin},
    walk::Obstacle,
};

use crate::scenes::*;

/// A call carries along 60 m of passage, and then through the thickest seal.
const CALL: f32 = 60.0 + 1.5 * ROCK_METRE;
/// The faintest that an answer may be, against the stone at 1 m in the open.
const FAINTEST_DB: f32 = -48.0;
/// Half the width of a tunnel that a pick digs.
const BORE: f32 = 0.65;

static CAVES: LazyLock<[(Cave, Acoustics); 3]> = LazyLock::new(|| {
    ["echo", "knell", "peal"].map(|seed| {
        let cave = generate::cave(&Recipe::new(seed, 1), &Progress::default());
        let cave = cave.expect("the recipe is the game's own");
        let acoustics = acoustics(&cave.field);
        (cave, acoustics)
    })
});

/// An ear at standing height, or as high as the roof allows.
fn head(field: &Field, floor: Vec3) -> Vec3 {
    let knee = floor + Vec3::Y * 0.3;
    let roof = field.raycast(knee, Vec3::Y, 1.6);
    knee + Vec3::Y * roof.map_or(1.3, |roof| (roof.distance - 0.3).max(0.0))
}

/// The floor of every room and corridor cell of the ruin.
fn ruin_floors(cave: &Cave) -> impl Iterator<Item = Vec3> {
    let Ruin { plan, furnishing } = &cave.layout.ruin.as_ref().expect("it has a ruin").ruin;
    let corridors = plan.corridors.iter().map(|&cell| plan.site.floor(cell));
    furnishing.floors.iter().copied().chain(corridors)
}

/// Ears in every hall, about every metre along every passage, and all through the ruin.
fn places(cave: &Cave) -> impl Iterator<Item = Vec3> {
    let halls = cave.layout.halls.iter().map(|hall| &hall.floor);
    let passages = cave.layout.passages.iter().flat_map(|way| &way.floor);
    let floors = halls.chain(passages).copied().chain(ruin_floors(cave));
    floors.map(|floor| head(&cave.field, floor))
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

#[test]
fn halls_ring_for_one_to_two_and_a_half_seconds_and_low_passages_far_less() {
    for (cave, acoustics) in &*CAVES {
        let room = |floor| Ear::trace(acoustics, head(&cave.field, floor)).room();
        let halls = cave.layout.halls.iter();
        let halls: Vec<f32> = halls.map(|hall| room(hall.floor).rt60[1]).collect();
        let usual = halls.iter().filter(|&rt60| (1.0..2.5).contains(rt60));
        assert!(usual.count() * 10 >= halls.len() * 8, "{halls:?}");

        let middles = cave.layout.passages.iter().flat_map(|passage| {
            let third = passage.floor.len() / 3;
            passage.floor[third..2 * third].iter().step_by(3)
        });
        let rooms = middles.map(|&floor| room(floor));
        let low = rooms.filter(|room| room.ceiling < 1.5);
        let (low, hall) = (
            median(low.map(|room| room.rt60[1]).collect()),
            median(halls),
        );
        assert!(1.5 * low < hall, "{low} s against {hall} s");
    }
}

/// The cave's acoustics once every door of its ruin is shut.
fn shut_up(cave: &Cave, acoustics: &Acoustics) -> Acoustics {
    let ruin = &cave.layout.ruin.as_ref().expect("it has a ruin").ruin;
    let leaves = |door: &Door| {
        let [through, aside] = [0, 1].map(|turn| door.opens.turned(turn).step().abs().as_vec3());
        let half = through * 0.075 + aside * OPENING.x / 2.0;
        Obstacle {
            min: door.at - half,
            max: door.at + half + Vec3::Y * OPENING.y,
        }
    };
    let doors: Vec<_> = ruin.furnishing.doors.iter().map(leaves).collect();
    let mut shut = acoustics.clone();
    shut.set_doors(&cave.field, &doors);
    shut
}

#[test]
fn the_ruin_rings_for_under_three_seconds_with_its_doors_open_or_shut() {
    for (cave, acoustics) in &*CAVES {
        let ruin = &cave.layout.ruin.as_ref().expect("it has a ruin").ruin;
        for acoustics in [acoustics, &shut_up(cave, acoustics)] {
            for &floor in &ruin.furnishing.floors {
                let rt60 = Ear::trace(acoustics, head(&cave.field, floor)).room().rt60[1];
                assert!((0.6..3.0).contains(&rt60), "{rt60} s at {floor}");
            }
        }
    }
}

#[test]
fn the_last_stone_is_heard_from_thirty_metres_through_shut_doors() {
    for (cave, acoustics) in &*CAVES {
        let (shut, stone) = (shut_up(cave, acoustics), cave.layout.pockets[4].centre);
        let stand = head(&cave.field, cave.layout.pockets[4].stand);
        let is_near = |&ear: &Vec3| acoustics.air_path(stand, ear).is_some_and(|way| way < 30.0);
        let ears: Vec<_> = places(cave).filter(is_near).collect();
        assert!(ears.iter().any(|&ear| shut.air_path(stand, ear).is_none()));
        for ear in ears {
            assert!(shut.hear(ear, stone, CALL).is_some(), "not from {ear}");
        }
    }
}

#[test]
fn the_first_stone_is_heard_from_the_lift_and_each_from_sixty_metres() {
    for (cave, acoustics) in &*CAVES {
        let check = |pocket: &Pocket, ear: Vec3| {
            let call = acoustics.hear(ear, pocket.centre, CALL);
            assert!(call.is_some(), "{pocket:?} is deaf to a call from {ear}");
            let level = Ear::trace(acoustics, ear).hear(pocket.centre).level_db();
            assert!(level > FAINTEST_DB, "{pocket:?} is {level} dB at {ear}");
        };
        let layout = &cave.layout;
        check(&layout.pockets[0], head(&cave.field, layout.lift));
        let mut checked = 0;
        for pocket in &layout.pockets {
            let stand = head(&cave.field, pocket.stand);
            assert_eq!(acoustics.air_path(pocket.centre, stand), None, "sealed");
            let far = places(cave).filter(|&ear| {
                let way = (ear.distance(stand) < 60.0).then(|| acoustics.air_path(stand, ear));
                way.flatten().is_some_and(|way| (57.0..60.0).contains(&way))
            });
            checked += far.step_by(2).map(|ear| check(pocket, ear)).count();
        }
        assert!(checked >= 5, "only {checked} places are 60 m from a stone");
    }
}

/// Floats a head toward a sound until it faces the rock round `stone`, and returns where it is then
/// and which way the sound is.
fn follow(field: &Field, start: Vec3, stone: Vec3, toward: impl Fn(Vec3) -> Vec3) -> (Vec3, Vec3) {
    const STEP: f32 = 0.6;
    const HEAD: f32 = 0.3;
    let mut ear = start;
    for _ in 0..200 {
        let direction = toward(ear);
        let wall = field.raycast(ear, direction, STEP);
        if wall.is_some_and(|wall| wall.point.distance(stone) < 3.0) {
            return (ear, direction);
        }
        ear += direction * wall.map_or(STEP, |wall| wall.distance) * 0.9;
        for side in points(IVec3::NEG_ONE, IVec3::ONE) {
            let touched = field.raycast(ear, side.as_vec3(), HEAD);
            let pushed = touched.map(|hit| ear + hit.normal * (HEAD - hit.distance) / 2.0);
            ear = pushed.filter(|&to| field.sees(ear, to)).unwrap_or(ear);
        }
    }
    panic!("from {start}, the sound of {stone} led only to {ear}");
}

/// Follows each stone from one in `every` of the places that it can be called from.
fn check_following(every: usize, toward: impl Fn(&Acoustics, Vec3, Vec3) -> Option<Vec3>) {
    for (cave, acoustics) in &*CAVES {
        for stone in cave.layout.pockets.iter().map(|pocket| pocket.centre) {
            let starts = places(cave).filter(|&ear| acoustics.hear(ear, stone, CALL).is_some());
            for start in starts.step_by(every) {
                let toward = |ear| toward(acoustics, stone, ear).expect("it stays in earshot");
                let (ear, direction) = follow(&cave.field, start, stone, toward);
                let miss = (stone - ear).reject_from(direction).length();
                assert!(
                    direction.dot(stone - ear) > 0.0 && miss < Pocket::RADIUS + BORE,
                    "a tunnel from {ear} along {direction} misses {stone} by {miss} m"
                );
            }
        }
    }
}

#[test]
fn the_way_of_least_loss_leads_to_a_stone() {
    check_following(7, |acoustics, stone, ear| {
        Some(acoustics.hear(stone, ear, 1.1 * CALL)?.direction)
    });
}

#[test]
fn the_strongest_arrival_leads_to_a_stone() {
    check_following(80, |acoustics, stone, ear| {
        let sounding = Ear::trace(acoustics, ear).hear(stone);
        Some(sounding.strongest()?.direction)
    });
}
