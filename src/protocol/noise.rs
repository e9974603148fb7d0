//! Every sound that matters is one message, which ears, stones and creatures all read.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::Material;

use super::Mood;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Noise>()
        .add_server_message::<Audible>(Channel::Ordered);
}

/// A sound made in the cave. Only the host writes and reads these.
#[derive(Message, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Noise {
    pub at: Vec3,
    pub sound: Sound,
}

/// A [`Noise`] as the host passes it on to players.
#[derive(Message, Deref, Serialize, Deserialize)]
pub struct Audible(pub Noise);

/// What made a noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sound {
    Step(Gait, Ground),
    Scramble,
    Land,
    Whoosh,
    Pick(Ground),
    Knock,
    Clay,
    Call,
    Lamp,
    Cry,
    Death,
    /// The chord of the stone from this pocket.
    Answer(u8),
    Take,
    Hum,
    Ring,
    Bank,
    Bell,
    Lever,
    Gate,
    Winch,
    LiftStop,
    ListenerStep(Gait),
    ListenerVoice(Mood),
    ListenerShriek,
    ListenerStrike,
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
