//! What the player is to a lobby, and what that takes each frame.

use std::{net::SocketAddr, time::Instant};

use super::{Event, LobbyId, Peer, Service, Ticket, bridge::Bridge, failure::Failure};

/// A question that Steam has yet to answer.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) ticket: Ticket,
    pub(super) deadline: Instant,
}

pub(super) enum Role {
    Idle,
    Creating {
        request: Request,
        game: SocketAddr,
    },
    Joining {
        request: Request,
        lobby: LobbyId,
    },
    Host {
        lobby: LobbyId,
        bridge: Bridge,
    },
    /// The deadline is for the host's first answer, and goes once that has come.
    Guest {
        lobby: LobbyId,
        bridge: Bridge,
        host: Peer,
        deadline: Option<Instant>,
    },
}

impl Role {
    /// The lobby that the player is in.
    pub(super) fn lobby(&self) -> Option<LobbyId> {
        match self {
            Self::Host { lobby, .. } | Self::Guest { lobby, .. } => Some(*lobby),
            Self::Idle | Self::Creating { .. } | Self::Joining { .. } => None,
        }
    }

    /// Whether the player is in `lobby` or on the way there.
    pub(super) fn wants(&self, lobby: LobbyId) -> bool {
        self.lobby() == Some(lobby)
            || matches!(self, Self::Joining { lobby: aim, .. } if *aim == lobby)
    }

    pub(super) fn step(&mut self, service: &mut dyn Service) -> Result<Option<Event>, Failure> {
        let now = service.now();
        match self {
            Self::Creating { request, .. } | Self::Joining { request, .. }
                if now > request.deadline =>
            {
                return Err(Failure::Silent);
            }
            // Late messages would otherwise wait for the next lobby.
            Self::Idle | Self::Creating { .. } | Self::Joining { .. } => drop(service.receive()),
            Self::Host { lobby, bridge } => {
                let me = service.me();
                if service.owner(*lobby) != me {
                    return Err(Failure::Closed);
                }
                for member in service
                    .members(*lobby)
                    .into_iter()
                    .filter(|&member| member != me)
                {
                    // With no socket to spare, that guest times out and the others play on.
                    let _ = bridge.welcome(member, now);
                }
                bridge.pump(service);
            }
            Self::Guest {
                lobby,
                bridge,
                host,
                deadline,
            } => {
                if service.owner(*lobby) == *host {
                    bridge.welcome(*host, now).map_err(|_| Failure::NoRoute)?;
                }
                bridge.pump(service);
                if bridge.is_empty() {
                    return Err(Failure::HostLeft);
                }
                if let Some(address) = bridge.answered_at() {
                    return Ok(deadline.take().map(|_| Event::Joined(address)));
                }
                if deadline.is_some_and(|deadline| now > deadline) {
                    return Err(Failure::NoRoute);
                }
            }
        }
        Ok(None)
    }
}
