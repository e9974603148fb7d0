//! A change of piece is found in the audio, by comparing renders that differ in one request.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_mixer::Piece::{self, Calm, Dawn, Hunted, Uneasy};

use super::{BAR, SCORE, Session, level, same};

const TOLERANCE: f64 = 0.005;

/// The mixer works this far ahead at most, so a later request waits for the next bar line.
const NOTICE: f64 = 0.008;

const CHOICES: [Option<Piece>; 5] = [None, Some(Calm), Some(Hunted), Some(Uneasy), Some(Dawn)];

/// Asks for `to` at a random time in bar `bar` of the recording, while `from` plays.
fn check_change(rate: u32, from: Option<Piece>, to: Option<Piece>, bar: usize, random: &mut Pcg32) {
    let line = (bar + 1) as f64 * BAR;
    let asked = line - random.random_range(NOTICE..BAR);
    let render = |wanted| {
        let mut session = Session::new(rate, from);
        session.play_until(asked).music.want(wanted);
        session.play_until(line + 1.0);
        session
    };
    let check = |event: &str, heard: Option<f64>| {
        let error = heard.map(|seconds| seconds - line);
        println!("{rate} Hz, bar {bar}, {from:?} to {to:?}: {event} {error:.5?} s after the line");
        assert!(error.is_some_and(|error| error.abs() < TOLERANCE));
    };
    let stopped = render(None);
    assert!(level(stopped.between(line + 0.65, line + 1.0)) < -120.0);
    if from.is_some() {
        check("the old piece ends", stopped.parts_from(&render(from)));
    }
    if to.is_some() {
        let changed = render(to);
        check("the new piece starts", changed.parts_from(&stopped));
        let mut alone = Session::new(rate, to);
        alone.play_until(BAR + 1.0);
        let opening = alone.between(BAR + 0.7, BAR + 0.9);
        assert!(
            same(changed.between(line + 0.7, line + 0.9), opening),
            "what is left is the intro of {to:?}"
        );
    }
}

#[test]
fn every_change_lands_on_the_next_bar_line() {
    let mut random = Pcg32::seed_from_u64(1);
    // At 16 kHz, one of kira's buffers is longer than the tolerance.
    for rate in [48_000, 44_100, 16_000] {
        for from in CHOICES {
            for to in CHOICES.into_iter().filter(|&to| to != from) {
                check_change(rate, from, to, random.random_range(1..4), &mut random);
            }
        }
    }
}

#[test]
fn changes_still_land_on_a_bar_line_after_three_loops() {
    let mut random = Pcg32::seed_from_u64(2);
    for (rate, from, to) in [
        (48_000, Calm, Hunted),
        (44_100, Hunted, Uneasy),
        (22_050, Uneasy, Calm),
        (48_000, Dawn, Calm),
    ] {
        let bars = SCORE.loop_bars(from);
        // Each loop starts in a passage with a note on every downbeat.
        let bar = bars.start + 3 * bars.len() + random.random_range(0..2);
        check_change(rate, Some(from), Some(to), bar, &mut random);
    }
}

#[test]
fn only_what_is_wanted_when_the_bar_ends_counts() {
    for last in CHOICES {
        let mut decided = Session::new(48_000, Some(Calm));
        decided.play_until(1.1 * BAR).music.want(last);
        let mut dithering = Session::new(48_000, Some(Calm));
        for (frame, wanted) in (1..100).zip(CHOICES.into_iter().cycle()) {
            dithering
                .play_until(BAR + f64::from(frame) / 60.0)
                .music
                .want(wanted);
        }
        dithering.play_until(2.0 * BAR - NOTICE).music.want(last);
        let parting = dithering
            .play_until(3.5 * BAR)
            .parts_from(decided.play_until(3.5 * BAR));
        assert_eq!(parting, None, "wanting {last:?} last");
    }
}

#[test]
fn a_piece_that_is_left_dies_away_without_a_click() {
    for piece in Piece::ALL {
        let mut session = Session::new(48_000, Some(piece));
        session.play_until(4.5 * BAR).music.want(None);
        session.play_until(6.0 * BAR);
        super::pieces::assert_smooth(session.between(5.0 * BAR - 0.01, 5.0 * BAR + 0.01), piece);
    }
}
