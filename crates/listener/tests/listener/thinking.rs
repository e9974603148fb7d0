//! It goes by what it hears.

use glam::{Vec3, vec3};
use underhush_listener::{Clue, ClueKind, Cue, Lure, MIDDLE, Mood, Stage};

use crate::yard::{CENTRE, Yard, room};

const NEARBY: Vec3 = vec3(9.0, 0.9, 4.0);

#[test]
fn a_sound_in_the_open_is_placed_where_it_was_made() {
    let mut yard = Yard::hall(Stage::Roaming);
    assert_eq!(yard.mind.attention(), None);
    yard.sound(NEARBY, ClueKind::Furtive);
    assert!(yard.mind.attention().unwrap().distance(CENTRE + NEARBY) < 0.01);
}

#[test]
fn a_sound_from_round_a_corner_is_placed_at_the_corner() {
    let air =
        |p| room(p, [-2.0, -1.5], [10.0, 1.5], 3.0).max(room(p, [7.0, -18.0], [10.0, 18.0], 3.0));
    let yard = Yard::new(Stage::Roaming, Vec3::ZERO, air);
    let mut mind = Yard::hall(Stage::Roaming).mind;
    let clue = Clue {
        direction: Vec3::X,
        distance: 26.0,
        strength: 0.3,
        muffled: false,
        kind: ClueKind::Furtive,
    };
    mind.hear(&clue, yard.body.feet, yard.ground());
    let guess = mind.attention().unwrap() - CENTRE - Vec3::Y * MIDDLE;
    assert!(
        guess.z.abs() < 0.01 && (7.0..13.0).contains(&guess.x),
        "it cannot know which arm: {guess}"
    );
}

#[test]
fn it_shrieks_and_stands_before_it_charges() {
    let mut yard = Yard::hall(Stage::Roaming);
    yard.sound(NEARBY, ClueKind::Presence);
    assert_eq!(yard.mind.mood(), Mood::Hunting);
    yard.play(1.95);
    assert!(!yard.mind.is_deadly() && yard.body.feet.distance(CENTRE) < 0.05);
    yard.play(1.0);
    assert!(yard.mind.is_deadly() && yard.body.velocity.length() > 5.5);
}

#[test]
fn it_never_hunts_before_it_has_been_seen() {
    let mut yard = Yard::hall(Stage::Harmless);
    for _ in 0..20 {
        yard.sound(NEARBY, ClueKind::Brazen);
        yard.play(0.5);
        assert_ne!(yard.mind.mood(), Mood::Hunting);
    }
}

#[test]
fn it_ignores_a_third_lure_of_one_kind() {
    let mut yard = Yard::hall(Stage::Roaming);
    let mut heeds = |lure, number| yard.sound(NEARBY, ClueKind::Lure(lure, number));
    assert!(heeds(Lure::Decoy, 1) && heeds(Lure::Decoy, 1) && heeds(Lure::Decoy, 2));
    assert!(!heeds(Lure::Decoy, 3));
    assert!(
        heeds(Lure::Decoy, 2),
        "one that it has fallen for goes on fooling it"
    );
    assert!(heeds(Lure::Pebble, 4));
}

#[test]
fn a_fury_turns_it_back_and_sharpens_its_senses_for_a_while() {
    let mut yard = Yard::hall(Stage::Roaming);
    yard.mind.obey(Cue::Relent);
    yard.mind.obey(Cue::Enrage);
    assert_eq!(yard.mind.mood(), Mood::Searching);
    assert!(yard.mind.keenness() == 2.0 && yard.mind.clicks());
    yard.play(41.0);
    assert!(yard.mind.keenness() == 1.0 && !yard.mind.clicks());
}

#[test]
fn a_din_starts_a_hunt_only_in_a_fury() {
    let mut yard = Yard::hall(Stage::Burrowing);
    yard.sound(NEARBY, ClueKind::Machine);
    assert_ne!(yard.mind.mood(), Mood::Hunting);

    let mut yard = Yard::hall(Stage::Burrowing);
    yard.mind.obey(Cue::Enrage);
    yard.sound(NEARBY, ClueKind::Machine);
    assert_eq!(yard.mind.mood(), Mood::Hunting);
    assert!(!yard.mind.is_deadly(), "it must still give its warning");
}
