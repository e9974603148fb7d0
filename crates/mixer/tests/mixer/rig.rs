//! Test signals, and soundings written by hand.

use std::f64::consts::TAU;

use glam::Vec3;
use kira::{Frame, sound::static_sound::StaticSoundData};
use proptest::test_runner::{Config, RngSeed};
use rand::RngExt;
use rand_pcg::Pcg32;
use underhush_acoustics::{Arrival, ArrivalKind, Bands, MAX_ARRIVALS, Room, Sounding};
use underhush_mixer::{Output, Play, offline::Recording};

pub const AHEAD: Vec3 = Vec3::NEG_Z;

pub fn clip(sample_rate: u32, frames: impl IntoIterator<Item = Frame>) -> StaticSoundData {
    let frames = frames.into_iter().collect();
    StaticSoundData {
        sample_rate,
        frames,
        settings: Default::default(),
        slice: None,
    }
}

/// One sample at a tenth of full scale, which is [`CLICK_DB`].
pub fn click() -> StaticSoundData {
    clip(48_000, [Frame::from_mono(0.1)])
}

pub const CLICK_DB: f32 = -20.0;

/// One second of a sine with a whole number of cycles, so that it loops.
pub fn tone_at(sample_rate: u32, hz: u32, amplitude: f32) -> StaticSoundData {
    let phase = |i: u32| TAU * f64::from(hz) * f64::from(i) / f64::from(sample_rate);
    clip(
        sample_rate,
        (0..sample_rate).map(|i| Frame::from_mono(amplitude * phase(i).sin() as f32)),
    )
}

pub fn tone(hz: u32, amplitude: f32) -> StaticSoundData {
    tone_at(48_000, hz, amplitude)
}

pub fn arrival(direction: Vec3, delay: f32, gains: Bands) -> Arrival {
    Arrival {
        direction: direction.normalize(),
        delay,
        gains,
        ..Arrival::default()
    }
}

pub fn dry(arrivals: impl IntoIterator<Item = Arrival>) -> Sounding {
    Sounding::new(arrivals, [0.0; 3], 0.0)
}

/// One undimmed arrival, 10 ms away.
pub fn from(direction: Vec3) -> Sounding {
    dry([arrival(direction, 0.01, [1.0; 3])])
}

pub fn room(mean_free_path: f32, rt60: Bands) -> Room {
    Room {
        mean_free_path,
        rt60,
        ..Room::default()
    }
}

/// Any number of arrivals from anywhere, and a tail.
pub fn random_sounding(random: &mut Pcg32) -> Sounding {
    let count = random.random_range(0..=MAX_ARRIVALS);
    let arrivals = (0..count).map(|_| {
        let gains = random.random::<Bands>().map(|gain| 0.3 * gain);
        let direction = Vec3::from_array(random.random()) - 0.5;
        Arrival {
            kind: [ArrivalKind::Bent, ArrivalKind::Reflected][random.random_range(0..2)],
            ..arrival(direction, random.random_range(0.0..0.2), gains)
        }
    });
    Sounding::new(
        arrivals.collect::<Vec<_>>(),
        [0.2; 3],
        random.random_range(0.0..0.2),
    )
}

pub fn placed(sounding: Sounding) -> Play {
    Play {
        sounding: Some(sounding),
        ..Play::default()
    }
}

pub fn looped(play: Play) -> Play {
    Play {
        looping: true,
        ..play
    }
}

/// The response to [`click`], with the mixer's own latency taken off.
pub fn response(output: &Output, room: &Room, sounding: Sounding, seconds: f32) -> Vec<[f32; 2]> {
    let mut recording = Recording::new(output.clone());
    recording.set_room(room);
    recording.play(&click(), placed(sounding));
    recording.render(seconds).split_off(Recording::LATENCY)
}

pub fn seeded(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(48_000);
    Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}
