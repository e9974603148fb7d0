//! A listener and sources that move about a hall, traced and mixed as the game does it.

use std::hint::black_box;

use glam::{Quat, Vec3};
use kira::sound::static_sound::StaticSoundData;
use underhush_acoustics::{Ear, Sounding};
use underhush_cave::{
    Field,
    generate::{Cave, Hall},
};
use underhush_mixer::{Output, Play, SAMPLE_RATE, Voice, offline::Recording};

use crate::level::{EYE_HEIGHT, heading};

pub const TRACES_PER_SECOND: usize = 10;
const FRAMES_PER_TRACE: usize = 6;
/// Metres a second: a brisk walk.
const SPEED: f32 = 3.0;
/// Radians by which the head turns in each frame.
const TURN: f32 = 0.02;
/// Sources in passages start within this many metres of the listener's hall.
const NEIGHBOURHOOD: f32 = 40.0;

/// Something that goes straight on until it is about to meet rock.
pub struct Mover {
    pub at: Vec3,
    heading: Vec3,
}

impl Mover {
    pub fn new(floor: Vec3, index: usize) -> Self {
        Self {
            at: floor + Vec3::Y * EYE_HEIGHT,
            heading: heading(index),
        }
    }

    /// Moves on by the time between two traces.
    pub fn advance(&mut self, field: &Field) {
        let stride = SPEED / TRACES_PER_SECOND as f32;
        match field.raycast(self.at, self.heading, 2.0 * stride) {
            Some(hit) => self.heading = self.heading.reflect(hit.normal),
            None => self.at += self.heading * stride,
        }
    }
}

/// `inside` sources spread over `hall`, and `outside` along the passages near it.
pub fn sources(cave: &Cave, hall: &Hall, inside: usize, outside: usize) -> Vec<Mover> {
    let in_hall = (0..inside).map(|index| {
        let mut mover = Mover::new(hall.floor, index + 1);
        (0..index).for_each(|_| mover.advance(&cave.field));
        mover
    });
    let floors = cave.layout.passages.iter().flat_map(|way| &way.floor);
    let near: Vec<_> = floors
        .filter(|floor| floor.distance(hall.floor) < NEIGHBOURHOOD)
        .filter(|&&floor| !cave.field.is_rock(floor + Vec3::Y * EYE_HEIGHT))
        .collect();
    let in_passages = (0..outside).map(|i| Mover::new(*near[i * near.len() / outside], i));
    in_hall.chain(in_passages).collect()
}

pub fn hear(ear: &Ear, sources: &[Mover]) -> Vec<Sounding> {
    sources.iter().map(|source| ear.hear(source.at)).collect()
}

/// Headphones in which every source sounds throughout.
pub struct Mix {
    recording: Recording,
    voices: Vec<Voice>,
    head: Quat,
}

impl Mix {
    pub fn new(clip: &StaticSoundData, soundings: Vec<Sounding>) -> Self {
        let mut recording = Recording::new(Output::Headphones);
        let voices = soundings.into_iter().enumerate().map(|(index, sounding)| {
            let play = Play {
                // Never 1, so that each source is resampled, as nearly all the game's are.
                pitch: 0.951 + 0.003 * index as f32,
                looping: true,
                sounding: Some(sounding),
                ..Play::default()
            };
            recording.play(clip, play)
        });
        Self {
            voices: voices.collect(),
            recording,
            head: Quat::IDENTITY,
        }
    }

    /// Takes in a trace, and mixes until the next is due.
    pub fn advance(&mut self, ear: &Ear, soundings: &[Sounding]) {
        let mut frame = [[0.0; 2]; SAMPLE_RATE as usize / TRACES_PER_SECOND / FRAMES_PER_TRACE];
        self.recording.set_room(&ear.room());
        for (&voice, sounding) in self.voices.iter().zip(soundings) {
            self.recording.retrace(voice, sounding);
        }
        for _ in 0..FRAMES_PER_TRACE {
            self.head *= Quat::from_rotation_y(TURN);
            self.recording.set_head(self.head);
            self.recording.fill(black_box(&mut frame));
        }
    }
}
