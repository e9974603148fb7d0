//! Clips, rates, buses, the pool of voices and the limiter.

use glam::Quat;
use kira::Frame;
use proptest::prelude::*;
use underhush_acoustics::Sounding;
use underhush_mixer::{Bus, MAX_VOICES, Output, Play, offline::Recording};

use crate::{measure::*, rig::*};

const RATES: [u32; 7] = [8_000, 22_050, 44_100, 48_000, 88_200, 96_000, 192_000];

fn headphones() -> Recording {
    Recording::new(Output::Headphones)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_clip_rate_device_rate_and_pitch_give_the_right_tone(
        clip_rate in prop::sample::select(&RATES),
        device_rate in prop::sample::select(&RATES),
        speed in 0.5_f32..2.0,
    ) {
        let mut recording = Recording::at_rate(Output::Headphones, device_rate);
        let play = looped(Play { pitch: speed, ..Play::default() });
        recording.play(&tone_at(clip_rate, 1000, 0.5), play);
        recording.render(0.1);
        let frames = recording.render(1.0);
        let (left, hz) = (ear(&frames, LEFT), 1000.0 * speed);
        assert_near(pitch(&left, device_rate as f32), hz, 0.1, "the pitch");
        assert_near(decibels(energy(&left) / left.len() as f32), -9.03, 0.05, "the level");
        let stray = splatter(&frames, hz * RATE / device_rate as f32, 300.0);
        prop_assert!(stray < -60.0, "resampling and the loop's seam spill {stray} dB");
    }

    #[test]
    fn below_full_scale_a_stereo_clip_in_the_head_comes_out_bit_for_bit(
        samples in prop::collection::vec(prop::array::uniform2(-1.0_f32..=1.0), 1..2000),
    ) {
        let mut recording = headphones();
        let frames = samples.iter().map(|&[left, right]| Frame::new(left, right));
        recording.play(&clip(48_000, frames), Play::default());
        let heard = recording.render(0.1);
        let start = heard.iter().position(|frame| *frame != [0.0; 2]).unwrap();
        prop_assert_eq!(&heard[start..][..samples.len()], &samples);
    }
}

#[test]
fn what_a_slower_rate_cannot_carry_is_removed_and_not_folded_back() {
    for (clip_rate, hz, device_rate) in [(96_000, 40_000, 48_000), (48_000, 15_000, 16_000)] {
        let mut recording = Recording::at_rate(Output::Headphones, device_rate);
        recording.play(&tone_at(clip_rate, hz, 1.0), looped(Play::default()));
        recording.render(0.1);
        assert!(
            loudest(&recording.render(0.1)) < 0.001,
            "{hz} Hz must be 60 dB down"
        );
    }
}

#[test]
fn a_placed_stereo_clip_is_heard_from_one_place_with_both_its_channels() {
    let heard = |frame| {
        let mut recording = headphones();
        recording.play(&clip(48_000, [frame]), placed(from(AHEAD)));
        recording.render(0.05)
    };
    assert_eq!(heard(Frame::new(0.5, 0.0)), heard(Frame::from_mono(0.25)));
    assert_eq!(heard(Frame::new(0.0, 0.5)), heard(Frame::from_mono(0.25)));
}

#[test]
fn the_limiter_holds_an_overload_at_full_scale_without_distortion_and_then_lets_go() {
    let mut recording = headphones();
    let voice = recording.play(
        &tone(100, 0.5),
        looped(Play {
            gain_db: 24.0,
            ..Play::default()
        }),
    );
    let frames = recording.render(0.6);
    let clipped = |pair: &[[f32; 2]]| pair.iter().all(|frame| frame[LEFT].abs() == 1.0);
    assert!(
        !frames.windows(3).any(clipped),
        "even the first peak is not cut flat"
    );
    let held = during(&frames, 0.1..0.6);
    assert!(loudest(held) > 0.95 && splatter(held, 100.0, 60.0) < -40.0);
    recording.set_gain(voice, 0.0);
    recording.render(1.0);
    assert_eq!(loudest(&recording.render(0.1)), 0.5);
}

#[test]
fn each_bus_turns_down_its_own_voices_and_the_master_all_of_them() {
    let buses = [Bus::Effects, Bus::Voice, Bus::Music, Bus::Interface];
    let mut recording = headphones();
    recording.set_volume(Bus::Master, 0.5);
    for turned in buses {
        recording.set_volume(turned, 0.25);
        for bus in buses {
            recording.play(
                &click(),
                Play {
                    bus,
                    ..Play::default()
                },
            );
            let expected = if bus == turned { 0.0125 } else { 0.05 };
            assert_eq!(
                loudest(&recording.render(0.02)),
                expected,
                "{bus:?} under {turned:?}"
            );
        }
        recording.set_volume(turned, 1.0);
    }
}

#[test]
fn a_pause_holds_the_world_where_it_is_and_lets_menus_sound() {
    let mut recording = headphones();
    let far = recording.play(&click(), placed(dry([arrival(AHEAD, 0.5, [1.0; 3])])));
    let dropped = recording.play(&tone(500, 0.1), looped(placed(Sounding::default())));
    recording.render(0.2);
    recording.set_paused(true);
    recording.stop(dropped);
    assert_eq!(loudest(&recording.render(1.0)), 0.0);
    recording.play(
        &click(),
        Play {
            bus: Bus::Interface,
            ..Play::default()
        },
    );
    assert_eq!(loudest(&recording.render(0.1)), 0.1);
    assert!(recording.is_playing(far) && !recording.is_playing(dropped));
    recording.set_paused(false);
    assert_near(
        onset(&recording.render(0.5)),
        0.3,
        0.04,
        "the rest of its journey",
    );
}

#[test]
fn a_voice_plays_until_its_last_echo_and_its_handle_then_does_nothing() {
    let mut recording = headphones();
    let sounding = dry([0.1, 0.4].map(|delay| arrival(AHEAD, delay, [1.0; 3])));
    let voice = recording.play(&click(), placed(sounding));
    recording.render(0.39);
    assert!(recording.is_playing(voice));
    assert!(loudest(&recording.render(0.1)) > 0.01 && !recording.is_playing(voice));

    let next = recording.play(&tone(500, 0.1), looped(Play::default()));
    recording.stop(voice);
    recording.set_gain(voice, -100.0);
    assert!(loudest(&recording.render(0.1)) == 0.1 && recording.is_playing(next));
}

#[test]
fn a_new_voice_carries_nothing_of_the_one_before() {
    let mut recording = headphones();
    recording.play(&tone(500, 0.5), placed(from(AHEAD)));
    recording.render(1.1);
    let echoing = dry([0.0, 0.3, 0.7].map(|delay| arrival(AHEAD, delay, [1.0; 3])));
    recording.play(&clip(48_000, vec![Frame::ZERO; 100]), placed(echoing));
    assert_eq!(loudest(&recording.render(0.8)), 0.0);
}

#[test]
fn when_full_the_quietest_at_the_ear_give_way() {
    const EXTRA: usize = 30;
    let mut recording = headphones();
    let hum = tone(200, 0.01);
    let ranks = (0..MAX_VOICES + EXTRA).map(|order| order * 37 % (MAX_VOICES + EXTRA));
    let voices: Vec<_> = ranks
        .map(|rank| {
            // The louder at its source, the farther and fainter it is.
            let gain = 0.5f32.powf(rank as f32 / 3.0);
            let play = placed(dry([arrival(AHEAD, 0.3, [gain; 3])]));
            (
                rank,
                recording.play(
                    &hum,
                    looped(Play {
                        gain_db: rank as f32,
                        ..play
                    }),
                ),
            )
        })
        .collect();
    recording.render(0.1);
    for (rank, voice) in voices {
        assert_eq!(
            recording.is_playing(voice),
            rank < MAX_VOICES,
            "the voice ranked {rank}"
        );
    }
}

#[test]
fn nonsense_cannot_spoil_the_mix() {
    let mut recording = headphones();
    recording.set_room(&room(5.0, [0.1; 3]));
    for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0, f32::MAX] {
        let mut wild = arrival(AHEAD, bad, [bad; 3]);
        wild.direction = glam::Vec3::splat(bad);
        let sounding = Sounding::new([wild, arrival(AHEAD, 0.0, [1.0; 3])], [bad; 3], bad);
        let voices = [
            recording.play(
                &tone(500, 0.1),
                Play {
                    gain_db: bad,
                    pitch: bad,
                    ..placed(sounding)
                },
            ),
            recording.play(
                &clip(48_000, [Frame::from_mono(bad)]),
                looped(placed(from(AHEAD))),
            ),
            recording.play(&clip(48_000, []), looped(Play::default())),
            recording.play(&clip(0, [Frame::ZERO]), looped(Play::default())),
        ];
        recording.set_head(Quat::from_array([bad; 4]));
        recording.set_volume(Bus::Effects, bad);
        assert!(
            recording
                .render(0.2)
                .as_flattened()
                .iter()
                .all(|x| x.is_finite())
        );
        voices.into_iter().for_each(|voice| recording.stop(voice));
    }
    recording.set_volume(Bus::Effects, 1.0);
    recording.render(4.0);
    recording.play(&click(), Play::default());
    assert_eq!(
        loudest(&recording.render(0.1)),
        0.1,
        "the mixer is as good as new"
    );
}
