//! No change clicks, buzzes or bends pitch. Each test plays a steady tone through the change.

use glam::{Quat, Vec3};
use kira::sound::PlaybackPosition::Samples;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_mixer::{Bus, MAX_VOICES, Output, Play, Voice, offline::Recording};

use crate::{measure::*, rig::*};

const HZ: u32 = 750;

/// A hard cut in the tone measures about -20 dB.
const CLEAN_DB: f32 = -55.0;

/// Records the tone while `change` is made 20 times, every `seconds`.
fn through(
    play: Play,
    seconds: f32,
    mut change: impl FnMut(&mut Recording, Voice, usize),
) -> Vec<[f32; 2]> {
    let mut recording = Recording::new(Output::Headphones);
    recording.set_room(&room(5.0, [1.0; 3]));
    let voice = recording.play(&tone(HZ, 0.1), looped(play));
    recording.render(1.0);
    let mut frames = recording.render(0.1);
    for step in 0..20 {
        change(&mut recording, voice, step);
        frames.extend(recording.render(seconds));
    }
    frames
}

#[track_caller]
fn assert_clean(frames: &Frames, what: &str) {
    let stray = splatter(frames, HZ as f32, 250.0);
    assert!(
        stray < CLEAN_DB,
        "{what} must not click, and spills {stray} dB"
    );
}

#[test]
fn arrivals_appear_vanish_and_reorder_cleanly_at_any_rate_of_tracing() {
    for seconds in [0.016, 0.1] {
        let mut random = Pcg32::seed_from_u64(1);
        let frames = through(placed(from(AHEAD)), seconds, |recording, voice, _| {
            recording.retrace(voice, &random_sounding(&mut random));
        });
        assert_clean(&frames, "a wholly new trace");
    }
}

#[test]
fn the_last_of_many_quick_traces_is_the_one_that_is_heard() {
    let mut recording = Recording::new(Output::Headphones);
    let voice = recording.play(&tone(4000, 0.1), looped(placed(from(AHEAD))));
    for direction in [Vec3::X, Vec3::Y, Vec3::X, Vec3::NEG_X] {
        recording.render(0.01);
        recording.retrace(voice, &from(direction));
    }
    assert!(lean(during(&recording.render(0.3), 0.2..0.3)) < -6.0);
}

#[test]
fn a_sprinting_source_with_a_jittery_trace_keeps_its_pitch_and_level() {
    let mut random = Pcg32::seed_from_u64(2);
    let mut at = |step: usize| {
        let metres = 30.0 - 0.6 * step as f32 + random.random_range(-0.5..0.5);
        dry([arrival(AHEAD, metres / 337.0, [1.0; 3])])
    };
    let frames = through(placed(at(0)), 0.1, |recording, voice, step| {
        recording.retrace(voice, &at(step));
    });
    let steady = level(&frames[..1920]);
    for stretch in frames.chunks_exact(1920) {
        assert_near(
            pitch(&ear(stretch, LEFT), RATE),
            HZ as f32,
            0.5,
            "the pitch",
        );
        assert_near(level(stretch), steady, 0.1, "the level");
    }
}

#[test]
fn a_flick_of_the_head_is_followed_quickly_cleanly_and_in_tune() {
    let frames = through(placed(from(Vec3::X)), 0.15, |recording, _, step| {
        recording.set_head(Quat::from_rotation_y(3.1 * (step + 1) as f32));
    });
    assert_clean(&frames, "a half turn in no time");
    for stretch in frames.chunks_exact(1920) {
        let cents = 1200.0 * (pitch(&ear(stretch, LEFT), RATE) / HZ as f32).log2();
        assert_near(cents, 0.0, 25.0, "the bend in cents");
    }
    assert!(
        lean(during(&frames, 0.15..0.17)) < -2.0,
        "after 50 ms the sound is on the left"
    );
}

#[test]
fn rooms_change_cleanly() {
    let mut random = Pcg32::seed_from_u64(3);
    let late = underhush_acoustics::Sounding::new([], [1.0; 3], 0.0);
    let frames = through(placed(late), 0.1, |recording, _, _| {
        let rt60 = random.random::<[f32; 3]>().map(|share| 0.4 + 3.0 * share);
        recording.set_room(&room(random.random_range(2.0..25.0), rt60));
    });
    assert_clean(&frames, "a change of room");
}

#[test]
fn every_control_moves_cleanly() {
    for play in [placed(from(Vec3::X)), Play::default()] {
        let frames = through(play, 0.1, |recording, voice, step| match step {
            0 => recording.set_gain(voice, -60.0),
            1 => recording.set_gain(voice, 0.0),
            2 | 3 => recording.set_volume(Bus::Effects, step as f32 - 2.0),
            4 | 5 => recording.set_volume(Bus::Master, step as f32 - 4.0),
            6 | 7 => recording.set_paused(step == 6),
            8 => recording.set_output(Output::Speakers),
            10 => recording.set_output(Output::Mono),
            12 => recording.set_output(Output::Headphones),
            15 => recording.stop(voice),
            17 => drop(recording.play(
                &tone(HZ, 0.1).slice(Samples(16)..Samples(16 + 4800)),
                looped(play),
            )),
            _ => {}
        });
        assert_clean(&frames, "a control");
    }
}

#[test]
fn a_voice_that_gives_way_fades() {
    let unheard = clip(48_000, vec![kira::Frame::ZERO; 48_000]);
    let frames = through(Play::default(), 0.01, |recording, _, step| {
        for _ in 0..MAX_VOICES * usize::from(step == 0) {
            recording.play(&unheard, Play::default());
        }
    });
    assert_eq!(
        loudest(during(&frames, 0.15..0.3)),
        0.0,
        "the tone was the quietest"
    );
    assert!(splatter(&frames, HZ as f32, 1000.0) < CLEAN_DB);
}
