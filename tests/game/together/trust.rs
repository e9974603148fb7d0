//! Neither end takes the other's word, and one bad peer harms nobody else.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush::{
    net::Parting,
    protocol::{
        Difficulty, Farewell, Gaze, Health, Intent, Member, Order, Orders, Ping, Request, Said,
        Seat, Tally, Trip,
    },
};
use underhush_cave::walk::Steer;

use super::party::{Party, count, hash, one};

/// Sends ten commands in each tick, where a game sends one.
fn hurry(party: &mut Party, intent: Intent, ticks: u32) {
    let trip = one::<Trip>(&mut party.host);
    for tick in 0..ticks {
        party.guests[0].send(Orders {
            trip,
            first: 1_000_000 + 10 * tick,
            commands: vec![Order::new(intent, []); 10],
        });
        party.tick();
    }
}

#[test]
fn more_commands_buy_no_more_strokes_than_the_clock_allows() {
    let mut party = Party::landed("cheat", 1, Difficulty::Peaceful);
    party.place(0, party.cave().halls[1].floor);
    let gaze = Gaze::along(vec3(0.3, -1.0, 0.0));
    hurry(
        &mut party,
        Intent {
            gaze,
            dig: true,
            ..default()
        },
        360,
    );
    // Six seconds, and the one that a stalled line may catch up, at 0.6 s a swing.
    let digs = one::<Tally>(&mut party.host).digs;
    assert!((4..=12).contains(&digs), "{digs}");
}

#[test]
fn no_steering_is_faster_than_a_walk() {
    let mut party = Party::landed("cheat", 1, Difficulty::Peaceful);
    let (start, out) = (party.feet(0), party.cave().lift_facing.xz());
    for direction in [Vec2::NAN, out * 1000.0] {
        let steer = Steer {
            direction,
            ..default()
        };
        party.guests[0].intent = Some(Intent { steer, ..default() });
        party.play(0.5);
    }
    party.guests[0].intent = Some(default());
    party.play(1.0);
    let walked = party.feet(0).distance(start);
    assert!(
        (1.0..=3.2 * 0.5 + 0.05).contains(&walked),
        "half a second took it {walked} m"
    );
}

#[test]
fn garbage_on_every_channel_harms_nobody_else() {
    let mut party = Party::landed("garbage", 2, Difficulty::Peaceful);
    let mut random = Pcg32::seed_from_u64(4);
    let channels = party
        .host
        .world()
        .resource::<RepliconChannels>()
        .client_channels()
        .len();
    for _ in 0..600 {
        let mut messages = party.guests[0]
            .app
            .world_mut()
            .resource_mut::<ClientMessages>();
        for channel in 0..channels {
            let bytes = (0..random.random_range(0..60))
                .map(|_| random.random::<u8>() >> random.random_range(0..8));
            messages.send(channel, bytes.collect::<Vec<_>>());
        }
        party.tick();
    }
    party.play(2.0);
    assert_eq!(party.guests[1].parting, None);
    assert_eq!(hash(&party.guests[1].app), hash(&party.host));
}

#[test]
fn a_flood_or_a_huge_message_costs_only_its_sender_their_seat() {
    let mut party = Party::new();
    for name in ["Flooder", "Shouter", "Bystander"] {
        party.join(name);
    }
    party.guests[1].send(Request::Say("a".repeat(100_000)));
    for _ in 0..300 {
        (0..100).for_each(|_| party.guests[0].send(Request::Ready(false)));
        party.tick();
    }
    let flooding = Some(Parting::Refused(Farewell::Flooding));
    let partings: Vec<_> = party
        .guests
        .iter()
        .map(|guest| guest.parting.clone())
        .collect();
    assert_eq!(partings, [flooding.clone(), flooding, None]);
    assert_eq!(count::<Member>(&mut party.host), 1);
}

#[test]
fn a_guest_leaves_a_host_that_sends_nonsense() {
    let tricks: [fn(&mut Party); 4] = [
        |party| _ = party.player(0).insert(Health(f32::NAN)),
        |party| {
            _ = party.host.world_mut().spawn(Ping {
                by: Seat(0),
                at: Vec3::INFINITY,
            })
        },
        |party| {
            _ = party.host.world_mut().spawn(Member {
                seat: Seat(200),
                name: "Far".into(),
            })
        },
        |party| {
            let message = Said {
                by: Seat(0),
                text: "\u{1b}[2J".into(),
            };
            party.host.world_mut().write_message(ToClients {
                targets: SendTargets::CLIENTS_ONLY,
                message,
            });
        },
    ];
    for trick in tricks {
        let mut party = Party::landed("nonsense", 1, Difficulty::Peaceful);
        trick(&mut party);
        party.play(1.5);
        assert!(
            matches!(party.guests[0].parting, Some(Parting::Nonsense(_))),
            "{:?}",
            party.guests[0].parting
        );
    }
}

/// As bevy_replicon lays them out: flags, a tick, an entity, a length, and components by number.
#[test]
fn a_guest_leaves_a_host_that_forges_replication() {
    let (updates, mutations) = (0usize, 1);
    let forgeries: [(&str, usize, &[u8]); 6] = [
        ("a length past the end", updates, &[16, 1, 2, 100, 0]),
        ("an unknown component", updates, &[16, 1, 2, 1, 120]),
        ("a component twice", updates, &[16, 1, 2, 4, 0, 0, 0, 0]),
        ("an unknown removal", updates, &[8, 1, 2, 1, 120]),
        ("a count past the end", updates, &[20, 1, 100, 2]),
        ("a long mutation", mutations, &[4, 0, 0, 0, 1, 2, 100]),
    ];
    let mut party = Party::new();
    for (name, channel, bytes) in forgeries {
        let guest = party.join(name);
        let world = guest.app.world_mut();
        let mut messages = world.resource_mut::<ClientMessages>();
        messages.insert_received(channel, bytes.to_vec());
        party.play(0.1);
        let parting = &party.guests.last().unwrap().parting;
        assert!(
            matches!(parting, Some(Parting::Nonsense(_))),
            "{name}: {parting:?}"
        );
    }
}
