//! Bots play whole descents in the game's own caves.

use underhush::{
    bot::{Playtest, Report, Style},
    protocol::{Descent, Difficulty},
};
use underhush_cave::generate::Recipe;

fn start(seed: &str, difficulty: Difficulty, players: usize, style: Style) -> Playtest {
    let recipe = Recipe::new(seed, 1);
    Playtest::start(Descent { recipe, difficulty }, players, style)
}

fn assert_sound(report: &Report, outcome: &str, seed: &str) {
    let summary = (report.outcome, report.stuck, report.fell_through);
    assert_eq!(summary, (outcome, 0, 0), "seed {seed}: {report:?}");
}

#[test]
fn a_careful_bot_escapes_by_the_vault() {
    for seed in ["1", "2", "3", "wet-maw-451"] {
        let report = start(seed, Difficulty::Peaceful, 1, Style::Careful).play(900.0);
        assert_sound(&report, "escaped", seed);
        assert_eq!(
            (report.stones_banked, report.hunts, report.left_by_vault),
            (2, 0, 1)
        );
    }
}

#[test]
fn a_larger_crew_needs_more_stones() {
    for (players, stones) in [(3, 3), (8, 5)] {
        let report = start("crew", Difficulty::Peaceful, players, Style::Careful).play(900.0);
        assert_sound(&report, "escaped", "crew");
        assert_eq!(report.stones_banked, stones);
    }
}

#[test]
fn the_stones_can_be_found_by_ear() {
    for seed in ["1", "2"] {
        let report = start(seed, Difficulty::Peaceful, 1, Style::ByEar).play(720.0);
        assert_eq!(report.stones_banked, 2, "seed {seed}: {report:?}");
    }
}

#[test]
fn a_digger_never_ends_in_rock() {
    let report = start("digger", Difficulty::Peaceful, 2, Style::Digger).play(150.0);
    assert_sound(&report, "timeout", "digger");
    assert!(report.digs > 300, "{report:?}");
}

#[test]
fn nothing_happens_to_an_idle_bot() {
    let report = start("idle", Difficulty::Normal, 1, Style::Idle).play(90.0);
    assert_sound(&report, "timeout", "idle");
    assert_eq!((report.digs, report.hunts, report.catches), (0, 0, 0));
}

#[test]
fn a_noisy_bot_is_hunted_and_a_seed_plays_out_the_same_twice() {
    let play = || {
        let mut playtest = start("noisy", Difficulty::Normal, 1, Style::Noisy);
        let report = playtest.play(400.0);
        (
            report.catches,
            report.hunts,
            report.game_seconds,
            playtest.terrain().field.hash(),
        )
    };
    let first = play();
    assert!(first.0 >= 1, "{first:?}");
    assert_eq!(play(), first);
}

#[test]
fn hiders_are_dug_out_with_warning_and_lose() {
    let report = start("hider", Difficulty::Normal, 2, Style::Hider).play(900.0);
    assert_sound(&report, "lost", "hider");
    assert!(report.catches >= 1, "{report:?}");
    assert!(report.shortest_warning_s >= Some(2.0), "{report:?}");
}
