//! The lobby flow and the bridge, against a stand-in for Steam.

mod bridge;
mod lobbies;
mod stand_in;

use std::net::{SocketAddr, UdpSocket};

use underhush_link::steam::{Event, LobbyId, Peer, Steam};

use crate::{listing, loopback};
use stand_in::World;

const HOST: Peer = 1;

/// An open lobby of three seats, and the host's own socket.
struct Hosted {
    world: World,
    host: Steam,
    lobby: LobbyId,
    game: UdpSocket,
}

impl Hosted {
    fn new() -> Self {
        let (world, game) = (World::default(), loopback());
        let mut host = world.user(HOST);
        host.host(game.local_addr().unwrap(), listing("Deep\0 end"));
        let [Event::Hosting(lobby)] = host.poll()[..] else {
            panic!("no lobby opened");
        };
        Self {
            world,
            host,
            lobby,
            game,
        }
    }

    fn guest(&mut self, id: Peer) -> (Steam, SocketAddr) {
        let mut guest = self.world.user(id);
        guest.join(self.lobby);
        let address = self.admit(&mut guest);
        (guest, address)
    }

    fn admit(&mut self, guest: &mut Steam) -> SocketAddr {
        assert_eq!(guest.poll(), [], "a guest waits for the host's answer");
        assert_eq!(self.host.poll(), []);
        let [Event::Joined(address)] = guest.poll()[..] else {
            panic!("the guest did not get in");
        };
        address
    }
}

#[track_caller]
fn assert_fails(steam: &mut Steam, words: &str) {
    let events = steam.poll();
    assert!(
        matches!(&events[..], [Event::Failed(why)] if why.contains(words)),
        "{events:?}"
    );
    assert_eq!(steam.poll(), [], "a failure is reported once");
}
