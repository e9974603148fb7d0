//! Who is playing together, on what terms, and what they type to each other.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_link::plain;

use super::{Checked, Difficulty, Pack, Sane, Seat, Tool, Trip};

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Lobby>(ReplicationMode::OnChange)
        .replicate_checked::<Member>(ReplicationMode::OnChange)
        .replicate_any::<Ready>()
        .replicate_any::<Latency>()
        .add_client_message::<Request>(Channel::Ordered)
        .add_host_message::<Said>(Channel::Ordered);
}

/// There is one for as long as a game is hosted or joined. It holds the next descent's terms.
#[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
#[require(Replicated)]
pub struct Lobby {
    pub seed: String,
    pub(crate) difficulty: Difficulty,
    /// `None` on a dedicated server.
    pub(crate) host: Option<Seat>,
    pub(crate) locked: bool,
}

impl Sane for Lobby {
    fn is_sane(&self) -> bool {
        self.seed.len() <= super::LONGEST_SHARED_SEED && self.host.is_sane()
    }
}

/// A person in the lobby. Underground, theirs is the [`Player`](super::Player) with the same seat.
#[derive(Component, Clone, Serialize, Deserialize)]
#[component(immutable)]
#[require(Replicated, Ready, Latency)]
pub struct Member {
    pub seat: Seat,
    pub name: String,
}

impl Member {
    /// In characters.
    pub(crate) const LONGEST_NAME: usize = 20;

    /// With as much of `name` as is plain text, or else with the seat's number.
    pub(crate) fn named(seat: Seat, name: &str) -> Self {
        let name = plain(name, Self::LONGEST_NAME);
        if name.is_empty() {
            return Self::named(seat, "Miner").numbered();
        }
        Self { seat, name }
    }

    /// To tell them from a namesake.
    pub(crate) fn numbered(self) -> Self {
        let name = plain(&self.name, Self::LONGEST_NAME - 2);
        Self::named(self.seat, &format!("{name} {}", self.seat.0 + 1))
    }
}

impl Sane for Member {
    fn is_sane(&self) -> bool {
        self.seat.is_sane() && plain(&self.name, Self::LONGEST_NAME) == self.name
    }
}

/// Whether a [`Member`] wants the descent to start, or to move on from one that is over.
#[derive(Component, Clone, Copy, Default, PartialEq, Deref, Serialize, Deserialize)]
pub struct Ready(pub bool);

/// A [`Member`]'s round trip to the host, in milliseconds.
#[derive(Component, Clone, Copy, Default, PartialEq, Deref, Serialize, Deserialize)]
pub struct Latency(pub u16);

/// What a member asks of the host, apart from moving.
#[derive(Message, Clone, Serialize, Deserialize)]
pub enum Request {
    Ready(bool),
    Say(String),
    /// The sender now holds this descent's cave, and can be shown what is in it.
    Enter(Trip, Pack),
    /// At the camp's stall.
    Buy(Tool),
    /// From anywhere on the land, to the camp's fire.
    GoHome,
    /// To be lifted to the nearest free floor.
    Unstick,
}

/// A line of chat.
#[derive(Message, Clone, Serialize, Deserialize)]
pub struct Said {
    pub by: Seat,
    pub text: String,
}

impl Said {
    /// In characters.
    pub const LONGEST: usize = 160;
}

impl Sane for Said {
    fn is_sane(&self) -> bool {
        self.by.is_sane() && plain(&self.text, Self::LONGEST) == self.text
    }
}
