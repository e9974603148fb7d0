//! What a player's ears would tell them about a noise, and no more.
//!
//! The screen draws these, and they are all that the `by-ear` bot hears.

use std::f32::consts::TAU;

use bevy::prelude::*;
use underhush_acoustics::Ear;

use super::Tuning;
use crate::protocol::{Gaze, HuskSound, Line, Mood, Noise, Sound};

/// Quieter than this, a sound is lost in the cave's own.
const FAINTEST_DB: f32 = -46.0;
const LOUDEST_DB: f32 = 3.0;
const LEVEL_STEP_DB: f32 = 3.0;
const YAW_STEP: f32 = TAU / 24.0;
/// Ears judge height much less well than bearing.
const PITCH_STEP: f32 = TAU / 12.0;

/// A noise as it reaches one ear.
#[derive(Clone, Copy, Debug)]
pub struct Caption {
    pub(crate) subject: Subject,
    /// Where it seems to come from: a unit vector in the world, as coarse as hearing is.
    pub(crate) direction: Vec3,
    /// From 0, barely heard, to 1.
    pub(crate) strength: f32,
}

/// The sounds that are worth telling a player about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Stone(u8),
    Bell,
    Footfalls,
    Listener(Mood),
    /// The click that finds what moves.
    Ping,
    Burrowing,
    /// Opened by a creature.
    Door,
    Husk,
    Roost,
    /// Someone helpless, calling.
    Plea,
    EchoKnock,
    Fuse,
    Rockfall,
    Fury,
    Wounded,
    Whisper(Line),
    Crystal,
    Pillar {
        bears: bool,
    },
    Groan,
}

impl Subject {
    pub(crate) fn is_the_listener(self) -> bool {
        matches!(
            self,
            Self::Footfalls
                | Self::Listener(_)
                | Self::Ping
                | Self::Burrowing
                | Self::Fury
                | Self::Wounded
                | Self::Whisper(_)
        )
    }
    pub(crate) fn of(sound: Sound) -> Option<Self> {
        match sound {
            Sound::Answer(pocket) => Some(Self::Stone(pocket)),
            Sound::Bell | Sound::Toll => Some(Self::Bell),
            Sound::ListenerStep(_) | Sound::ListenerClimb | Sound::Drag => Some(Self::Footfalls),
            Sound::ListenerPing => Some(Self::Ping),
            Sound::ListenerCrack | Sound::ListenerBurrow => Some(Self::Burrowing),
            Sound::Husk(HuskSound::Step | HuskSound::Moan | HuskSound::WindUp) => Some(Self::Husk),
            Sound::RoostRustle | Sound::RoostShriek => Some(Self::Roost),
            Sound::DoorForced | Sound::DoorBurst => Some(Self::Door),
            Sound::Plea => Some(Self::Plea),
            Sound::EchoKnock => Some(Self::EchoKnock),
            Sound::RockCrack | Sound::RockCrash | Sound::RoofFall => Some(Self::Rockfall),
            Sound::ListenerFury => Some(Self::Fury),
            Sound::ListenerWounded | Sound::ListenerBuried => Some(Self::Wounded),
            Sound::Whisper(line) => Some(Self::Whisper(line)),
            Sound::Crystal => Some(Self::Crystal),
            Sound::Pillar { bears } => Some(Self::Pillar { bears }),
            Sound::PillarGroan => Some(Self::Groan),
            Sound::Tick => Some(Self::Fuse),
            Sound::ListenerVoice(mood) => Some(Self::Listener(mood)),
            Sound::ListenerShriek => Some(Self::Listener(Mood::Hunting)),
            _ => None,
        }
    }
}

impl Caption {
    /// `None` if the noise is of no interest, or too faint here.
    pub fn of(noise: &Noise, ear: &Ear, tuning: &Tuning) -> Option<Self> {
        let subject = Subject::of(noise.sound)?;
        let sounding = ear.hear(noise.at);
        let level = tuning.level_db(noise.sound) + sounding.level_db();
        let heard = Gaze::along(sounding.strongest()?.direction);
        let coarse = Gaze {
            yaw: round_to(heard.yaw, YAW_STEP),
            pitch: round_to(heard.pitch, PITCH_STEP),
        };
        let above_silence = round_to(level - FAINTEST_DB, LEVEL_STEP_DB);
        (level >= FAINTEST_DB + ear.masking(noise.at)).then(|| Self {
            subject,
            direction: coarse.rotation() * Vec3::NEG_Z,
            strength: (above_silence / (LOUDEST_DB - FAINTEST_DB)).min(1.0),
        })
    }
}

fn round_to(value: f32, step: f32) -> f32 {
    (value / step).round() * step
}
