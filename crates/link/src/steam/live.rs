//! The real Steam client, through steamworks. Nothing is decided here.

use std::{
    env, mem,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    time::Instant,
};

use steamworks::{
    CallbackHandle, Client, DistanceFilter, GameLobbyJoinRequested, LobbyKey, LobbyType,
    SteamAPIInitError, SteamId, StringFilter, StringFilterKind,
    networking_types::{NetworkingIdentity, SendFlags},
};

use super::{LobbyId, Notice, Peer, Service, Ticket};
use crate::{Error, worker::Shared};

/// Away from channel 0, which other games on the shared test app id use.
const CHANNEL: u32 = 17;
const MOST_MESSAGES: usize = 1024;
/// Steam's limit, which steamworks asserts.
const MOST_SEATS: u8 = 250;

pub(super) struct Live {
    _invitations: CallbackHandle,
    client: Client,
    notices: Shared<Vec<Notice>>,
    panicked: bool,
}

impl Live {
    pub(super) fn start(app_id: u32) -> Result<Self, Error> {
        // Steam's library would load this file, and print six lines on finding none.
        let installed = |home: PathBuf| home.join(".steam/sdk64/steamclient.so").exists();
        if cfg!(target_os = "linux") && !env::home_dir().is_some_and(installed) {
            return Err(Error::SteamNotRunning);
        }
        let client = Client::init_app(app_id).map_err(|error| match error {
            SteamAPIInitError::VersionMismatch(_) => Error::SteamOutOfDate,
            _ => Error::SteamNotRunning,
        })?;
        // Measuring the relays takes seconds, which would otherwise delay the first join.
        client.networking_utils().init_relay_network_access();
        let notices = Shared::<Vec<Notice>>::default();
        let inbox = notices.clone();
        let _invitations = client.register_callback(move |request: GameLobbyJoinRequested| {
            inbox
                .lock()
                .push(Notice::Invited(ours(request.lobby_steam_id)));
        });
        Ok(Self {
            _invitations,
            client,
            notices,
            panicked: false,
        })
    }

    /// steamworks panics on result codes newer than itself, and leaves its table of requests
    /// poisoned. After that, requests time out and the game goes on.
    fn guarded(&mut self, call: impl FnOnce(&Client, Shared<Vec<Notice>>)) {
        if !self.panicked {
            let call = AssertUnwindSafe(|| call(&self.client, self.notices.clone()));
            self.panicked = panic::catch_unwind(call).is_err();
        }
    }
}

impl Service for Live {
    fn me(&self) -> Peer {
        self.client.user().steam_id().raw()
    }

    fn persona(&self) -> String {
        self.client.friends().name()
    }

    fn now(&self) -> Instant {
        Instant::now()
    }

    fn notices(&mut self) -> Vec<Notice> {
        // Not `process_callbacks`, which decodes every callback and panics on some.
        self.guarded(|client, _| client.run_callbacks());
        mem::take(&mut self.notices.lock())
    }

    fn create(&mut self, ticket: Ticket, seats: u8) {
        let seats = seats.clamp(1, MOST_SEATS).into();
        self.guarded(|client, inbox| {
            client
                .matchmaking()
                .create_lobby(LobbyType::Public, seats, move |lobby| {
                    inbox
                        .lock()
                        .push(Notice::Entered(ticket, lobby.ok().map(ours)));
                });
        });
    }

    fn join(&mut self, ticket: Ticket, lobby: LobbyId) {
        self.guarded(|client, inbox| {
            client
                .matchmaking()
                .join_lobby(theirs(lobby), move |lobby| {
                    inbox
                        .lock()
                        .push(Notice::Entered(ticket, lobby.ok().map(ours)));
                });
        });
    }

    fn search(&mut self, ticket: Ticket, key: &str, value: &str) {
        let filter = StringFilter(LobbyKey::new(key), value, StringFilterKind::Equal);
        self.guarded(|client, inbox| {
            client
                .matchmaking()
                .add_request_lobby_list_string_filter(filter)
                .set_request_lobby_list_distance_filter(DistanceFilter::Worldwide)
                .request_lobby_list(move |lobbies| {
                    let lobbies = lobbies.ok().map(|all| all.into_iter().map(ours).collect());
                    inbox.lock().push(Notice::Listed(ticket, lobbies));
                });
        });
    }

    fn leave(&mut self, lobby: LobbyId) {
        self.client.matchmaking().leave_lobby(theirs(lobby));
    }

    fn invite(&mut self, lobby: LobbyId) -> bool {
        self.client.friends().activate_invite_dialog(theirs(lobby));
        self.client.utils().is_overlay_enabled()
    }

    fn data(&self, lobby: LobbyId, key: &str) -> String {
        self.client
            .matchmaking()
            .lobby_data(theirs(lobby), key)
            .unwrap_or_default()
    }

    fn set_data(&mut self, lobby: LobbyId, key: &str, value: &str) {
        self.client
            .matchmaking()
            .set_lobby_data(theirs(lobby), key, value);
    }

    fn owner(&self, lobby: LobbyId) -> Peer {
        self.client.matchmaking().lobby_owner(theirs(lobby)).raw()
    }

    fn members(&self, lobby: LobbyId) -> Vec<Peer> {
        let members = self.client.matchmaking().lobby_members(theirs(lobby));
        members.iter().map(SteamId::raw).collect()
    }

    // Sessions are accepted by sending, as the SDK allows. `session_request_callback` is no use
    // in steamworks 0.12: it drops the handle that keeps its callback registered.
    fn send(&mut self, to: Peer, message: &[u8]) {
        let to = NetworkingIdentity::new_steam_id(SteamId::from_raw(to));
        let flags = SendFlags::UNRELIABLE_NO_NAGLE | SendFlags::AUTO_RESTART_BROKEN_SESSION;
        let _ = self
            .client
            .networking_messages()
            .send_message_to_user(to, flags, message, CHANNEL);
    }

    fn receive(&mut self) -> Vec<(Peer, Vec<u8>)> {
        let messages = self.client.networking_messages();
        let received = messages.receive_messages_on_channel(CHANNEL, MOST_MESSAGES);
        received
            .iter()
            .filter_map(|message| {
                Some((
                    message.identity_peer().steam_id()?.raw(),
                    message.data().to_vec(),
                ))
            })
            .collect()
    }
}

fn ours(lobby: steamworks::LobbyId) -> LobbyId {
    LobbyId(lobby.raw())
}

fn theirs(lobby: LobbyId) -> steamworks::LobbyId {
    steamworks::LobbyId::from_raw(lobby.0)
}
