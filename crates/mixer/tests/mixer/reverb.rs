//! The late field alone: its decay, its level and its texture.

use proptest::prelude::*;
use underhush_acoustics::{BAND_HZ, Bands, Room, Sounding};
use underhush_mixer::{Output, offline::Recording};

use crate::{measure::*, rig::*};

const START: f32 = 0.02;

/// Mean free paths and decays, from a crawlway to a great hall.
const ROOMS: [(f32, f32); 6] = [
    (2.5, 0.6),
    (4.0, 1.0),
    (6.5, 1.5),
    (10.0, 2.0),
    (16.0, 2.5),
    (25.0, 3.0),
];

fn late(gains: Bands) -> Sounding {
    Sounding::new([], gains, START)
}

fn tail(room: &Room, gains: Bands) -> Vec<[f32; 2]> {
    let seconds = room.rt60.into_iter().fold(0.0, f32::max);
    response(&Output::Headphones, room, late(gains), START + seconds)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn each_band_decays_at_its_own_rt60(
        mean_free_path in 2.0_f32..25.0,
        flights in 20.0_f32..60.0,
        bass in 0.8_f32..1.4,
        treble in 0.6_f32..1.2,
    ) {
        let middle = (flights * mean_free_path / 337.0).max(0.5);
        let room = room(mean_free_path, [middle * bass, middle, middle * treble]);
        let frames = tail(&room, [1.0; 3]);
        for (hz, rt60) in BAND_HZ.into_iter().zip(room.rt60) {
            for side in [LEFT, RIGHT] {
                let measured = t30(&octave(&ear(&frames, side), hz));
                assert_near(measured, rt60, 0.07 * rt60, &format!("T30 at {hz} Hz"));
            }
        }
    }
}

#[test]
fn the_tail_starts_on_time_with_the_traced_energy_whatever_the_decay() {
    let gains = [0.5, 0.3, 0.4];
    for (mean_free_path, rt60) in ROOMS {
        let frames = tail(&room(mean_free_path, [1.2 * rt60, rt60, 0.8 * rt60]), gains);
        assert_near(
            onset(&frames),
            START + 0.002,
            0.003,
            "the start of the tail",
        );
        assert_near(lean(&frames), 0.0, 0.5, "the balance of the ears");
        for (hz, gain) in BAND_HZ.into_iter().zip(gains) {
            let expected = CLICK_DB + decibels(gain * gain);
            assert_near(
                gain_at(&frames, hz),
                expected,
                2.0,
                &format!("the level at {hz} Hz"),
            );
        }
    }
}

/// Abel and Huang's echo density in the 20 ms from `start`: 1 for noise, near 0 for single echoes.
fn echo_density(frames: &Frames, start: f32) -> f32 {
    let samples = ear(during(frames, start..start + 0.02), LEFT);
    let deviation = (energy(&samples) / samples.len() as f32).sqrt();
    let outliers = samples.iter().filter(|x| x.abs() > deviation).count();
    outliers as f32 / samples.len() as f32 / 0.3173
}

#[test]
fn the_tail_is_soon_as_dense_as_noise() {
    for (mean_free_path, rt60) in ROOMS {
        let frames = tail(&room(mean_free_path, [rt60; 3]), [1.0; 3]);
        let density = echo_density(&frames, START + 0.08);
        assert!(
            density > 0.85,
            "after 80 ms at {mean_free_path} m the density is only {density}"
        );
    }
}

#[test]
fn a_hall_builds_up_more_slowly_than_a_passage_with_the_same_decay() {
    let swell = |metres| {
        let frames = tail(&room(metres, [1.5; 3]), [1.0; 3]);
        let at = |time: f32| level(during(&frames, START + time..START + time + 0.015));
        at(0.04) - at(0.0)
    };
    let (passage, hall) = (swell(3.0), swell(25.0));
    assert!(
        hall > passage + 3.0,
        "in 40 ms they swell by {passage} and {hall} dB"
    );
}

#[test]
fn the_tail_neither_flutters_nor_rings() {
    for (mean_free_path, rt60) in ROOMS {
        let frames = tail(&room(mean_free_path, [rt60; 3]), [1.0; 3]);
        // With its decay undone, the tail should pass for noise.
        let steady = |(i, x): (usize, f32)| x * 10f32.powf(3.0 * i as f32 / RATE / rt60);
        let band = octave(&ear(during(&frames, 0.1..0.6), LEFT), 1000.0);
        let noise: Vec<f32> = band.into_iter().enumerate().map(steady).collect();

        let repeats = (240..4800)
            .step_by(3)
            .map(|lag| correlation(&noise, &noise, lag).abs());
        let flutter = repeats.fold(0.0, f32::max);
        assert!(
            flutter < 0.2,
            "at {mean_free_path} m it repeats itself by {flutter}"
        );

        // The strongest of 250 bins of noise is about 8 dB above their mean.
        let bins = spectrum(&noise, noise.len());
        let powers: Vec<f32> = bins[390..640].iter().map(|bin| bin.norm_sqr()).collect();
        let mean = powers.iter().sum::<f32>() / powers.len() as f32;
        let ring = decibels(powers.into_iter().fold(0.0, f32::max) / mean);
        assert!(
            ring < 11.5,
            "at {mean_free_path} m one mode stands out by {ring} dB"
        );
    }
}

#[test]
fn the_ears_agree_in_the_bass_and_differ_in_the_treble() {
    let frames = tail(&room(8.0, [1.5; 3]), [1.0; 3]);
    let alike = |hz| {
        correlation(
            &octave(&ear(&frames, LEFT), hz),
            &octave(&ear(&frames, RIGHT), hz),
            0,
        )
    };
    assert!(
        alike(125.0) > 0.8,
        "a diffuse field is the same at both ears in the bass"
    );
    assert!(
        alike(2000.0).abs() < 0.2,
        "a diffuse field is unrelated at the ears in the treble"
    );
}

#[test]
fn a_tail_rings_on_into_a_room_of_another_size_and_takes_up_its_decay() {
    let mut recording = Recording::new(Output::Headphones);
    recording.set_room(&room(16.0, [4.0; 3]));
    recording.play(&click(), placed(late([1.0; 3])));
    let before = recording.render(0.3);
    recording.set_room(&room(3.0, [0.8; 3]));
    let after = recording.render(1.2);
    let drop = level(during(&before, 0.25..0.3)) - level(during(&after, 0.0..0.05));
    assert!(
        drop < 4.0,
        "the tail must not be cut off, and fell {drop} dB"
    );
    let decay = t30(&octave(&ear(during(&after, 0.15..1.2), LEFT), 1000.0));
    assert_near(decay, 0.8, 0.08, "T30 in the new room");
}

#[test]
fn no_room_makes_the_network_grow() {
    let absurd = [
        [0.0; 3],
        [f32::NAN; 3],
        [1e9, 0.0, 1e9],
        [-1.0, f32::INFINITY, 0.01],
    ];
    for (rt60, mean_free_path) in absurd.into_iter().zip([0.0, f32::NAN, 1e9, 3.0]) {
        let room = room(mean_free_path, rt60);
        let frames = response(&Output::Headphones, &room, late([1.0; 3]), 4.1);
        assert!(frames.as_flattened().iter().all(|x| x.is_finite()));
        let (early, later) = (
            level(during(&frames, 0.0..1.0)),
            level(during(&frames, 3.0..4.0)),
        );
        assert!(
            later < early,
            "with {rt60:?} the tail went from {early} to {later} dB"
        );
    }
}
