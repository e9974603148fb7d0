//! The numbers that shape play, read from `assets/tuning.ron`.

use bevy::prelude::*;
use serde::Deserialize;
use underhush_cave::{Material, walk::Pace};
use underhush_voice::{SHOUT_DB, SPEECH_DB, WHISPER_DB};

use crate::protocol::{Difficulty, Gait, Ground, Mood, Sound};

/// Lengths are metres, times are seconds, and full health is 1.
#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub(crate) player: PlayerTuning,
    pub(crate) stone: StoneTuning,
    pub(crate) lift: LiftTuning,
    pub(crate) listener: ListenerTuning,
    wary: Menace,
    merciless: Menace,
    sounds: Sounds,
}

impl Default for Tuning {
    fn default() -> Self {
        ron::from_str(include_str!("../../assets/tuning.ron"))
            .expect("the built-in tuning should be valid")
    }
}

#[derive(Deserialize)]
pub(crate) struct PlayerTuning {
    pub pace: Pace,
    pub reach: f32,
    pub swing_seconds: f32,
    pub call_seconds: f32,
    pub clay_per_stroke: f32,
    pub most_clay: f32,
    pub throw_speed: f32,
    pub safe_fall_speed: f32,
    pub fatal_fall_speed: f32,
    /// How long after a wound healing starts.
    pub rest_seconds: f32,
    pub healing_per_second: f32,
}

#[derive(Deserialize)]
pub(crate) struct StoneTuning {
    /// The rock that a stone hears through at no cost, so that its own wall does not deafen it.
    pub seal: f32,
    pub answer_delay: f32,
    pub answer_rest: f32,
    pub hum_seconds: f32,
    /// The sudden change of speed that makes a stone ring.
    pub jolt_speed: f32,
}

#[derive(Deserialize)]
pub(crate) struct LiftTuning {
    /// The longest that it waits for the rest of a crew.
    pub gathering: f32,
    pub lowering: f32,
    pub winding: f32,
    pub boarding: f32,
    pub rising: f32,
    /// The bell waits for the stones to have their say.
    pub bell_delay: f32,
    pub bell_carry: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct ListenerTuning {
    pub pace: Pace,
    pub reach: f32,
    pub waking_distance: f32,
    pub hunting_distance: f32,
    /// How long it stands and shrieks before a charge.
    pub warning: f32,
    pub longest_hunt: f32,
    /// How much silence ends a hunt.
    pub patience: f32,
    pub relief: (f32, f32),
    /// The health that a first catch takes.
    pub maul: f32,
}

/// What a difficulty multiplies the Listener's numbers by.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Menace {
    pub hearing: f32,
    pub relief: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Loudness {
    /// How far the Listener hears it, along open passage.
    pub carry: f32,
    /// Its level for a player 1 m away.
    pub db: f32,
}

#[derive(Deserialize)]
struct Sounds {
    crouched_step: Loudness,
    step: Loudness,
    sprinting_step: Loudness,
    landing: Loudness,
    rustle: Loudness,
    clay: Loudness,
    knock: Loudness,
    pick: Loudness,
    call: Loudness,
    /// How far a real voice carries: whispered, spoken and shouted.
    voice_carries: (f32, f32, f32),
    cry: Loudness,
    answer: Loudness,
    hum: Loudness,
    ring: Loudness,
    chime: Loudness,
    bell: Loudness,
    ironwork: Loudness,
    winch: Loudness,
    listener_breath: Loudness,
    listener_step: Loudness,
    listener_charge: Loudness,
    listener_voice: Loudness,
    listener_shriek: Loudness,
    clay_carries: f32,
    crystal_carries: f32,
}

impl Tuning {
    /// `None` where there is no Listener at all.
    pub(crate) fn menace(&self, difficulty: Difficulty) -> Option<Menace> {
        match difficulty {
            Difficulty::Peaceful => None,
            Difficulty::Wary => Some(self.wary),
            Difficulty::Normal => Some(Menace {
                hearing: 1.0,
                relief: 1.0,
            }),
            Difficulty::Merciless => Some(self.merciless),
        }
    }

    /// How loud a sound is for a player 1 m away, against its clip.
    pub fn level_db(&self, sound: Sound) -> f32 {
        self.loudness(sound).db
    }

    /// The call key, or a real voice raised nearly to a shout.
    pub(crate) fn is_call(&self, sound: Sound) -> bool {
        matches!(sound, Sound::Call | Sound::Speech(_))
            && self.loudness(sound).carry >= 0.7 * self.sounds.call.carry
    }

    pub(crate) fn loudness(&self, sound: Sound) -> Loudness {
        let sounds = &self.sounds;
        match sound {
            Sound::Step(Gait::Crouch, ground) => sounds.on(ground, sounds.crouched_step),
            Sound::Step(Gait::Walk, ground) => sounds.on(ground, sounds.step),
            Sound::Step(Gait::Sprint, ground) => sounds.on(ground, sounds.sprinting_step),
            Sound::Pick(ground) => sounds.on(ground, sounds.pick),
            Sound::Scramble => sounds.step,
            Sound::Land => sounds.landing,
            Sound::Whoosh | Sound::Lamp => sounds.rustle,
            Sound::Knock => sounds.knock,
            Sound::Clay => sounds.clay,
            Sound::Call => sounds.call,
            Sound::Speech(db) => sounds.of_voice(db),
            Sound::Cry | Sound::Death => sounds.cry,
            Sound::Answer(_) => sounds.answer,
            Sound::Hum => sounds.hum,
            Sound::Ring => sounds.ring,
            Sound::Take | Sound::Bank => sounds.chime,
            Sound::Bell => sounds.bell,
            Sound::Lever | Sound::Gate | Sound::LiftStop => sounds.ironwork,
            Sound::Winch => sounds.winch,
            Sound::ListenerStep(Gait::Sprint) | Sound::ListenerStrike => sounds.listener_charge,
            Sound::ListenerStep(_) => sounds.listener_step,
            Sound::ListenerVoice(Mood::Dormant) => sounds.listener_breath,
            Sound::ListenerVoice(_) => sounds.listener_voice,
            Sound::ListenerShriek => sounds.listener_shriek,
        }
    }
}

impl Sounds {
    fn of_voice(&self, db: f32) -> Loudness {
        let (whisper, speech, shout) = self.voice_carries;
        let carry = match db {
            ..WHISPER_DB => db.remap(WHISPER_DB - 10.0, WHISPER_DB, 0.0, whisper),
            ..SPEECH_DB => db.remap(WHISPER_DB, SPEECH_DB, whisper, speech),
            _ => db.remap(SPEECH_DB, SHOUT_DB, speech, shout),
        };
        Loudness {
            carry: carry.clamp(0.0, shout),
            db,
        }
    }

    fn on(&self, ground: Ground, loudness: Loudness) -> Loudness {
        let scale = match ground {
            Ground::Rock(Material::Clay) => self.clay_carries,
            Ground::Rock(Material::Crystal) => self.crystal_carries,
            _ => 1.0,
        };
        Loudness {
            carry: loudness.carry * scale,
            ..loudness
        }
    }
}
