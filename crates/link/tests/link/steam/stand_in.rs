//! Steam's servers in memory, as the SDK's headers describe them, with a clock that tests move.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    mem,
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use underhush_link::steam::{LobbyId, Notice, Peer, Service, Steam, Ticket};

#[derive(Default)]
pub struct Lobby {
    /// The first is the owner.
    pub members: Vec<Peer>,
    pub data: HashMap<String, String>,
    seats: usize,
}

#[derive(Default)]
pub struct Servers {
    pub lobbies: BTreeMap<LobbyId, Lobby>,
    pub notices: HashMap<Peer, Vec<Notice>>,
    /// Who has sent to whom, and so accepted them.
    pub sessions: HashSet<(Peer, Peer)>,
    /// By receiver, each with its sender.
    pub mail: HashMap<Peer, Vec<(Peer, Vec<u8>)>>,
    pub dialogs: Vec<LobbyId>,
    pub writes: usize,
    /// Holds notices back.
    pub stalled: bool,
    pub elapsed: Duration,
    created: u64,
}

#[derive(Clone, Default)]
pub struct World(Arc<Mutex<Servers>>);

impl World {
    pub fn servers(&self) -> MutexGuard<'_, Servers> {
        self.0.lock().unwrap()
    }

    pub fn user(&self, me: Peer) -> Steam {
        Steam::with(User {
            me,
            world: self.clone(),
            epoch: Instant::now(),
        })
    }

    pub fn wait(&self, seconds: u64) {
        self.servers().elapsed += Duration::from_secs(seconds);
    }

    pub fn members(&self, lobby: LobbyId) -> Vec<Peer> {
        self.servers()
            .lobbies
            .get(&lobby)
            .map_or(Vec::new(), |lobby| lobby.members.clone())
    }

    /// Also what Steam does to a user whose game crashes.
    pub fn remove(&self, user: Peer, lobby: LobbyId) {
        self.servers().lobbies.retain(|&id, lobby_now| {
            lobby_now
                .members
                .retain(|&member| (member, id) != (user, lobby));
            !lobby_now.members.is_empty()
        });
    }

    pub fn tell(&self, user: Peer, notice: Notice) {
        self.servers().notices.entry(user).or_default().push(notice);
    }
}

struct User {
    me: Peer,
    world: World,
    epoch: Instant,
}

impl Service for User {
    fn me(&self) -> Peer {
        self.me
    }

    fn persona(&self) -> String {
        format!("\u{202e}Caver\n{}", self.me)
    }

    fn now(&self) -> Instant {
        self.epoch + self.world.servers().elapsed
    }

    fn notices(&mut self) -> Vec<Notice> {
        let mut servers = self.world.servers();
        if servers.stalled {
            return Vec::new();
        }
        servers.notices.remove(&self.me).unwrap_or_default()
    }

    fn create(&mut self, ticket: Ticket, seats: u8) {
        self.world.servers().created += 1;
        let id = LobbyId(self.world.servers().created);
        self.world.servers().lobbies.insert(
            id,
            Lobby {
                seats: seats.into(),
                ..Lobby::default()
            },
        );
        self.join(ticket, id);
    }

    fn join(&mut self, ticket: Ticket, id: LobbyId) {
        let entered = self
            .world
            .servers()
            .lobbies
            .get_mut(&id)
            .is_some_and(|lobby| {
                if lobby.members.len() < lobby.seats && !lobby.members.contains(&self.me) {
                    lobby.members.push(self.me);
                }
                lobby.members.contains(&self.me)
            });
        self.world
            .tell(self.me, Notice::Entered(ticket, entered.then_some(id)));
    }

    fn search(&mut self, ticket: Ticket, key: &str, value: &str) {
        let mut found: Vec<_> = self.world.servers().lobbies.keys().copied().collect();
        found.retain(|&lobby| self.data(lobby, key) == value);
        self.world
            .tell(self.me, Notice::Listed(ticket, Some(found)));
    }

    fn leave(&mut self, lobby: LobbyId) {
        self.world.remove(self.me, lobby);
    }

    fn invite(&mut self, lobby: LobbyId) -> bool {
        self.world.servers().dialogs.push(lobby);
        true
    }

    fn data(&self, lobby: LobbyId, key: &str) -> String {
        let servers = self.world.servers();
        servers
            .lobbies
            .get(&lobby)
            .and_then(|lobby| lobby.data.get(key))
            .cloned()
            .unwrap_or_default()
    }

    fn set_data(&mut self, lobby: LobbyId, key: &str, value: &str) {
        assert!(!value.contains('\0'), "steamworks panics on a NUL");
        if self.owner(lobby) == self.me {
            let mut servers = self.world.servers();
            servers.writes += 1;
            servers
                .lobbies
                .get_mut(&lobby)
                .unwrap()
                .data
                .insert(key.into(), value.into());
        }
    }

    fn owner(&self, lobby: LobbyId) -> Peer {
        self.members(lobby).first().copied().unwrap_or(0)
    }

    fn members(&self, lobby: LobbyId) -> Vec<Peer> {
        let members = self.world.members(lobby);
        if members.contains(&self.me) {
            members
        } else {
            Vec::new()
        }
    }

    fn send(&mut self, to: Peer, message: &[u8]) {
        let mut servers = self.world.servers();
        servers.sessions.insert((self.me, to));
        if servers.sessions.contains(&(to, self.me)) {
            servers
                .mail
                .entry(to)
                .or_default()
                .push((self.me, message.to_vec()));
        }
    }

    fn receive(&mut self) -> Vec<(Peer, Vec<u8>)> {
        mem::take(self.world.servers().mail.entry(self.me).or_default())
    }
}
