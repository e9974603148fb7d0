//! Who is let in, and what the others are told.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use underhush::{
    net::{Announcing, Kick, Parting},
    protocol::{Descent, Farewell, Latency, Lobby, Member, Request},
};

use super::party::{Party, all, count, one};

fn names(app: &mut App) -> Vec<String> {
    let mut members = all::<Member, ()>(app);
    members.sort_by_key(|member| member.seat);
    members.into_iter().map(|member| member.name).collect()
}

#[test]
fn a_lobby_shows_everyone_its_terms_names_and_pings() {
    let mut party = Party::at("127.0.0.1:0", None, Some("Host"));
    for name in ["Ада", "  Host\u{202e}\n", ""] {
        party.join(name);
    }
    party.play(6.0);
    let guest = &mut party.guests[0].app;
    assert_eq!(names(guest), ["Host", "Ада", "Host 3", "Miner 4"]);
    assert_eq!(one::<Lobby>(guest).seed, "party");
    let pings = all::<Latency, ()>(guest);
    assert_eq!(
        pings
            .iter()
            .filter(|ping| (130..260).contains(&ping.0))
            .count(),
        3
    );
    assert!(
        !party.host.world().contains_resource::<Announcing>(),
        "a host on loopback announces nothing"
    );
}

#[test]
fn the_descent_starts_when_the_last_member_is_ready() {
    let mut party = Party::new();
    party.join("First").send(Request::Ready(true));
    party.guests[0].send(Request::Ready(false));
    party.join("Second").send(Request::Ready(true));
    party.play(2.0);
    assert_eq!(count::<Descent>(&mut party.host), 0);
    party.guests[0].send(Request::Ready(true));
    party.await_boarding();
    assert_eq!(
        one::<Descent>(&mut party.guests[1].app).recipe.seed,
        "party"
    );
}

#[test]
fn only_the_password_opens_a_locked_game() {
    let mut party = Party::at("127.0.0.1:0", Some("grike"), None);
    for (password, refusal) in [
        (None, Some(Farewell::NoPassword)),
        (Some("Grike"), Some(Farewell::WrongPassword)),
        (Some("grike"), None),
    ] {
        let guest = party.join_with("Caller", password, ());
        assert_eq!(guest.parting, refusal.map(Parting::Refused));
    }
    assert_eq!(names(&mut party.host), ["Caller"]);
}

#[test]
fn a_ninth_is_refused_until_a_seat_is_free() {
    let mut party = Party::new();
    for guest in 0..8 {
        assert_eq!(party.join(&guest.to_string()).parting, None);
    }
    assert_eq!(
        party.join("Ninth").parting,
        Some(Parting::Refused(Farewell::Full))
    );
    party.guests[3].leave();
    party.until("the seat is free", |party| {
        count::<Member>(&mut party.host) == 7
    });
    assert_eq!(party.join("Ninth").seat().0, 3);
}

#[test]
fn another_build_is_told_so() {
    let mut party = Party::new();
    let guest = party.join_with("Newer", None, |app: &mut App| {
        app.replicate::<Name>();
    });
    assert!(matches!(guest.parting, Some(Parting::Version(_))));
    assert_eq!(count::<Member>(&mut party.host), 0);
}

#[test]
fn someone_who_is_kicked_stays_out() {
    let mut party = Party::new();
    let seat = party.join("Rude").seat();
    party.host.world_mut().trigger(Kick(seat));
    party.play(1.5);
    let kicked = Some(Parting::Refused(Farewell::Kicked));
    assert_eq!(party.guests[0].parting, kicked);
    assert_eq!(party.join("Rude").parting, kicked);
    assert_eq!(party.join("Polite").parting, None);
}

#[test]
fn two_games_with_one_data_folder_are_two_people() {
    let mut party = Party::new();
    party.join("Twin");
    party.join("Twin");
    assert_eq!(names(&mut party.host), ["Twin", "Twin 2"]);
}

#[test]
fn a_game_can_be_joined_over_ipv6() {
    if std::net::UdpSocket::bind("[::1]:0").is_err() {
        return eprintln!("this machine has no IPv6");
    }
    let mut party = Party::at("[::1]:0", None, None);
    assert_eq!(party.join("Six").parting, None);
}
