//! What a list of games shows of each.

use serde::{Deserialize, Serialize};

use crate::plain;

const NAME_CHARS: usize = 48;
const VERSION_CHARS: usize = 32;

/// One game in a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    pub players: u8,
    pub seats: u8,
    /// Joining takes a password.
    pub locked: bool,
    /// The crew has left the lobby for the cave.
    pub underway: bool,
    pub version: String,
}

impl Listing {
    /// Short enough for one datagram, and safe to show whoever wrote it.
    pub(crate) fn made_plain(self) -> Self {
        Self {
            name: plain(&self.name, NAME_CHARS),
            version: plain(&self.version, VERSION_CHARS),
            players: self.players.min(self.seats),
            ..self
        }
    }
}
