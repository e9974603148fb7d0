//! Everyone plays in one cave, and sees their own moves at once.

use bevy::prelude::*;
use underhush::{
    bot::Style,
    protocol::{Banked, Boulder, Difficulty, Gaze, Intent, Outcome, Player, TICK_HZ, Tally},
    sim::{LocalPlayer, Reshape, Steering, Terrain},
};
use underhush_cave::{Edit, walk::Steer};

use super::party::{Party, all, count, hash, one};

fn walking(direction: Vec3) -> Option<Intent> {
    let steer = Steer {
        direction: direction.xz(),
        ..default()
    };
    Some(Intent { steer, ..default() })
}

fn digging_down() -> Option<Intent> {
    let gaze = Gaze::along(vec3(0.4, -1.0, 0.0));
    Some(Intent {
        gaze,
        dig: true,
        ..default()
    })
}

#[test]
fn eight_diggers_and_a_late_joiner_end_with_the_hosts_cave() {
    const SECONDS: f64 = 15.0;

    let mut party = Party::new();
    party.descend("diggers", 7, Difficulty::Peaceful);
    for guest in 0..7 {
        party.join_as_bot(&guest.to_string(), Style::Digger);
    }
    party.land();
    party.play(12.0);
    party.join_as_bot("Late", Style::Digger);
    party.await_boarding();
    party.guests[0].wire.bytes_to_guest = 0;
    party.play(SECONDS);
    let rate = party.guests[0].wire.bytes_to_guest as f64 / SECONDS;
    assert!(rate < 20e3, "a guest was sent {rate} bytes a second");

    for guest in &mut party.guests {
        let world = guest.app.world_mut();
        let player = world
            .query_filtered::<Entity, With<LocalPlayer>>()
            .single(world)
            .unwrap();
        world.entity_mut(player).remove::<Steering>();
    }
    party.play(4.0);
    assert!(one::<Tally>(&mut party.host).digs > 200);
    for guest in &party.guests {
        assert_eq!(hash(&guest.app), hash(&party.host));
    }
}

#[test]
fn riding_and_walking_need_no_correction_above_ten_centimetres() {
    let mut party = Party::new();
    party.descend("tour", 3, Difficulty::Peaceful);
    for name in ["First", "Second", "Third"] {
        party.join_as_bot(name, Style::Walker);
    }
    party.land();
    party.play(20.0);
    assert!((0..3).any(|guest| party.feet(guest).distance(party.cave().lift) > 20.0));
    party.play(40.0);
    for guest in &party.guests {
        assert!(
            guest.worst_correction <= 0.1,
            "{} m",
            guest.worst_correction
        );
    }
}

#[test]
fn a_crew_wins_over_a_poor_line() {
    let mut party = Party::new();
    party.descend("crew", 2, Difficulty::Peaceful);
    party.join_as_bot("First", Style::Careful);
    party.join_as_bot("Second", Style::Careful);
    party.land();

    party.until("the descent ends", |party| {
        count::<Outcome>(&mut party.guests[1].app) > 0
    });
    assert_eq!(one::<Outcome>(&mut party.guests[1].app), Outcome::Escaped);
    assert_eq!(count::<Banked>(&mut party.guests[0].app), 3);
}

#[test]
fn a_guest_moves_before_the_host_knows_and_others_see_it_glide() {
    let mut party = Party::landed("stroll", 2, Difficulty::Peaceful);
    let (start, out) = (party.feet(0), party.cave().lift_facing);
    party.guests[0].intent = walking(out);
    party.play(3.0 / TICK_HZ);
    assert!(party.guests[0].body().unwrap().feet.distance(start) > 0.02);
    assert_eq!(party.feet(0).xz(), start.xz());

    let seen = |party: &mut Party| {
        all::<Transform, (With<Player>, Without<LocalPlayer>)>(&mut party.guests[1].app)[0]
            .translation
    };
    party.play(0.6);
    let mut steps = Vec::new();
    for _ in 0..60 {
        let before = seen(&mut party);
        party.tick();
        steps.push(seen(&mut party).distance(before));
    }
    // Snapshots are three ticks apart, and a walk covers 5.3 cm in a tick.
    let even = steps
        .iter()
        .filter(|step| (0.03..0.08).contains(*step))
        .count();
    assert!(even >= 50, "{steps:?}");

    party.guests[0].intent = Some(default());
    party.play(1.5);
    assert!(seen(&mut party).xz().distance(party.feet(0).xz()) < 0.01);
    assert!(party.guests[0].worst_correction < 0.01);
}

#[test]
fn a_dig_shows_at_once_and_is_undone_if_the_host_never_made_it() {
    let mut party = Party::landed("overlay", 1, Difficulty::Peaceful);
    party.guests[0].intent = walking(party.cave().lift_facing);
    party.play(1.6);
    let undug = hash(&party.host);

    party.guests[0].intent = digging_down();
    party.until("the guest sees a hole", |party| {
        hash(&party.guests[0].app) != undug
    });
    assert_eq!(
        hash(&party.host),
        undug,
        "the stroke has yet to reach the host"
    );
    party.guests[0].intent = Some(default());
    party.play(1.5);
    assert_eq!(hash(&party.guests[0].app), hash(&party.host));

    // The stroke is made while the line is down, and for too long for its commands to be sent again.
    let dug = hash(&party.host);
    party.guests[0].wire.is_cut = true;
    party.guests[0].intent = digging_down();
    party.play(0.5);
    party.guests[0].intent = Some(default());
    party.play(2.0);
    assert_ne!(hash(&party.guests[0].app), dug);
    party.guests[0].wire.is_cut = false;
    party.play(2.0);
    assert_eq!(
        (hash(&party.host), hash(&party.guests[0].app)),
        (dug.clone(), dug)
    );
    assert!(party.guests[0].body().unwrap().feet.distance(party.feet(0)) < 0.01);
}

#[test]
fn a_cave_far_larger_than_one_message_reaches_a_joiner_while_digging_goes_on() {
    let mut party = Party::new();
    party.descend("riddled", 1, Difficulty::Peaceful);
    let hole = |index: u32| {
        let spread = (vec3(0.754_877, 0.569_840, 0.430_159) * index as f32).fract();
        Reshape(Edit::hollow(
            vec3(4.0, 4.0, 4.0) + spread * vec3(100.0, 20.0, 100.0),
            1.3,
        ))
    };
    party
        .host
        .world_mut()
        .write_message_batch((0..1500).map(hole));
    party.join("Late");
    let mut holes = 1500..;
    party.until("the joiner has boarded", |party| {
        let next = holes.next().filter(|index| index % 10 == 0);
        party.host.world_mut().write_message_batch(next.map(hole));
        party.guests[0].body().is_some()
    });
    party.play(3.0);
    assert!(party.guests[0].wire.bytes_to_guest > 200_000);
    assert!(party.host.world().resource::<Terrain>().edits > 1500);
    assert_eq!(hash(&party.guests[0].app), hash(&party.host));
}

#[test]
fn the_next_descent_takes_everyone_to_a_fresh_cave() {
    let mut party = Party::landed("first", 2, Difficulty::Peaceful);
    let first = hash(&party.host);
    party.descend("second", 2, Difficulty::Peaceful);
    party.play(1.5);
    party.land();
    assert_ne!(hash(&party.host), first);
    for guest in &mut party.guests {
        assert_eq!(hash(&guest.app), hash(&party.host));
        assert_eq!(count::<Player>(&mut guest.app), 2);
    }
}

#[test]
fn a_guest_sees_a_boulder_fall_and_has_the_same_heap_and_the_same_flood() {
    let mut party = Party::landed("fall", 1, Difficulty::Wary);
    let floor = party.cave().lair;
    let (hang, cut) = crate::elements::hanging_rock(floor);
    party
        .host
        .world_mut()
        .write_message_batch(hang.into_iter().chain([cut]).map(Reshape));
    let height = |party: &mut Party| {
        let world = party.guests[0].app.world_mut();
        let mut boulders = world.query_filtered::<&Transform, With<Boulder>>();
        boulders
            .iter(world)
            .next()
            .map(|pose| pose.translation.y - floor.y)
    };
    party.until("it hangs", |party| height(party) > Some(3.5));
    party.until("it is down", |party| {
        height(party).is_some_and(|height| height < 2.0)
    });
    party.until("it is a heap", |party| height(party).is_none());

    let world = party.host.world_mut();
    world
        .query::<&mut Tally>()
        .single_mut(world)
        .unwrap()
        .seconds = 14.0 * 60.0;
    party.play(5.0);
    let [host, guest] =
        [&party.host, &party.guests[0].app].map(|app| app.world().resource::<Terrain>());
    assert_eq!(guest.field.hash(), host.field.hash());
    assert!((guest.waters.table - host.waters.table).abs() < 0.05);
}
