//! The few calls that are made of Steam, so that a stand-in can take its place.

use std::time::Instant;

use super::LobbyId;

/// A Steam user's 64-bit id.
pub type Peer = u64;

/// Pairs a [`Notice`] with the request that it answers.
pub type Ticket = u64;

/// Something that Steam says in its own time.
#[derive(Clone, Debug)]
pub enum Notice {
    /// Answers [`Service::create`] and [`Service::join`], with no lobby if Steam refused.
    Entered(Ticket, Option<LobbyId>),
    /// Answers [`Service::search`], with no list if Steam failed.
    Listed(Ticket, Option<Vec<LobbyId>>),
    Invited(LobbyId),
}

/// One user's connection to Steam. No call blocks, and no text holds a NUL.
pub trait Service: Send + Sync {
    fn me(&self) -> Peer;
    fn persona(&self) -> String;
    /// The clock that waits are measured by.
    fn now(&self) -> Instant;
    /// What Steam has said since the last call.
    fn notices(&mut self) -> Vec<Notice>;

    /// Creates a public lobby and enters it.
    fn create(&mut self, ticket: Ticket, seats: u8);
    fn join(&mut self, ticket: Ticket, lobby: LobbyId);
    /// Lists the lobbies whose data holds `value` under `key`.
    fn search(&mut self, ticket: Ticket, key: &str, value: &str);
    fn leave(&mut self, lobby: LobbyId);
    /// Opens the overlay's dialog, and says whether there is an overlay.
    fn invite(&mut self, lobby: LobbyId) -> bool;

    /// Empty where nothing is set.
    fn data(&self, lobby: LobbyId, key: &str) -> String;
    fn set_data(&mut self, lobby: LobbyId, key: &str, value: &str);
    /// Known to members only. When the owner leaves, Steam picks another.
    fn owner(&self, lobby: LobbyId) -> Peer;
    /// Known to members only.
    fn members(&self, lobby: LobbyId) -> Vec<Peer>;

    /// Sends unreliably. This also accepts the peer's session: nothing arrives from it before.
    fn send(&mut self, to: Peer, message: &[u8]);
    fn receive(&mut self) -> Vec<(Peer, Vec<u8>)>;
}
