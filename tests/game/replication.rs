//! The host decides: a client sends only intent, and comes to hold the same cave.

use bevy::prelude::*;
use bevy_replicon::{
    prelude::*,
    test_app::{ServerTestAppExt, TestClientEntity},
};
use underhush::{
    protocol::{Difficulty, Gaze, Intent, Motion, Player, Stone, Tally},
    sim::{self, Descend, Terrain},
};
use underhush_cave::walk::Steer;

use crate::solo::small;

struct Pair {
    host: App,
    client: App,
}

impl Pair {
    /// The client's player stands in the cage, which has landed.
    fn new(seed: &str) -> Self {
        let (mut host, mut client) = (sim::headless(()), sim::headless(()));
        host.connect_client(&mut client);
        let guest = **client.world().resource::<TestClientEntity>();
        host.world_mut().trigger(Descend {
            descent: small(seed, Difficulty::Peaceful),
            crew: vec![ClientId::Client(guest)],
        });
        sim::await_cave(&mut host);
        let mut pair = Self { host, client };
        pair.play(default(), 2);
        sim::await_cave(&mut pair.client);
        pair.play(default(), 620);
        pair
    }

    fn play(&mut self, intent: Intent, ticks: u32) {
        for _ in 0..ticks {
            self.client.world_mut().write_message(intent);
            self.client.update();
            self.host.exchange_with_client(&mut self.client);
            self.host.update();
            self.host.exchange_with_client(&mut self.client);
        }
    }
}

fn feet(app: &mut App) -> Vec3 {
    let world = app.world_mut();
    world
        .query_filtered::<&Motion, With<Player>>()
        .single(world)
        .unwrap()
        .feet
}

fn hash(app: &App) -> String {
    app.world().resource::<Terrain>().field.hash()
}

#[test]
fn a_client_walks_and_digs_through_the_host() {
    let mut pair = Pair::new("guest");
    let (start, undug) = (feet(&mut pair.host), hash(&pair.host));
    let out = pair.host.world().resource::<sim::Cave>().lift_facing;
    let steer = Steer {
        direction: out.xz(),
        ..default()
    };
    pair.play(Intent { steer, ..default() }, 70);
    let gaze = Gaze::along(out - Vec3::Y * 1.5);
    pair.play(
        Intent {
            gaze,
            dig: true,
            ..default()
        },
        100,
    );
    pair.play(default(), 120);

    assert!(feet(&mut pair.host).distance(start) > 2.0);
    assert!(feet(&mut pair.client).distance(feet(&mut pair.host)) < 0.01);
    assert_ne!(hash(&pair.host), undug);
    assert_eq!(hash(&pair.client), hash(&pair.host));
    let world = pair.client.world_mut();
    assert!(world.query::<&Tally>().single(world).unwrap().digs >= 2);
    assert_eq!(
        world.query::<&Stone>().iter(world).count(),
        2,
        "only the host spawns stones"
    );
}

#[test]
fn a_client_cannot_ask_for_more_than_the_rules_allow() {
    let mut pair = Pair::new("cheat");
    let start = feet(&mut pair.host);
    let out = pair.host.world().resource::<sim::Cave>().lift_facing.xz();
    for direction in [Vec2::NAN, out * 1000.0] {
        let steer = Steer {
            direction,
            ..default()
        };
        pair.play(Intent { steer, ..default() }, 30);
    }
    let walked = feet(&mut pair.host).distance(start);
    assert!(
        (1.0..=3.2 * 0.5).contains(&walked),
        "half a second took it {walked} m"
    );
}
