//! From one depth to the next, and what the crew learns on the way.

use bevy::prelude::*;
use underhush::{
    bot::{Expedition, Style},
    protocol::*,
    sim::{MoveOn, Surface},
};
use underhush_cave::generate::{DressingKind, Recipe};

use crate::{
    listener::awake,
    solo::{Solo, heard, small},
};

fn at_depth(depth: u8, seed: &str) -> Solo {
    let usual = small(seed, Difficulty::Peaceful);
    let recipe = Recipe {
        depth,
        ..usual.recipe
    };
    Solo::new(Descent { recipe, ..usual })
}

#[test]
fn only_a_full_set_opens_the_next_depth() {
    let mut solo = at_depth(2, "short");
    solo.take_stone(0);
    assert_eq!(solo.ride_up(), Outcome::Retreated);
    assert_eq!((solo.campaign().depth, solo.campaign().bound_for), (2, 2));
    solo.go(MoveOn);
    assert!(solo.app.world().contains_resource::<Surface>());
}

#[test]
fn the_fifth_set_takes_the_cage_on_down_to_the_nest() {
    let mut solo = at_depth(5, "last");
    for pocket in [0, 4] {
        solo.take_stone(pocket);
        solo.place::<Player>(solo.layout().lift + Vec3::Y * 0.1);
        solo.play(0.3);
    }
    assert_eq!(solo.ride_up(), Outcome::Escaped);
    solo.go(MoveOn);
    solo.land();
    assert_eq!(solo.count::<Mainstay>(), 3);
    assert!(!solo.campaign().is_won);

    assert_eq!(solo.ride_up(), Outcome::Retreated);
    solo.go(MoveOn);
    assert!(solo.app.world().contains_resource::<Surface>());
    assert_eq!(solo.campaign().bound_for, Descent::NEST, "it stays open");
}

#[test]
fn crystal_rings_for_someone_who_brushes_it_and_not_for_someone_who_creeps() {
    let mut solo = at_depth(4, "choir");
    let layout = solo.layout();
    let navigation = &solo.terrain().navigation;
    let sprays = layout.dressing.iter().filter(|piece| {
        piece.kind == DressingKind::Crystals && piece.length > 0.8 && piece.normal.y > 0.9
    });
    let (spray, start) = sprays
        .filter_map(|spray| Some((spray.root, navigation.nearest(spray.root + Vec3::X * 2.0)?)))
        .find(|(spray, start)| start.distance(spray + Vec3::X * 2.0) < 0.4)
        .unwrap();
    let rings = [true, false].map(|creeps| {
        solo.place::<Player>(start);
        solo.intent.steer.crouch = creeps;
        solo.intent.steer.direction = Vec2::ZERO;
        solo.play(0.5);
        solo.intent.steer.direction = (spray - start).xz().normalize();
        heard(&solo.play(if creeps { 1.5 } else { 0.7 }), Sound::Crystal)
    });
    assert!(rings[0] == 0 && rings[1] > 0, "{rings:?}");
}

#[test]
fn a_whisper_that_is_heard_goes_in_the_journal() {
    let mut solo = awake("whisper", Difficulty::Normal, 40.0);
    let lines: Vec<_> = Line::all_at(1).collect();
    let known = |solo: &Solo| {
        let known = lines
            .iter()
            .filter(|&&line| solo.campaign().journal.has_heard(line));
        known.copied().collect::<Vec<_>>()
    };
    assert_eq!(known(&solo), []);
    let (_, noises) = solo.until("its words are made out", 300, |solo| {
        !known(solo).is_empty()
    });
    assert!(heard(&noises, Sound::Whisper(known(&solo)[0])) > 0);
}

#[test]
fn bots_finish_a_campaign_that_is_saved_and_reopened_at_every_turn() {
    for players in [1, 4] {
        let expedition = Expedition {
            seed: "saga".into(),
            difficulty: Difficulty::Normal,
            players,
            style: Style::Careful,
            seconds: 1800.0,
        };
        let saga = expedition.play().unwrap();
        assert!(saga.won && saga.reloads_in_nest > 0, "{saga:?}");
        let won = saga
            .descents
            .iter()
            .filter(|(_, report)| report.outcome == "escaped");
        assert!(
            won.map(|(level, _)| *level).eq(1..=Descent::NEST),
            "{saga:?}"
        );
    }
}
