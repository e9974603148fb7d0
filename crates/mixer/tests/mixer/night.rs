//! Night mode.

use underhush_mixer::{Output, Play, offline::Recording};

use crate::{measure::*, rig::*};

fn playing(amplitude: f32, night: bool) -> Recording {
    let mut recording = Recording::new(Output::default());
    recording.set_night_mode(night);
    recording.play(&tone(1000, amplitude), looped(Play::default()));
    recording.render(1.0);
    recording
}

#[test]
fn thirty_decibels_between_two_loud_sounds_become_ten() {
    let [soft, loud] = [0.025, 0.79].map(|peak| level(&playing(peak, true).render(0.2)));
    assert_near(loud - soft, 10.0, 0.2, "the difference");
}

#[test]
fn a_faint_sound_is_lifted_and_a_loud_one_lowered_without_distortion() {
    let change = |peak| {
        let [day, night] = [false, true].map(|night| playing(peak, night).render(0.3));
        assert!(splatter(&night, 1000.0, 250.0) < -55.0);
        level(&night) - level(&day)
    };
    assert_near(change(0.002), 9.0, 0.1, "the lift");
    assert_near(change(1.0), -15.0, 0.2, "the cut");
}

#[test]
fn switching_it_off_leaves_no_trace() {
    let [mut day, mut night] = [false, true].map(|night| playing(0.5, night));
    night.set_night_mode(false);
    let [day, night] = [&mut day, &mut night].map(|mix| mix.render(1.5).split_off(60_000));
    assert_eq!(day, night);
}
