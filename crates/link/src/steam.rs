//! Steam lobbies, and a bridge that carries the game's datagrams over Steam.
//!
//! The game never speaks to Steam's network itself: each Steam peer appears to it as a UDP
//! socket on this computer. All of this module exists without the `steam` feature too, and then
//! [`Steam::start`] fails.

mod bridge;
mod failure;
#[cfg(feature = "steam")]
mod live;
mod lobby;
mod role;
mod service;
mod session;

use std::net::SocketAddr;

pub use lobby::{LobbyId, lobby_in_arguments};
pub use service::{Notice, Peer, Service, Ticket};
pub use session::Steam;

use crate::Listing;

/// What [`Steam::poll`] reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The lobby is open and listed.
    Hosting(LobbyId),
    /// The answer to the latest search.
    Found(Vec<(LobbyId, Listing)>),
    /// The host has answered. Connect the game to this loopback address.
    Joined(SocketAddr),
    /// The player accepted an invitation, or chose to join a friend, in Steam's own window.
    Invited(LobbyId),
    /// Hosting, searching, joining or inviting failed, or the host left: why, and what to try.
    Failed(String),
}
