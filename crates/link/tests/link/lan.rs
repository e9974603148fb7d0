//! Beacons and browsers, aimed at each other on loopback in place of a broadcast.

use std::net::SocketAddr;

use underhush_link::{
    Listing,
    lan::{Beacon, Browser},
};

use crate::{at, eventually, listing, loopback};

fn browser() -> Browser {
    Browser::start_at(at("127.0.0.1:0")).unwrap()
}

fn ports(browser: &Browser) -> Vec<u16> {
    browser
        .games()
        .iter()
        .map(|(address, _)| address.port())
        .collect()
}

/// An announcement, spelt out byte by byte.
fn datagram(beacon: u8, port: u8, name: &str) -> Vec<u8> {
    let head = [beacon, port, 1, name.len() as u8];
    [
        b"underhush lan 1",
        &head[..],
        name.as_bytes(),
        &[200, 8, 0, 1, 1, b'9'],
    ]
    .concat()
}

/// Repeats datagrams, as beacons do, until the browser shows the ports.
#[track_caller]
fn announce_until(
    browser: &Browser,
    datagrams: &[Vec<u8>],
    shown: &[u16],
) -> Vec<(SocketAddr, Listing)> {
    let host = loopback();
    let mut games = Vec::new();
    eventually("the list settles", || {
        for datagram in datagrams {
            host.send_to(datagram, browser.address()).unwrap();
        }
        games = browser.games();
        let mut ports: Vec<_> = games.iter().map(|game| game.0.port()).collect();
        ports.sort();
        ports == shown
    });
    games
}

#[test]
fn a_loopback_host_has_no_beacon() {
    for bound in [
        "127.0.0.1:7",
        "127.8.8.8:7",
        "[::1]:7",
        "[::ffff:127.0.0.1]:7",
    ] {
        assert!(Beacon::start(at(bound), listing("a")).unwrap().is_none());
    }
}

#[test]
fn games_keep_their_rows_as_they_change_and_leave_when_they_stop() {
    let browser = browser();
    let first = Beacon::start_towards(browser.address(), 9, listing("z")).unwrap();
    eventually("one game", || ports(&browser) == [9]);
    let _second = Beacon::start_towards(browser.address(), 7, listing("a")).unwrap();
    let changed = Listing {
        players: 2,
        underway: true,
        ..listing("z")
    };
    first.update(changed.clone());
    let both = [
        (at("127.0.0.1:9"), changed),
        (at("127.0.0.1:7"), listing("a")),
    ];
    eventually("both games", || browser.games() == both);
    drop(first);
    eventually("the stopped game leaves", || ports(&browser) == [7]);
}

#[test]
fn a_host_that_falls_silent_leaves_the_list() {
    let browser = browser();
    announce_until(&browser, &[datagram(1, 7, "a")], &[7]);
    eventually("the list empties", || browser.games().is_empty());
}

#[test]
fn broken_announcements_are_dropped_and_odd_ones_made_plain() {
    let browser = browser();
    let whole = datagram(1, 9, "cut");
    let mut datagrams: Vec<_> = (0..whole.len())
        .map(|length| whole[..length].to_vec())
        .collect();
    datagrams.extend([
        vec![0xff; 4000],
        datagram(2, 0, "no port"),
        datagram(3, 7, "a\u{202e}\nb"),
    ]);
    let games = announce_until(&browser, &datagrams, &[7]);
    let expected = Listing {
        name: "a b".into(),
        players: 8,
        seats: 8,
        locked: false,
        underway: true,
        version: "9".into(),
    };
    assert_eq!(games[0].1, expected);
}

#[test]
fn one_computer_lists_at_most_eight_games_and_each_beacon_once() {
    let datagrams: Vec<_> = (1..=30).map(|port| datagram(port / 2, port, "a")).collect();
    announce_until(&browser(), &datagrams, &[1, 2, 4, 6, 8, 10, 12, 14]);
}

#[test]
fn a_long_name_still_fits_a_datagram() {
    let browser = browser();
    let _beacon = Beacon::start_towards(browser.address(), 7, listing(&"🦇".repeat(5000))).unwrap();
    eventually("the name is cut", || {
        browser.games() == [(at("127.0.0.1:7"), listing(&"🦇".repeat(48)))]
    });
}
