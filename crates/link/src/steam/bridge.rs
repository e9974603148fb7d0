//! Moves datagrams between Steam peers and the game's UDP socket.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    io,
    net::{Ipv4Addr, SocketAddr, UdpSocket},
    time::{Duration, Instant},
};

use super::{Peer, Service};
use crate::socket::{drain, reachable};

/// The first byte of each Steam message.
const GREETING: u8 = 0;
const DATAGRAM: u8 = 1;

const GREETING_INTERVAL: Duration = Duration::from_millis(500);
/// Word that a peer has left the lobby can overtake its last datagrams, which say goodbye.
const LINGER: Duration = Duration::from_secs(1);

/// A socket for each peer that is let in.
pub(super) struct Bridge {
    /// A host's own socket. A guest's game shows where it is by sending.
    host_game: Option<SocketAddr>,
    doors: BTreeMap<Peer, Door>,
}

struct Door {
    socket: UdpSocket,
    game: Option<SocketAddr>,
    welcome_until: Instant,
    next_greeting: Instant,
    answered: bool,
}

impl Bridge {
    pub(super) fn for_host(game: SocketAddr) -> Self {
        Self {
            host_game: Some(reachable(game)),
            doors: BTreeMap::new(),
        }
    }

    pub(super) fn for_guest() -> Self {
        Self {
            host_game: None,
            doors: BTreeMap::new(),
        }
    }

    /// Lets a peer in, or keeps it in. Peers that are no longer welcomed drop out.
    pub(super) fn welcome(&mut self, peer: Peer, now: Instant) -> io::Result<()> {
        let welcome_until = now + LINGER;
        match self.doors.entry(peer) {
            Entry::Occupied(door) => door.into_mut().welcome_until = welcome_until,
            Entry::Vacant(place) => {
                let game = self.host_game;
                let mut address = game.unwrap_or((Ipv4Addr::LOCALHOST, 0).into());
                address.set_port(0);
                let socket = UdpSocket::bind(address)?;
                socket.set_nonblocking(true)?;
                place.insert(Door {
                    socket,
                    game,
                    welcome_until,
                    next_greeting: now,
                    answered: false,
                });
            }
        }
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.doors.is_empty()
    }

    /// Where the game reaches a guest's one peer, once Steam has found a route to it.
    pub(super) fn answered_at(&self) -> Option<SocketAddr> {
        let door = self.doors.values().find(|door| door.answered)?;
        door.socket.local_addr().ok()
    }

    pub(super) fn pump(&mut self, service: &mut dyn Service) {
        let now = service.now();
        self.doors.retain(|_, door| now <= door.welcome_until);
        for (&peer, door) in &mut self.doors {
            // Sending is what accepts a peer's session, so only the welcome ever get one.
            if now >= door.next_greeting {
                service.send(peer, &[GREETING]);
                door.next_greeting = now + GREETING_INTERVAL;
            }
            drain(&door.socket, |datagram, from| {
                if self.host_game.is_none() {
                    door.game = Some(from);
                }
                if door.game == Some(from) {
                    service.send(peer, &[&[DATAGRAM], datagram].concat());
                }
            });
        }
        for (peer, message) in service.receive() {
            let Some(door) = self.doors.get_mut(&peer) else {
                continue;
            };
            door.answered = true;
            if let ([DATAGRAM, datagram @ ..], Some(game)) = (&message[..], door.game) {
                let _ = door.socket.send_to(datagram, game);
            }
        }
    }
}
