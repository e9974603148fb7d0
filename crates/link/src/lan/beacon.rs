//! Announces a hosted game.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV6, UdpSocket},
    time::Duration,
};

use if_addrs::{IfAddr, Interface};

use super::{PORT, announcement::Announcement};
use crate::{
    Error, Listing, interfaces,
    socket::facing,
    worker::{Shared, Worker},
};

const INTERVAL: Duration = Duration::from_millis(500);
const ALL_NODES: Ipv6Addr = Ipv6Addr::new(0xff02, 0, 0, 0, 0, 0, 0, 1);

/// Announces a game until it is dropped.
pub struct Beacon {
    listing: Shared<Listing>,
    _worker: Worker,
}

/// One way out for announcements.
struct Route {
    from: SocketAddr,
    to: SocketAddr,
}

impl Beacon {
    /// Announces on the networks that a socket at `bound` listens on. Loopback gets no beacon.
    pub fn start(bound: SocketAddr, listing: Listing) -> Result<Option<Self>, Error> {
        let ip = bound.ip().to_canonical();
        if ip.is_loopback() {
            return Ok(None);
        }
        Self::run(bound.port(), listing, move || routes(ip)).map(Some)
    }

    /// Announces a game on `port` to one browser alone, with no broadcast.
    pub fn start_towards(browser: SocketAddr, port: u16, listing: Listing) -> Result<Self, Error> {
        let from = SocketAddr::new(facing(browser), 0);
        Self::run(port, listing, move || vec![Route { from, to: browser }])
    }

    /// Changes what the next announcement says.
    pub fn update(&self, listing: Listing) {
        *self.listing.lock() = listing;
    }

    fn run(
        port: u16,
        listing: Listing,
        routes: impl Fn() -> Vec<Route> + Send + 'static,
    ) -> Result<Self, Error> {
        let listing = Shared::new(listing);
        let latest = listing.clone();
        let beacon = rand::random();
        // Routes are found anew each time, since cables and Wi-Fi come and go.
        let announce = move |listing| {
            let datagram = Announcement {
                beacon,
                port,
                listing,
            }
            .encode();
            for route in routes() {
                let _ = route.send(&datagram);
            }
        };
        let _worker = Worker::start("lan beacon", move |shift| {
            loop {
                let listing = latest.lock().clone();
                announce(Some(listing.made_plain()));
                if !shift.rest(INTERVAL) {
                    return announce(None);
                }
            }
        })?;
        Ok(Self { listing, _worker })
    }
}

/// IPv4 broadcasts, or IPv6 multicasts for a host that has no IPv4.
fn routes(bound: IpAddr) -> Vec<Route> {
    let mut routes: Vec<_> = interfaces::serving(bound)
        .iter()
        .filter_map(Route::over)
        .collect();
    if routes.iter().any(|route| route.to.is_ipv4()) {
        routes.retain(|route| route.to.is_ipv4());
    }
    routes
}

impl Route {
    fn over(interface: &Interface) -> Option<Self> {
        match &interface.addr {
            IfAddr::V4(v4) => {
                // From the mask, because an interface can be set up with no broadcast address.
                let everyone: Ipv4Addr = v4.ip | !v4.netmask;
                (v4.prefixlen < 31).then(|| Self {
                    from: (v4.ip, 0).into(),
                    to: (everyone, PORT).into(),
                })
            }
            IfAddr::V6(v6) => {
                let scope = interface.index?;
                Some(Self {
                    from: SocketAddrV6::new(v6.ip, 0, 0, scope).into(),
                    to: SocketAddrV6::new(ALL_NODES, PORT, 0, scope).into(),
                })
            }
        }
    }

    fn send(&self, datagram: &[u8]) -> io::Result<usize> {
        let socket = UdpSocket::bind(self.from)?;
        socket.set_nonblocking(true)?;
        if self.to.is_ipv4() {
            socket.set_broadcast(true)?;
        }
        socket.send_to(datagram, self.to)
    }
}
