//! Whispered speech, measured on its samples.

use std::ops::Range;

use underhush_mixer::synth::{UnknownSound, whisper};
use underhush_story::story;

use super::measure::{RATE, Spectrum, db, likeness, mean_square};

/// When the first sound starts, after the breath.
const WORDS: f32 = 0.87;
/// The Listener's tract against a man's.
const LENGTH: f32 = 1.06;

/// The first three formants of men's vowels, from table II of Peterson and Barney (1952).
const PUBLISHED: [(&str, [f32; 3]); 10] = [
    ("IY", [270.0, 2290.0, 3010.0]),
    ("IH", [390.0, 1990.0, 2550.0]),
    ("EH", [530.0, 1840.0, 2480.0]),
    ("AE", [660.0, 1720.0, 2410.0]),
    ("AA", [730.0, 1090.0, 2440.0]),
    ("AO", [570.0, 840.0, 2410.0]),
    ("UH", [440.0, 1020.0, 2240.0]),
    ("UW", [300.0, 870.0, 2240.0]),
    ("AH", [640.0, 1190.0, 2390.0]),
    ("ER", [490.0, 1350.0, 1690.0]),
];

fn said(sounds: &str, variation: u32) -> Vec<f32> {
    let clip = whisper(sounds, variation).unwrap_or_else(|error| panic!("{sounds}: {error}"));
    clip.frames.iter().map(|frame| frame.left).collect()
}

/// `seconds` count from the first sound.
fn part(samples: &[f32], seconds: Range<f32>) -> &[f32] {
    let [from, to] = [seconds.start, seconds.end].map(|t| ((WORDS + t) * RATE) as usize);
    &samples[from..to]
}

/// The lowest three peaks during `seconds`, over enough variations to smooth the noise.
fn formants(sounds: &str, seconds: Range<f32>) -> [f32; 3] {
    const STEP: f32 = 10.0;
    /// A peak is the highest within this many steps.
    const REACH: usize = 11;
    /// It has this many times the power of the dip to each side, which a ripple of noise has not.
    const PROMINENCE: f32 = 1.4;
    let mut power = [0.0; 400];
    for variation in 0..192 {
        let spectrum = Spectrum::of_excerpt(part(&said(sounds, variation), seconds.clone()));
        for (step, sum) in power.iter_mut().enumerate() {
            let hz = step as f32 * STEP;
            *sum += spectrum.share(hz - 30.0..hz + 30.0);
        }
    }
    let mut peaks = (25..power.len() - REACH).filter(|&step| {
        let sides = [&power[step - REACH..step], &power[step..=step + REACH]];
        sides.iter().all(|side| {
            side.iter().all(|&other| other <= power[step])
                && side.iter().any(|&other| PROMINENCE * other < power[step])
        })
    });
    [(); 3].map(|()| peaks.next().expect("there are three formants") as f32 * STEP)
}

#[test]
fn vowels_have_the_published_formants_of_a_slightly_long_throat() {
    for (vowel, published) in PUBLISHED {
        let measured = formants(vowel, 0.03..0.14);
        println!("{vowel}: {measured:?} against {published:?}");
        let [f1, f2, f3] = measured.map(|hz| hz * LENGTH);
        let raised = f1 - published[0];
        assert!(
            (20.0..170.0).contains(&raised),
            "whispering raises the first formant of {vowel} a little, not by {raised} Hz"
        );
        for (hz, wanted) in [(f2, published[1]), (f3, published[2])] {
            assert!(
                (hz / wanted - 1.0).abs() < 0.04,
                "{vowel}: {hz} for {wanted} Hz"
            );
        }
    }
}

#[test]
fn formants_move_through_a_diphthong_and_away_from_a_consonant() {
    let [open, close] = [0.02..0.08, 0.27..0.33].map(|seconds| formants("AY1", seconds));
    assert!(
        close[0] < open[0] - 120.0 && close[1] > open[1] + 500.0,
        "AY closes and fronts: {open:?} to {close:?}"
    );
    let [lips, ridge] = ["AH0 B AA1", "AH0 D AA1"].map(|sounds| formants(sounds, 0.05..0.08)[1]);
    assert!(
        ridge > lips + 150.0,
        "a vowel leans toward the next consonant: {lips} Hz before B, and {ridge} before D"
    );
}

#[test]
fn fricatives_differ_by_place_and_a_stop_is_a_silence() {
    let [s, sh, f] = ["S AA1", "SH AA1", "F AA1"].map(|sounds| said(sounds, 0));
    let [s, sh, f] = [&s, &sh, &f].map(|samples| part(samples, 0.03..0.1));
    assert!(Spectrum::of_excerpt(s).share(3800.0..12_000.0) > 0.85);
    assert!(Spectrum::of_excerpt(sh).share(2000.0..4500.0) > 0.6);
    assert!(db(mean_square(f) / mean_square(s)) < -6.0, "F is faint");

    let word = said("AA1 P AA1", 0);
    let frames = part(&word, 0.05..0.4).chunks(960);
    let quietest = frames.map(mean_square).fold(f32::MAX, f32::min);
    assert!(db(quietest / mean_square(&word)) < -40.0, "the lips shut");
}

#[test]
fn stress_lengthens_a_vowel_and_a_comma_is_a_pause() {
    let seconds = |sounds| said(sounds, 0).len() as f32 / RATE;
    assert!(seconds("AA1 S AA1 S AA1") > seconds("AA0 S AA0 S AA1") + 0.08);
    assert!(seconds("G OW1 , G OW1") > seconds("G OW1 / G OW1") + 0.25);
}

#[test]
fn every_whisper_in_the_story_can_be_said() {
    for phrase in (1..=6).flat_map(|depth| story().whispers(depth)) {
        let words = &phrase.words;
        let [first, again, second] = [0, 0, 1].map(|variation| said(&phrase.sounds, variation));
        assert!(first == again, "{words} is the same every time");
        assert!(likeness(&first, &second).abs() < 0.2, "{words} varies");
        let peak = db(first.iter().fold(0.0, |peak, x| (x * x).max(peak)));
        assert!((peak + 3.0).abs() < 0.1, "{words} peaks at {peak} dBFS");
        assert_eq!(first[0], 0.0);
        let (breath, speech) = first.split_at((WORDS * RATE) as usize);
        let [breath, speech] = [breath, speech].map(|samples| db(mean_square(samples)));
        assert!((-28.0..-14.0).contains(&speech), "{words}: {speech} dB");
        assert!(
            (5.0..22.0).contains(&(speech - breath)),
            "a softer breath comes before {words}: {breath} dB"
        );
    }
}

#[test]
fn any_two_sounds_can_meet() {
    let kinds = [
        "AA1", "OY0", "W", "R", "HH", "NG", "ZH", "TH", "T", "g", "CH", ",", "?", "",
    ];
    for a in kinds {
        for b in kinds {
            let samples = said(&format!("{a} {b}"), 0);
            assert!(samples.iter().all(|x| x.abs() < 0.71), "{a} {b}");
        }
    }
}

#[test]
fn an_unknown_sound_is_named() {
    for word in ["hello", "AA3", "S1", "1", "É"] {
        let error = whisper(&format!("HH {word} L"), 0).err();
        assert_eq!(error, Some(UnknownSound(word.into())));
    }
}
