//! Keeps the list of games that are being announced.

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    time::{Duration, Instant},
};

use socket2::{Domain, Socket, Type};

use super::{PORT, announcement::Announcement};
use crate::{
    Error, Listing,
    socket::drain,
    worker::{Shared, Worker},
};

const INTERVAL: Duration = Duration::from_millis(50);
/// Several announcements long, because Wi-Fi loses broadcasts freely.
const PATIENCE: Duration = Duration::from_secs(3);
const MOST_GAMES: usize = 64;
/// So that one computer cannot crowd the others out.
const MOST_GAMES_A_HOST: usize = 8;

/// Listens for games until it is dropped. It sends nothing.
pub struct Browser {
    address: SocketAddr,
    games: Shared<Vec<Game>>,
    _worker: Worker,
}

#[derive(Clone)]
struct Game {
    beacon: u64,
    address: SocketAddr,
    listing: Listing,
    heard: Instant,
}

impl Browser {
    /// Listens on every network, beside any other browser on this computer.
    pub fn start() -> Result<Self, Error> {
        let v4 =
            listen((Ipv4Addr::UNSPECIFIED, PORT).into()).map_err(|error| match error.kind() {
                io::ErrorKind::AddrInUse => Error::LanPortTaken,
                _ => Error::Network(error),
            })?;
        let v6 = listen((Ipv6Addr::UNSPECIFIED, PORT).into());
        Self::run([v4].into_iter().chain(v6).collect())
    }

    /// Listens at one address alone, for [`super::Beacon::start_towards`].
    pub fn start_at(address: SocketAddr) -> Result<Self, Error> {
        Self::run(vec![listen(address)?])
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The games in the order they were found, so that a new one moves no row under the cursor.
    pub fn games(&self) -> Vec<(SocketAddr, Listing)> {
        let games = self.games.lock();
        games
            .iter()
            .map(|game| (game.address, game.listing.clone()))
            .collect()
    }

    fn run(sockets: Vec<UdpSocket>) -> Result<Self, Error> {
        let address = sockets[0].local_addr()?;
        let games = Shared::<Vec<Game>>::default();
        let list = games.clone();
        let _worker = Worker::start("lan browser", move |shift| {
            while shift.rest(INTERVAL) {
                for socket in &sockets {
                    drain(socket, |datagram, from| {
                        if let Some(announcement) = Announcement::decode(datagram) {
                            hear(&mut list.lock(), announcement, from);
                        }
                    });
                }
                list.lock().retain(|game| game.heard.elapsed() < PATIENCE);
            }
        })?;
        Ok(Self {
            address,
            games,
            _worker,
        })
    }
}

fn hear(games: &mut Vec<Game>, announcement: Announcement, mut address: SocketAddr) {
    let Announcement {
        beacon,
        port,
        listing,
    } = announcement;
    address.set_port(port);
    let Some(listing) = listing else {
        return games.retain(|game| (game.beacon, game.address) != (beacon, address));
    };
    let game = Game {
        beacon,
        address,
        listing,
        heard: Instant::now(),
    };
    if let Some(known) = games.iter_mut().find(|known| known.address == address) {
        *known = game;
        return;
    }
    let by_another_route = games.iter().any(|known| known.beacon == beacon);
    let neighbours = games
        .iter()
        .filter(|known| known.address.ip() == address.ip());
    if !by_another_route && neighbours.count() < MOST_GAMES_A_HOST && games.len() < MOST_GAMES {
        games.push(game);
    }
}

fn listen(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    // A shared socket that asks for any port may be given one that another already has.
    if address.port() != 0 {
        socket.set_reuse_address(true)?;
        #[cfg(unix)]
        socket.set_reuse_port(true)?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}
