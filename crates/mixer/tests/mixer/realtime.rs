//! The audio thread leaves the heap alone, and the game never depends on a device.

use std::{thread, time::Duration};

use assert_no_alloc::{AllocDisabler, assert_no_alloc, violation_count};
use glam::Quat;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use underhush_mixer::{Bus, Mixer, Music, Output, Piece, Play, offline::Recording};

use crate::{music::SCORE, rig::*};

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

#[test]
fn the_audio_thread_neither_allocates_nor_frees() {
    let outputs = [Output::Headphones, Output::Speakers, Output::Mono];
    for sample_rate in [48_000, 44_100] {
        let mut random = Pcg32::seed_from_u64(sample_rate.into());
        let mut recording = Recording::at_rate(Output::Headphones, sample_rate);
        let (mut voices, mut buffer) = (Vec::new(), [[0.0; 2]; 1000]);
        for step in 0..150 {
            // One burst overfills every queue. Each clip is dropped here, so the mixer holds the last reference.
            for _ in 0..if step == 100 { 400 } else { 2 } {
                let clip = clip(
                    32_000,
                    vec![kira::Frame::from_mono(0.1); random.random_range(0..9000)],
                );
                let play = Play {
                    pitch: random.random_range(0.5..4.0),
                    looping: random.random(),
                    sounding: random
                        .random_bool(0.8)
                        .then(|| random_sounding(&mut random)),
                    ..Play::default()
                };
                voices.push(recording.play(&clip, play));
            }
            for &voice in &voices {
                recording.retrace(voice, &random_sounding(&mut random));
            }
            recording.stop(*voices.choose(&mut random).unwrap());
            recording.set_head(Quat::from_rotation_y(step as f32));
            recording.set_room(&room(random.random_range(2.0..30.0), [1.0; 3]));
            recording.set_volume(Bus::Effects, random.random());
            recording.set_paused(step % 40 > 35);
            recording.set_output(outputs[step / 20 % 3].clone());
            assert_no_alloc(|| recording.fill(&mut buffer[..random.random_range(1..1000)]));
            voices.retain(|&voice| recording.is_playing(voice));
        }
    }
    assert_eq!(violation_count(), 0);
    assert_no_alloc(|| drop(std::hint::black_box(Box::new(0))));
    assert_eq!(
        violation_count(),
        2,
        "the check sees both an allocation and a free"
    );
}

#[test]
fn nor_does_it_for_music_that_changes_and_is_replaced() {
    let mut recording = Recording::at_rate(Output::Headphones, 44_100);
    let mut bar = vec![[0.0; 2]; 80_000];
    for piece in Piece::ALL {
        // Once this is dropped, the mixer holds the last reference.
        let mut music = Music::new(&mut recording, SCORE.clone());
        music.want(Some(piece));
        assert_no_alloc(|| recording.fill(&mut bar));
    }
    assert_eq!(violation_count(), 0);
}

#[test]
fn sounds_run_their_course_with_or_without_a_device() {
    fn shareable(mixer: Mixer) -> impl std::ops::DerefMut<Target = Mixer> + Send + Sync {
        Box::new(mixer)
    }
    let mut mixer = shareable(Mixer::open(Output::Headphones));
    let voice = mixer.play(
        &clip(48_000, vec![kira::Frame::ZERO; 4800]),
        placed(from(AHEAD)),
    );
    assert!(mixer.is_playing(voice));
    let ended = (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        mixer.poll();
        !mixer.is_playing(voice)
    });
    assert!(
        ended,
        "the voice never ended; the device's state is {:?}",
        mixer.fault()
    );
}
