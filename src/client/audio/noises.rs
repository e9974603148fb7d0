//! Gives each noise that the host reports its clip.

use bevy::prelude::*;
use underhush_cave::Material;
use underhush_mixer::{MAX_VOICES, synth::Clip};

use super::Emitter;
use crate::{
    protocol::{Audible, Gait, Ground, HuskSound, Mood, Sound},
    sim::{CaveState, Tuning},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play.run_if(in_state(CaveState::Ready)));
}

fn play(tuning: Res<Tuning>, mut audible: MessageReader<Audible>, mut commands: Commands) {
    for noise in audible.read().take(MAX_VOICES) {
        let db = tuning.level_db(noise.sound);
        let words = match noise.sound {
            Sound::Whisper(line) => Some(line),
            _ => None,
        };
        for &clip in clips(noise.sound) {
            commands.spawn((
                Emitter::new(clip, db).saying(words),
                Transform::from_translation(noise.at),
                DespawnOnExit(CaveState::Ready),
            ));
        }
    }
    audible.clear();
}

fn clips(sound: Sound) -> &'static [Clip] {
    use {Clip as C, Ground::*, Material::*};

    match sound {
        Sound::Step(_, Iron) => &[C::StepMetal],
        Sound::Step(_, Rock(Clay)) => &[C::StepClay],
        Sound::Step(Gait::Crouch, _)
        | Sound::Step(_, Rock(Flowstone | Crystal | Basalt | Masonry | Ore)) => &[C::StepRock],
        Sound::Step(_, Rock(Limestone)) => &[C::StepGravel],
        Sound::Wade(_) => &[C::Wade],
        Sound::Stroke => &[C::SwimStroke],
        Sound::Splash => &[C::SplashBody],
        Sound::Plop => &[C::SplashSmall],
        Sound::Surface => &[C::Surface],
        Sound::Drown => &[C::Drown],
        Sound::RockCrack => &[C::RockCrack],
        Sound::RockCrash => &[C::RockCrash],
        Sound::Ore => &[C::OreChink],
        Sound::Scramble => &[C::Scramble],
        Sound::Land => &[C::Land],
        Sound::Whoosh => &[C::Swing],
        Sound::Pick(Iron) => &[C::PickMetal],
        Sound::Pick(Rock(Clay)) => &[C::PickClay],
        Sound::Pick(Rock(Crystal)) => &[C::PickCrystal, C::Debris],
        Sound::Pick(Rock(_)) => &[C::PickRock, C::Debris],
        Sound::Knock => &[C::Knock],
        Sound::Clay => &[C::ClayPlace],
        Sound::Call | Sound::Plea => &[C::Call],
        Sound::Lamp => &[C::LampClick],
        Sound::Cry => &[C::Hurt],
        Sound::Death => &[C::Death],
        Sound::Answer(0) => &[C::Answer0],
        Sound::Answer(1) => &[C::Answer1],
        Sound::Answer(2) => &[C::Answer2],
        Sound::Answer(3) => &[C::Answer3],
        Sound::Answer(_) => &[C::Answer4],
        Sound::Take => &[C::StoneTake],
        Sound::Ring => &[C::StoneRing],
        Sound::Bank => &[C::StoneBank],
        Sound::Bell | Sound::Toll => &[C::Bell],
        Sound::Lever => &[C::Lever],
        Sound::Gate => &[C::Gate],
        Sound::LiftStop => &[C::LiftStop],
        Sound::DoorOpen | Sound::DoorForced => &[C::DoorOpen],
        Sound::DoorShut => &[C::DoorShut],
        Sound::DoorBurst => &[C::DoorBurst],
        Sound::Relic => &[C::RelicTake],
        Sound::ListenerStep(_) => &[C::ListenerStep],
        Sound::ListenerVoice(Mood::Dormant) => &[C::ListenerBreath],
        Sound::ListenerVoice(Mood::Listening) => &[C::ListenerClick],
        Sound::ListenerVoice(Mood::Searching) | Sound::Whisper(_) => &[C::ListenerMutter],
        Sound::ListenerVoice(Mood::Hunting) => &[C::ListenerPant],
        Sound::ListenerVoice(Mood::Withdrawing) => &[C::ListenerMoan],
        Sound::ListenerShriek => &[C::ListenerShriek],
        Sound::ListenerStrike => &[C::ListenerStrike],
        Sound::ListenerFury => &[C::ListenerFury],
        Sound::ListenerWounded => &[C::ListenerWounded],
        Sound::ListenerBuried => &[C::ListenerBuried],
        Sound::Crystal => &[C::CrystalRing],
        Sound::Pillar { bears: true } => &[C::PillarBearing],
        Sound::Pillar { bears: false } => &[C::PillarSlack],
        Sound::PillarGroan => &[C::PillarGroan],
        Sound::RoofFall => &[C::RoofCollapse],
        Sound::Cough => &[C::Cough],
        Sound::Gasp => &[C::Gasp],
        Sound::Struggle => &[C::Struggle],
        Sound::Drag => &[C::Drag],
        Sound::EchoKnock => &[C::EchoKnock],
        Sound::ListenerPing => &[C::ListenerPing],
        Sound::ListenerCrack => &[C::ListenerCrack],
        Sound::ListenerBurrow => &[C::ListenerBurrow],
        Sound::ListenerClimb => &[C::ListenerClimb],
        Sound::ListenerRecoil => &[C::ListenerRecoil],
        Sound::Husk(HuskSound::Step) => &[C::HuskStep],
        Sound::Husk(HuskSound::Moan) => &[C::HuskMoan],
        Sound::Husk(HuskSound::WindUp) => &[C::HuskWindup],
        Sound::Husk(HuskSound::Strike) => &[C::HuskStrike],
        Sound::Husk(HuskSound::Hit) => &[C::HuskHit],
        Sound::Husk(HuskSound::Fall) => &[C::HuskHit, C::HuskFall],
        Sound::RoostRustle => &[C::RoostRustle],
        Sound::RoostShriek => &[C::RoostShriek],
        Sound::Gun => &[C::GunFire],
        Sound::GunCock => &[C::GunCock],
        Sound::GunEmpty => &[C::GunEmpty],
        Sound::Bolt => &[C::BoltHit],
        Sound::Flare => &[C::FlareStrike],
        Sound::Pebble(_) => &[C::Pebble],
        Sound::Chalk => &[C::Chalk],
        Sound::Tick => &[C::ChargeTick],
        Sound::Blast => &[C::ChargeBlast],
        Sound::DecoyWind => &[C::DecoyWind],
        Sound::Decoy(_) => &[C::DecoyRattle],
        Sound::Geophone => &[C::GeophoneSet],
        Sound::Rope => &[C::RopeHang],
        Sound::RopeCreak => &[C::RopeCreak],
        // These are steady, and are looped for as long as their cause lasts.
        Sound::Hum | Sound::Winch => &[],
        // The voice itself is played.
        Sound::Speech(_) => &[],
    }
}
