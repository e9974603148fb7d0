//! The director's rhythm.

use underhush_listener::{Cue, Director, Mood, Scene, Stage};

use crate::yard::TEMPER;

const STEP: f32 = 0.1;
const QUIET: Scene = Scene {
    mood: Mood::Searching,
    stones_taken: 1,
    stones: 3,
    crew: 1,
    hall: 0,
    last_stone: None,
    gap: 50.0,
    seen: false,
    forfeit: 0.0,
    stifling: false,
};

fn seconds_until(director: &mut Director, scene: Scene, wanted: Cue) -> f32 {
    let gives = |_: &u16| {
        let mut given = false;
        director.direct(STEP, &scene, |cue| given |= cue == wanted);
        given
    };
    f32::from((0..6000).find(gives).expect("the cue comes")) * STEP
}

fn after_a_hunt(seed: u64) -> Director {
    let mut director = Director::new(TEMPER, 1.0, seed);
    director.skip_overture();
    let hunt = seconds_until(
        &mut director,
        Scene {
            mood: Mood::Hunting,
            ..QUIET
        },
        Cue::Relent,
    );
    assert!((25.0..60.2).contains(&hunt), "a hunt of {hunt} s");
    director
}

#[test]
fn hunts_and_relief_keep_to_their_lengths_and_noise_cuts_relief_short() {
    let leaving = Scene {
        mood: Mood::Withdrawing,
        ..QUIET
    };
    for seed in 0..50 {
        let relief = seconds_until(&mut after_a_hunt(seed), leaving, Cue::Return);
        assert!((44.8..90.2).contains(&relief), "a relief of {relief} s");
        let loud = Scene {
            forfeit: 4.0,
            ..leaving
        };
        assert!(seconds_until(&mut after_a_hunt(seed), loud, Cue::Enrage) < 1.0);
        let mut cooled = after_a_hunt(seed);
        cooled.direct(21.0, &leaving, |_| {});
        assert!(seconds_until(&mut cooled, loud, Cue::Return) < 3.0);
    }
}

#[test]
fn it_is_harmless_until_it_has_been_seen_and_then_each_stone_adds_to_it() {
    let mut director = Director::new(TEMPER, 1.0, 0);
    let mut stage_at = |scene: Scene, seconds: f32| {
        let mut stage = None;
        for _ in 0..(seconds / STEP) as u32 {
            director.direct(STEP, &scene, |cue| {
                if let Cue::Wake(given) = cue {
                    stage = Some(given);
                }
            });
        }
        stage
    };
    assert_eq!(
        stage_at(
            Scene {
                stones_taken: 0,
                mood: Mood::Dormant,
                ..QUIET
            },
            60.0
        ),
        None
    );
    assert_eq!(stage_at(QUIET, 60.0), Some(Stage::Harmless));
    assert_eq!(
        stage_at(
            Scene {
                seen: true,
                ..QUIET
            },
            5.0
        ),
        Some(Stage::Harmless)
    );
    assert_eq!(stage_at(QUIET, 2.0), Some(Stage::Roaming));
    assert_eq!(
        stage_at(
            Scene {
                stones_taken: 2,
                ..QUIET
            },
            1.0
        ),
        Some(Stage::Climbing)
    );
    assert_eq!(
        stage_at(
            Scene {
                stones_taken: 3,
                ..QUIET
            },
            1.0
        ),
        Some(Stage::Burrowing)
    );
}

#[test]
fn it_is_called_off_after_lurking_too_long() {
    let mut director = Director::new(TEMPER, 1.0, 0);
    director.skip_overture();
    let lurked = seconds_until(&mut director, Scene { gap: 8.0, ..QUIET }, Cue::Relent);
    assert!((lurked - TEMPER.lurking).abs() < 1.0);
}

#[test]
fn it_broods_over_the_last_stone_for_a_time_and_then_goes_back_to_the_crew() {
    let mut director = Director::new(TEMPER, 1.0, 0);
    director.skip_overture();
    let one_left = Scene {
        stones_taken: 2,
        last_stone: Some(7),
        ..QUIET
    };
    assert_eq!(seconds_until(&mut director, one_left, Cue::Haunt(7)), 0.0);
    let vigil = seconds_until(&mut director, one_left, Cue::Haunt(QUIET.hall));
    assert!((vigil - TEMPER.vigil).abs() < 1.0, "{vigil} s");
}

#[test]
fn a_din_wakes_it_early() {
    let woken_after = |forfeit| {
        let scene = Scene {
            mood: Mood::Dormant,
            stones_taken: 0,
            forfeit,
            ..QUIET
        };
        seconds_until(
            &mut Director::new(TEMPER, 1.0, 0),
            scene,
            Cue::Wake(Stage::Harmless),
        )
    };
    assert!((woken_after(0.0) - TEMPER.longest_sleep).abs() < 1.0);
    assert!(woken_after(1.0) < 5.0);
}

#[test]
fn the_last_stone_enrages_it_only_if_there_has_been_no_hunt() {
    let furies = |mut director: Director| {
        let robbed = Scene {
            stones_taken: 3,
            ..QUIET
        };
        let mut furies = 0;
        for _ in 0..100 {
            director.direct(STEP, &robbed, |cue| furies += u8::from(cue == Cue::Enrage));
        }
        furies
    };
    let mut unhunted = Director::new(TEMPER, 1.0, 0);
    unhunted.skip_overture();
    assert_eq!((furies(unhunted), furies(after_a_hunt(0))), (1, 0));
}
