//! A host and a bot that has joined it over loopback, stepped by hand.
//!
//! An input is one message: the number of its channel, and then its bytes.

use std::{cell::Cell, net::UdpSocket, thread, time::Duration};

use bevy::{ecs::error, prelude::*};
use underhush::{
    bot::Style,
    net::{self, Destination, Host, Hosting, Join, Visit},
    protocol::{Motion, Request},
    sim::{self, Descend, Encamp, LocalPlayer},
};

/// Inputs change the game for good, so a new one is begun after this many.
const LIFETIME: u32 = 5_000;

pub struct Pair {
    pub host: App,
    pub guest: App,
    pub inputs: u32,
}

impl Pair {
    /// `extra` is added to the guest.
    fn new(is_at_camp: bool, extra: impl Plugin) -> Self {
        let mut host = peer(());
        let terms = Host {
            socket: UdpSocket::bind("127.0.0.1:0").expect("loopback has a free port"),
            password: None,
            name: None,
            seed: Some("fuzz".into()),
            difficulty: default(),
        };
        let world = host.world_mut();
        terms.open(world).expect("the socket is bound");
        let to = Destination::Address(world.resource::<Hosting>().bound().into());
        if is_at_camp {
            world.trigger(Encamp("fuzz".into()));
        } else {
            world.trigger(Descend {
                descent: crate::descent(),
                crew: 1,
                aboard: Vec::new(),
            });
        }
        sim::await_cave(&mut host);

        let mut guest = peer((Style::Digger, extra));
        guest.world_mut().trigger(Join {
            to,
            name: "Guest".into(),
            password: None,
            secret: String::new(),
        });
        guest.update();
        let mut pair = Self {
            host,
            guest,
            inputs: 0,
        };
        let world = pair.guest.world_mut();
        let mut boarded = world.query_filtered::<(), (With<LocalPlayer>, With<Motion>)>();
        while boarded.iter(pair.guest.world()).next().is_none() {
            assert!(!pair.has_parted(), "an honest guest is let in");
            pair.tick();
            thread::sleep(Duration::from_millis(1));
        }
        pair
    }

    /// Lets the bot play in a cave and at the camp, with a `recorder` that seeds what it sees.
    pub fn rehearse(recorder: fn(&mut App)) {
        for (is_at_camp, ticks) in [(false, 1800), (true, 120)] {
            let mut pair = Self::new(is_at_camp, recorder);
            let world = pair.guest.world_mut();
            world.write_message(Request::Say("hush".into()));
            (0..ticks).for_each(|_| pair.tick());
        }
    }

    pub fn tick(&mut self) {
        self.guest.update();
        self.host.update();
    }

    /// Has `send` deliver an input to the game in progress, or to a new one that `prepare` has seen.
    /// Each third game is at the camp.
    pub fn feed(input: &[u8], prepare: fn(&mut Self), send: fn(&mut Self, u8, &[u8])) {
        thread_local! {
            static GAME: Cell<Option<Pair>> = const { Cell::new(None) };
            static GAMES_BEGUN: Cell<u32> = const { Cell::new(0) };
        }

        let Some((&channel, message)) = input.split_first() else {
            return;
        };
        let goes_on = |pair: &Self| pair.inputs < LIFETIME && !pair.has_parted();
        let mut pair = GAME.take().filter(goes_on).unwrap_or_else(|| {
            let number = GAMES_BEGUN.replace(GAMES_BEGUN.get() + 1);
            let mut pair = Self::new(number % 3 == 2, |_: &mut App| {});
            prepare(&mut pair);
            pair
        });
        pair.inputs += 1;
        send(&mut pair, channel, message);
        GAME.set(Some(pair));
    }

    fn has_parted(&self) -> bool {
        !self.guest.world().contains_resource::<Visit>()
    }
}

/// As in the game, a system that fails is passed over. Only a panic is a finding.
fn peer<M>(extra: impl bevy::app::Plugins<M>) -> App {
    let lenient = |app: &mut App| _ = app.set_error_handler(error::ignore);
    sim::headless((lenient, net::plugin, extra))
}
