//! Opens the UDP sockets of hosts and clients.

use std::{
    io::{self, ErrorKind},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
};

use socket2::{Domain, Socket, Type};

use crate::{Address, DEFAULT_PORT, Error};

/// Room for what arrives during a long frame. The system may grant less.
const RECEIVE_BUFFER: usize = 1 << 20;

/// Opens a host's socket. With no address it listens on every interface at [`DEFAULT_PORT`].
///
/// `[::]` takes IPv4 and IPv6 together, or IPv4 alone on a computer without IPv6.
pub fn bind(address: Option<&Address>) -> Result<UdpSocket, Error> {
    let address = match address {
        Some(address) => address.resolve()?[0],
        None => (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(),
    };
    match open(address) {
        Err(Error::NoIpv6(_) | Error::NotThisComputer(_))
            if address.ip() == Ipv6Addr::UNSPECIFIED =>
        {
            open((Ipv4Addr::UNSPECIFIED, address.port()).into())
        }
        opened => opened,
    }
}

/// Opens a client's socket that can reach `host`, on loopback if the host is.
pub fn bind_for(host: SocketAddr) -> Result<UdpSocket, Error> {
    let ip = facing(host);
    open((ip, 0).into()).map_err(|error| match error {
        Error::NotThisComputer(_) if ip.is_ipv6() => {
            Error::NoIpv6(ErrorKind::AddrNotAvailable.into())
        }
        other => other,
    })
}

/// What to bind to in order to send to `peer`.
pub(crate) fn facing(peer: SocketAddr) -> IpAddr {
    match (peer.is_ipv4(), peer.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}

/// Where this computer reaches a socket of its own that [`bind`] opened at `bound`.
pub(crate) fn reachable(bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() {
        (Ipv4Addr::LOCALHOST, bound.port()).into()
    } else {
        bound
    }
}

/// Hands the waiting datagrams of a non-blocking socket to `take`.
pub(crate) fn drain(socket: &UdpSocket, mut take: impl FnMut(&[u8], SocketAddr)) {
    let mut buffer = [0; 2048];
    // Bounded, so that a flood cannot hold the caller.
    for _ in 0..1024 {
        match socket.recv_from(&mut buffer) {
            Ok((length, from)) => take(&buffer[..length], from),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return,
            // These report an earlier datagram that nobody took, and more may wait behind them.
            Err(_) => {}
        }
    }
}

fn open(address: SocketAddr) -> Result<UdpSocket, Error> {
    let socket = unbound(address).map_err(|error| match address {
        SocketAddr::V4(_) => Error::Network(error),
        SocketAddr::V6(_) => Error::NoIpv6(error),
    })?;
    socket
        .bind(&address.into())
        .map_err(|error| explain(error, address))?;
    let _ = socket.set_recv_buffer_size(RECEIVE_BUFFER);
    Ok(socket.into())
}

fn unbound(address: SocketAddr) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.ip() == Ipv6Addr::UNSPECIFIED {
        socket.set_only_v6(false)?;
    }
    Ok(socket)
}

fn explain(error: io::Error, address: SocketAddr) -> Error {
    match error.kind() {
        ErrorKind::AddrInUse => Error::PortInUse(address.port()),
        ErrorKind::PermissionDenied => Error::PortForbidden(address.port()),
        ErrorKind::AddrNotAvailable => Error::NotThisComputer(address),
        _ => Error::Network(error),
    }
}
