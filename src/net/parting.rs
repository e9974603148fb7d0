//! The ways that a game together ends.

use bevy::prelude::*;

use crate::protocol::{Build, Farewell};

/// Ends the game that is hosted or joined. Observers still see the world as it was.
#[derive(Event, Clone, Debug, Deref)]
pub struct Parted(pub Parting);

/// Each says what to try next, where there is something.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Parting {
    #[error("you left the game")]
    Left,
    #[error("the host has closed the game")]
    HostClosed,
    #[error("the connection to the host was lost: join again to carry on where you were")]
    Lost,
    #[error(
        "no game answered at {0}: check the address, that the game is being hosted, and that the \
         host's firewall and router let that UDP port in"
    )]
    NoAnswer(String),
    #[error(
        "the host runs another version of the game ({0}, and this is {own}): both of you need the \
         same build",
        own = Build::VERSION
    )]
    Version(String),
    #[error(transparent)]
    Refused(Farewell),
    #[error("the host sent something that no game would ({0}), so you have left it")]
    Nonsense(String),
    /// The network or Steam could not be used, in its own words.
    #[error("{0}")]
    Link(String),
}
