//! Every sound that matters is one message, which ears, stones and creatures all read.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::Material;

use super::{Checked, Line, Mood, Sane, Seat, Tag};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Noise>()
        .add_host_message::<Audible>(Channel::Unordered);
}

/// A sound made in the cave, as the rules see it.
#[derive(Message, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Noise {
    pub at: Vec3,
    pub sound: Sound,
    /// The player whose command made it. Their own machine plays it without waiting for the host.
    pub(crate) by: Option<Seat>,
}

impl Noise {
    pub(crate) fn at(at: Vec3, sound: Sound) -> Self {
        Self {
            at,
            sound,
            by: None,
        }
    }

    pub(crate) fn by(self, seat: Seat) -> Self {
        Self {
            by: Some(seat),
            ..self
        }
    }
}

/// A [`Noise`] as it is passed on to be heard and seen.
#[derive(Message, Clone, Copy, Deref, Serialize, Deserialize)]
pub struct Audible(pub Noise);

impl Sane for Audible {
    fn is_sane(&self) -> bool {
        self.at.is_sane() && self.by.is_sane() && !matches!(self.sound, Sound::Speech(_))
    }
}

/// What made a noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sound {
    Step(Gait, Ground),
    Wade(Gait),
    Stroke,
    /// Of a body or a boulder, and of something small.
    Splash,
    Plop,
    /// Coming up for air.
    Surface,
    Drown,
    RockCrack,
    RockCrash,
    Ore,
    Scramble,
    Land,
    Whoosh,
    Pick(Ground),
    Knock,
    Clay,
    Call,
    /// A real voice, at this level in dBFS. Players hear the voice itself, and never this.
    Speech(f32),
    Lamp,
    Cry,
    Death,
    /// The call of someone helpless, which is as loud as they can make it.
    Plea,
    Cough,
    Gasp,
    Struggle,
    Drag,
    EchoKnock,
    /// The chord of the stone from this pocket.
    Answer(u8),
    Take,
    Hum,
    Ring,
    Bank,
    Bell,
    /// The bell, rung by hand.
    Toll,
    Lever,
    Gate,
    Winch,
    LiftStop,
    DoorOpen,
    DoorShut,
    /// A door that a creature opens, slowly or all at once.
    DoorForced,
    DoorBurst,
    Relic,
    ListenerStep(Gait),
    ListenerVoice(Mood),
    ListenerShriek,
    ListenerStrike,
    /// The click whose echo shows it what moves.
    ListenerPing,
    ListenerCrack,
    ListenerBurrow,
    ListenerClimb,
    ListenerRecoil,
    ListenerFury,
    ListenerWounded,
    ListenerBuried,
    /// Words that it has taken from the earlier crew.
    Whisper(Line),
    /// A spray of crystals that someone has brushed against.
    Crystal,
    /// What a knock brings out of a pillar of the nest.
    Pillar {
        bears: bool,
    },
    PillarGroan,
    RoofFall,
    Husk(HuskSound),
    RoostRustle,
    RoostShriek,
    Gun,
    GunCock,
    GunEmpty,
    Bolt,
    Flare,
    Pebble(Tag),
    Chalk,
    Tick,
    Blast,
    DecoyWind,
    Decoy(Tag),
    Geophone,
    Rope,
    RopeCreak,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum HuskSound {
    Step,
    Moan,
    WindUp,
    Strike,
    Hit,
    Fall,
}

/// How heavily a foot falls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gait {
    Crouch,
    Walk,
    Sprint,
}

/// What a foot or a pick lands on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ground {
    Rock(Material),
    Iron,
}
