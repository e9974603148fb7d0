//! Datagrams between real UDP sockets, by way of the stand-in.

use std::net::{SocketAddr, UdpSocket};

use underhush_link::steam::Steam;

use super::{HOST, Hosted};
use crate::{eventually, loopback, receive};

/// Polls both ends until a datagram reaches `socket`.
fn carry(from: &mut Steam, to: &mut Steam, socket: &UdpSocket) -> (Vec<u8>, SocketAddr) {
    socket.set_nonblocking(true).unwrap();
    eventually("the datagram crosses", || {
        assert_eq!([from.poll(), to.poll()].concat(), []);
        socket.peek_from(&mut [0; 2048]).is_ok()
    });
    receive(socket)
}

#[test]
fn each_guest_is_a_udp_peer_of_its_own_to_the_host() {
    let mut hosted = Hosted::new();
    let mut guests = [2, 3].map(|id| (hosted.guest(id.into()), id, loopback()));
    let mut seen_from = Vec::new();
    for ((guest, door), id, client) in &mut guests {
        assert!(door.ip().is_loopback());
        client.send_to(&[*id; 1400], *door).unwrap();
        let (datagram, from) = carry(guest, &mut hosted.host, &hosted.game);
        assert_eq!(datagram, [*id; 1400]);
        hosted.game.send_to(&[0, *id], from).unwrap();
        assert_eq!(
            carry(&mut hosted.host, guest, client),
            (vec![0, *id], *door)
        );
        seen_from.push(from);
    }
    assert_ne!(seen_from[0], seen_from[1]);
}

#[test]
fn only_members_get_a_session_or_reach_the_game() {
    let mut hosted = Hosted::new();
    let (mut guest, door) = hosted.guest(2);
    drop(hosted.guest(3));
    hosted.world.wait(2);
    // A stranger, a former member whose session is still open, and a member's nonsense.
    let mail = [
        (9, vec![1, 9]),
        (3, vec![1, 3]),
        (2, vec![]),
        (2, vec![77, 2]),
    ];
    hosted
        .world
        .servers()
        .mail
        .entry(HOST)
        .or_default()
        .extend(mail);
    loopback().send_to(b"member", door).unwrap();
    assert_eq!(
        carry(&mut guest, &mut hosted.host, &hosted.game).0,
        b"member"
    );
    assert!(!hosted.world.servers().sessions.contains(&(HOST, 9)));
}

#[test]
fn a_goodbye_still_arrives_and_the_guest_can_come_back() {
    let mut hosted = Hosted::new();
    let (mut guest, door) = hosted.guest(2);
    loopback().send_to(b"goodbye", door).unwrap();
    eventually("the goodbye is on its way", || {
        guest.poll();
        hosted.world.servers().mail[&HOST]
            .iter()
            .any(|(_, message)| message.ends_with(b"goodbye"))
    });
    guest.leave();
    assert_eq!(
        carry(&mut guest, &mut hosted.host, &hosted.game).0,
        b"goodbye"
    );

    hosted.world.wait(1);
    guest.join(hosted.lobby);
    let door = hosted.admit(&mut guest);
    loopback().send_to(b"back", door).unwrap();
    assert_eq!(carry(&mut guest, &mut hosted.host, &hosted.game).0, b"back");
}
