//! Anyone may go at any moment, and come back as themselves.

use bevy::prelude::*;
use tempfile::TempDir;
use underhush::{
    net::{Parted, Parting},
    protocol::{
        Act, Banked, Cage, CarriedBy, Carrying, Clay, Dead, Difficulty, Gaze, Health, Intent, Lift,
        LiftPhase, Member, Motion, Player, Sealed, Stone,
    },
    save::{self, Saves},
    sim::{Cave, Reshape, Terrain},
};
use underhush_cave::{Edit, walk::Body};

use super::party::{Guest, Party, all, count, one};

fn take_stone(party: &mut Party, guest: usize) {
    let pocket = party.cave().pockets[0];
    party
        .host
        .world_mut()
        .write_message(Reshape(Edit::hollow(pocket.centre, 2.0)));
    party.play(0.1);
    let outward = (pocket.stand - pocket.centre).with_y(0.0).normalize();
    party.place(guest, pocket.centre + outward * 0.8 - Vec3::Y * 1.4);
    party.play(2.0);
    let guest = &mut party.guests[guest];
    let gaze = Gaze::along(pocket.centre - guest.body().unwrap().eye());
    guest.intent = Some(Intent { gaze, ..default() });
    guest.send(Act::Use);
    party.play(1.5);
    assert_eq!(count::<Carrying>(&mut party.guests[0].app), 1);
}

#[test]
fn someone_who_drops_with_a_stone_leaves_it_behind_and_comes_back_as_they_were() {
    let mut party = Party::landed("dropped", 2, Difficulty::Peaceful);
    take_stone(&mut party, 1);
    party.player(1).insert((Clay(4.0), Health(0.5)));
    let (seat, feet) = (party.guests[1].seat(), party.feet(1));

    // The host has yet to notice that the old line is dead.
    party.guests[1].wire.is_cut = true;
    party.play(2.0);
    assert_eq!(party.join("Guest 1").seat(), seat);
    party.await_boarding();
    party.play(1.0);

    assert_eq!(count::<Member>(&mut party.host), 2);
    assert!(party.feet(2).distance(feet) < 0.1);
    assert!(party.player(2).get::<Health>().unwrap().0 < 0.7);
    assert!(
        all::<Clay, ()>(&mut party.guests[2].app)
            .iter()
            .any(|clay| clay.0 == 4.0)
    );
    let friend = &mut party.guests[0].app;
    assert_eq!(
        (count::<CarriedBy>(friend), count::<Player>(friend)),
        (0, 2)
    );
    let loose = all::<Transform, (With<Stone>, Without<Sealed>)>(friend);
    assert!(loose[0].translation.distance(feet) < 3.0);
}

#[test]
fn the_cage_waits_only_so_long_for_someone_who_left_while_loading() {
    let mut party = Party::new();
    party.descend("waiting", 2, Difficulty::Peaceful);
    party.join("Quitter").leave();
    party.join("Stayer");
    party.await_boarding();
    party.play(20.0);
    assert_eq!(one::<Lift>(&mut party.host).phase, LiftPhase::Gathering);
    party.play(21.0);
    assert_eq!(one::<Lift>(&mut party.host).phase, LiftPhase::Waiting);
}

#[test]
fn someone_who_leaves_a_moving_cage_comes_back_into_it() {
    let mut party = Party::new();
    party.descend("moving", 1, Difficulty::Normal);
    party.join("Rider");
    party.await_boarding();
    party.play(2.0);
    party.guests[0].leave();
    party.play(3.0);
    party.join("Rider");
    party.land();
    let cage = all::<Transform, With<Cage>>(&mut party.host)[0];
    assert!(Cage::holds(&cage, party.feet(1)));
    assert_eq!(party.player(1).get::<Health>().unwrap().0, 1.0);
}

#[test]
fn the_dead_stay_dead_through_a_rejoin_until_a_stone_is_banked() {
    let mut party = Party::landed("revival", 2, Difficulty::Peaceful);
    party.player(1).insert(Dead::Caught);
    party.guests[1].leave();
    party.play(2.0);
    party.join("Guest 1");
    party.await_boarding();
    assert!(party.player(2).contains::<Dead>());

    take_stone(&mut party, 0);
    party.place(0, party.cave().lift + Vec3::Y * 0.1);
    party.play(1.5);
    let revived = &mut party.guests[2].app;
    assert_eq!((count::<Banked>(revived), count::<Dead>(revived)), (1, 0));
}

#[test]
fn a_silent_line_frees_its_seat_and_both_ends_say_so() {
    let mut party = Party::landed("silent", 2, Difficulty::Peaceful);
    party.guests[1].wire.is_cut = true;
    party.play(17.0);
    assert_eq!(party.guests[1].parting, Some(Parting::Lost));
    assert_eq!(count::<Player>(&mut party.guests[0].app), 1);
}

#[test]
fn guests_are_told_when_the_host_goes() {
    let mut party = Party::landed("closing", 3, Difficulty::Peaceful);
    party.host.world_mut().trigger(Parted(Parting::Left));
    party.play(17.0);
    // The word is a single datagram, and whoever misses it finds the line dead.
    let partings: Vec<_> = party
        .guests
        .iter()
        .map(|guest| guest.parting.clone().unwrap())
        .collect();
    assert!(partings.contains(&Parting::HostClosed));
    assert!(
        partings
            .iter()
            .all(|why| matches!(why, Parting::HostClosed | Parting::Lost))
    );
    assert_eq!(count::<Player>(&mut party.guests[0].app), 0);
}

#[test]
fn a_guest_finds_their_place_again_in_a_save() {
    let data = TempDir::new().unwrap();
    let saving = || {
        let mut party = Party::with(save::plugin);
        party.host.insert_resource(Saves::within(data.path()));
        save::open(party.host.world_mut(), &"crew".parse().unwrap()).unwrap();
        party
    };
    let mut before = saving();
    before.descend("kept", 1, Difficulty::Peaceful);
    before.join("Ada");
    before.land();
    let world = before.host.world_mut();
    let lair = world.resource::<Cave>().lair;
    **world.query::<&mut Motion>().single_mut(world).unwrap() = Body::at(lair);
    world.write_message(Reshape(Edit::hollow(lair + Vec3::Y * 3.0, 2.5)));
    before.play(0.5);
    save::close(before.host.world_mut()).unwrap();

    let mut after = saving();
    after.descend("not this one", 1, Difficulty::Normal);
    after.join("Newcomer");
    after.join("Ada");
    after.await_boarding();
    let from_lair = |guest: &mut Guest| guest.body().unwrap().feet.distance(lair);
    assert!(from_lair(&mut after.guests[0]) > 10.0 && from_lair(&mut after.guests[1]) < 1.0);
    let hash = |app: &App| app.world().resource::<Terrain>().field.hash();
    assert_eq!(hash(&after.guests[1].app), hash(&before.host));
}
