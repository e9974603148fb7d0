//! What a talker plays is what was said, through loss, disorder and drift.

use underhush_mixer::{Output, Play, offline::Recording};
use underhush_voice::Talker;

use crate::{line::*, speech::*};

#[test]
fn speech_comes_out_of_the_mixer_at_its_own_level_and_then_ends() {
    let (talker, feed) = Talker::new();
    let mut recording = Recording::new(Output::Headphones);
    recording.play_feed(feed, Play::default());
    let heard = hear_through(talker, on_time(0.0, talk(0).take(100)), 2.5, |buffer| {
        let mut frames = [[0.0; 2]; BUFFER];
        recording.fill(&mut frames);
        buffer.copy_from_slice(&frames.map(|[left, _]| left));
    });
    let change = level(&heard[..105_600]) - level(&syllables(RATE, 2.0));
    assert!(change.abs() < 3.0, "{change} dB");
    assert_eq!(energy(&heard[110_000..]), 0.0);
}

#[test]
fn packets_that_are_swapped_or_doubled_sound_the_same() {
    let orderly = on_time(0.0, talk(0).take(100));
    let mut muddled = orderly.clone();
    for early in [12, 37, 60] {
        muddled[early].0 = muddled[early + 1].0 - 1e-3;
        muddled[early + 1].0 -= 2e-3;
    }
    muddled.extend(on_time(0.1, talk(0).take(100)));
    let [orderly, muddled] = [orderly, muddled].map(|deliveries| hear(deliveries, 2.5));
    let change = level(&muddled) - level(&orderly);
    assert!(change.abs() < 0.2, "{change} dB");
}

#[test]
fn the_start_of_a_syllable_is_rebuilt_from_the_packet_after_it() {
    // Nothing that came before could predict these packets.
    let is_onset = |index: usize| index % 25 == 6;
    let heard = |lose: bool| {
        // In pairs, so that the packet after a lost one is always there in time.
        let deliveries = on_time(0.0, talk(0).take(100)).into_iter().enumerate();
        let kept = deliveries.filter(|(index, _)| !(lose && is_onset(*index)));
        let early = |index: usize| if index % 25 == 7 { 0.02 } else { 0.0 };
        let kept = kept.map(|(index, (time, packet))| (time - early(index), packet));
        hear(kept.collect(), 2.5)
    };
    let change = level(&heard(true)) - level(&heard(false));
    println!("rebuilt {change} dB");
    assert!(change.abs() < 0.5, "{change} dB");
}

#[test]
fn a_held_note_keeps_its_pitch_and_has_no_holes() {
    // Clocks this far apart call for a splice every second or so.
    for pace in [0.99, 1.01] {
        let line = Line { pace, ..Line::POOR };
        let heard = hear(line.carry(0.0, drone().take(1000)), 21.0);
        let held = &heard[24_000..940_000];
        let usual = level(held);
        let frames = || held.chunks_exact(FRAME).map(level);
        let dips = frames().filter(|&level| level < usual - 10.0).count();
        assert!(dips <= 5, "{dips} of 950 frames dip, when 50 are lost");
        for second in held.chunks_exact(48_000) {
            let pitch = pitch(&second[..4800]);
            assert!((pitch - 150.0).abs() < 1.0, "{pitch} Hz");
        }
        let end = heard.iter().rposition(|&sample| sample != 0.0).unwrap() as f64 / 48_000.0;
        // The last 100 ms are made up.
        let delay = end - 0.1 - 20.0 * pace - line.delay;
        assert!((0.0..0.11).contains(&delay), "it ends {delay} s late");
    }
}
