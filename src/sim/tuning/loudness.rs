//! How loud each sound is, for a player and for the creatures.

use bevy::prelude::*;
use serde::Deserialize;
use underhush_cave::Material;
use underhush_voice::{SHOUT_DB, SPEECH_DB, WHISPER_DB};

use super::Tuning;
use crate::protocol::{Gait, Ground, HuskSound, Mood, Sound};

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Loudness {
    /// How far the Listener hears it, along open passage.
    pub carry: f32,
    /// Its level for a player 1 m away.
    pub db: f32,
}

#[derive(Deserialize)]
pub(super) struct Sounds {
    crouched_step: Loudness,
    step: Loudness,
    sprinting_step: Loudness,
    wade: Loudness,
    splash: Loudness,
    rock_crack: Loudness,
    rock_crash: Loudness,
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
    hinge: Loudness,
    slam: Loudness,
    listener_breath: Loudness,
    listener_step: Loudness,
    listener_charge: Loudness,
    listener_voice: Loudness,
    listener_shriek: Loudness,
    plea: Loudness,
    cough: Loudness,
    struggle: Loudness,
    echo_knock: Loudness,
    toll: Loudness,
    listener_ping: Loudness,
    burrowing: Loudness,
    husk_step: Loudness,
    husk_voice: Loudness,
    husk_blow: Loudness,
    roost_rustle: Loudness,
    roost_shriek: Loudness,
    gun: Loudness,
    handling: Loudness,
    pebble: Loudness,
    decoy: Loudness,
    whisper: Loudness,
    crystal: Loudness,
    pillar: Loudness,
    roof_fall: Loudness,
    clay_carries: f32,
    crystal_carries: f32,
}

impl Tuning {
    /// How loud a sound is for a player 1 m away, against its clip.
    pub fn level_db(&self, sound: Sound) -> f32 {
        self.loudness(sound).db
    }

    /// The call key, or a real voice raised nearly to a shout.
    pub(crate) fn is_call(&self, sound: Sound) -> bool {
        matches!(sound, Sound::Call | Sound::Speech(_))
            && self.loudness(sound).carry >= 0.7 * self.sounds.call.carry
    }

    /// The seconds of relief that it costs the crew.
    pub(crate) fn forfeit(&self, sound: Sound) -> f32 {
        let prices = &self.listener.price_of;
        match sound {
            Sound::Step(Gait::Sprint, _) | Sound::Wade(Gait::Sprint) => prices.sprinting_step,
            _ if self.is_call(sound) => prices.call,
            _ if self.is_brazen(sound) => prices.blow,
            _ => 0.0,
        }
    }

    /// As loud as a pick, and made by the crew.
    pub(crate) fn is_brazen(&self, sound: Sound) -> bool {
        matches!(
            sound,
            Sound::Pick(_)
                | Sound::Take
                | Sound::Gun
                | Sound::Blast
                | Sound::RockCrash
                | Sound::Toll
                | Sound::RoostShriek
        ) || self.is_call(sound)
    }

    pub(crate) fn loudness(&self, sound: Sound) -> Loudness {
        let sounds = &self.sounds;
        match sound {
            Sound::Step(Gait::Crouch, ground) => sounds.on(ground, sounds.crouched_step),
            Sound::Step(Gait::Walk, ground) => sounds.on(ground, sounds.step),
            Sound::Step(Gait::Sprint, ground) => sounds.on(ground, sounds.sprinting_step),
            Sound::Pick(ground) => sounds.on(ground, sounds.pick),
            Sound::Wade(Gait::Crouch) | Sound::Stroke | Sound::Plop | Sound::Scramble => {
                sounds.step
            }
            Sound::Wade(Gait::Walk) => sounds.wade,
            Sound::Wade(Gait::Sprint) | Sound::Splash => sounds.splash,
            Sound::RockCrack => sounds.rock_crack,
            Sound::RockCrash => sounds.rock_crash,
            Sound::Land => sounds.landing,
            Sound::Whoosh | Sound::Lamp => sounds.rustle,
            Sound::Knock => sounds.knock,
            Sound::Clay => sounds.clay,
            Sound::Call => sounds.call,
            Sound::Speech(db) => sounds.of_voice(db),
            Sound::Cry | Sound::Death | Sound::Surface | Sound::Drown => sounds.cry,
            Sound::Answer(_) => sounds.answer,
            Sound::Hum => sounds.hum,
            Sound::Ring => sounds.ring,
            Sound::Take | Sound::Bank | Sound::Relic | Sound::Ore => sounds.chime,
            Sound::Bell => sounds.bell,
            Sound::Lever | Sound::Gate | Sound::LiftStop => sounds.ironwork,
            Sound::Winch => sounds.winch,
            Sound::DoorOpen => sounds.hinge,
            Sound::DoorShut => sounds.slam,
            Sound::DoorBurst => sounds.listener_charge,
            Sound::ListenerStep(Gait::Sprint) | Sound::ListenerStrike => sounds.listener_charge,
            Sound::ListenerStep(_) => sounds.listener_step,
            Sound::ListenerVoice(Mood::Dormant) => sounds.listener_breath,
            Sound::ListenerVoice(_) => sounds.listener_voice,
            Sound::ListenerShriek
            | Sound::ListenerRecoil
            | Sound::ListenerFury
            | Sound::ListenerWounded
            | Sound::ListenerBuried => sounds.listener_shriek,
            Sound::Whisper(_) => sounds.whisper,
            Sound::Crystal => sounds.crystal,
            Sound::Pillar { .. } | Sound::PillarGroan => sounds.pillar,
            Sound::RoofFall => sounds.roof_fall,
            Sound::ListenerPing => sounds.listener_ping,
            Sound::ListenerCrack | Sound::ListenerBurrow => sounds.burrowing,
            Sound::ListenerClimb | Sound::Drag | Sound::DoorForced => sounds.listener_voice,
            Sound::Plea => sounds.plea,
            Sound::Cough => sounds.cough,
            Sound::Struggle => sounds.struggle,
            Sound::EchoKnock => sounds.echo_knock,
            Sound::Toll => sounds.toll,
            Sound::Husk(HuskSound::Step) => sounds.husk_step,
            Sound::Husk(HuskSound::Moan | HuskSound::WindUp) => sounds.husk_voice,
            Sound::Husk(HuskSound::Strike | HuskSound::Hit | HuskSound::Fall) => sounds.husk_blow,
            Sound::RoostRustle => sounds.roost_rustle,
            Sound::RoostShriek => sounds.roost_shriek,
            Sound::Gun | Sound::Blast => sounds.gun,
            Sound::Bolt | Sound::Rope => sounds.knock,
            Sound::Pebble(_) => sounds.pebble,
            Sound::Decoy(_) => sounds.decoy,
            Sound::Gasp
            | Sound::GunCock
            | Sound::GunEmpty
            | Sound::Flare
            | Sound::Chalk
            | Sound::Tick
            | Sound::DecoyWind
            | Sound::Geophone
            | Sound::RopeCreak => sounds.handling,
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
