//! A feed is heard as a clip of the same samples is, and keeps running when it is not heard.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use assert_no_alloc::{assert_no_alloc, violation_count};
use kira::Frame;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use underhush_mixer::{Feed, MAX_VOICES, Output, Play, Stream, offline::Recording};

use crate::{measure::*, rig::*};

/// Plays a function of the sample's number, and counts the samples.
struct Script(fn(usize) -> f32, Arc<AtomicUsize>);

impl Stream for Script {
    fn fill(&mut self, samples: &mut [f32]) -> bool {
        let first = self.1.fetch_add(samples.len(), Relaxed);
        for (sample, at) in samples.iter_mut().zip(first..) {
            *sample = self.0(at);
        }
        samples.iter().any(|&sample| sample != 0.0)
    }
}

fn feed(signal: fn(usize) -> f32) -> Feed {
    Feed::new(Script(signal, Arc::default()))
}

/// 500 Hz.
fn hum(at: usize) -> f32 {
    0.1 * (std::f32::consts::TAU * (at % 96) as f32 / 96.0).sin()
}

/// A tenth of a second of [`hum`] in each 0.6 s, after a silence long enough to sleep through.
fn words(at: usize) -> f32 {
    if at % 28_800 >= 24_000 { hum(at) } else { 0.0 }
}

#[test]
fn a_feed_takes_the_same_paths_as_a_clip() {
    let mut random = Pcg32::seed_from_u64(5);
    let soundings = [(); 3].map(|()| Some(random_sounding(&mut random)));
    for sounding in soundings.into_iter().chain([None]) {
        let play = Play {
            sounding,
            gain_db: -3.0,
            ..Play::default()
        };
        let [mut live, mut stored] = [(); 2].map(|()| Recording::new(Output::Headphones));
        live.play_feed(feed(words), play);
        let frames = (0..72_000).map(|at| Frame::from_mono(words(at)));
        stored.play(&clip(48_000, frames), play);
        let (live, stored) = (live.render(1.5), stored.render(1.5));
        let pairs = live.iter().zip(&stored);
        let error: Vec<_> = pairs.map(|(a, b)| [a[0] - b[0], a[1] - b[1]]).collect();
        assert!(level(&error) < level(&stored) - 60.0);
    }
}

#[test]
fn a_feed_that_moves_in_silence_is_next_heard_from_its_new_place() {
    let mut recording = Recording::new(Output::Headphones);
    let voice = recording.play_feed(feed(words), placed(from(glam::Vec3::NEG_X)));
    assert!(lean(&recording.render(0.9)) < -1.0);
    recording.retrace(voice, &dry([arrival(glam::Vec3::X, 0.15, [1.0; 3])]));
    let heard = recording.render(0.6).split_off(Recording::LATENCY);
    assert_near(onset(&heard), 0.2 + 0.15, 0.002, "the onset");
    assert!(lean(&heard) > 1.0);
}

#[test]
fn a_feed_runs_on_through_a_pause_and_fades_back_in() {
    let count = Arc::<AtomicUsize>::default();
    let mut recording = Recording::new(Output::Headphones);
    recording.set_paused(true);
    recording.play_feed(Feed::new(Script(hum, count.clone())), Play::default());
    assert_eq!(loudest(&recording.render(0.4)), 0.0);
    assert_eq!(count.load(Relaxed), 19_200);
    recording.set_paused(false);
    let heard = recording.render(0.2);
    assert!(loudest(during(&heard, 0.0..0.006)) < 0.02);
    assert_near(loudest(&heard), 0.1, 0.001, "the peak");
}

#[test]
fn a_feed_never_gives_way_and_ends_when_stopped_without_touching_the_heap() {
    for signal in [hum, |_| 0.0] {
        let count = Arc::<AtomicUsize>::default();
        let mut recording = Recording::new(Output::Headphones);
        let quiet = Play {
            gain_db: -60.0,
            ..placed(from(AHEAD))
        };
        let voice = recording.play_feed(Feed::new(Script(signal, count.clone())), quiet);
        let tone = tone(440, 0.01);
        for _ in 0..MAX_VOICES + 4 {
            recording.play(&tone, looped(Play::default()));
        }
        let mut frames = [[0.0; 2]; 9600];
        assert_no_alloc(|| recording.fill(&mut frames));
        recording.poll();
        assert!(recording.is_playing(voice));
        recording.stop(voice);
        assert_no_alloc(|| recording.fill(&mut frames));
        assert_eq!((violation_count(), Arc::strong_count(&count)), (0, 2));
        recording.poll();
        assert_eq!(Arc::strong_count(&count), 1, "the game's thread frees it");
    }
}
