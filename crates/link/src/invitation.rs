//! The text that a host sends to a friend.

use std::net::SocketAddr;

use crate::{address::canonical, interfaces, socket::reachable};

/// Says where to join a game bound to `bound`, and reached from the internet at `public`.
///
/// It is one line, so that any text field takes it whole. [`crate::Address`] reads the first
/// address in it, which is the public one if there is one.
pub fn invitation(bound: SocketAddr, public: Option<SocketAddr>) -> String {
    let bound = canonical(bound);
    let near = match interfaces::serving(bound.ip()).first() {
        Some(interface) => SocketAddr::new(interface.ip(), bound.port()),
        None => reachable(bound),
    };
    let reach = if near.ip().is_loopback() {
        "on my computer"
    } else {
        "on my network"
    };
    match public {
        Some(public) if public == near => format!("Join my Underhush game at {public}"),
        Some(public) => format!("Join my Underhush game at {public} ({reach}: {near})"),
        None => format!("Join my Underhush game at {near} ({reach})"),
    }
}
