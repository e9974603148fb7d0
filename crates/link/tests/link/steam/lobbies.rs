//! Hosting, listing, joining and leaving.

use std::ffi::OsString;

use underhush_link::{
    Listing,
    steam::{Event, LobbyId, Notice, lobby_in_arguments},
};

use super::{HOST, Hosted, World, assert_fails};
use crate::{at, listing};

fn search(world: &World) -> Vec<(LobbyId, Listing)> {
    let mut seeker = world.user(99);
    seeker.search();
    let [Event::Found(found)] = &seeker.poll()[..] else {
        panic!("the search was not answered");
    };
    found.clone()
}

#[test]
fn a_lobby_is_listed_updated_and_withdrawn_even_with_a_guest_inside() {
    let mut hosted = Hosted::new();
    assert_eq!(search(&hosted.world), [(hosted.lobby, listing("Deep end"))]);
    let _guest = hosted.guest(2);
    let changed = Listing {
        players: 2,
        underway: true,
        ..listing("Deeper")
    };
    hosted.host.update(changed.clone());
    let writes = hosted.world.servers().writes;
    hosted.host.update(changed.clone());
    assert_eq!(
        hosted.world.servers().writes,
        writes,
        "no change, no traffic"
    );
    assert_eq!(search(&hosted.world), [(hosted.lobby, changed)]);
    drop(hosted.host);
    assert_eq!(hosted.world.members(hosted.lobby), [2]);
    assert_eq!(search(&hosted.world), []);
}

#[test]
fn text_from_steam_is_made_plain_and_nonsense_is_not_listed() {
    let Hosted {
        world, lobby, host, ..
    } = &Hosted::new();
    assert_eq!(host.persona(), "Caver 1");
    let set = |key: &str, value: &str| {
        world
            .servers()
            .lobbies
            .get_mut(lobby)
            .unwrap()
            .data
            .insert(key.into(), value.into());
    };
    set("name", "a\u{202e}\nb");
    assert_eq!(search(world), [(*lobby, listing("a b"))]);
    set("seats", "-1");
    assert_eq!(search(world), []);
}

#[test]
fn a_full_or_missing_lobby_is_refused() {
    let mut hosted = Hosted::new();
    let _guests = [hosted.guest(2), hosted.guest(3)];
    let mut late = hosted.world.user(4);
    for lobby in [hosted.lobby, LobbyId(404)] {
        late.join(lobby);
        assert_fails(&mut late, "full or has closed");
    }
}

#[test]
fn a_crashed_hosts_lobby_takes_nobody_new_and_empties() {
    let mut hosted = Hosted::new();
    let (mut guest, _) = hosted.guest(2);
    hosted.world.remove(HOST, hosted.lobby);
    let mut late = hosted.world.user(3);
    late.join(hosted.lobby);
    assert_fails(&mut late, "Nobody hosts");
    hosted.world.wait(2);
    assert_fails(&mut guest, "host has left");
    assert!(hosted.world.servers().lobbies.is_empty());
    assert_fails(&mut hosted.host, "closed the lobby");
}

#[test]
fn every_wait_ends_and_late_answers_leave_nothing_behind() {
    let Hosted { world, lobby, .. } = &Hosted::new();
    let [mut creator, mut joiner, mut seeker] = [2, 3, 4].map(|id| world.user(id));
    world.servers().stalled = true;
    creator.host(at("127.0.0.1:7"), listing("a"));
    joiner.join(*lobby);
    seeker.search();
    world.wait(26);
    assert_fails(&mut creator, "did not answer");
    assert_fails(&mut joiner, "did not answer");
    assert_fails(&mut seeker, "could not list");
    world.servers().stalled = false;
    assert_eq!([creator.poll(), joiner.poll(), seeker.poll()].concat(), []);
    assert_eq!(world.servers().lobbies.len(), 1);
    assert_eq!(world.members(*lobby), [HOST]);

    joiner.join(*lobby);
    assert_eq!(joiner.poll(), []);
    world.wait(26);
    assert_fails(&mut joiner, "no route");
    assert_eq!(world.members(*lobby), [HOST]);
}

#[test]
fn joining_twice_gets_in_and_leaving_at_once_does_not() {
    let mut hosted = Hosted::new();
    let mut guest = hosted.world.user(2);
    guest.join(hosted.lobby);
    guest.leave();
    assert_eq!(guest.poll(), []);
    assert_eq!(hosted.world.members(hosted.lobby), [HOST]);
    guest.join(hosted.lobby);
    guest.join(hosted.lobby);
    hosted.admit(&mut guest);
    assert_eq!(hosted.world.members(hosted.lobby), [HOST, 2]);
}

#[test]
fn invitations_go_out_from_a_lobby_and_come_in_anywhere() {
    let mut hosted = Hosted::new();
    let mut friend = hosted.world.user(2);
    friend.invite();
    assert_fails(&mut friend, "before inviting");
    hosted.host.invite();
    assert_eq!(hosted.world.servers().dialogs, [hosted.lobby]);
    hosted.world.tell(2, Notice::Invited(hosted.lobby));
    assert_eq!(friend.poll(), [Event::Invited(hosted.lobby)]);
}

#[test]
fn the_launch_argument_is_taken_out() {
    for (given, lobby, left) in [
        (
            "game +connect_lobby 109775241000000001 -v",
            Some(109775241000000001),
            "game -v",
        ),
        ("game +connect_lobby", None, "game"),
        ("game +connect_lobby play", None, "game play"),
        ("game play 7", None, "game play 7"),
    ] {
        let words = |text: &str| text.split(' ').map(OsString::from).collect::<Vec<_>>();
        let mut args = words(given);
        assert_eq!(lobby_in_arguments(&mut args), lobby.map(LobbyId));
        assert_eq!(args, words(left));
    }
}

#[cfg(not(feature = "steam"))]
#[test]
fn a_build_without_steam_says_so() {
    let started = underhush_link::steam::Steam::start(480);
    assert!(started.is_err_and(|error| error.to_string().contains("no Steam support")));
}
