//! Every test of the crate. All traffic is unicast on loopback.

mod address;
mod lan;
mod password;
mod relay;
mod router;
mod socket;
mod steam;
mod text;

use std::{
    net::{SocketAddr, UdpSocket},
    thread,
    time::{Duration, Instant},
};

use proptest::test_runner::{Config, RngSeed};
use underhush_link::Listing;

/// Only ends a test that would otherwise hang.
const HANG: Duration = Duration::from_secs(60);

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn at(address: &str) -> SocketAddr {
    address.parse().unwrap()
}

fn loopback() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(HANG)).unwrap();
    socket
}

fn receive(socket: &UdpSocket) -> (Vec<u8>, SocketAddr) {
    let mut buffer = [0; 2048];
    let (length, from) = socket.recv_from(&mut buffer).unwrap();
    (buffer[..length].to_vec(), from)
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < HANG, "never happened: {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

fn listing(name: &str) -> Listing {
    Listing {
        name: name.into(),
        players: 1,
        seats: 3,
        locked: true,
        underway: false,
        version: "0.1.0".into(),
    }
}

/// Bevy resources must be both.
const _: () = {
    use underhush_link::{lan, password, relay, router, steam};
    const fn send_and_sync<T: Send + Sync>() {}
    send_and_sync::<(
        lan::Beacon,
        lan::Browser,
        password::Lock,
        relay::Relay,
        router::Forward,
        steam::Steam,
    )>();
};
