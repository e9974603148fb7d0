//! The bad line.

use std::{
    collections::HashSet,
    net::UdpSocket,
    time::{Duration, Instant},
};

use underhush_link::{
    Error,
    relay::{Line, Relay},
};

use crate::{at, eventually, loopback, receive};

fn relay(host: &UdpSocket, line: Line, seed: u64) -> Relay {
    Relay::start(host.local_addr().unwrap(), line, seed).unwrap()
}

/// Which of 200 numbered datagrams arrive. That many fit in a socket's buffer.
fn survivors(loss: f32, seed: u64) -> Vec<u8> {
    let (host, client, marker) = (loopback(), loopback(), loopback());
    let relay = relay(
        &host,
        Line {
            loss,
            ..Line::default()
        },
        seed,
    );
    for number in 0..200 {
        client.send_to(&[number], relay.address()).unwrap();
    }
    eventually("all are counted, lost or not", || {
        relay.bytes_to_host() == 200
    });
    // Without jitter the line keeps order, so an empty datagram marks the end.
    host.set_nonblocking(true).unwrap();
    let (mut arrived, mut buffer) = (Vec::new(), [0]);
    eventually("the marker arrives", || {
        while let Ok(length) = host.recv(&mut buffer) {
            if length == 0 {
                return true;
            }
            arrived.push(buffer[0]);
        }
        marker.send_to(&[], relay.address()).unwrap();
        false
    });
    arrived
}

#[test]
fn loss_follows_the_line_and_the_seed() {
    assert_eq!(survivors(0.0, 1), (0..200).collect::<Vec<u8>>());
    assert_eq!(survivors(0.25, 1), survivors(0.25, 1));
    assert_ne!(survivors(0.25, 1), survivors(0.25, 2));
    let arrived: usize = (0..10).map(|seed| survivors(0.25, seed).len()).sum();
    // Binomial: 2,000 trials at 0.75 have a standard deviation of 19.4.
    assert!(arrived.abs_diff(1500) < 60, "{arrived}");
}

#[test]
fn each_client_gets_its_own_answers_and_the_bytes_add_up() {
    let host = loopback();
    let relay = relay(&host, Line::default(), 1);
    let clients: Vec<_> = (0..12).map(|_| loopback()).collect();
    let mut seen_from = HashSet::new();
    for (number, client) in (0..).zip(&clients) {
        client.send_to(&[number; 10], relay.address()).unwrap();
        let (datagram, from) = receive(&host);
        host.send_to(&[datagram[0]; 1400], from).unwrap();
        seen_from.insert(from);
    }
    for (number, client) in (0..).zip(&clients) {
        assert_eq!(receive(client), (vec![number; 1400], relay.address()));
    }
    assert_eq!(seen_from.len(), 12);
    assert_eq!(
        (relay.bytes_to_host(), relay.bytes_to_clients()),
        (120, 16_800)
    );
}

#[test]
fn jitter_reorders_and_nothing_comes_early() {
    let (host, client) = (loopback(), loopback());
    let (delay, jitter) = (Duration::from_millis(300), Duration::from_millis(200));
    let relay = relay(
        &host,
        Line {
            delay,
            jitter,
            loss: 0.0,
        },
        1,
    );
    let start = Instant::now();
    for number in 0..100 {
        client.send_to(&[number], relay.address()).unwrap();
    }
    let mut arrived = vec![receive(&host).0[0]];
    // A lower bound, which no load on the machine can break.
    assert!(start.elapsed() >= delay - jitter);
    arrived.extend((1..100).map(|_| receive(&host).0[0]));
    assert!(!arrived.is_sorted());
    arrived.sort();
    assert_eq!(arrived, (0..100).collect::<Vec<u8>>());
}

#[test]
fn a_dropped_relay_frees_its_port() {
    let (host, client) = (loopback(), loopback());
    let relay = relay(&host, Line::default(), 1);
    let address = relay.address();
    client.send_to(b"a", address).unwrap();
    receive(&host);
    drop(relay);
    eventually("every thread lets go", || UdpSocket::bind(address).is_ok());
}

#[test]
fn an_impossible_loss_is_refused() {
    for loss in [-0.1, 5.0, f32::NAN] {
        let started = Relay::start(
            at("127.0.0.1:7"),
            Line {
                loss,
                ..Line::default()
            },
            1,
        );
        assert!(matches!(started, Err(Error::Loss(_))));
    }
}
