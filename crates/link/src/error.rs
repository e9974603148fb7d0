//! What can go wrong, in words fit to show a player.

use std::{io, net::SocketAddr};

/// A failure, with what to try about it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "No computer named \"{0}\" was found. Check the spelling and your connection, or ask for the host's IP address."
    )]
    UnknownHost(String),
    #[error(
        "UDP port {0} is already in use. Close the other game or server, or choose another port."
    )]
    PortInUse(u16),
    #[error("This system does not let the game use UDP port {0}. Choose another, above 1023.")]
    PortForbidden(u16),
    #[error(
        "{} is not an address of this computer. Leave the address out to host on all of them.",
        .0.ip()
    )]
    NotThisComputer(SocketAddr),
    #[error("This computer cannot use IPv6 ({0}). Try an IPv4 address.")]
    NoIpv6(io::Error),
    #[error("The network cannot be used: {0}. Check the connection and the firewall.")]
    Network(#[from] io::Error),
    #[error(
        "Another program holds UDP port {}, so LAN games cannot be listed. Join by address.",
        crate::lan::PORT
    )]
    LanPortTaken,
    #[error("A line's loss is a share between 0 and 1, not {0}.")]
    Loss(f32),
    #[error("This build has no Steam support. You can still play by address or on a LAN.")]
    SteamNotBuilt,
    #[error(
        "Steam is not running, or does not know this game. Start Steam and then the game, or play by address or on a LAN."
    )]
    SteamNotRunning,
    #[error("Steam is out of date. Let it update, or play by address or on a LAN.")]
    SteamOutOfDate,
}
