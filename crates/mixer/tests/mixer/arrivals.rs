//! Each arrival is heard when, how loud and from where its sounding says.

use std::path::Path;

use glam::{Quat, Vec3};
use proptest::prelude::*;
use underhush_acoustics::{Arrival, ArrivalKind, BAND_HZ, Room};
use underhush_mixer::{Hrtf, Output, offline::Recording};

use crate::{measure::*, rig::*};

/// MIT's KEMAR dummy head, from Debian's `libmysofa1`.
const KEMAR: &str = "/usr/share/libmysofa/default.sofa";

fn heard(output: &Output, direction: Vec3) -> Vec<[f32; 2]> {
    response(output, &Room::default(), from(direction), 0.05)
}

/// A level direction, `degrees` to the right of straight ahead.
fn bearing(degrees: f32) -> Vec3 {
    Quat::from_rotation_y(-degrees.to_radians()) * AHEAD
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn arrivals_keep_their_delays_and_levels(
        first in 0.0_f32..1.5,
        detour in 0.05_f32..0.7,
        gains in prop::array::uniform3(0.4_f32..1.0),
        direction in prop::array::uniform3(-1.0_f32..1.0),
    ) {
        let echo = arrival(direction.into(), first + detour, gains);
        let sounding = dry([arrival(AHEAD, first, [0.5; 3]), echo]);
        let frames = response(&Output::Mono, &Room::default(), sounding, echo.delay + 0.1);
        let (early, late) = frames.split_at(((first + 0.04) * RATE) as usize);
        assert_near(onset(early), first, 0.0002, "the first arrival");
        assert_near(first + 0.04 + onset(late), echo.delay, 0.0002, "the echo");
        for (hz, gain) in BAND_HZ.into_iter().zip(gains) {
            assert_near(gain_at(early, hz), CLICK_DB - 6.02, 0.05, "an even arrival's level");
            assert_near(gain_at(late, hz), CLICK_DB + decibels(gain * gain), 1.6, "a band's level");
        }
    }

    #[test]
    fn turning_the_head_is_turning_the_world_the_other_way(
        turn in prop::array::uniform3(-2.0_f32..2.0),
        direction in prop::array::uniform3(-1.0_f32..1.0),
    ) {
        let (head, direction) = (Quat::from_scaled_axis(turn.into()), Vec3::from(direction));
        let mut recording = Recording::new(Output::Headphones);
        recording.set_head(head);
        recording.play(&click(), placed(from(head * direction)));
        let turned = recording.render(0.05).split_off(Recording::LATENCY);
        for (a, b) in turned.as_flattened().iter().zip(heard(&Output::Headphones, direction).as_flattened()) {
            assert_near(*a, *b, 1e-4, "each sample");
        }
    }
}

#[test]
fn a_muffled_arrival_keeps_none_of_its_treble() {
    let sounding = dry([arrival(AHEAD, 0.01, [1.0, 0.03, 0.001])]);
    let frames = response(&Output::Mono, &Room::default(), sounding, 0.1);
    assert_near(
        gain_at(&frames, 4000.0) - gain_at(&frames, 250.0),
        -55.0,
        6.0,
        "the tilt",
    );
}

#[test]
fn early_and_late_reflections_keep_their_delay_level_and_side_as_the_head_turns() {
    let head = Quat::from_rotation_y(2.0);
    for (lag, degrees) in [(0.02, -70.0), (0.04, 55.0), (0.2, -70.0), (0.3, 12.0_f32)] {
        let echo = Arrival {
            kind: ArrivalKind::Reflected,
            ..arrival(head * bearing(degrees), lag, [0.5; 3])
        };
        let mut recording = Recording::new(Output::Headphones);
        recording.set_head(head);
        recording.play(&click(), placed(dry([arrival(AHEAD, 0.0, [1.0; 3]), echo])));
        let frames = recording.render(0.4).split_off(Recording::LATENCY);
        let echo = during(&frames, lag - 0.005..lag + 0.02);
        assert_near(onset(echo), 0.005, 0.0005, "its delay");
        assert_near(gain_at(echo, 250.0), CLICK_DB - 6.02, 0.5, "its level");
        let exact = right_lead_ms(&heard(&Output::Headphones, bearing(degrees)));
        let slack = if lag < 0.05 { 0.2 } else { 0.03 };
        assert_near(
            right_lead_ms(echo),
            exact,
            slack,
            "the delay between the ears",
        );
    }
}

/// What every real head does.
fn check_head(output: &Output) {
    let mut last_lead = f32::MIN;
    for degrees in [-90.0, -60.0, -30.0, -10.0, 0.0, 10.0, 30.0, 60.0, 90.0_f32] {
        let frames = heard(output, bearing(degrees));
        let (lead, angle) = (right_lead_ms(&frames), degrees.to_radians());
        let sphere = 87.5 / 337.0 * (angle + angle.sin());
        assert_near(
            lead,
            sphere,
            0.03 + 0.2 * sphere.abs(),
            "the delay between the ears",
        );
        assert!(lead > last_lead, "the delay grows toward the side");
        last_lead = lead;
    }
    let side = heard(output, Vec3::X);
    let shadow = |hz| {
        let [left, right] = [LEFT, RIGHT].map(|at| energy(&octave(&ear(&side, at), hz)));
        decibels(right / left)
    };
    assert!(
        (0.0..6.0).contains(&shadow(250.0)),
        "bass bends round the head"
    );
    assert!(shadow(4000.0) > 8.0, "treble does not");

    let [front, back, up] = [AHEAD, Vec3::Z, Vec3::Y].map(|direction| heard(output, direction));
    assert_near(gain_at(&front, 250.0), CLICK_DB, 2.0, "the level in front");
    assert!(
        gain_at(&front, 4000.0) > gain_at(&back, 4000.0) + 3.0,
        "behind is duller"
    );
    assert!(
        gain_at(&up, 8000.0) > gain_at(&front, 8000.0) + 5.0,
        "overhead fills the notch"
    );
}

#[test]
fn the_built_in_head_gives_side_front_and_height() {
    check_head(&Output::Headphones);
}

#[test]
fn a_measured_head_gives_side_front_and_height() {
    let path = Path::new(KEMAR);
    if !path.exists() {
        return eprintln!("not checked: install libmysofa1 for {KEMAR}");
    }
    check_head(&Output::Sofa(Hrtf::load(path).expect("KEMAR loads")));
}

#[test]
fn a_file_that_is_no_sofa_file_is_refused_in_one_line() {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
    for (path, cause) in [
        (&*manifest, "is not a SOFA"),
        (Path::new("no.sofa"), "cannot read"),
    ] {
        let message = Hrtf::load(path).unwrap_err().to_string();
        assert!(
            message.contains(cause) && !message.contains('\n'),
            "{message}"
        );
    }
}

#[test]
fn speakers_pan_by_level_alone_at_constant_power() {
    for degrees in [-90.0, -45.0, 0.0, 20.0, 75.0_f32] {
        let frames = heard(&Output::Speakers, bearing(degrees));
        assert_near(level(&frames), CLICK_DB, 0.3, "the power");
        assert_eq!(
            right_lead_ms(&frames),
            0.0,
            "a delay between speakers would comb"
        );
        assert!(
            lean(&frames) * degrees >= 0.15 * degrees * degrees,
            "it leans to {degrees}°"
        );
    }
    let [front, back] = [AHEAD, Vec3::Z].map(|direction| heard(&Output::Speakers, direction));
    assert!(
        gain_at(&front, 4000.0) > gain_at(&back, 4000.0) + 3.0,
        "behind is duller"
    );
}

#[test]
fn mono_puts_everything_in_both_channels() {
    let mut recording = Recording::new(Output::Mono);
    recording.set_room(&room(6.0, [1.0; 3]));
    let sounding =
        underhush_acoustics::Sounding::new([arrival(Vec3::X, 0.0, [1.0; 3])], [1.0; 3], 0.0);
    recording.play(&click(), placed(sounding));
    recording.play(
        &clip(48_000, [kira::Frame::new(0.5, 0.0)]),
        Default::default(),
    );
    let frames = recording.render(0.3);
    assert!(frames.iter().all(|[left, right]| left == right));
    assert_near(loudest(&frames), 0.25, 0.001, "a sound in one channel");
}
