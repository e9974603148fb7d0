//! The head under water.

use underhush_acoustics::Sounding;
use underhush_mixer::{Bus, Output, Play, offline::Recording};

use crate::{measure::*, rig::*};

fn heard(hz: u32, play: Play, under_water: bool) -> Vec<[f32; 2]> {
    let mut recording = Recording::new(Output::default());
    recording.set_under_water(under_water);
    recording.play(&tone(hz, 0.2), looped(play));
    recording.render(0.4).split_off(9600)
}

fn on(bus: Bus) -> Play {
    Play {
        bus,
        ..Play::default()
    }
}

#[test]
fn the_world_loses_its_treble_and_keeps_its_bass() {
    for play in [placed(from(AHEAD)), on(Bus::Effects), on(Bus::Voice)] {
        for hz in [150, 1000, 4000] {
            let loss = level(&heard(hz, play, false)) - level(&heard(hz, play, true));
            let butterworth = decibels(1.0 + (hz as f32 / 650.0).powi(4));
            assert_near(loss, butterworth, 0.6, "the loss");
        }
    }
}

#[test]
fn menus_and_music_are_untouched() {
    for play in [on(Bus::Interface), on(Bus::Music)] {
        assert_eq!(heard(4000, play, true), heard(4000, play, false));
    }
}

#[test]
fn the_tail_is_shorter_and_most_so_in_the_treble() {
    let [dry, wet] = [false, true].map(|under_water| {
        let mut recording = Recording::new(Output::default());
        recording.set_under_water(under_water);
        recording.set_room(&room(8.0, [1.5; 3]));
        recording.play(&click(), placed(Sounding::new([], [1.0; 3], 0.01)));
        let tail = ear(&recording.render(2.0), 0);
        [250.0, 1000.0].map(|hz| t30(&octave(&tail, hz)))
    });
    assert_near(wet[0] / dry[0], 0.8, 0.12, "the share of the bass's decay");
    assert_near(wet[1] / dry[1], 0.5, 0.12, "the share of the middle's");
}

#[test]
fn ducking_and_surfacing_do_not_click_and_leave_no_trace() {
    let mut recording = Recording::new(Output::default());
    recording.play(&tone(1000, 0.2), looped(placed(from(AHEAD))));
    let before = recording.render(0.5).split_off(12_000);
    let mut frames = before.clone();
    // Some turns come before the last has finished.
    for (turn, seconds) in [0.3, 0.2, 0.03, 0.05, 0.2, 0.2].into_iter().enumerate() {
        recording.set_under_water(turn % 2 == 0);
        frames.extend(recording.render(seconds));
    }
    let stray = splatter(&frames, 1000.0, 250.0);
    assert!(stray < -55.0, "{stray} dB strays from the tone");
    let after = level(&recording.render(0.25));
    assert_near(after, level(&before), 0.01, "the level afterwards");
}
