//! The handshake, in which a stranger becomes a member of the crew or is told why not.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_link::password::{Challenge, Proof};

use super::{Checked, Sane, Seat};

pub(super) fn plugin(app: &mut App) {
    app.add_host_message::<Admission>(Channel::Ordered)
        .add_client_message::<Hello>(Channel::Ordered);
}

/// What a host says to one connection.
#[derive(Message, Clone, Serialize, Deserialize)]
pub enum Admission {
    /// The first message. Its layout never changes, so that any two versions can tell each other apart.
    Build(Build),
    Greeting {
        /// Names this hosting, so that a guest's [`Token`] for it is of no use anywhere else.
        host: u64,
        /// Present if there is a password.
        challenge: Option<Challenge>,
    },
    Welcome(Seat),
    Farewell(Farewell),
}

impl Sane for Admission {
    fn is_sane(&self) -> bool {
        match self {
            Self::Welcome(seat) => seat.is_sane(),
            _ => true,
        }
    }
}

/// Two games can play together only if these are equal.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub(crate) version: String,
    pub(crate) protocol: ProtocolHash,
}

impl Build {
    pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

    pub(crate) fn own(protocol: ProtocolHash) -> Self {
        Self {
            version: Self::VERSION.into(),
            protocol,
        }
    }
}

/// A guest's answer to the greeting.
#[derive(Message, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub build: Build,
    pub name: String,
    pub token: Token,
    pub proof: Option<Proof>,
}

/// By this a host knows someone who comes back.
///
/// As a component, whose a player is. The one at the host's own machine has none.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Token(pub [u8; 32]);

/// Why a host sends someone away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Farewell {
    #[error("the host runs another version of the game: both of you need the same one")]
    Version,
    #[error("this game needs a password: ask the host for it")]
    NoPassword,
    #[error("the password is wrong: ask the host for it")]
    WrongPassword,
    #[error("the lobby is full: it seats eight")]
    Full,
    #[error("the host has removed you from the game")]
    Kicked,
    #[error("the host waited too long for an answer: try again")]
    TooSlow,
    #[error("the host was sent more than its limits allow")]
    Flooding,
    #[error(
        "your cave cannot be matched to the host's: check that both games are the same version"
    )]
    Cave,
}
