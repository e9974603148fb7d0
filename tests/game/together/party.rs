//! A host and its guests in one process, stepped a tick at a time.

use std::{net::UdpSocket, thread, time::Duration};

use bevy::{ecs::query::QueryFilter, prelude::*};
use underhush::{
    bot::Style,
    net::{self, Corrected, Destination, Host, Hosting, Join, Parted, Parting, Visit},
    protocol::{Descent, Difficulty, Intent, Lift, LiftPhase, Motion, Player, Seat, TICK_HZ},
    sim::{self, Descend, LocalPlayer, OwnSeat, Terrain},
};
use underhush_cave::walk::Body;

use super::wire::Wire;
use crate::solo::small;

pub struct Party {
    pub host: App,
    pub guests: Vec<Guest>,
}

pub struct Guest {
    pub app: App,
    pub wire: Wire,
    /// The controls that it holds, unless a bot plays it.
    pub intent: Option<Intent>,
    pub parting: Option<Parting>,
    pub worst_correction: f32,
}

#[derive(Resource)]
struct Ended(Parting);

impl Party {
    /// A dedicated host, in its lobby.
    pub fn new() -> Self {
        Self::at("127.0.0.1:0", None, None)
    }

    pub fn at(address: &str, password: Option<&str>, name: Option<&str>) -> Self {
        Self::open(sim::headless(net::plugin), address, password, name)
    }

    pub fn with(extra: impl Plugin) -> Self {
        Self::open(
            sim::headless((net::plugin, extra)),
            "127.0.0.1:0",
            None,
            None,
        )
    }

    fn open(mut host: App, address: &str, password: Option<&str>, name: Option<&str>) -> Self {
        let terms = Host {
            socket: UdpSocket::bind(address).unwrap(),
            password: password.map(Into::into),
            name: name.map(Into::into),
            seed: Some("party".into()),
            difficulty: Difficulty::Peaceful,
        };
        terms.open(host.world_mut()).unwrap();
        Self {
            host,
            guests: Vec::new(),
        }
    }

    /// This many guests stand in the cage, which has landed.
    pub fn landed(seed: &str, guests: usize, difficulty: Difficulty) -> Self {
        let mut party = Self::new();
        party.descend(seed, guests, difficulty);
        for guest in 0..guests {
            party.join(&format!("Guest {guest}"));
        }
        party.land();
        party
    }

    pub fn descend(&mut self, seed: &str, crew: usize, difficulty: Difficulty) {
        self.descend_into(small(seed, difficulty), crew);
    }

    pub fn descend_into(&mut self, descent: Descent, crew: usize) {
        self.host.world_mut().trigger(Descend {
            descent,
            crew,
            aboard: Vec::new(),
        });
        sim::await_cave(&mut self.host);
    }

    pub fn land(&mut self) {
        self.await_boarding();
        self.until("the cage lands", |party| {
            one::<Lift>(&mut party.host).phase == LiftPhase::Waiting
        });
        self.play(1.0);
    }

    pub fn await_boarding(&mut self) {
        self.until("everyone has boarded", |party| {
            party
                .guests
                .iter_mut()
                .all(|guest| guest.parting.is_some() || guest.body().is_some())
        });
    }

    /// The name is also their secret. It returns once they are seated or refused.
    pub fn join(&mut self, name: &str) -> &mut Guest {
        self.join_with(name, None, ())
    }

    pub fn join_as_bot(&mut self, name: &str, style: Style) {
        self.join_with(name, None, style).intent = None;
    }

    pub fn join_with<M>(
        &mut self,
        name: &str,
        password: Option<&str>,
        extra: impl bevy::app::Plugins<M>,
    ) -> &mut Guest {
        let wire = Wire::to(
            self.host.world().resource::<Hosting>().bound(),
            self.guests.len() as u64,
        );
        let mut app = sim::headless((net::plugin, extra));
        app.add_observer(|parted: On<Parted>, mut commands: Commands| {
            commands.insert_resource(Ended(parted.0.clone()));
        })
        .world_mut()
        .trigger(Join {
            to: Destination::Address(wire.address().into()),
            name: name.into(),
            password: password.map(Into::into),
            secret: name.into(),
        });
        self.guests.push(Guest {
            app,
            wire,
            intent: Some(default()),
            parting: None,
            worst_correction: 0.0,
        });
        self.until("the door is answered", |party| {
            let guest = party.guests.last().unwrap();
            guest.parting.is_some()
                || guest
                    .app
                    .world()
                    .get_resource()
                    .is_some_and(Visit::is_seated)
        });
        self.guests.last_mut().unwrap()
    }

    pub fn tick(&mut self) {
        for guest in &mut self.guests {
            guest.app.world_mut().write_message_batch(guest.intent);
            guest.app.update();
            guest.wire.tick();
            let world = guest.app.world_mut();
            guest.worst_correction = world
                .resource_mut::<Messages<Corrected>>()
                .drain()
                .fold(guest.worst_correction, |worst, by| worst.max(by.length()));
            if let Some(Ended(parting)) = world.remove_resource() {
                guest.parting.get_or_insert(parting);
            }
        }
        self.host.update();
    }

    pub fn play(&mut self, seconds: f64) {
        (0..(seconds * TICK_HZ).ceil() as u32).for_each(|_| self.tick());
    }

    /// It leaves time for worker threads, which keep no step with the ticks.
    pub fn until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..60_000 {
            if done(self) {
                return;
            }
            self.tick();
            thread::sleep(Duration::from_millis(1));
        }
        panic!("it never came to pass that {what}");
    }

    /// The host's own record of a guest's player.
    pub fn player(&mut self, guest: usize) -> EntityWorldMut<'_> {
        let seat = self.guests[guest].seat();
        let world = self.host.world_mut();
        let mut players = world.query::<(Entity, &Player)>();
        let (entity, _) = players
            .iter(world)
            .find(|(_, player)| player.seat == seat)
            .unwrap();
        world.entity_mut(entity)
    }

    pub fn feet(&mut self, guest: usize) -> Vec3 {
        self.player(guest).get::<Motion>().unwrap().feet
    }

    pub fn place(&mut self, guest: usize, feet: Vec3) {
        self.player(guest).insert(Motion(Body::at(feet)));
    }

    pub fn cave(&self) -> &sim::Cave {
        self.host.world().resource()
    }
}

impl Guest {
    pub fn seat(&self) -> Seat {
        **self.app.world().resource::<OwnSeat>()
    }

    pub fn body(&mut self) -> Option<Body> {
        all::<Motion, With<LocalPlayer>>(&mut self.app)
            .first()
            .map(|body| **body)
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    pub fn leave(&mut self) {
        self.app.world_mut().trigger(Parted(Parting::Left));
    }

    pub fn drain<M: Message>(&mut self) -> Vec<M> {
        self.app
            .world_mut()
            .resource_mut::<Messages<M>>()
            .drain()
            .collect()
    }
}

pub fn all<C: Component + Clone, F: QueryFilter>(app: &mut App) -> Vec<C> {
    let world = app.world_mut();
    world
        .query_filtered::<&C, F>()
        .iter(world)
        .cloned()
        .collect()
}

pub fn one<C: Component + Clone>(app: &mut App) -> C {
    let world = app.world_mut();
    world.query::<&C>().single(world).unwrap().clone()
}

pub fn count<C: Component>(app: &mut App) -> usize {
    let world = app.world_mut();
    world.query::<&C>().iter(world).count()
}

pub fn hash(app: &App) -> String {
    app.world().resource::<Terrain>().field.hash()
}
