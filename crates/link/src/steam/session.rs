//! Hosting, finding and joining lobbies, with a limit on every wait.

use std::{mem, net::SocketAddr, time::Duration};

use super::{
    Event, LobbyId, Notice, Service, Ticket,
    bridge::Bridge,
    failure::Failure,
    lobby::{GAME, GAME_KEY},
    role::{Request, Role},
};
use crate::{Error, Listing, plain};

/// Steam gives up on a search after 20 s, and should get to say so first.
const PATIENCE: Duration = Duration::from_secs(25);
const MOST_LOBBIES: usize = 50;
const PERSONA_CHARS: usize = 32;

/// The player's place on Steam: in at most one lobby, which it leaves when dropped.
pub struct Steam {
    service: Box<dyn Service>,
    role: Role,
    listing: Listing,
    search: Option<Request>,
    tickets: Ticket,
    events: Vec<Event>,
}

impl Steam {
    /// Connects to the running Steam client.
    ///
    /// Call it once, before other threads start and before the window opens: it sets environment
    /// variables, and the overlay attaches only to a renderer made later.
    pub fn start(app_id: u32) -> Result<Self, Error> {
        #[cfg(feature = "steam")]
        return super::live::Live::start(app_id).map(Self::with);
        #[cfg(not(feature = "steam"))]
        {
            let _ = app_id;
            Err(Error::SteamNotBuilt)
        }
    }

    /// Uses something else in Steam's place.
    pub fn with(service: impl Service + 'static) -> Self {
        Self {
            service: Box::new(service),
            role: Role::Idle,
            listing: Listing::default(),
            search: None,
            tickets: 0,
            events: Vec::new(),
        }
    }

    /// The player's Steam name, made plain.
    pub fn persona(&self) -> String {
        plain(&self.service.persona(), PERSONA_CHARS)
    }

    /// Whether it is in a lobby, or on its way into one.
    pub fn is_in_lobby(&self) -> bool {
        !matches!(self.role, Role::Idle)
    }

    /// Opens a public lobby, whose members reach the socket bound at `game`.
    pub fn host(&mut self, game: SocketAddr, listing: Listing) {
        self.leave();
        self.listing = listing.made_plain();
        let request = self.request();
        self.service.create(request.ticket, self.listing.seats);
        self.role = Role::Creating { request, game };
    }

    /// Changes the hosted lobby's listing. Steam hears only of changes, so any frame may call it.
    pub fn update(&mut self, listing: Listing) {
        let before = mem::replace(&mut self.listing, listing.made_plain());
        if let Role::Host { lobby, .. } = self.role
            && before != self.listing
        {
            lobby.publish(&mut *self.service, &self.listing);
        }
    }

    /// Asks for the open lobbies, unless a search is under way.
    pub fn search(&mut self) {
        if self.search.is_none() {
            let request = self.request();
            self.service.search(request.ticket, GAME_KEY, GAME);
            self.search = Some(request);
        }
    }

    pub fn join(&mut self, lobby: LobbyId) {
        self.leave();
        let request = self.request();
        self.service.join(request.ticket, lobby);
        self.role = Role::Joining { request, lobby };
    }

    /// Leaves the lobby, or stops waiting for one. What the game has already sent still goes out.
    pub fn leave(&mut self) {
        self.events
            .retain(|event| !matches!(event, Event::Hosting(_) | Event::Joined(_)));
        let service = &mut *self.service;
        match mem::replace(&mut self.role, Role::Idle) {
            Role::Host { lobby, mut bridge } => {
                bridge.pump(service);
                lobby.withdraw(service);
                service.leave(lobby);
            }
            Role::Guest {
                lobby, mut bridge, ..
            } => {
                bridge.pump(service);
                service.leave(lobby);
            }
            Role::Idle | Role::Creating { .. } | Role::Joining { .. } => {}
        }
    }

    /// Opens the overlay's dialog for inviting friends.
    pub fn invite(&mut self) {
        match self.role.lobby().map(|lobby| self.service.invite(lobby)) {
            Some(true) => {}
            Some(false) => self.report(Failure::NoOverlay),
            None => self.report(Failure::NoLobby),
        }
    }

    /// Hears from Steam and moves datagrams both ways. Call it at least once a frame.
    pub fn poll(&mut self) -> Vec<Event> {
        for notice in self.service.notices() {
            match notice {
                Notice::Entered(ticket, lobby) => self.entered(ticket, lobby),
                Notice::Listed(ticket, lobbies) => self.listed(ticket, lobbies),
                Notice::Invited(lobby) => self.events.push(Event::Invited(lobby)),
            }
        }
        let now = self.service.now();
        if self
            .search
            .take_if(|search| now > search.deadline)
            .is_some()
        {
            self.report(Failure::NotListed);
        }
        match self.role.step(&mut *self.service) {
            Ok(event) => self.events.extend(event),
            Err(failure) => self.give_up(failure),
        }
        mem::take(&mut self.events)
    }

    fn entered(&mut self, ticket: Ticket, entered: Option<LobbyId>) {
        let service = &mut *self.service;
        match self.role {
            Role::Creating { request, game } if request.ticket == ticket => {
                let Some(lobby) = entered else {
                    return self.give_up(Failure::NotCreated);
                };
                lobby.publish(service, &self.listing);
                self.role = Role::Host {
                    lobby,
                    bridge: Bridge::for_host(game),
                };
                self.events.push(Event::Hosting(lobby));
            }
            Role::Joining { request, .. } if request.ticket == ticket => {
                let Some(lobby) = entered else {
                    return self.give_up(Failure::NotJoined);
                };
                let Some(host) = lobby.host(service) else {
                    service.leave(lobby);
                    return self.give_up(Failure::NoHost);
                };
                let deadline = Some(service.now() + PATIENCE);
                self.role = Role::Guest {
                    lobby,
                    bridge: Bridge::for_guest(),
                    host,
                    deadline,
                };
            }
            // Steam cannot cancel a request, so one that was given up on may still get in.
            _ => {
                if let Some(lobby) = entered.filter(|&lobby| !self.role.wants(lobby)) {
                    service.leave(lobby);
                }
            }
        }
    }

    fn listed(&mut self, ticket: Ticket, lobbies: Option<Vec<LobbyId>>) {
        if self
            .search
            .take_if(|search| search.ticket == ticket)
            .is_none()
        {
            return;
        }
        let Some(lobbies) = lobbies else {
            return self.report(Failure::NotListed);
        };
        let described = |lobby: LobbyId| Some((lobby, lobby.listing(&*self.service)?));
        let found = lobbies
            .into_iter()
            .filter_map(described)
            .take(MOST_LOBBIES)
            .collect();
        self.events.push(Event::Found(found));
    }

    fn request(&mut self) -> Request {
        self.tickets += 1;
        Request {
            ticket: self.tickets,
            deadline: self.service.now() + PATIENCE,
        }
    }

    fn give_up(&mut self, failure: Failure) {
        self.leave();
        self.report(failure);
    }

    fn report(&mut self, failure: Failure) {
        self.events.push(Event::Failed(failure.to_string()));
    }
}

impl Drop for Steam {
    fn drop(&mut self) {
        self.leave();
    }
}
