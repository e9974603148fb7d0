//! What each stone lets it do to get at a sound.

use glam::{Vec3, Vec3Swizzles, vec3};
use underhush_cave::{
    navigation::Navigation,
    walk::{Body, Obstacle},
};
use underhush_listener::{ClueKind, Effort, Errand, Legs, Stage};

use crate::yard::{CENTRE, TEMPER, TICK, Yard, room};

fn seconds(efforts: &[Effort], of: fn(&Effort) -> bool) -> f32 {
    efforts.iter().filter(|effort| of(effort)).count() as f32 * TICK
}

#[test]
fn it_climbs_a_pillar_after_the_second_stone_and_not_before() {
    for (stage, climbs) in [(Stage::Roaming, false), (Stage::Climbing, true)] {
        let pillar = |p: Vec3| (p.xz().length() - 1.6).max(p.y - 4.0);
        let air = |p| room(p, [-12.0; 2], [12.0; 2], 9.0).min(pillar(p));
        let mut yard = Yard::new(stage, vec3(10.0, 0.0, 0.0), air);
        let before = yard.field.hash();
        assert_eq!(yard.goad(vec3(0.0, 5.4, 0.0)).is_some(), climbs);
        assert_eq!(yard.field.hash(), before, "climbing digs nothing");
    }
}

#[test]
fn it_digs_to_someone_sealed_in_at_any_stage_and_gives_warning() {
    let hole = vec3(9.2, 0.9, 0.0);
    let air = |p: Vec3| room(p, [-6.0; 2], [6.0; 2], 4.0).max(1.0 - p.distance(hole));
    let mut yard = Yard::new(Stage::Roaming, Vec3::ZERO, air);
    let efforts = yard.goad(hole).expect("it breaks in");

    let first_bite = efforts
        .iter()
        .position(|effort| matches!(effort, Effort::Burrowing(_)))
        .unwrap();
    assert!(
        seconds(&efforts[..first_bite], |effort| matches!(
            effort,
            Effort::Cracking(_)
        )) >= 3.0
    );
    assert!(
        !yard.field.is_enclosed(CENTRE + hole, 100.0),
        "its tunnel stays"
    );
}

/// Two rooms with `wall` metres between them, joined by a passage at their far end.
fn two_rooms(stage: Stage, wall: f32) -> (Yard, Vec3) {
    let air = move |p| {
        room(p, [-7.0, -17.0], [0.0, 17.0], 4.0)
            .max(room(p, [wall, -17.0], [wall + 6.0, 17.0], 4.0))
            .max(room(p, [-3.0, 14.0], [wall + 3.0, 17.0], 3.0))
    };
    (
        Yard::new(stage, vec3(-2.0, 0.0, -14.0), air),
        vec3(wall + 1.0, 0.9, -14.0),
    )
}

#[test]
fn after_the_last_stone_it_burrows_a_short_cut_that_can_be_walked() {
    let (mut yard, beyond) = two_rooms(Stage::Burrowing, 4.0);
    let start = yard.body.feet;
    let efforts = yard.goad(beyond).expect("it gets there");
    let digging = seconds(&efforts, |effort| matches!(effort, Effort::Burrowing(_)));
    assert!(
        (4.0 / 0.7 - 1.0..4.0 / 0.7 + 3.0).contains(&digging),
        "{digging} s for 4 m"
    );

    let route = Navigation::new(&yard.field)
        .route(start, CENTRE + beyond)
        .unwrap();
    assert!(
        route.length() < 12.0,
        "a player can use it: {} m",
        route.length()
    );
}

#[test]
fn before_the_last_stone_it_goes_round() {
    let (mut yard, beyond) = two_rooms(Stage::Climbing, 4.0);
    let before = yard.field.hash();
    yard.goad(beyond);
    assert_eq!(yard.field.hash(), before);
}

#[test]
fn burrowing_has_a_budget() {
    let (mut yard, beyond) = two_rooms(Stage::Burrowing, 5.0);
    yard.goad(beyond).expect("the first is within its budget");
    yard.body.feet = CENTRE + vec3(7.0, 0.0, 0.0);
    let before = yard.field.hash();
    yard.goad(vec3(-1.0, 0.9, 0.0));
    assert_eq!(yard.field.hash(), before);
}

#[test]
fn a_larder_is_sealed_and_holds_a_body() {
    for seed in 0..6 {
        let mut yard = Yard::hall(Stage::Roaming);
        let mut mind = underhush_listener::Mind::new(crate::yard::TEMPER, seed);
        let larder = mind
            .seize(yard.body.feet, yard.ground())
            .expect("there are walls");
        larder
            .edits()
            .iter()
            .for_each(|edit| drop(yard.field.apply(edit)));
        assert!(yard.field.is_enclosed(larder.centre, 10.0));
        assert!(
            !yard.field.is_rock(larder.floor() + Vec3::Y * 0.1)
                && !yard.field.is_rock(larder.floor() + Vec3::Y * 1.65)
        );
        assert!(larder.stand.distance(larder.centre) < 4.0);
    }
}

#[test]
fn two_who_cough_by_turns_do_not_keep_it_from_digging_to_one() {
    let holes = [vec3(9.2, 0.9, 0.0), vec3(-9.2, 0.9, 0.0)];
    let air = |p: Vec3| {
        let hole = holes.map(|hole| 1.0 - p.distance(hole));
        room(p, [-6.0; 2], [6.0; 2], 4.0).max(hole[0]).max(hole[1])
    };
    let mut yard = Yard::new(Stage::Roaming, Vec3::ZERO, air);
    for hole in holes.repeat(5) {
        yard.sound(hole, ClueKind::Furtive);
        yard.play(2.0);
    }
    assert!(
        holes
            .iter()
            .any(|&hole| !yard.field.is_enclosed(CENTRE + hole, 100.0))
    );
}

#[test]
fn it_steps_off_the_roof_of_a_cage() {
    let air = |p| room(p, [-15.0; 2], [15.0; 2], 8.0);
    let yard = Yard::new(Stage::Roaming, Vec3::ZERO, air);
    let roof = Obstacle::between(CENTRE + vec3(-1.6, 2.7, -1.6), CENTRE + vec3(1.6, 2.9, 1.6));
    let errand = Errand {
        to: CENTRE + vec3(10.0, 0.9, 0.0),
        charge: false,
        climbs: false,
        burrows: false,
        pries: false,
        breaks_in: false,
    };
    let (mut legs, mut body) = (Legs::new(TEMPER), Body::at(CENTRE + Vec3::Y * 2.95));
    for _ in 0..(10.0 / TICK) as u32 {
        legs.advance(&mut body, Some(errand), yard.ground(), &[roof], TICK);
    }
    assert!(body.feet.distance(errand.to) < 1.5, "{}", body.feet);
}
