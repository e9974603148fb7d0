//! A lobby's id, and the listing kept in its data.

use std::{ffi::OsString, fmt, num::ParseIntError, str::FromStr};

use super::{Peer, Service};
use crate::Listing;

/// Marks this game's lobbies, since the test app id 480 is shared by many games.
pub(super) const GAME_KEY: &str = "game";
pub(super) const GAME: &str = "underhush";

/// A Steam lobby's 64-bit id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LobbyId(pub u64);

impl fmt::Display for LobbyId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for LobbyId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.trim().parse().map(Self)
    }
}

/// Takes out the `+connect_lobby ID` that Steam adds when an invitation starts the game.
///
/// What follows the flag stays unless it is a number.
pub fn lobby_in_arguments(args: &mut Vec<OsString>) -> Option<LobbyId> {
    let mut found = None;
    while let Some(at) = args.iter().position(|arg| arg == "+connect_lobby") {
        args.remove(at);
        if let Some(lobby) = args.get(at).and_then(|id| id.to_str()?.parse().ok()) {
            args.remove(at);
            found = Some(lobby);
        }
    }
    found
}

impl LobbyId {
    pub(super) fn publish(self, service: &mut dyn Service, listing: &Listing) {
        for (key, value) in [
            ("host", service.me().to_string()),
            ("name", listing.name.clone()),
            ("players", listing.players.to_string()),
            ("seats", listing.seats.to_string()),
            ("locked", listing.locked.to_string()),
            ("underway", listing.underway.to_string()),
            ("version", listing.version.clone()),
            (GAME_KEY, GAME.into()),
        ] {
            service.set_data(self, key, &value);
        }
    }

    /// A lobby outlives its host while anyone is in it, and must not stay listed meanwhile.
    pub(super) fn withdraw(self, service: &mut dyn Service) {
        service.set_data(self, GAME_KEY, "");
    }

    pub(super) fn listing(self, service: &dyn Service) -> Option<Listing> {
        let data = |key| service.data(self, key);
        let listing = Listing {
            name: data("name"),
            players: data("players").parse().ok()?,
            seats: data("seats").parse().ok()?,
            locked: data("locked").parse().ok()?,
            underway: data("underway").parse().ok()?,
            version: data("version"),
        };
        (data(GAME_KEY) == GAME).then(|| listing.made_plain())
    }

    /// Whoever runs the game, unless the lobby has passed to one of the guests.
    pub(super) fn host(self, service: &dyn Service) -> Option<Peer> {
        let host = service.data(self, "host").parse().ok()?;
        let ours = service.data(self, GAME_KEY) == GAME;
        (ours && host == service.owner(self) && host != service.me()).then_some(host)
    }
}
