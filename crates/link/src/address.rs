//! A host's address, as a person types or pastes it.

use std::{
    fmt,
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    str::FromStr,
};

use crate::{Error, plain};

/// The UDP port of a game whose address names none.
pub const DEFAULT_PORT: u16 = 24817;

/// An IP address or a host name, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(Place);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    Numeric(SocketAddr),
    Named(String, u16),
}

/// Why some text is not an [`Address`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("Type the host's address, or paste an invitation.")]
    Empty,
    #[error("\"{0}\" is not a port. A port is a number up to 65535.")]
    Port(String),
    #[error(
        "\"{0}\" is not an address. Addresses look like 192.168.1.20, [2001:db8::1]:24817 or example.org:24817."
    )]
    Host(String),
}

impl Address {
    /// Gives at least one socket address, IPv4 first since more homes can reach it.
    ///
    /// Looking up a name can block for seconds.
    pub fn resolve(&self) -> Result<Vec<SocketAddr>, Error> {
        match &self.0 {
            Place::Numeric(address) => Ok(vec![*address]),
            Place::Named(name, port) => {
                let found = (name.as_str(), *port).to_socket_addrs();
                let mut found: Vec<_> = found.into_iter().flatten().collect();
                found.sort_by_key(SocketAddr::is_ipv6);
                found.dedup();
                if found.is_empty() {
                    return Err(Error::UnknownHost(name.clone()));
                }
                Ok(found)
            }
        }
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self(Place::Numeric(canonical(address)))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Place::Numeric(address) => address.fmt(f),
            Place::Named(name, port) => f.pad(&format!("{name}:{port}")),
        }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        // Chat programs wrap pasted text in invisible marks.
        let text = plain(text, 1000);
        if text.is_empty() {
            return Err(AddressError::Empty);
        }
        let not_a_host = || AddressError::Host(plain(&text, 60));
        if text.contains(' ') {
            return in_sentence(&text).map(Self::from).ok_or_else(not_a_host);
        }
        if let Some(address) = numeric(&text, DEFAULT_PORT) {
            return Ok(address.into());
        }
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) => (host, Some(port)),
            None => (text.as_str(), None),
        };
        if text.contains('/') || numeric(host, 0).is_none() && !is_host_name(host) {
            return Err(not_a_host());
        }
        let port = port.map_or(Ok(DEFAULT_PORT), |port| {
            port.parse()
                .map_err(|_| AddressError::Port(plain(port, 20)))
        })?;
        if is_host_name(host) {
            return Ok(Self(Place::Named(host.to_ascii_lowercase(), port)));
        }
        text.parse::<SocketAddr>()
            .map(Self::from)
            .map_err(|_| not_a_host())
    }
}

/// Undoes the IPv6 wrapping that a socket of both families puts round an IPv4 address.
pub(crate) fn canonical(mut address: SocketAddr) -> SocketAddr {
    address.set_ip(address.ip().to_canonical());
    address
}

/// Reads an IP address that has no port after it.
fn numeric(host: &str, port: u16) -> Option<SocketAddr> {
    if let Ok(ip) = host.parse::<Ipv4Addr>() {
        return Some((ip, port).into());
    }
    // Only the parser of socket addresses takes a scope, as in `fe80::1%2`.
    let inside = host
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    format!("[{}]:{port}", inside.unwrap_or(host)).parse().ok()
}

fn in_sentence(text: &str) -> Option<SocketAddr> {
    let is_punctuation = |c: char| !c.is_ascii_alphanumeric() && c != '[';
    text.split(' ')
        .find_map(|word| word.trim_matches(is_punctuation).parse().ok())
}

fn is_host_name(host: &str) -> bool {
    let name = host.strip_suffix('.').unwrap_or(host);
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && !label.starts_with('-')
            && !label.ends_with('-')
            && label
                .bytes()
                .all(|b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_')
    };
    // Resolvers would read a mistyped `192.168.1` as some other IP address.
    let last = name.rsplit('.').next().unwrap_or(name);
    name.len() <= 253 && name.split('.').all(is_label) && !last.bytes().all(|b| b.is_ascii_digit())
}
